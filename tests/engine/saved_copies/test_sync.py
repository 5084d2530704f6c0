"""Logs that git does not track, whose base is the last copy that passed."""

import json
import shutil
import signal
import stat
import subprocess
import sys

import pytest

import sessionlint
from support.agents import status_entry
from support.repos import COMMAND, TOKEN, Repo

FEATURE = ".session/feature/demo"
STATUS = f"{FEATURE}/STATUS.md"
ARCHIVED = ".session/completed/demo/STATUS.md"
RULE = "feature/status-append-only"
JOURNAL = "blueprint/journal.md"


@pytest.fixture
def saved(repo):
    """A feature whose log has been checked once."""
    repo.scaffold("feature")
    repo.append(STATUS, status_entry("search"))
    repo.commit()
    assert repo.rules() == []
    return repo


def copy_files(repo):
    return sorted((repo.root / ".git/sessionlint/logs").glob("*.json"))


def losses(repo, **options):
    return [(one.path, one.level) for one in repo.findings(**options) if one.kind == "append-only"]


def empty_and_restore(repo, path=STATUS):
    repo.write(path, "")
    assert losses(repo) == [(path, "error")]
    assert repo.run("restore", path).returncode == 0
    assert losses(repo) == []
    return repo.read(path)


def archive(repo):
    (repo.root / ".session/completed").mkdir()
    (repo.root / FEATURE).rename(repo.root / ".session/completed/demo")


def test_the_first_run_skips_the_rule_and_saves_a_copy(repo):
    repo.scaffold("feature")
    skipped = [[one.path for one in sessionlint.check(repo.root).skipped if one.rule == RULE] for _ in range(2)]
    assert skipped == [[STATUS], []]


def test_the_stored_format(saved):
    [file] = copy_files(saved)
    assert file.name == "d1b076ae5b158bc8af357039de2ad475.json"
    copy = json.loads(file.read_text())
    assert copy == {
        "version": 1,
        "path": STATUS,
        "text": saved.read(STATUS),
        "in_order": "",
        "beside": {},
        "pack": "feature",
        "root": FEATURE,
        "home": "",
        "signature": {},
    }


def test_a_loss_is_reported_until_it_is_mended_and_never_saved(saved):
    whole = saved.read(STATUS)
    saved.write(STATUS, "# Status Log\n")
    assert losses(saved) == losses(saved) == [(STATUS, "error")]
    assert empty_and_restore(saved) == whole


@pytest.mark.posix
def test_copies_are_private_and_hold_no_secret(saved):
    saved.write(
        ".sessionlint/rules/ticket.yaml", "kind: secrets\nfiles: [x]\nwith: {patterns: {pass: 'GATE-\\d{8}'}}\n"
    )
    saved.append(STATUS, status_entry("deploy", f" with {TOKEN} and GATE-90817263"))
    assert losses(saved) == losses(saved) == []
    [file] = copy_files(saved)
    assert [stat.S_IMODE(path.stat().st_mode) for path in (file, *file.parents[:2])] == [0o600, 0o700, 0o700]
    assert "deploy with [REDACTED] and [REDACTED]" in file.read_text()
    assert "deploy with [REDACTED] and [REDACTED]" in empty_and_restore(saved)


def test_line_ends_and_a_byte_order_mark_come_back(saved):
    whole = "\ufeff" + saved.read(STATUS).replace("\n", "\r\n")
    saved.write(STATUS, whole)
    assert losses(saved) == []
    assert empty_and_restore(saved) == whole


def test_allow_accepts_a_rewrite_and_a_deletion_for_good(saved):
    rewritten = "# Status Log\n" + status_entry("afresh")
    saved.write(STATUS, rewritten)
    assert losses(saved, allow=[RULE]) == losses(saved) == []
    assert empty_and_restore(saved) == rewritten
    shutil.rmtree(saved.root / ".session")
    assert saved.rules(allow=[RULE]) == saved.rules() == copy_files(saved) == []


