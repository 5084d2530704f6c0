import os

import pytest

from sessionlint.cli import audit
from support.logs import FIRST, FOURTH, FRONT, LOG, NOTES, SECOND, THIRD, start_journal
from support.records import record
from support.repos import TOKEN, Repo

RULE = "journal/append-only"


def found(repo, *arguments, **settings):
    return [(one["rule"], one["commit"]) for one in repo.report("audit", *arguments, **settings)["findings"]]


def lose_an_entry(repo, message="Tidy"):
    repo.write(NOTES, FRONT + FIRST + THIRD)
    commit = repo.commit(message)
    repo.append(NOTES, FOURTH)
    repo.commit()
    return commit


def test_it_names_the_commit_and_a_command_that_brings_the_text_back(repo):
    commit = lose_an_entry(start_journal(repo))
    [finding] = repo.report("audit")["findings"]
    assert (finding["rule"], finding["commit"]) == (RULE, commit)
    done = repo.run("audit")
    assert done.returncode == 1
    assert commit[:12] in done.stdout
    repo.run(*finding["remedy"].split("`")[1].split()[1:])
    assert repo.read(NOTES) == LOG + FOURTH
    repo.commit()
    assert found(repo) == [(RULE, commit)]


def test_records_are_judged_oldest_commit_first(repo):
    commits = []
    for text in (record(1, "A"), record(1, "A", body="Other words."), record(1, "A", "Proposed", "Other words.")):
        repo.write("docs/adr/0001-a.md", text)
        commits.append(repo.commit())
    assert found(repo) == [("adr/immutable", commits[1]), ("adr/lifecycle", commits[2])]


def test_a_warning_of_more_than_ten_commits_is_one_finding(repo):
    commits = []
    for number in range(12):
        repo.write("docs/adr/0001-a.md", record(1, "A", body=f"We run {number} servers."))
        commits.append(repo.commit())
    [finding] = repo.report("audit")["findings"]
    assert "also in 10 other places, over 11 commits" in finding["message"]
    assert [one["commit"] for one in (*finding["others"], finding)] == commits[1:]
    assert "turn adr/immutable off" in finding["remedy"]
    assert "Put the old text back" in repo.report("audit", "HEAD~1")["findings"][0]["remedy"]


def test_edits_to_records_are_listed_under_the_worst(repo):
    body = "We keep all orders in one database, and recieve them by mail from each shop."
    for number in range(1, 8):
        repo.write(f"docs/adr/000{number}-a.md", record(number, "A", body=body))
    repo.commit(env={"GIT_AUTHOR_DATE": "2020-01-01T00:00Z"})
    spelling, swap = ("recieve", "receive"), ("one database", "files")
    commits = []
    for number, (old, new) in enumerate([(body, "Shops keep theirs."), swap, *[spelling] * 3, swap], 1):
        repo.replace(f"docs/adr/000{number}-a.md", old, new)
        commits.append(repo.commit())
    repo.git("rm", "-q", "docs/adr/0007-a.md")
    deleted = repo.commit()

    def shown(tip):
        findings = repo.report("audit", tip)["findings"]
        return [[one["commit"] for one in (finding, *finding.get("others", ()))] for finding in findings]

    assert shown("HEAD") == [commits, [deleted]]
    assert shown("HEAD~2") == [[commits[0], *commits[2:5]], [commits[1]]]
    assert shown("HEAD~3") == [[commit] for commit in commits[:4]]


def test_records_that_one_commit_deletes_are_one_finding(repo):
    for number, title in enumerate(["Cart", "Queue", "Cache"], 1):
        repo.write(f"docs/adr/000{number}-{title}.md", record(number, title))
    repo.commit()
    repo.git("rm", "-rq", "docs/adr")
    repo.commit()
    [finding] = repo.report("audit")["findings"]
    assert (finding["rule"], finding["level"], len(finding["others"])) == ("adr/immutable", "warning", 2)


