"""Whatever a file holds, there is a verdict, and a secret after it is still found.

Each run is capped at 1 GB. The cap on processor time is only there to end a runaway: tools/limits.py measures.
"""

import json
import os
import shutil
import subprocess
import sys

import pytest

from support.hostile import CONTENTS
from support.hosting import start_journal_branch
from support.repos import COMMAND, TOKEN

LOG = ".journal/001/NOTES.md"


def capped(repo, *arguments):
    def cap():
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    limits = cap if sys.platform == "linux" else None  # macOS refuses one on memory, and Windows has none.
    command = [COMMAND, *arguments, "--format", "json"]
    done = subprocess.run(command, cwd=repo.root, capture_output=True, encoding="utf-8", preexec_fn=limits)
    assert (done.returncode in (0, 1), done.stderr) == (True, "")
    assert TOKEN not in done.stdout
    return json.loads(done.stdout)


def findings_in(report, path):
    return {(finding["rule"], finding["level"]) for finding in report["findings"] if finding["path"] == path}


@pytest.fixture
def journal(repo):
    start_journal_branch(repo)
    return repo


@pytest.mark.parametrize("name", CONTENTS)
def test_a_secret_after_hostile_content_is_found(journal, name):
    journal.append(LOG, CONTENTS[name]() + f"\nDeployed with {TOKEN}\n")
    assert ("common/secrets", "error") in findings_in(capped(journal, "check"), LOG)


def test_a_log_too_large_to_parse_is_still_append_only(journal):
    journal.append(LOG, "".join(f"Step {number} went well.\n" for number in range(60_000)))
    journal.commit()
    journal.replace(LOG, "Step 31000 went well.\n", "")
    report = capped(journal, "check")
    assert findings_in(report, LOG) == {("core/too-large", "warning"), ("journal/append-only", "error")}
    assert "journal/notes-entries" in {skip["rule"] for skip in report["skipped"]}


@pytest.mark.parametrize("mode", [[], ["--staged"]])
def test_an_enormous_file_is_refused_by_its_size(journal, mode):
    with open(journal.root / ".journal/TECH_NOTES.md", "r+b") as file:
        file.truncate(40_000_000 if mode else 470_000_000)
    journal.append(LOG, f"{TOKEN}\n")
    if mode:
        journal.git("add", "--update")
    report = capped(journal, "check", *mode)
    assert findings_in(report, ".journal/TECH_NOTES.md") == {("core/too-large", "error")}
    assert findings_in(report, LOG) == {("common/secrets", "error")}


def test_an_attachment_that_is_not_text_is_only_listed(journal):
    journal.write(".journal/001/dump.bin", b"\0\x01\xff")
    journal.write(".journal/001/screen.png", b"\x89PNG")
    report = capped(journal, "check")
    assert report["findings"] == []
    assert [skip["path"] for skip in report["skipped"]] == [".journal/001/dump.bin"]


@pytest.mark.posix
def test_a_fifo_is_not_opened(journal):
    os.mkfifo(journal.root / ".journal/001/SUMMARY.md")
    assert findings_in(capped(journal, "check"), ".journal/001/SUMMARY.md") == {("core/unreadable", "error")}


def test_an_alias_bomb_in_front_matter_is_not_expanded(journal):
    levels = "".join(f"k{n + 1}: &k{n + 1} [{', '.join([f'*k{n}'] * 9)}]\n" for n in range(12))
    journal.replace(LOG, "id: 001\n", f"k0: &k0 [x]\n{levels}id: *k12\n")
    journal.append(LOG, f"{TOKEN}\n")
    assert ("common/secrets", "error") in findings_in(capped(journal, "check"), LOG)


def test_an_alias_bomb_in_the_configuration_is_refused(journal):
    levels = "".join(f"k{n + 1}: &k{n + 1} [{', '.join([f'*k{n}'] * 9)}]\n" for n in range(12))
    journal.write(".sessionlint.yaml", f"k0: &k0 [x]\n{levels}exclude: *k12\n")
    done = journal.run("check")
    assert done.returncode == 2
    assert ".sessionlint.yaml:1:" in done.stderr and "expands to over" in done.stderr