@pytest.mark.parametrize("target", [STATUS, FEATURE, ".session"])
def test_deleting_the_file_or_its_folders_hides_nothing(saved, target):
    whole = saved.read(STATUS)
    saved.execute("rm", "-r", target)
    assert losses(saved) == losses(saved) == [(STATUS, "error")]
    assert saved.run("check", STATUS).returncode == 1
    saved.run("restore", STATUS)
    assert (saved.read(STATUS), losses(saved)) == (whole, [])


def test_the_copy_follows_a_move_to_completed(saved):
    whole = saved.read(STATUS)
    archive(saved)
    assert saved.rules() == []
    assert len(copy_files(saved)) == 1
    assert empty_and_restore(saved, ARCHIVED) == whole


def test_a_log_that_is_moved_and_emptied_between_two_runs_is_restored_in_its_new_place(saved):
    whole = saved.read(STATUS)
    archive(saved)
    assert empty_and_restore(saved, ARCHIVED) == whole
    assert not (saved.root / FEATURE).exists()


def test_a_new_feature_may_take_the_name_of_an_archived_one(saved):
    archive(saved)
    saved.scaffold("feature")
    saved.write(STATUS, "# Status Log\n" + status_entry("the second round"))
    assert losses(saved) == losses(saved) == []


def test_a_renamed_feature_is_no_loss_even_if_only_its_new_name_is_checked(saved):
    (saved.root / FEATURE).rename(saved.root / ".session/feature/search")
    assert sessionlint.check(saved.root / ".session/feature/search").findings == []
    assert saved.rules() == []
    assert len(copy_files(saved)) == 1


def test_a_misplaced_entry_keeps_its_warning_and_is_protected_meanwhile(saved):
    old, entry = saved.read(STATUS), status_entry("paging")
    misplaced = old.replace("# Status Log\n", f"# Status Log\n{entry}")
    saved.write(STATUS, misplaced)
    assert losses(saved) == losses(saved) == [(STATUS, "warning")]
    saved.write(STATUS, old)
    assert losses(saved) == [(STATUS, "error")]
    saved.write(STATUS, old + entry)
    assert losses(saved) == []
    assert empty_and_restore(saved) == old + entry


def test_a_loss_that_is_only_a_warning_is_not_saved(saved):
    whole = saved.read(STATUS)
    saved.write(".sessionlint.yaml", f"version: 1\nrules:\n  {RULE}: {{level: warning}}\n")
    saved.write(STATUS, "")
    assert losses(saved) == losses(saved) == [(STATUS, "warning")]
    saved.run("restore", STATUS)
    assert saved.read(STATUS) == whole


def test_each_worktree_has_its_own_copies(saved, tmp_path):
    saved.git("worktree", "add", "-q", str(tmp_path / "side"))
    side = Repo(tmp_path / "side")
    assert side.rules() == []
    side.scaffold("feature")
    own = side.read(STATUS)
    assert losses(side) == losses(saved) == []
    assert empty_and_restore(side) == own


@pytest.fixture
def draft(repo):
    """A blueprint that is neither committed nor ignored, checked once."""
    repo.commit()
    repo.scaffold("blueprint")
    assert repo.rules() == []
    return repo


def test_a_log_committed_to_another_branch_is_not_lost(draft):
    draft.git("switch", "-qc", "plan")
    draft.commit()
    draft.git("switch", "-q", "main")
    assert draft.rules() == copy_files(draft) == []


def test_an_older_version_in_git_does_not_excuse_a_deletion(draft):
    draft.commit()
    draft.git("rm", "-qr", "--cached", "blueprint")
    draft.git("commit", "-qm", "Untrack")
    draft.append(JOURNAL, "- A line that git never had\n")
    assert losses(draft) == []
    (draft.root / JOURNAL).unlink()
    assert losses(draft) == [(JOURNAL, "error")]


