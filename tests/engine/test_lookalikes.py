"""Files that only share a name with a convention's are left alone."""

import pytest

import sessionlint


@pytest.mark.parametrize(
    "paths",
    [
        ["blueprint/src/content.tex", "blueprint/README.md", "blueprint/index.md"],
        ["STATUS.md", "CURRENT.md", "LESSONS.md"],
        ["journal.md"],
        ["docs/SESSION.md"],
        [".session.md"],
        [".session/cookies.md"],
        [".journal/2026-01-01.md"],
        ["scaffold/.journal/001/NOTES.md"],
        [".planning/ideas.md", "STATE.md"],
        ["skills/planning/templates/task_plan.md", "findings.md", "progress.md"],
        ["memory-bank/README.md", "activeContext.md"],
        ["docs/MEMORY.md", "src/memory/README.md"],
        ["progress.txt", "docs/prd.json"],
        ["docs/handoff-process.md", "node_modules/tool/HANDOFF.md"],
        ["decisions/README.md", "decisions/pricing.md"],
    ],
    ids=lambda paths: paths[0],
)
def test_nothing_is_detected(repo, paths):
    for path in paths:
        repo.write(path, "# Notes\n\nThe files are in /home/dev/work.\n")
    repo.commit()
    report = sessionlint.check(repo.root)
    assert (report.workspaces, report.findings, report.files) == ([], [], 0)
