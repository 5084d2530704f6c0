import pytest

import sessionlint
from support.records import record
from support.repos import TOKEN

TEXT = "# Notes\n\nRun /Users/kim/shop/build.sh\n\n```\n"
RULES = ("common/relative-paths", "core/unclosed-block")


def commit(repo, path):
    repo.write("AGENTS.md", "Keep notes.\n")
    repo.write(path, TEXT)
    repo.commit()


def levels(repo, path):
    findings = sessionlint.check(repo.root).findings
    return [finding.level for finding in findings if finding.rule in RULES and finding.path == path]


@pytest.mark.parametrize(
    ("path", "level"),
    [
        ("HANDOFF.md", "warning"),
        ("docs/STATUS.md", "warning"),
        ("TODO.md", "warning"),
        ("WIZARD_STATUS.md", "note"),
        ("handoff_2026-03-01.md", "note"),
        ("docs/plans/cart.md", "note"),
        ("WORKLOG.md", "note"),
    ],
)
def test_only_what_a_session_starts_from_gets_a_warning(repo, path, level):
    commit(repo, path)
    assert levels(repo, path) == [level, level]


def test_so_does_a_file_that_is_being_worked_on(repo):
    commit(repo, "PLAN.md")
    repo.write("PLAN.md", TEXT.replace("Notes", "Plan"))
    assert levels(repo, "PLAN.md") == ["warning", "warning"]


def test_a_rule_that_was_made_an_error_stays_one(repo):
    repo.write(".sessionlint.yaml", "rules: {common/relative-paths: error}\n")
    commit(repo, "PLAN.md")
    assert levels(repo, "PLAN.md") == ["error", "note"]


def test_a_protocol_has_no_background(repo):
    repo.scaffold("blueprint")
    commit(repo, "blueprint/design.md")
    assert levels(repo, "blueprint/design.md") == ["warning", "warning"]


def test_a_baseline_holds_the_notes_that_an_edit_would_turn_into_warnings(repo):
    commit(repo, "PLAN.md")
    assert levels(repo, "PLAN.md") == ["note", "note"]
    assert "holds 2 findings" in repo.run("baseline").stdout
    repo.commit()
    assert repo.rules() == []
    repo.write("PLAN.md", TEXT.replace("Notes", "Plan"))
    assert repo.rules() == []


def test_but_not_those_of_a_rule_that_was_made_a_note(repo):
    repo.write(".sessionlint.yaml", "rules: {common/relative-paths: note}\n")
    commit(repo, "PLAN.md")
    assert "holds 1 finding" in repo.run("baseline").stdout


@pytest.mark.parametrize(
    ("path", "at_rest"),
    [("docs/plans/done/cart.md", "note"), ("docs/plans/2020-03-01-cart.md", "note"), ("docs/plans/cart.md", "warning")],
)
def test_tool_tags_in_finished_or_dated_work_are_a_note_once_committed(repo, path, at_rest):
    repo.write("AGENTS.md", "Keep notes.\n")
    repo.write(path, "# Cart\n\nBuild it.\n</content>\n")
    assert [finding.level for finding in sessionlint.check(repo.root).findings] == ["warning"]
    repo.commit()
    assert [finding.level for finding in sessionlint.check(repo.root).findings] == [at_rest]


@pytest.mark.parametrize(
    ("root", "settings", "level"),
    [
        ("examples/shop/docs/adr", "", "note"),
        ("apps/shop/docs/adr", "", "error"),
        ("src/com/example/docs/adr", "", "error"),
        ("examples/shop/docs/adr", "workspaces: {adr: [examples/shop/docs/adr]}", "error"),
        ("examples/shop/docs/adr", "rules: {adr/numbering: error}", "error"),
    ],
)
def test_a_sample_project_gets_notes_until_it_is_worked_on(repo, root, settings, level):
    repo.write(".sessionlint.yaml", settings + "\n")
    repo.commit()
    for name in ("database", "queue"):
        repo.write(f"{root}/0001-{name}.md", record(1, name))
    assert [finding.level for finding in sessionlint.check(repo.root).findings] == ["error"]
    repo.commit()
    assert [finding.level for finding in sessionlint.check(repo.root).findings] == [level]
    repo.write(f"{root}/0002-cache.md", record(2, "Cache"))
    assert [finding.level for finding in sessionlint.check(repo.root).findings] == ["error"]
    repo.commit()
    assert "holds 1 finding" in repo.run("baseline").stdout


