"""Most state files are read once, if ever. A blemish in one of those is a note, until someone works on the file."""

import re
from collections.abc import Callable
from functools import cache

from sessionlint import globs
from sessionlint.engine.finished import is_finished_in
from sessionlint.engine.runner import Runner
from sessionlint.engine.workspaces import Workspace
from sessionlint.errors import HistoryError
from sessionlint.findings import Finding
from sessionlint.snapshot.base import Snapshot

_FEWEST_LINES_OF_NEW_WORK = 3


def with_notes(runner: Runner, findings: list[Finding]) -> list[Finding]:
    rules = runner.policy.vocabulary["background"]["rules"]
    blemishes = [finding for finding in findings if finding.level == "warning" and finding.rule in rules]
    in_view = _in_view(runner, blemishes)
    aside = {finding for finding in blemishes if finding not in in_view and _is_at_rest(runner, finding)}
    causes = {finding.cause for finding in in_view if finding.cause}
    notes = {finding for finding in aside if finding.cause not in causes} | _left_behind(runner, findings)
    notes.update(
        finding
        for finding in findings
        if ((_is_in_sample(runner, finding) and _is_idle(runner, finding)) or _is_in_old_work(runner, finding))
        and _is_at_rest(runner, finding)
    )
    # The rest of `aside` are joined to a finding that is in view.
    changed = {finding: finding._replace(weight=-1) for finding in aside}
    changed |= {finding: finding._replace(level="note") for finding in notes}
    return [changed.get(finding, finding) for finding in findings]


def _in_view(runner: Runner, blemishes: list[Finding]) -> set[Finding]:
    """Those that a session meets as it starts."""
    background = runner.policy.vocabulary["background"]

    @cache
    def is_strict(path: str) -> bool:
        return any(each.claims(path) and not _has_background(runner, each) for each in runner.workspaces)

    @cache
    def is_current(path: str) -> bool:
        return any(each.claims(path) and _is_current(runner, each, path) for each in runner.workspaces)

    return {
        finding
        for finding in blemishes
        if is_strict(finding.path)
        or (
            is_current(finding.path)
            and finding.line <= background["first_lines"]
            and not re.search(background["local"], finding.identity[1])
        )
    }


def _left_behind(runner: Runner, findings: list[Finding]) -> set[Finding]:
    comparison, background = runner.comparison, runner.policy.vocabulary["background"]
    repository, tip = comparison.repository, comparison.tip
    books = [
        finding
        for finding in findings
        if finding.level == "warning" and finding.rule in background["when_left"]
        if not runner.policy.configures(finding.rule) and _is_idle(runner, finding) and _is_at_rest(runner, finding)
    ]
    if not (books and repository and tip):
        return set()
    try:
        earlier = repository.find_commit(f"{tip.info.id}~{background['left_for']}")
        if earlier is None:
            return set()
        busy = {globs.parent(path) for path in tip.changed_since(earlier)}
    except HistoryError:  # A partial clone lacks the old trees.
        return set()
    # The list of all the pieces of work may lie one folder up.
    folders = {finding: globs.parent(finding.real_path) for finding in books}
    return {finding for finding, folder in folders.items() if busy.isdisjoint([folder, globs.parent(folder) or folder])}


def overtaken(runner: Runner, finding: Finding, last: Callable[[], Snapshot | None]) -> Finding:
    """For `audit`, with the last commit of its range. A list of tasks is not replaced, so what it lost stays lost."""
    path, rules = finding.path, runner.policy.vocabulary["background"]["when_overtaken"]
    if finding.level != "warning" or finding.rule not in rules or not (later := last()):
        return finding
    owners = [workspace for workspace in runner.workspaces if workspace.claims(path)]
    if not all(_has_background(runner, each) and each.role_of(path) != "tasks" for each in owners):
        return finding
    if not later.is_file(path):
        return finding if later.named([globs.basename(path)]) else finding._replace(level="note")  # Moved, or deleted.
    new = set(filter(str.strip, runner.store.open(later, path).lines)).difference(runner.open(path).lines)
    return finding._replace(level="note") if len(new) >= _FEWEST_LINES_OF_NEW_WORK else finding


