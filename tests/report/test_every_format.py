"""What holds whatever the format."""

import json
import os
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sessionlint.findings import Skipped
from sessionlint.report import FORMATS, Style, job_summary, render
from support import faults
from support.action_runner import commands_in
from support.reports import finding, report_of, with_mixed_findings, with_own_rule
from support.repos import TOKEN

ACTIVE = ["\n", "\r", "\x1b[2J", "\x07", "\x9b", "\u202e", "\u200f", "\U000e0041", "\udcff", "::", "##[", "#", " ", "x"]
hostile_text = st.lists(st.sampled_from(ACTIVE), min_size=1, max_size=6).map("".join)


def all_reports(repo, *arguments, **settings):
    """One run that writes every format."""
    options = [word for name in FORMATS for word in ("--report", f"{name}=../reports/{name}")]
    assert repo.run(*arguments, *options, "--verbose", **settings).returncode == 1
    return {name: repo.read(f"../reports/{name}") for name in FORMATS}


def test_an_extra_report_is_what_its_format_prints_and_the_status_is_the_same(repo):
    for name, text in all_reports(with_mixed_findings(repo), "check").items():
        done = repo.run("check", "--verbose", "--format", name)
        assert (done.returncode, done.stdout) == (1, text)


def test_output_goes_to_the_file_alone(repo):
    done = with_mixed_findings(repo).run("check", "--format", "gitlab", "--output", "../quality.json")
    assert (done.returncode, done.stdout) == (1, "")
    assert faults.SECRET in [entry["check_name"] for entry in json.loads(repo.read("../quality.json"))]


@pytest.mark.parametrize(
    ("option", "complaint"),
    [("sarf=out", "did you mean 'sarif'"), ("sarif", "FORMAT=FILE"), ("sarif=blueprint", "cannot write blueprint")],
)
def test_a_report_that_cannot_be_made_is_a_wrong_call(repo, option, complaint):
    repo.scaffold("blueprint")
    done = repo.run("check", "--report", option)
    assert done.returncode == 2 and complaint in done.stderr


def test_reports_do_not_depend_on_hashing_the_cache_or_the_current_folder(repo, tmp_path):
    with_mixed_findings(repo).write("blueprint/decisions/ADR-002-empty.md", "# ADR-002\n")
    first = all_reports(repo, "check", env={"PYTHONHASHSEED": "1", "SESSIONLINT_CACHE_DIR": str(tmp_path / "cache")})
    again = all_reports(repo, "check", env={"PYTHONHASHSEED": "2", "SESSIONLINT_CACHE_DIR": str(tmp_path / "cache")})
    assert first == again
    assert repo.run("check", "--verbose", cwd="blueprint", env={"PYTHONHASHSEED": "3"}).stdout == first["text"]


@pytest.mark.parametrize("command", ["check", "audit"])
def test_a_secret_is_in_no_report_even_where_another_rule_quotes_its_line(repo, command):
    repo.scaffold("blueprint")
    entry = f"\n## Session 2030-01-01 {TOKEN}\n\n- Used {TOKEN} in /home/dev/project/app.py\n"
    repo.append(faults.JOURNAL, entry)
    with_own_rule(repo, "{forbid: 'Used .*'}")
    repo.replace(faults.JOURNAL, entry, "")
    repo.append(faults.SESSION, f"\n{'word ' * 28}Used {TOKEN} in /home/dev/project/app.py and [it]({TOKEN}.md)\n")
    if command == "audit":
        repo.commit()
    for text in all_reports(repo, command).values():
        assert faults.SECRET in text and faults.REWRITE in text
        assert TOKEN[4:12] not in text and TOKEN[-8:] not in text


@pytest.mark.parametrize("before", ["", "my ", "é", "\x01"])
def test_a_token_in_a_name_is_masked(before):
    name = before + TOKEN
    report = report_of(finding(path=name, real_path=name, message=name, remedy=name))
    report.skipped, report.notices = [Skipped("local/own", name, name)], [name]
    texts = [*(render(report, format_name, Style(colour=True)) for format_name in FORMATS), job_summary.render(report)]
    assert [text for text in texts if TOKEN[4:] in text] == []


@given(hostile_text)
def test_no_text_becomes_a_command_for_a_terminal_or_a_runner(text):
    report = report_of(finding(path=text, message=text, remedy=text, source=text))
    report.skipped, report.notices = [Skipped("local/own", text, text)], [text]
    outputs = {name: render(report, name) for name in FORMATS} | {"summary": job_summary.render(report)}
    for name, output in outputs.items():
        assert re.fullmatch(r"[ -~\n]*", output)
        assert [command.name for command in commands_in(output)] == (["error"] if name == "github" else [])
    assert json.loads(outputs["json"])["findings"][0]["message"] == text


def test_a_file_name_that_is_not_utf8_is_reported(repo):
    with_own_rule(repo, "{forbid: BAD}").write(os.fsdecode(b"caf\xe9.md"), "BAD\n")
    reports = all_reports(repo, "check")
    assert reports["text"].startswith("caf\\udce9.md:1:1: error local/own")
    assert '"uri": "caf%E9.md"' in reports["sarif"]
