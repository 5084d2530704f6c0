"""`restore` where the loss is already in a commit or a merge."""

import re
import shlex

import pytest

from support.logs import FOURTH, NOTES, damage, start_journal

LOG = "WORKLOG.md"
WORK = {
    1: "Parsed supplier invoices from scanned paper",
    2: "Fixed rounding of taxes for Danish customers",
    3: "Shipped search by colour and fabric",
    4: "Moved hosting to Leeds after the outage",
    5: "Translated checkout into Welsh",
    6: "Cached thumbnails behind Varnish",
}


def log(*days, work=WORK):
    return "# Log\n" + "".join(f"\n## 2026-03-0{day}\n\n{work[day]}\n" for day in days)


def commit(repo, *days, **options):
    repo.write(LOG, log(*days, **options))
    return repo.commit()


def start_merge(repo, **options):
    """Entry 4 is the branch's, and 5 is main's."""
    commit(repo, 1, 2, 3, **options)
    repo.git("switch", "-qc", "topic")
    commit(repo, 1, 2, 3, 4, **options)
    repo.git("switch", "-q", "main")
    commit(repo, 1, 2, 3, 5, **options)
    assert repo.execute("git", "merge", "topic").returncode == 1


def follow_hint(repo, path=LOG):
    said = repo.run("restore", path).stdout
    assert repo.run(*shlex.split(re.search(r"`sessionlint (.*?)`", said)[1])).stdout.startswith("Restored")
    assert repo.run("restore", path).stdout == f"{path} has lost nothing.\n"
    return said


def test_the_way_back_after_a_merge_has_both_sides(repo):
    start_merge(repo)
    commit(repo, 1, 2, 3, 4, 5)
    overwrite = commit(repo, 6)
    assert overwrite[:12] in follow_hint(repo)
    assert repo.read(LOG) == log(1, 2, 3, 4, 5, 6)
    repo.commit()
    assert repo.run("restore", LOG).stdout == f"{LOG} has lost nothing.\n"


@pytest.mark.parametrize("is_committed", [False, True])
def test_a_merge_that_took_one_side(repo, is_committed):
    start_merge(repo)
    repo.git("checkout", "--ours", LOG)
    repo.git("add", LOG)
    if is_committed:
        repo.commit()
    follow_hint(repo)
    assert repo.read(LOG) == log(1, 2, 3, 4, 5)


def test_a_short_entry_is_not_taken_for_the_other_sides(repo):
    start_merge(repo, work=WORK | {4: "Did login.", 5: "Did api."})
    repo.git("checkout", "--ours", LOG)
    repo.git("add", LOG)
    assert repo.rules() == ["common/log-entries-kept"]


@pytest.mark.parametrize("end", ["[... rest of the file unchanged ...]\n", "That is all.\n"])
def test_a_plan_that_was_cut_short_is_lost_only_with_a_placeholder(repo, end):
    repo.write("AGENTS.md", "Keep notes.\n")
    repo.write("PLAN.md", log(1, 2, 3, 4))
    repo.commit()
    repo.write("PLAN.md", log(1, 2, 3) + end)
    repo.commit()
    if "unchanged" in end:
        follow_hint(repo, "PLAN.md")
        assert repo.read("PLAN.md") == log(1, 2, 3, 4)
    else:
        assert repo.run("restore", "PLAN.md").stdout == "PLAN.md has lost nothing.\n"


def test_a_merge_that_dropped_what_both_sides_had(repo):
    start_merge(repo)
    commit(repo, 4, 5)
    follow_hint(repo)
    assert sorted(repo.read(LOG).split()) == sorted(log(1, 2, 3, 4, 5).split())


def test_unrelated_merges_do_not_hide_a_loss(repo):
    start = commit(repo, 1, 2, 3)
    commit(repo, 6)
    for number in range(11):
        side = repo.git("commit-tree", "-p", start, "-m", str(number), start + "^{tree}")
        repo.git("merge", "-q", "--no-ff", "--no-edit", side)
    follow_hint(repo)
    assert repo.read(LOG) == log(1, 2, 3, 6)


def test_neither_an_archive_nor_an_unrelated_history_is_a_loss(repo):
    commit(repo, 1, 2, 3)
    repo.write("docs/older.md", log(1))
    commit(repo, 2, 3)
    repo.git("switch", "-q", "--orphan", "other")
    commit(repo, 4, 5, 6)
    repo.git("switch", "-q", "main")
    repo.git("merge", "-q", "-s", "ours", "--no-edit", "--allow-unrelated-histories", "other")
    assert repo.run("restore", LOG).stdout == f"{LOG} has lost nothing.\n"


def test_texts_that_changed_places_are_put_back(repo):
    commit(repo, 1, 2, 3, 4)
    repo.write(LOG, log(1, 2, 3, 4, work=WORK | {1: WORK[4], 4: WORK[1]}))
    assert repo.run("restore", LOG).stdout.startswith("Restored")
    assert repo.read(LOG) == log(1, 2, 3, 4)