def in_hindsight(runner: Runner, finding: Finding, subject: str) -> Finding:
    """For `audit`, with the subject of the finding's commit. An error stays one."""
    is_note = finding.level == "warning" and (_is_in_sample(runner, finding) or _is_declared(runner, finding, subject))
    return finding._replace(level="note") if is_note else finding


def _is_declared(runner: Runner, finding: Finding, subject: str) -> bool:
    """A record is to be superseded, so to say that it was deleted does not make it right."""
    if not finding.binding or finding.protects == "record":
        return False
    vocabulary, folder = runner.policy.vocabulary, globs.basename(globs.parent(finding.path))
    folder = "" if re.fullmatch(vocabulary["note_folders"], folder) else folder
    names = set(re.findall(r"[^\W_]{4,}", f"{folder} {globs.basename(finding.path).rpartition('.')[0]}".lower()))
    return any(
        re.search(vocabulary["background"]["removal"], clause) and names.intersection(re.findall(r"[^\W_]+", clause))
        for clause in re.split(r"[;,&+]| and ", subject.lower())
    )


def _is_idle(runner: Runner, finding: Finding) -> bool:
    """Of its workspace, since a change to one file may bring about a finding in another."""
    changed = runner.comparison.touched | runner.comparison.uncommitted
    return not any(each.found.claimed(changed) for each in runner.workspaces if each.claims(finding.path))


def _is_in_sample(runner: Runner, finding: Finding) -> bool:
    background = runner.policy.vocabulary["background"]
    if finding.is_secret or not re.search(background["samples"], finding.path):
        return False
    owners = [workspace for workspace in runner.workspaces if workspace.claims(finding.path)]
    return (
        not runner.policy.configures(finding.rule)
        and bool(owners)
        and all(
            workspace.found.signature
            and _has_background(runner, workspace)
            and re.search(background["samples"], workspace.root)
            for workspace in owners
        )
    )


def _is_in_old_work(runner: Runner, finding: Finding) -> bool:
    background = runner.policy.vocabulary["background"]
    if finding.level != "warning" or finding.rule not in background["when_finished"]:
        return False
    return any(
        is_finished_in(runner, workspace, finding.path)
        or (
            workspace.role_of(finding.path) != "decisions"
            and re.search(background["dated"], globs.basename(finding.path))
        )
        for workspace in runner.workspaces
        if workspace.claims(finding.path) and _has_background(runner, workspace)
    )


def _has_background(runner: Runner, workspace: Workspace) -> bool:
    """A project's own pack means all its files."""
    return workspace.pack.is_built_in and workspace.pack.name not in runner.policy.vocabulary["background"]["never_in"]


def counts_once_edited(runner: Runner, finding: Finding) -> bool:
    """Whether it is an error or a warning, now or as soon as someone works on its file."""
    if finding.level != "note":
        return True
    background = runner.policy.vocabulary["background"]
    rules = (*background["rules"], *background["when_finished"], *background["when_left"])
    is_blemish = finding.rule in rules or _is_in_sample(runner, finding)
    return is_blemish and runner.policy.rule(finding.rule, finding.path).level != "note"


def _is_at_rest(runner: Runner, finding: Finding) -> bool:
    comparison = runner.comparison
    is_committed = any(base.is_file(finding.real_path) for base in comparison.bases)
    return is_committed and not any(
        finding.real_path in paths for paths in (comparison.touched, comparison.uncommitted)
    )


def _is_current(runner: Runner, workspace: Workspace, path: str) -> bool:
    """Whether a session starts from it."""
    pack, vocabulary = workspace.pack, runner.policy.vocabulary
    if re.search(vocabulary["background"]["dated"], globs.basename(path)):
        return False
    if workspace.role_of(path) == "snapshot":
        return not re.search(vocabulary["snapshots"]["one_topic"], path)
    return workspace.is_among(pack.settings.get("resume", ()), path)
