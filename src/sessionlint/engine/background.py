"""Most state files are read once, if ever. A blemish in one of those is a note, until someone works on the file."""

import re
from functools import cache

from sessionlint import globs
from sessionlint.engine.finished import is_finished_in
from sessionlint.engine.runner import Runner
from sessionlint.engine.workspaces import Workspace
from sessionlint.errors import HistoryError
from sessionlint.findings import Finding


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
        if ((is_in_sample(runner, finding) and _is_idle(runner, finding)) or _is_in_old_work(runner, finding))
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
        return any(not has_background(runner, each) for each in owners_of(runner, path))

    @cache
    def is_current(path: str) -> bool:
        return any(_is_current(runner, each, path) for each in owners_of(runner, path))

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


def _is_idle(runner: Runner, finding: Finding) -> bool:
    """Of its workspace, since a change to one file may bring about a finding in another."""
    changed = runner.comparison.touched | runner.comparison.uncommitted
    return not any(each.found.claimed(changed) for each in owners_of(runner, finding.path))


def is_in_sample(runner: Runner, finding: Finding) -> bool:
    background = runner.policy.vocabulary["background"]
    if finding.is_secret or not re.search(background["samples"], finding.path):
        return False
    owners = owners_of(runner, finding.path)
    return (
        not runner.policy.configures(finding.rule)
        and bool(owners)
        and all(
            workspace.found.signature
            and has_background(runner, workspace)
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
        for workspace in owners_of(runner, finding.path)
        if has_background(runner, workspace)
    )


def owners_of(runner: Runner, path: str) -> list[Workspace]:
    return [workspace for workspace in runner.workspaces if workspace.claims(path)]


def has_background(runner: Runner, workspace: Workspace) -> bool:
    """A project's own pack means all its files."""
    return workspace.pack.is_built_in and workspace.pack.name not in runner.policy.vocabulary["background"]["never_in"]


def counts_once_edited(runner: Runner, finding: Finding) -> bool:
    """Whether it is an error or a warning, now or as soon as someone works on its file."""
    if finding.level != "note":
        return True
    background = runner.policy.vocabulary["background"]
    rules = (*background["rules"], *background["when_finished"], *background["when_left"])
    is_blemish = finding.rule in rules or is_in_sample(runner, finding)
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
