"""What ages a snapshot, and what makes it fresh again."""

import os
import time
from datetime import UTC, datetime

import pytest

import sessionlint
from support.workspaces import set_up

NOTE, TEXT = "HANDOVER.md", "# Handover\n\n* [ ] Release _soon_, as\n  planned\n"
LIMITS = "rules: {common/fresh: {with: {max_commits: 1}}, handoff/fresh: {with: {max_commits: 1}}}\n"


def begin(repo, *notes):
    repo.write(".sessionlint.yaml", LIMITS)
    repo.write("AGENTS.md", "Keep notes.\n")
    for note in notes:
        repo.write(note, f"{TEXT}\n{note}\n")
    repo.commit()


def work(repo, path="app.py", env=None):
    for number in "12":
        repo.write(path, number)
        repo.commit(env=env)


def stale(repo):
    return [finding.path for finding in repo.findings() if finding.rule.endswith("/fresh")]


def hours_ago(hours):
    when = datetime.fromtimestamp(time.time() - hours * 3600, UTC).isoformat(timespec="seconds")
    return {"GIT_AUTHOR_DATE": when, "GIT_COMMITTER_DATE": when}


@pytest.mark.parametrize("is_committed", [False, True])
@pytest.mark.parametrize(
    ("path", "old", "new", "is_stale"),
    [
        (NOTE, "* [ ] Release _soon_, as\n ", "- [ ] Release *soon*, as", True),
        ("docs/HANDOVER.md", "", "", True),
        (NOTE, "[ ]", "[x]", False),
        ("docs/HANDOVER.md", "soon", "today", False),
    ],
)
def test_only_new_words_make_it_fresh(repo, path, old, new, is_stale, is_committed):
    begin(repo, NOTE)
    work(repo)
    text = (repo.root / NOTE).read_text()
    (repo.root / NOTE).unlink()
    repo.write(path, text.replace(old, new))
    if is_committed:
        repo.commit()
    assert stale(repo) == [path] * is_stale


@pytest.mark.parametrize(
    ("path", "author", "counts"),
    [
        ("TODO.md", "Dev", False),
        ("app.py", "dependabot[bot]", False),
        ("app.py", "shop-scraper-bot", False),
        ("app.py", "claude[bot]", True),
        ("app.py", "Codex Bot", True),
        ("app.py", "Talbot", True),
    ],
)
def test_state_files_and_bots_are_no_work(repo, path, author, counts):
    begin(repo, NOTE)
    work(repo, path, {"GIT_AUTHOR_NAME": author})
    assert stale(repo) == [NOTE] * counts


@pytest.mark.parametrize(
    ("paths", "subject", "counts"),
    [
        (["index.html"], "Daily update [skip ci]", False),
        (["index.html"], "Skip CI for drafts", True),
        (["rates.csv", "data/rates.json"], "Daily update", False),
        (["rates.csv", "app.py"], "Daily update", True),
    ],
)
def test_a_job_under_a_persons_name_is_no_work(repo, paths, subject, counts):
    for content in "012":
        for path in paths:
            repo.write(path, content)
        begin(repo, NOTE) if content == "0" else repo.commit(subject)
    assert stale(repo) == [NOTE] * counts


@pytest.mark.parametrize(
    ("phase", "status", "is_stale"),
    [
        ("6 of 6", "Phase 6 COMPLETE", False),
        ("none", "Ready for next milestone", False),
        ("none", "v2.0 COMPLETE", False),
        ("none", "v2.0 in progress", True),
        ("none", "v1.0 shipped, v1.1 in progress", True),
        ("5 of 6", "Phase 5 complete", True),
        ("6 of 6", "Executing", True),
    ],
)
def test_a_note_whose_last_phase_is_complete_is_finished(repo, phase, status, is_stale):
    begin(repo)
    repo.write(NOTE, f"# State\n\nPhase: {phase} (Cart)\nPlan: 4 of 4\nStatus: {status}\n")
    repo.commit()
    work(repo)
    assert stale(repo) == [NOTE] * is_stale


@pytest.mark.parametrize(("above", "is_stale"), [("---\n{}---\n", False), ("{}", True)], ids=["front matter", "text"])
def test_a_note_says_so_in_its_first_lines_of_text(repo, above, is_stale):
    begin(repo)
    repo.write(NOTE, above.format("".join(f"key{n}: {n}\n" for n in range(20))) + "# State\n\n> Superseded by v7.\n")
    repo.commit()
    work(repo)
    assert stale(repo) == [NOTE] * is_stale


def test_only_the_newest_about_a_folder_is_stale(repo):
    begin(repo, "HANDOFF.md")
    begin(repo, "docs/handoffs/2025-03-10.md", "docs/handoffs/2025-03-09.md", "api/HANDOVER.md")
    work(repo, "api/app.py")
    assert stale(repo) == ["api/HANDOVER.md", "docs/handoffs/2025-03-10.md"]


def test_an_ignored_note_ages_from_when_it_was_written(repo):
    repo.write(".gitignore", NOTE)
    begin(repo, NOTE)
    work(repo, env=hours_ago(1))
    assert stale(repo) == []
    os.utime(repo.root / NOTE, (time.time() - 7200,) * 2)
    assert stale(repo) == [NOTE]


@pytest.mark.parametrize(("author", "is_stale"), [("me@example.com", True), ("other@example.com", False)])
def test_a_checkout_does_not_make_working_notes_fresh(repo, author, is_stale):
    set_up(repo, "working-notes")
    repo.git("config", "user.email", "me@example.com")
    repo.write(".gitignore", "")
    repo.append("WORKING_NOTES.md", "\nMore.\n")
    repo.commit(env=hours_ago(3))
    repo.write("app.py", "print()\n")
    repo.commit(env=hours_ago(1) | {"GIT_AUTHOR_EMAIL": author})
    assert stale(repo) == ["WORKING_NOTES.md"] * is_stale


def test_a_setting_for_handoffs_leaves_other_snapshots_alone(repo):
    repo.write(".sessionlint.yaml", "rules: {handoff/*: error}\n")
    for note in ("HANDOFF.md", NOTE):
        repo.write(note, f"See [the design](about-{note}).\n")
    found = [(finding.path, finding.rule, finding.level) for finding in repo.findings()]
    assert found == [("HANDOFF.md", "handoff/links", "error"), (NOTE, "common/links", "warning")]


def test_a_report_on_one_topic_gets_a_note(repo):
    levels = {"a/PROJECT_STATUS.md": "warning", "b/WIZARD_STATUS.md": "note", "handoffs/HANDOFF-cart.md": "warning"}
    begin(repo, *levels)
    work(repo, "a/app.py")
    work(repo, "b/app.py")
    assert {finding.path: finding.level for finding in sessionlint.check(repo.root).findings} == levels


def test_nothing_is_stale_or_skipped_before_the_first_commit(repo):
    repo.write("HANDOFF.md", TEXT)
    repo.git("add", "-A")
    for staged in (False, True):
        report = sessionlint.check(repo.root, staged=staged)
        assert (report.files, report.findings, report.skipped) == (1, [], [])