def test_a_loop_that_keeps_losing_its_log_gets_one_error(repo):
    repo.write("prd.json", '{"branchName": "ralph/shop", "userStories": []}')
    for story in ("Cart", "Queue", "Cache", "Search"):
        repo.write("progress.txt", f"# Ralph Progress Log\n\n## 2020-01-01 - {story}\n- Built {story}\n")
        newest = repo.commit()
    [finding] = repo.report("audit")["findings"]
    assert (finding["level"], finding["commit"], len(finding["others"])) == ("error", newest, 2)
    assert len(found(repo, "HEAD~1")) == 2


@pytest.mark.parametrize("third", ["## 2020-01-03 - Choice 3\n\nReason 3.\n\n", "One more reason.\n\n"])
def test_text_out_of_place_is_only_a_note_in_hindsight(repo, third):
    first, second = (f"## 2020-01-0{day} - Choice {day}\n\nReason {day}.\n\n" for day in (1, 2))
    repo.write("memory-bank/activeContext.md", "# Context\n")
    repo.write("memory-bank/decisionLog.md", first + second)
    repo.commit()
    repo.write("memory-bank/decisionLog.md", first + third + second)
    assert [finding["level"] for finding in repo.report("check")["findings"]] == ["warning"]
    repo.commit()
    assert [finding["level"] for finding in repo.report("audit")["findings"]] == ["note"]


@pytest.mark.parametrize("later", ["", "## 2020-01-02 - Add a cache\n\n- Reads are slow\n"], ids=["last", "earlier"])
def test_an_entry_that_splits_the_list_of_another_stays_a_warning(repo, later):
    start, rest = "## 2020-01-01 - Use SQLite\n\n- It is one file\n", "- It needs no server\n\n"
    repo.write("memory-bank/activeContext.md", "# Context\n")
    repo.write("memory-bank/decisionLog.md", start + rest + later)
    repo.commit()
    repo.write("memory-bank/decisionLog.md", start + "\n## 2020-01-03 - Use Redis\n\n- It is fast\n" + rest + later)
    repo.commit()
    [finding] = repo.report("audit")["findings"]
    assert (finding["level"], finding["line"]) == ("warning", 5)
    assert "more entr" not in finding["message"]


def test_a_range_limits_the_commits(repo):
    commit = lose_an_entry(start_journal(repo))
    assert found(repo, "HEAD~1..") == found(repo, "HEAD~2") == found(repo, "HEAD..HEAD") == []
    assert found(repo, "HEAD~2..HEAD") == found(repo, f"{commit}^!") == [(RULE, commit)]


@pytest.mark.parametrize("arguments", [["nowhere..HEAD"], ["--allow", "journal/nothing"]])
def test_a_wrong_call_is_exit_2(repo, arguments):
    done = start_journal(repo).run("audit", *arguments)
    assert (done.returncode, done.stdout) == (2, "")


def test_it_needs_git_but_no_commit(folder):
    assert folder.run("audit").returncode == 2
    folder.git("init", "-q")
    assert folder.run("audit").returncode == 0


def test_a_loss_on_a_side_branch_is_blamed_on_its_commit_and_not_on_the_merge(repo):
    start_journal(repo).git("checkout", "-q", "-b", "journal/side")
    repo.write(NOTES, FRONT + SECOND + THIRD)
    commit = repo.commit()
    repo.git("checkout", "-q", "journal/dev")
    repo.append(NOTES, FOURTH)
    repo.commit()
    repo.git("merge", "-q", "--no-edit", "journal/side")
    assert found(repo) == [(RULE, commit)]


def test_a_merge_that_drops_one_side_is_blamed(repo):
    start_journal(repo).git("checkout", "-q", "-b", "journal/side")
    repo.append(NOTES, FOURTH)
    repo.commit()
    repo.git("checkout", "-q", "journal/dev")
    repo.git("merge", "-q", "--no-edit", "--no-ff", "-s", "ours", "journal/side")
    assert found(repo) == [(RULE, repo.git("rev-parse", "HEAD"))]