def test_audit_of_a_sample_project_reports_only_errors(repo):
    path = "examples/shop/docs/adr/0001-database.md"
    repo.write(path, record(1, "Database", body=f"The token is {TOKEN}."))
    repo.commit()
    repo.git("rm", "-q", path)
    repo.commit()
    found = [(finding.rule, finding.level) for finding in sessionlint.audit(repo.root).findings]
    assert found == [("common/secrets", "error"), ("adr/immutable", "note")]


@pytest.mark.parametrize(
    ("text", "at_rest"),
    [
        ("Read /Users/kim/.claude/plans/cart.md", "note"),
        (r"Run C:\Users\kim\AppData\Local\adb.exe", "note"),
        ("See file:///home/kim/Downloads/brief.pdf", "note"),
        ("Read /Users/kim/shop/.claude/plans/cart.md", "warning"),
        ("Start in /Users/kim/Library/CloudStorage/shop", "warning"),
        ("Open /Users/kim/.codex/worktrees/a1/shop/cart.py", "warning"),
        ("Start in /Users/kim/Downloadsshop", "warning"),
        pytest.param("\n" * 197 + "Start in /Users/kim/shop", "warning", id="line 200"),
        pytest.param("\n" * 198 + "Start in /Users/kim/shop", "note", id="line 201"),
    ],
)
def test_a_path_that_is_local_by_nature_or_far_down_is_a_note_once_committed(repo, text, at_rest):
    repo.write("HANDOFF.md", f"# Handoff\n\n{text}\n")
    assert levels(repo, "HANDOFF.md") == ["warning"]
    repo.commit()
    assert levels(repo, "HANDOFF.md") == [at_rest]


def test_such_a_path_is_listed_under_one_that_matters(repo):
    repo.write("HANDOFF.md", "# Handoff\n\nRead /Users/kim/.claude/plan.md\n\nStart in /Users/kim/shop\n")
    repo.commit()
    [finding] = sessionlint.check(repo.root).findings
    assert (finding.level, finding.line, [other.line for other in finding.others]) == ("warning", 5, [3])


TASKS = ".kiro/specs/cart/tasks.md"


@pytest.mark.parametrize(
    ("commits", "edited", "level"),
    [(20, None, "note"), (19, None, "warning"), (20, TASKS, "warning"), (20, ".kiro/specs/cart/design.md", "warning")],
)
def test_the_boxes_of_work_that_was_left_long_ago_are_a_note(repo, commits, edited, level):
    repo.write(TASKS, "# Tasks\n\n- [x] 1. Cart\n  - [ ] 1.1 Totals\n")
    repo.write(".kiro/specs/cart/design.md", "# Design\n")
    repo.commit()
    for _ in range(commits):
        repo.git("commit", "-q", "--allow-empty", "-m", "Work")
    if edited:
        repo.append(edited, "\nMore.\n")
    findings = sessionlint.check(repo.root).findings
    assert [finding.level for finding in findings if finding.rule == "kiro/subtasks-done"] == [level]


def test_but_not_if_a_merge_has_just_brought_them_or_the_rule_is_configured(repo):
    repo.write("app.py", "")
    repo.commit()
    repo.git("switch", "-qc", "cart")
    repo.write(TASKS, "# Tasks\n\n- [x] 1. Cart\n  - [ ] 1.1 Totals\n")
    repo.commit(env={"GIT_AUTHOR_DATE": "2020-01-01T00:00Z", "GIT_COMMITTER_DATE": "2020-01-01T00:00Z"})
    repo.git("switch", "-q", "main")
    for steps, expected in [(["merge", "-q", "--no-edit", "cart"], ["kiro/subtasks-done"]), (["status"], [])]:
        for _ in range(20):
            repo.git("commit", "-q", "--allow-empty", "-m", "Work")
        repo.git(*steps)
        assert repo.rules() == expected
    repo.write(".sessionlint.yaml", "rules: {kiro/subtasks-done: warning}\n")
    assert repo.rules() == ["kiro/subtasks-done"]
