"""A short run is mostly start-up, so it loads nothing that has no work."""

import json
import re

import pytest

from support.hosting import start_journal_branch

LOG = ".journal/001/NOTES.md"
SLOW_LIBRARIES = {"dataclasses", "jsonschema", "mistune", "regex", "ruamel.yaml", "wcmatch"}
WITHOUT_WORK = {
    "document.outline",
    "document.tables",
    "engine.background",
    "engine.causes",
    "engine.finished",
    "engine.old_findings",
    "engine.suppress",
    "engine.unchecked",
    "items",
    "kinds.freshness",
    "kinds.syntax",
    "logs",
    "snapshot.worktree",
}


@pytest.fixture
def journal(repo):
    start_journal_branch(repo)
    return repo


def loaded(repo, *arguments, stdin=""):
    """Unlike the profile of imports, this also names what `import_module` loads."""
    done = repo.run(*arguments, stdin=stdin, env={"PYTHONVERBOSE": "1"})
    assert done.returncode == 0
    return {name.removeprefix("sessionlint.") for name in re.findall(r"(?m)^import '(\S+)'", done.stderr)}


def write_event(repo, name, text):
    write = {"file_path": str(repo.root / LOG), "content": text}
    return json.dumps({"hook_event_name": name, "cwd": str(repo.root), "tool_name": "Write", "tool_input": write})


def test_a_warm_check_loads_only_what_has_work(journal):
    assert journal.rules() == []
    modules = loaded(journal, "check")
    assert "kinds.index.of_folders" in modules
    assert not modules & (SLOW_LIBRARIES | WITHOUT_WORK)


def test_the_hook_before_an_append_loads_only_what_has_work(journal):
    event = write_event(journal, "PreToolUse", journal.read(LOG) + "\nRan the tests.\n")
    journal.run("hook", "claude", stdin=event)
    modules = loaded(journal, "hook", "claude", stdin=event)
    assert "kinds.append_only" in modules
    assert not modules & (SLOW_LIBRARIES | WITHOUT_WORK | {"engine.saved_copies.lost"})


def test_a_log_without_ids_is_spared_what_compares_items(journal):
    journal.rules()
    journal.write(LOG, text := journal.read(LOG) + "\nRan the tests.\n")
    modules = loaded(journal, "hook", "claude", stdin=write_event(journal, "PostToolUse", text))
    assert "kinds.unique" in modules
    assert not modules & {"document.data", "items.select", "kinds.unique.comparing"}