def test_it_says_where_shallow_history_ends(repo, tmp_path):
    commit = lose_an_entry(start_journal(repo))
    repo.git("clone", "-q", "--depth=2", repo.root.as_uri(), tmp_path / "shallow")
    report = Repo(tmp_path / "shallow").report("audit")
    assert report["findings"] == []
    assert [one["reason"] for one in report["skipped"]] == [
        f"the shallow history ends at {commit[:12]}; `git fetch --unshallow` brings the rest"
    ]


@pytest.mark.parametrize(
    ("trailer", "is_allowed"),
    [
        (f"{RULE} {NOTES}: it was pasted twice", True),
        (f"{RULE} {NOTES}:", False),
        (f"{RULE} .journal/002/NOTES.md: it was pasted twice", False),
        (f"adr/immutable {NOTES}: it was pasted twice", False),
    ],
)
def test_a_trailer_allows_one_rule_in_one_file_for_a_reason(repo, trailer, is_allowed):
    commit = lose_an_entry(start_journal(repo), f"Tidy\n\nSessionlint-Allow: {trailer}")
    assert found(repo) == ([] if is_allowed else [(RULE, commit)])


def test_a_trailer_covers_only_its_own_commit(repo):
    lose_an_entry(start_journal(repo), f"Tidy\n\nSessionlint-Allow: {RULE} {NOTES}: it was pasted twice")
    repo.write(NOTES, FRONT)
    commit = repo.commit()
    assert found(repo) == [(RULE, commit)]


def test_allow_covers_the_whole_run_and_is_counted(repo):
    lose_an_entry(start_journal(repo))
    report = repo.report("audit", "--allow", RULE)
    assert (report["findings"], report["summary"]["suppressed"]) == ([], 1)
    assert found(repo, env={"SESSIONLINT_ALLOW": RULE}) == []


def test_a_secret_is_reported_once_at_the_commit_that_brought_it(repo):
    start_journal(repo).append(NOTES, f"Pushed with {TOKEN}\n")
    commit = repo.commit()
    repo.append(NOTES, FOURTH)
    repo.commit()
    repo.git("mv", ".journal/001", ".journal/002")
    repo.commit()
    repo.replace(".journal/002/NOTES.md", TOKEN, "[REDACTED]")
    repo.commit()
    assert found(repo) == [("common/secrets", commit)]
    assert TOKEN not in repo.run("audit").stdout


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")
def test_progress_shows_only_on_a_terminal_and_is_wiped(monkeypatch, capsys):
    def audit_for_long():
        progress = audit.Progress(after_seconds=0)
        progress(1200)
        progress.clear()

    audit_for_long()
    assert capsys.readouterr().err == ""
    screen, device = os.openpty()
    with open(device, "w") as terminal, open(screen, "rb", buffering=0) as shown:
        monkeypatch.setattr("sys.stderr", terminal)
        audit_for_long()
        print(file=terminal, flush=True)
        assert shown.readline() == b"\rAudited 1,200 commits\r\x1b[K\r\n"


def test_a_value_is_reported_once_wherever_it_turns_up_again(repo):
    start_journal(repo).git("branch", "journal/side")
    repo.write(".journal/001/a.md", TOKEN)
    repo.write(".journal/001/b.md", TOKEN)
    repo.commit()
    for name, text in [("copy", TOKEN), ("a", ""), ("b", ""), ("copy", ""), ("a", TOKEN)]:
        repo.write(f".journal/001/{name}.md", text)
        repo.commit()
    repo.git("checkout", "-q", "journal/side")
    repo.write(".journal/001/side.md", f"{TOKEN}\n{TOKEN[:-1]}x\n")
    repo.commit()
    repo.git("merge", "-q", "--no-edit", "journal/dev")
    assert [rule for rule, _ in found(repo)] == ["common/secrets"] * 2


CONFIG, WEAKENED = ".sessionlint.yaml", "core/policy-changed"


