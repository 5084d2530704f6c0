"""For `audit`: a warning about a past commit is a note if nobody would go back to undo it."""

import re
from collections.abc import Callable

from sessionlint import globs
from sessionlint.engine.background import has_background, is_in_sample, owners_of
from sessionlint.engine.runner import Runner
from sessionlint.findings import Finding
from sessionlint.snapshot.base import Snapshot

_FEWEST_LINES_OF_NEW_WORK = 3


def overtaken(runner: Runner, finding: Finding, last: Callable[[], Snapshot | None]) -> Finding:
    """With the last commit of the range. A list of tasks is not replaced, so what it lost stays lost."""
    path, rules = finding.path, runner.policy.vocabulary["background"]["when_overtaken"]
    if finding.level != "warning" or finding.rule not in rules or not (later := last()):
        return finding
    if not all(has_background(runner, each) and each.role_of(path) != "tasks" for each in owners_of(runner, path)):
        return finding
    if not later.is_file(path):
        return finding if later.named([globs.basename(path)]) else finding._replace(level="note")  # Moved, or deleted.
    new = set(filter(str.strip, runner.store.open(later, path).lines)).difference(runner.open(path).lines)
    return finding._replace(level="note") if len(new) >= _FEWEST_LINES_OF_NEW_WORK else finding


def in_its_commit(runner: Runner, finding: Finding, subject: str) -> Finding:
    """With the subject of the finding's commit. An error stays one."""
    is_note = finding.level == "warning" and (is_in_sample(runner, finding) or _is_declared(runner, finding, subject))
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