@pytest.mark.parametrize(
    "edits",
    [
        [("takes all three", "takes none of the three")],
        [("takes all three", "takes none"), ("are skipped", "are kept")],
        [("takes all three", "takes none"), ("takes none", "takes one")],
    ],
    ids=["reworded", "two lines", "one line twice"],
)
def test_the_repair_of_committed_rewordings_passes_and_stays(repo, edits):
    original, start = start_journal(repo).read(NOTES), repo.git("rev-parse", "HEAD")
    for edit in edits:
        repo.replace(NOTES, *edit)
        newest = repo.commit()
    assert f"commit {newest[:12]} changed older text" in repo.run("restore", NOTES).stdout
    repo.run("restore", NOTES, "--from", start)
    assert repo.run("restore", NOTES).stdout.startswith(f"{NOTES} has lost nothing")
    assert repo.read(NOTES).startswith(original)
    assert damage(repo) == []


@pytest.mark.parametrize("added", [FOURTH, "It must never run on the live database.\n"], ids=["an entry", "a line"])
def test_a_stale_version_is_no_repair(repo, added):
    original = start_journal(repo).read(NOTES)
    repo.write(NOTES, original.replace("takes all three", "takes none") + added)
    repo.commit()
    repo.write(NOTES, original)
    assert [level for level, _ in damage(repo)] == ["error"]
    assert repo.run("restore", NOTES).stdout.startswith("Restored")
    assert added in repo.read(NOTES)


def test_nor_is_it_in_a_newest_first_log(repo):
    repo.write("prd.json", '{"branchName": "ralph/cart", "userStories": []}')
    repo.write("progress.txt", log(3, 2, 1))
    repo.commit()
    repo.write("progress.txt", log(5, 4, 3, 2, 1).replace("Danish", "no"))
    repo.commit()
    repo.write("progress.txt", log(5, 4, 3, 2, 1))
    assert repo.rules() == []
    repo.write("progress.txt", log(3, 2, 1))
    assert repo.rules() == ["ralph/append-only"]


@pytest.mark.parametrize("rewordings", [1, 2])
def test_a_repair_does_not_let_later_entries_swap_lines(repo, rewordings):
    original = start_journal(repo).read(NOTES)
    for edit in [("takes all three", "takes none"), ("are skipped", "are kept")][:rewordings]:
        repo.replace(NOTES, *edit)
        repo.commit()
    later = "\n## 2026-01-05 11:00 — Staging\n{}\n\n## 2026-01-05 11:10 — Production\n{}\n"
    repo.append(NOTES, later.format("It failed.", "All checks passed."))
    repo.commit()
    repo.write(NOTES, original + later.format("It failed.", "All checks passed."))
    assert damage(repo) == []
    repo.write(NOTES, original + later.format("All checks passed.", "It failed."))
    assert [level for level, _ in damage(repo)] == ["error"]


def test_a_plain_log_may_be_reworded(repo):
    commit(repo, 1, 2, 3)
    commit(repo, 1, 2, 3, work=WORK | {2: WORK[2].replace("Danish", "Swedish")})
    assert repo.run("restore", LOG).stdout == f"{LOG} has lost nothing.\n"


@pytest.mark.parametrize("is_committed", [True, False])
def test_the_remedy_for_a_range_brings_back_what_the_range_added(repo, is_committed):
    base = commit(repo, 1, 2, 3)
    commit(repo, 1, 2, 3, 4)
    commit(repo, 1, 2, 3, 4, 5)
    repo.write(LOG, log(6))
    repo.git("commit", "-q", "--allow-empty", "-m", "More", *["-a"] * is_committed)
    [finding] = repo.report("check", "--base", base)["findings"]
    repo.run(*shlex.split(re.search(r"`sessionlint (.*?)`", finding["remedy"])[1]))
    assert repo.read(LOG) == log(1, 2, 3, 4, 5, 6)


def test_but_it_names_no_version_with_conflict_markers(repo):
    base = commit(repo, 1, 2, 3)
    repo.append(LOG, "<" * 7 + " HEAD\nOurs\n" + "=" * 7 + "\nTheirs\n" + ">" * 7 + " topic\n")
    repo.commit()
    commit(repo, 6)
    [finding] = repo.report("check", "--base", base)["findings"]
    assert f"--from {base[:12]}" in finding["remedy"]


def test_a_rewording_that_moved_to_the_end_may_be_reverted(repo):
    original = start_journal(repo).read(NOTES) + "It failed.\nNext is the exporter.\n"
    for text in (original, original.replace("It failed.\n", "") + "It passed.\n"):
        repo.write(NOTES, text)
        repo.commit()
    repo.write(NOTES, original)
    assert damage(repo) == []