def test_a_stashed_log_is_lost_only_with_its_stash(draft):
    draft.git("stash", "-qu")
    draft.write("other.py", "")
    draft.git("stash", "-qu")
    assert draft.rules() == []
    draft.git("stash", "clear")
    assert losses(draft) == [(JOURNAL, "error")]


def test_runs_on_what_git_holds_leave_the_copies_alone(saved):
    saved.write(STATUS, "")
    assert losses(saved, staged=True) == losses(saved, rev="HEAD") == []
    assert losses(saved) == [(STATUS, "error")]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: "",
        lambda text: text[:40],
        lambda text: "[]",
        lambda text: json.dumps(json.loads(text) | {"beside": 3}),
        lambda text: json.dumps(json.loads(text) | {"signature": {"owns": [3]}}),
        lambda text: json.dumps(json.loads(text) | {"path": "../outside.md"}),
    ],
)
def test_a_corrupt_copy_is_named_and_replaced(saved, spoil):
    [file] = copy_files(saved)
    sound = file.read_text()
    file.write_text(spoil(sound))
    report = sessionlint.check(saved.root)
    assert report.findings == []
    assert f"the saved copy {file} cannot be read" in [one.reason for one in report.skipped]
    assert file.read_text() == sound


def test_a_copy_in_a_newer_format_is_left_alone(saved):
    [file] = copy_files(saved)
    file.write_text('{"version": 2}')
    assert any("newer sessionlint" in one.reason for one in sessionlint.check(saved.root).skipped)
    assert file.read_text() == '{"version": 2}'


def test_a_copy_that_cannot_be_saved_is_said_and_fails_nothing(repo):
    repo.scaffold("feature")
    repo.write(".git/sessionlint", "in the way")
    report = sessionlint.check(repo.root)
    assert not report.fails()
    assert any("its copy could not be saved" in one.reason for one in report.skipped)


@pytest.mark.posix
def test_a_run_killed_while_it_saves_leaves_the_old_copy_whole(saved):
    whole = saved.read(STATUS)
    saved.append(STATUS, status_entry("paging"))
    script = "import os, signal, sessionlint; os.fsync = lambda _: signal.raise_signal(9); sessionlint.check()"
    assert saved.execute(sys.executable, "-c", script).returncode == -signal.SIGKILL
    assert empty_and_restore(saved) == whole
    saved.append(STATUS, status_entry("sorting"))
    assert losses(saved) == []
    assert "sorting" in empty_and_restore(saved)


def test_twenty_runs_at_once_see_no_false_loss_and_save_every_entry(saved):
    runs = []
    for number in range(20):
        with (saved.root / STATUS).open("a") as log:
            log.write(status_entry(f"step {number}"))
        runs.append(subprocess.Popen([COMMAND, "check"], cwd=saved.root, stdout=subprocess.DEVNULL))
    assert [run.wait() for run in runs] == [0] * 20
    whole = saved.read(STATUS)
    assert empty_and_restore(saved) == whole


def test_a_copy_is_masked_again_when_a_new_pattern_matches(repo):
    repo.scaffold("feature")
    repo.append(".session/feature/demo/STATUS.md", "Used DEPLOY-4711\n")
    repo.run("check")
    repo.write(".sessionlint.yaml", "rules: {common/secrets: {with: {patterns: {a deploy code: 'DEPLOY-\\d+'}}}}")
    assert repo.rules() == ["common/secrets"]
    [copy] = repo.root.glob(".git/sessionlint/logs/*.json")
    assert "DEPLOY-4711" not in copy.read_text()


@pytest.mark.parametrize(
    "config",
    [
        "rules: {feature/*: off}",
        f"overrides: [{{files: ['**/STATUS.md'], rules: {{{RULE}: off}}}}]",
        "exclude: ['**/STATUS.md']",
        "packs: [blueprint]",
    ],
)
@pytest.mark.parametrize("damage", ["rm", "truncate -s0"])
def test_a_run_that_does_not_check_the_log_leaves_its_copy(saved, tmp_path, config, damage):
    saved.scaffold("blueprint")
    saved.execute(*damage.split(), STATUS)
    (tmp_path / "other.yaml").write_text(config)
    assert saved.run("check", "--config", str(tmp_path / "other.yaml")).returncode == 0
    assert losses(saved) == [(STATUS, "error")]