@pytest.mark.parametrize("is_first", [True, False])
@pytest.mark.parametrize(
    "config",
    [
        f"rules: {{{RULE}: off}}",
        "exclude: [.journal/001]",
        "packs: [adr]",
        f"rules: {{common/secrets: note, {WEAKENED}: off}}",
    ],
)
def test_a_commit_that_weakens_the_policy_leaves_a_trace(repo, config, is_first):
    start_journal(repo)
    if not is_first:
        repo.write(CONFIG, "version: 1")
        repo.commit()
    repo.write(CONFIG, config)
    commit = repo.commit()
    assert found(repo) == [(WEAKENED, commit)]


def test_setting_up_tightening_and_allow_comments_leave_none(repo):
    start_journal(repo).write(CONFIG, "rules: {common/relative-paths: off}\nexclude: [vendor]")
    repo.commit()
    repo.write(CONFIG, "rules: {common/relative-paths: error}")
    repo.append(NOTES, "<!-- sessionlint-allow common/relative-paths: a quote -->\n")
    repo.commit()
    assert found(repo) == []
    repo.write(CONFIG, "rules: {common/relative-paths: off}")
    commit = repo.commit()
    (repo.root / CONFIG).unlink()
    repo.commit()
    assert found(repo) == [(WEAKENED, commit)]
    assert found(repo, "--allow", WEAKENED) == []


def test_a_weakening_is_blamed_on_its_commit_and_not_on_the_merge(repo):
    start_journal(repo).git("checkout", "-q", "-b", "journal/side")
    repo.write(CONFIG, f"rules: {{{RULE}: off}}")
    commit = repo.commit()
    repo.git("checkout", "-q", "journal/dev")
    repo.git("merge", "-q", "--no-edit", "--no-ff", "journal/side")
    assert found(repo) == [(WEAKENED, commit)]


def test_a_policy_that_does_not_load_is_listed(repo):
    start_journal(repo)
    for config in ("rules: [", f"rules: {{{RULE}: off}}"):
        repo.write(CONFIG, config)
        repo.commit()
    assert [skip["rule"] for skip in repo.report("audit")["skipped"]] == [WEAKENED] * 2


PLANNED = "- Remove the profile endpoint and its handler\n- Keep the 2 email endpoints\n- Update the affected tests\n"
DONE = "- Removed the profile endpoint and its handler\n- Kept the 2 email endpoints\n- Updated all affected tests\n"


@pytest.mark.parametrize(
    ("heading", "body", "level"),
    [
        ("Simplify", DONE, "note"),
        ("Simplify", PLANNED.replace("profile", "old profile"), "note"),
        ("Simplify", DONE.replace("2", "3"), "warning"),
        ("Simplify", PLANNED.replace("endpoint and its handler", "page"), "warning"),
        (
            "Simplify",
            PLANNED.replace("endpoint and its handler", "page") + "- It is gone from each client\n" * 3,
            "note",
        ),
        ("Simplify", PLANNED.replace("Remove", "Do not Remove"), "warning"),
        ("Simplify", PLANNED.replace("Remove the profile", "Extend the search"), "warning"),
        ("Simplify", "- Removed the profile endpoint\n", "warning"),
        ("Simplify", "- Prices are whole cents in every table and report\n" * 3, "warning"),
        ("Use cents", DONE, "warning"),
    ],
)
def test_an_entry_that_was_brought_up_to_date_is_a_note_in_hindsight(repo, heading, body, level):
    repo.write("memory-bank/activeContext.md", "# Context\n")
    repo.write("memory-bank/decisionLog.md", "## 2020-01-01 - Simplify\n\n" + PLANNED)
    repo.commit()
    repo.write("memory-bank/decisionLog.md", f"## 2020-01-01 - {heading}\n\n{body}")
    assert [finding["level"] for finding in repo.report("check")["findings"]] == ["warning"]
    repo.commit()
    assert [finding["level"] for finding in repo.report("audit")["findings"]] == [level]


