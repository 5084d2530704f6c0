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
        [("takes all three.", "takes")],
        [("takes all three", "takes none"), ("are skipped", "are kept")],
        [("takes all three", "takes none"), ("takes none", "takes one")],
    ],
    ids=["reworded", "cut short", "two lines", "one line twice"],
)
def test_committed_rewordings_of_an_append_only_log_are_undone_at_once(repo, edits):
    original, commits = start_journal(repo).read(NOTES), []
    for edit in edits:
        repo.replace(NOTES, *edit)
        commits.append(repo.commit())
    assert commits[0][:12] in follow_hint(repo, NOTES)
    assert repo.read(NOTES).startswith(original)
    assert damage(repo) == []


def test_a_repair_by_hand_stays_but_hides_no_new_loss(repo):
    original = start_journal(repo).read(NOTES)
    repo.write(NOTES, original.replace("takes all three", "takes none") + FOURTH)
    repo.commit()
    repo.write(NOTES, original + FOURTH)
    assert repo.run("restore", NOTES).stdout == f"{NOTES} has lost nothing.\n"
    repo.write(NOTES, original)
    assert repo.run("restore", NOTES).stdout.startswith("Restored")
    assert FOURTH in repo.read(NOTES)


def test_a_rewording_that_was_allowed_gets_no_hint(repo):
    start_journal(repo).replace(NOTES, "takes all three", "takes none")
    repo.commit(f"Correct it\n\nSessionlint-Allow: journal/append-only {NOTES}: it was wrong")
    assert repo.run("restore", NOTES).stdout == f"{NOTES} has lost nothing.\n"


def test_a_plain_log_may_be_reworded(repo):
    commit(repo, 1, 2, 3)
    commit(repo, 1, 2, 3, work=WORK | {2: WORK[2].replace("Danish", "Swedish")})
    assert repo.run("restore", LOG).stdout == f"{LOG} has lost nothing.\n"