def test_a_log_that_is_out_of_sight_keeps_its_copy(saved):
    whole = saved.read(STATUS)
    saved.write(".session/pyvenv.cfg", "home = /usr/bin\n")
    assert losses(saved) == []
    (saved.root / ".session/pyvenv.cfg").unlink()
    assert empty_and_restore(saved) == whole


def test_what_allow_accepted_can_still_be_restored(saved):
    whole = saved.read(STATUS)
    saved.write(STATUS, "")
    assert losses(saved, allow=[RULE]) == losses(saved) == []
    assert saved.run("restore", STATUS, "--dropped").returncode == 0
    (saved.root / STATUS).unlink()
    assert losses(saved, allow=[RULE]) == losses(saved) == []
    assert saved.run("restore", STATUS).returncode == 0
    assert saved.read(STATUS) == whole


def test_a_first_commit_does_not_hide_that_a_log_was_wiped(draft):
    whole = draft.read(JOURNAL)
    draft.write(JOURNAL, "")
    draft.git("add", "--all")
    assert losses(draft, staged=True) == [(JOURNAL, "error")]
    draft.commit()
    assert losses(draft) == losses(draft) == [(JOURNAL, "error")]
    assert draft.run("restore", JOURNAL).returncode == 0
    assert (draft.read(JOURNAL), losses(draft), copy_files(draft)) == (whole, [], [])


def test_a_wipe_before_the_first_commit_can_be_allowed(draft):
    whole = draft.read(JOURNAL)
    draft.write(JOURNAL, "")
    draft.commit()
    assert losses(draft, allow=["blueprint/journal-append-only"]) == losses(draft) == []
    assert draft.run("restore", JOURNAL, "--dropped").returncode == 0
    assert draft.read(JOURNAL) == whole


def test_staging_less_than_is_on_disk_is_no_loss(draft):
    draft.git("add", "--all")
    draft.append(JOURNAL, "- A line for the next commit\n")
    assert losses(draft) == losses(draft, staged=True) == []
    draft.git("commit", "-qm", "Start")
    assert losses(draft) == []


def test_a_copy_in_format_1_protects_a_log_that_has_a_stray_byte_since(saved):
    text = "\ufeff# Status Log\r\n\r\n## 2026-01-01 10:00 - Café\r\n"
    stored = {"version": 1, "path": STATUS, "text": text, "in_order": "", "beside": {}, "pack": "feature"}
    copy_files(saved)[0].write_text(json.dumps(stored | {"root": FEATURE, "home": "", "signature": {}}))
    saved.write(STATUS, b"\r\n## 2026-01-02 10:00 \x96 Later\r\n")
    assert losses(saved) == [(STATUS, "error")]
    saved.run("restore", STATUS)
    assert (saved.root / STATUS).read_bytes() == text.encode() + b"\r\n## 2026-01-02 10:00 \x96 Later\r\n"


def test_a_shared_rule_runs_where_only_a_saved_copy_is_left(repo):
    repo.write("AGENTS.md", "Keep notes.\n")
    repo.write("PLAN.md", "# Plan\n")
    repo.write(".gitignore", "DECISIONS.md\n")
    repo.write(".sessionlint.yaml", "rules: {common/decision-status: {with: {removable: false, per: folder}}}\n")
    repo.commit()
    repo.write("DECISIONS.md", "# Decisions\n\n## D-1 Use SQLite\n\nOne file.\n\n## D-2 Use cents\n\nNo rounding.\n")
    repo.run("check")
    (repo.root / "DECISIONS.md").unlink()
    assert "common/decision-status" in [finding["rule"] for finding in repo.report("check")["findings"]]