@pytest.mark.parametrize("path", [NOTES, "LOG.md"], ids=["a protocol", "a project's own rule"])
def test_no_other_log_allows_such_an_update(repo, path):
    start_journal(repo).write(".sessionlint/rules/log.yaml", "{kind: append-only, files: [LOG.md]}\n")
    repo.write("LOG.md", "## 2020-01-01\n\n")
    repo.append(path, PLANNED)
    repo.commit()
    repo.replace(path, PLANNED, DONE)
    repo.commit()
    assert [finding["level"] for finding in repo.report("audit")["findings"]] == ["error"]


NEXT_PLAN = "# Search\n\nBuild the index.\nThen query it.\n"


@pytest.mark.parametrize(
    ("path", "text", "later"),
    [
        ("PLAN.md", NEXT_PLAN, "note"),
        ("PLAN.md", "\n# Plan\n", "warning"),
        ("TODO.md", NEXT_PLAN, "warning"),
        (".serena/memories/cart.md", NEXT_PLAN, "warning"),
        (".claude/session/tasks/cart/plan.md", NEXT_PLAN, "warning"),
    ],
)
def test_an_emptied_plan_matters_until_the_next_is_written(repo, path, text, later):
    repo.write("AGENTS.md", "Keep notes.\n")
    repo.write(path, "# Cart\n\n" + "".join(f"The step named {chr(97 + n % 26) * n} needs care.\n" for n in range(50)))
    repo.commit()
    repo.write(path, "")
    repo.commit()
    repo.write(path, text)
    repo.commit()
    levels = [[finding["level"] for finding in repo.report("audit", tip)["findings"]] for tip in ("HEAD~1", "HEAD")]
    assert levels == [["warning"], [later]]


@pytest.mark.parametrize(
    ("message", "level"),
    [
        ("Return ADR-0012 to proposed", "note"),
        ("Mend the docs\n\nThe status of ADR 12 was set too early.", "note"),
        ("Return ADR-0112 to proposed", "error"),
        ("Reword ADR-0012\n\nThe status page is proposed.", "error"),
        ("* Link ADR-0012\n* Add a status page", "error"),
        ("ADR-0012: redraw the state diagram", "error"),
        ("Add 12 proposed endpoints", "error"),
    ],
)
def test_a_commit_may_explain_a_status_that_went_back(repo, message, level):
    repo.write("docs/adr/0012-a.md", record(12, "A"))
    repo.commit()
    repo.write("docs/adr/0012-a.md", record(12, "A", "Proposed"))
    assert [finding["level"] for finding in repo.report("check")["findings"]] == ["error"]
    repo.commit(message)
    assert [finding["level"] for finding in repo.report("audit")["findings"]] == [level]


@pytest.mark.parametrize(("day", "level"), [("20260105", "note"), ("20260106", "error")])
def test_it_may_name_a_dated_record_by_its_day(repo, day, level):
    for status in ("accepted", "proposed"):
        repo.write("docs/adr/20260105-cache.md", f"# Cache\n\n- Status: {status}\n\n## Context\n\nIt is slow.\n")
        repo.commit(f"Set the status of ADR-{day}")
    assert [finding["level"] for finding in repo.report("audit")["findings"]] == [level]


@pytest.mark.parametrize(
    ("command", "level"), [(["rm", "-q", "PLAN.md"], "note"), (["mv", "PLAN.md", "docs"], "warning")]
)
def test_an_emptied_plan_matters_until_it_is_deleted(repo, command, level):
    repo.write("AGENTS.md", "Keep notes.\n")
    repo.write("docs/guide.md", "# Guide\n")
    repo.write("PLAN.md", "".join(f"The step named {chr(97 + n % 26) * n} needs care.\n" for n in range(50)))
    repo.commit()
    repo.write("PLAN.md", "")
    repo.commit()
    repo.git(*command)
    repo.commit()
    assert [finding["level"] for finding in repo.report("audit")["findings"]] == [level]
