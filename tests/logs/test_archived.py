import pytest

import sessionlint
from support.logs import FIRST, FOURTH, FRONT, LOG, NOTES, SECOND, THIRD, damage, of_kind, start_journal

ARCHIVE = ".journal/001/ARCHIVE.md"
TEXT = "# Archive\nOlder entries.\n" + FIRST + SECOND
PARSER = "The parser now takes all three.\n"


def archived(repo, path=ARCHIVE):
    start_journal(repo)
    repo.write(NOTES, FRONT + THIRD)
    repo.write(path, TEXT)
    repo.commit()
    return repo


def levels(repo):
    """The same on disk, staged and in audit."""
    on_disk = damage(repo)
    repo.git("add", "-A")
    assert damage(repo, staged=True) == on_disk
    repo.commit()
    found = of_kind(sessionlint.audit(repo.root, "HEAD^..").findings, "append-only")
    assert [(finding.level, finding.message) for finding in found] == on_disk
    return [level for level, _ in on_disk]


@pytest.mark.parametrize("path", [ARCHIVE, ".journal/001/first-week.md", "docs/notes-2026.md"])
def test_deleting_an_archive_is_a_loss(repo, path):
    (archived(repo, path).root / path).unlink()
    assert levels(repo) == ["error"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (TEXT.replace(PARSER, ""), ["error"]),
        ("# Archive\n", ["error"]),
        (TEXT.replace("Older entries.", "January.") + FOURTH, []),
        (TEXT.replace("folder.\nRows", "folder. Rows"), []),
    ],
    ids=["a line", "gutted", "its own text", "rewrapped"],
)
def test_just_the_entries_from_the_log_are_protected(repo, text, expected):
    archived(repo).write(ARCHIVE, text)
    assert levels(repo) == expected


def test_entries_may_move_on_and_stay_protected(repo):
    archived(repo).git("mv", ARCHIVE, ".journal/001/OLD.md")
    assert levels(repo) == []
    repo.replace(".journal/001/OLD.md", "## ", "### ")
    assert levels(repo) == []
    repo.replace(".journal/001/OLD.md", PARSER, "")
    assert levels(repo) == ["error"]


def test_entries_may_move_back(repo):
    (archived(repo).root / ARCHIVE).unlink()
    repo.write(NOTES, LOG)
    assert levels(repo) == []


def test_a_file_that_only_copied_entries_is_no_archive(repo):
    start_journal(repo).write(ARCHIVE, TEXT)
    repo.append(NOTES, FOURTH)
    repo.commit()
    (repo.root / ARCHIVE).unlink()
    assert levels(repo) == []


def test_a_list_of_the_archived_headings_is_no_archive(repo):
    start_journal(repo).write(NOTES, FRONT + THIRD)
    repo.write(ARCHIVE, TEXT)
    repo.write(".journal/001/HISTORY.md", "- 2026-01-05 10:00 — Start\n")
    repo.commit()
    (repo.root / ".journal/001/HISTORY.md").unlink()
    assert levels(repo) == []


def test_entries_may_be_formatted_on_their_way(repo):
    start_journal(repo).write(NOTES, FRONT + THIRD)
    repo.write(ARCHIVE, TEXT.replace("## ", "### ").replace("folder.\nRows", "folder. Rows"))
    assert levels(repo) == []


def test_the_archive_of_an_earlier_ralph_run_may_go(repo):
    story = "## 2026-02-01 - US-001\n- Added the login form\n"
    for branch, files in (("a", {"progress.txt": story}), ("b", {"progress.txt": "", "archive/a.txt": story})):
        for path, text in {**files, "prd.json": f'{{"branchName": "{branch}"}}'}.items():
            repo.write(path, text)
        repo.commit()
    (repo.root / "archive/a.txt").unlink()
    assert levels(repo) == []


class TestUntracked:
    @pytest.fixture
    def ignored(self, repo):
        repo.git("checkout", "-q", "-b", "journal/dev")
        repo.write(".gitignore", ".journal/\n")
        repo.commit()
        for path, text in ((NOTES, LOG), (ARCHIVE, "# Archive\n" + FIRST), (NOTES, FRONT + SECOND + THIRD)):
            repo.write(path, text)
            assert damage(repo) == []
        return repo

    @pytest.mark.parametrize("text", [None, "# Archive\n"])
    def test_a_loss_is_reported_until_it_is_restored(self, ignored, text):
        (ignored.root / ARCHIVE).unlink()
        if text:
            ignored.write(ARCHIVE, text)
        assert [level for level, _ in damage(ignored) + damage(ignored)] == ["error", "error"]
        assert ignored.run("restore", ARCHIVE).returncode == 0
        assert ignored.read(ARCHIVE) == "# Archive\n" + FIRST

    def test_more_entries_may_follow_in_two_steps_and_are_protected(self, ignored):
        for path, text in ((ARCHIVE, TEXT), (NOTES, FRONT + THIRD)):
            ignored.write(path, text)
            assert damage(ignored) == []
        ignored.replace(ARCHIVE, PARSER, "")
        assert [level for level, _ in damage(ignored)] == ["error"]

    def test_a_renamed_archive_stays_protected(self, ignored):
        renamed = (ignored.root / ARCHIVE).rename(ignored.root / ".journal/001/OLD.md")
        assert damage(ignored) == []
        renamed.unlink()
        assert [level for level, _ in damage(ignored)] == ["error"]

    def test_a_loss_may_be_allowed_once(self, ignored):
        (ignored.root / ARCHIVE).unlink()
        ignored.run("check", "--allow", "journal/append-only")
        assert damage(ignored) == []


def test_an_entry_is_protected_though_the_archive_listed_it_before(repo):
    start_journal(repo)
    contents = "# Archive\n" + "".join("- " + entry.strip().partition("\n")[0][3:] + "\n" for entry in (FIRST, SECOND))
    repo.write(ARCHIVE, contents)
    repo.commit()
    repo.write(NOTES, FRONT + THIRD)
    repo.write(ARCHIVE, contents + FIRST + SECOND)
    repo.commit()
    repo.replace(ARCHIVE, PARSER, "")
    assert levels(repo) == ["error"]
