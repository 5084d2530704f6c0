"""The history rules on real repositories, against the labels that come with them."""

import csv
import json
from collections import Counter

import pytest

import sessionlint
from support.corpus import CORPUS, audit_of, clone

JOURNALS = ["journal-cip30", "journal-cuefn", "journal-poe", "journal-runner"]


def labels(table, bundle):
    with (CORPUS / table).open(newline="") as file:
        return [row for row in csv.DictReader(file, delimiter="\t") if row["bundle"] == bundle]


def of_kind(report, kind):
    return [finding for finding in report.findings if finding.kind == kind]


@pytest.mark.parametrize("bundle", JOURNALS)
def test_audit_finds_the_labelled_rewrites_and_no_others(bundle):
    found = {(finding.commit, finding.path, finding.level) for finding in of_kind(audit_of(bundle), "append-only")}
    rows = labels("rewrites.tsv", bundle)
    assert found == {(row["commit"], row["path"], row["level"]) for row in rows if row["level"] != "none"}


@pytest.mark.parametrize("bundle", JOURNALS[1:])
def test_check_gives_each_rewrite_its_level(bundle):
    root = clone(bundle).root
    for row in labels("rewrites.tsv", bundle):
        found = of_kind(sessionlint.check(root, rev=row["commit"]), "append-only")
        expected = [] if row["level"] == "none" else [(row["path"], row["level"])]
        assert [(finding.path, finding.level) for finding in found] == expected, row["commit"]


@pytest.mark.parametrize("branch", ["journal/dev", "origin/main"])
@pytest.mark.parametrize("bundle", JOURNALS)
def test_the_tips_of_the_journals_have_no_error(bundle, branch):
    report = sessionlint.check(clone(bundle).root, rev=branch)
    assert [workspace.pack for workspace in report.workspaces if workspace.pack == "journal"] == ["journal"]
    assert [finding for finding in report.findings if finding.level == "error"] == []


def test_ralph_resets_its_log_often_and_never_loses_an_entry_within_a_run():
    report = audit_of("ralph-xrpl")
    assert Counter(finding.level for finding in of_kind(report, "append-only")) == {}
    assert "a new run has started, so the log may be reset" in [skip.reason for skip in report.skipped]


def test_a_loss_within_ralphs_last_run_is_found(corpus):
    repo = corpus("ralph-xrpl")
    progress = "scripts/ralph/progress.txt"
    repo.write(progress, repo.read(progress).rpartition("\n## ")[0])
    commit = repo.commit()
    report = sessionlint.audit(repo.root, "HEAD~3..")
    assert [(finding.commit, finding.level) for finding in of_kind(report, "append-only")] == [(commit, "error")]


@pytest.mark.parametrize(
    "bundle", ["adr-govuk", "adr-hyades", "adr-log4brains", "adr-madr", "adr-mneme", "blueprint-bleu"]
)
def test_every_labelled_status_is_read(bundle):
    repo = clone(bundle)
    rows = labels("adr-status.tsv", bundle)
    [commit] = {row["commit"] for row in rows}
    workspaces = json.loads(repo.run("status", "--rev", commit, "--format", "json").stdout)["workspaces"]
    files = [file for workspace in workspaces for file in workspace["files"] if "status" in file]
    assert {file["path"]: file["status"] or "none" for file in files} == {row["path"]: row["status"] for row in rows}


@pytest.mark.parametrize(("bundle", "numbers"), [("adr-govuk", {15, 18, 23, 24}), ("adr-mneme", {10, 11})])
def test_duplicate_numbers_are_found_just_before_they_were_fixed(bundle, numbers):
    repo = clone(bundle)
    renames = repo.git("log", "--format=%H", "--diff-filter=RD", "--", "*/adr/*.md", "*/decisions/*.md").split()
    reports = [sessionlint.check(repo.root, rev=commit + "^") for commit in renames]
    messages = [finding.message for report in reports for finding in of_kind(report, "numbering")]
    assert {int(message.split()[1]) for message in messages if "is also used by" in message} == numbers


@pytest.mark.parametrize(
    ("bundle", "expected"),
    [
        ("adr-govuk", {("0005", "note"), ("0007", "warning"), ("0015", "warning"), ("0031", "note"), ("0035", "note")}),
        ("adr-mneme", {("005", "note"), ("016", "note"), ("017", "warning")}),
    ],
)
def test_audit_finds_rewritten_and_deleted_records(bundle, expected):
    found = of_kind(audit_of(bundle), "immutable")
    assert {
        (finding.path.rpartition("/")[2].removeprefix("ADR-").partition("-")[0], finding.level) for finding in found
    } == expected