def test_a_runaway_pattern_is_stopped_and_named_once(journal):
    journal.write(
        ".sessionlint/rules/slow.yaml", "{kind: pattern, files: ['.journal/*.md'], with: {forbid: '(a|aa)+$'}}"
    )
    for name in ("SKILLS", "TECH_NOTES"):
        journal.write(f".journal/{name}.md", "a" * 80 + f"! {TOKEN}\n")
    report = capped(journal, "check")
    [slow] = [finding for finding in report["findings"] if finding["rule"] == "core/slow-pattern"]
    assert "(a|aa)+$" in slow["message"] and "local/slow" in slow["message"]
    assert ("common/secrets", "error") in findings_in(report, ".journal/TECH_NOTES.md")


@pytest.mark.parametrize("name", ["two\nlines.md", "-n.md", "a[1].md", "naïve 文書.md", "\udcff.md", ":(top).md"])
@pytest.mark.parametrize("mode", [["check"], ["check", "--staged"], ["check", "--rev", "HEAD"], ["audit"]])
def test_any_file_name_is_checked(journal, name, mode):
    journal.write(f".journal/001/{name}", f"{TOKEN}\n")
    journal.git("add", "--all", "--force")
    if "--staged" not in mode:
        journal.commit()
    assert findings_in(capped(journal, *mode), f".journal/001/{name}") == {("common/secrets", "error")}


def test_terminal_escapes_stay_text(journal):
    journal.write(".journal/001/\x1b[2Jplan.md", "\x1b]0;title\x07 \x9b31m see /home/dev/shop/\u202etxt\n")
    output = journal.run("check").stdout
    assert "\\x1b]0;title" in output
    assert not set(output) & set("\x1b\x07\x9b\u202e")


def test_a_runaway_pattern_for_secrets_leaves_the_built_in_ones_working(journal):
    journal.write(
        ".sessionlint/rules/code.yaml", "{kind: secrets, files: ['**'], with: {patterns: {a code: '(a|aa)+$'}}}"
    )
    journal.append(LOG, "a" * 80 + f"! {TOKEN}\n")
    assert {("core/slow-pattern", "error"), ("common/secrets", "error")} <= findings_in(capped(journal, "check"), LOG)


@pytest.mark.parametrize(
    ("schema", "cause"),
    [
        ("{properties: {title: {pattern: '^[0-9]+$'}}}", "does not match"),
        ("{$ref: 'elsewhere.json'}", "not inside it"),
        ("{$ref: '#'}", "without end"),
    ],
)
def test_a_rules_own_schema_stays_offline_and_ends(journal, schema, cause):
    journal.write(".sessionlint/rules/head.yaml", f"{{kind: fields, files: [{LOG}], with: {{schema: {schema}}}}}")
    done = journal.run("check")
    assert done.returncode != 0 and cause in done.stdout + done.stderr


def test_yaml_warnings_do_not_quote_the_file(journal):
    journal.replace(LOG, "id: 001\n", f"id: &a 001\nkey: &a {TOKEN}\n")
    assert findings_in(capped(journal, "check"), LOG) == {("common/secrets", "error")}


@pytest.mark.posix
def test_a_folder_that_cannot_be_listed_is_a_finding(journal):
    (journal.root / ".journal/001").chmod(0)
    # Root reads everything, unless it gives up that right.
    as_anyone = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []
    if as_anyone and (not shutil.which("setpriv") or journal.execute(*as_anyone, "ls", ".journal/001").returncode != 2):
        pytest.skip("permissions do not hold for this user")
    done = journal.execute(*as_anyone, COMMAND, "check", "--concise")
    (journal.root / ".journal/001").chmod(0o755)
    assert ".journal/001:1:1: error core/unreadable: the folder was not checked" in done.stdout
    assert "Checked 3 files (journal): 1 error, 0 warnings" in done.stdout
