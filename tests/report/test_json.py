import pytest

from support import faults
from support.reports import with_mixed_findings


@pytest.fixture
def report(repo):
    return with_mixed_findings(repo).report("check")


def test_the_report_has_the_published_fields(report):
    assert [*report] == ["version", "findings", "skipped", "workspaces", "notices", "summary"]
    assert (report["version"], report["workspaces"]) == (1, [{"pack": "blueprint", "root": "blueprint"}])
    levels = [finding["level"] for finding in report["findings"]]
    counts = {f"{level}s": levels.count(level) for level in ("error", "warning", "note")}
    assert report["summary"] == {"files": 6, **counts, "suppressed": 0}


def test_columns_count_code_points_and_the_end_is_exclusive(report):
    [secret] = [finding for finding in report["findings"] if finding["kind"] == "secrets"]
    assert all(secret.pop(key) for key in ("message", "remedy", "fingerprint"))
    assert secret == {
        "rule": faults.SECRET,
        "kind": "secrets",
        "level": "error",
        "path": "blueprint/plan/my plan #1 é.md",
        "line": 1,
        "column": 5,
        "end_line": 1,
        "end_column": 5 + len(faults.TOKEN),
        "commit": None,
    }


def test_a_fingerprint_survives_edits_elsewhere_in_the_file(repo):
    repo.scaffold("blueprint")
    faults.leak_token(repo)
    [before] = repo.findings()
    repo.replace(faults.NEXT, "\n", "\n\nA new paragraph.\n")
    [after] = repo.findings()
    assert (after.line, after.fingerprint) == (before.line + 2, before.fingerprint)


def test_finding_no_workspace_is_still_a_report(folder):
    report = folder.report("check")
    assert (report["findings"], report["workspaces"], report["summary"]["files"]) == ([], [], 0)
