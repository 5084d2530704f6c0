"""A loss that HEAD has too, so that only an earlier commit can give the text back."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from sessionlint.actions.restore.sources import has_more_than
from sessionlint.document.document import Document
from sessionlint.engine.pipeline import Pipeline
from sessionlint.engine.saved_copies import texts, undo
from sessionlint.errors import HistoryError
from sessionlint.history import moved_text
from sessionlint.logs import growth, parse, shape, vanished
from sessionlint.logs.diff import LOST
from sessionlint.snapshot import history
from sessionlint.snapshot.base import Snapshot
from sessionlint.snapshot.commit import Commit
from sessionlint.wording import restore_command

_MOST_COMMITS = 10


class _Step(NamedTuple):
    name: str
    parent: Commit
    result: Snapshot
    others: list[Commit]  # The other parents of a merge.


def loss(pipeline: Pipeline, path: str) -> str:
    """Which recent commit or merge took text from the file, and the way back. Empty if none did."""
    steps = [*_steps(pipeline, path)]
    if step := next((step for step in steps if _took_much(pipeline, path, step)), None):
        copy = has_more_than(pipeline, path, step.parent)
        source = f"--copy {copy}" if copy else f"--from {step.parent.info.id[:12]}"
        what = "took text out of it" if step.result.is_file(path) else "deleted it"
        return f"{step.name} {what}: `{restore_command(path)} {source}` brings that back"
    for step in steps:
        if all(_loses_words(pipeline, path, step.parent, later) for later in (step.result, pipeline.comparison.disk)):
            return f"{step.name} changed older text in it: `sessionlint audit` says whether that is a loss"
    return ""


def is_undone(pipeline: Pipeline, path: str, head: Commit) -> bool:
    """Whether an append-only log again has the text that a recent commit changed, and quotes the wording of `head`."""
    disk = pipeline.comparison.disk
    was, now = (Counter(moved_text.texts(pipeline.runner.store.open(snapshot, path))) for snapshot in (head, disk))
    return was <= now and any(
        _loses_words(pipeline, path, step.parent, head) and not _loses_words(pipeline, path, step.parent, disk)
        for step in _steps(pipeline, path)
    )


def _loses_words(pipeline: Pipeline, path: str, before: Snapshot, after: Snapshot) -> bool:
    """Of an append-only log."""
    rule = pipeline.runner.log_rule(path)
    old, new = (pipeline.runner.store.open(snapshot, path) for snapshot in (before, after))
    if rule is None or not (old.has_text and new.has_text):
        return False
    damage = growth.compare(rule.options, *parse.both_versions(rule.options, old, new, pipeline.project.root))
    return any(harm.what == LOST for harm in damage)


def _took_much(pipeline: Pipeline, path: str, step: _Step) -> bool:
    return _took_entries(pipeline, path, step) or all(
        _took_text(pipeline, path, parent, step.result) for parent in (step.parent, *step.others)
    )


def _steps(pipeline: Pipeline, path: str) -> Iterator[_Step]:
    """Newest first."""
    repository = pipeline.project.require_repository("restore")
    if (head := repository.head) is None:
        return
    for other in repository.merge_heads:
        if not other.lacks(path):
            yield _Step("the merge", other, pipeline.comparison.disk, [head])
    for commit in history.changing(repository, head, path, _MOST_COMMITS):
        parents = repository.parents(commit) or []
        if any(version.lacks(path) for version in (commit, *parents)):
            return
        for parent in parents:
            yield _Step(
                f"commit {commit.info.id[:12]}", parent, commit, [each for each in parents if each is not parent]
            )


def _took_entries(pipeline: Pipeline, path: str, step: _Step) -> bool:
    runner, owner = pipeline.runner, undo.owner_of(pipeline, path)
    if not (runner.append_only_rules(path) or (owner and owner.role_of(path) in ("log", "decisions"))):
        return False
    old, new = runner.store.open(step.parent, path), runner.store.open(step.result, path)
    gone = vanished.between(shape.entries(old, pipeline.policy.vocabulary["logs"], records=True), old, new)
    gone = gone and vanished.between(gone, old, runner.open(path))
    if gone and step.others:
        gone = _not_removed_by_a_side(pipeline, path, step, gone)
    return bool(gone and vanished.not_among(gone, _written_with(pipeline, path, step)))


def _not_removed_by_a_side(pipeline: Pipeline, path: str, step: _Step, gone: list[shape.Entry]) -> list[shape.Entry]:
    """Histories that are unrelated just share a file's name."""
    ancestor = pipeline.project.require_repository("restore").merge_base(step.parent, *step.others)
    if ancestor is None or ancestor.lacks(path):
        return []
    store = pipeline.runner.store
    return vanished.not_removed_by(gone, store.open(ancestor, path), [store.open(side, path) for side in step.others])


def _written_with(pipeline: Pipeline, path: str, step: _Step) -> Iterator[list[str]]:
    """The lines of the other files that the commit changed, such as an archive."""
    commit, prose = step.result, tuple(pipeline.policy.vocabulary["prose"])
    with suppress(HistoryError):  # A partial clone may lack any of it.
        for other in commit.changed_since(step.parent) if isinstance(commit, Commit) else ():
            if other != path and other.endswith(prose) and commit.is_file(other):
                yield moved_text.texts(pipeline.runner.store.open(commit, other))


def _took_text(pipeline: Pipeline, path: str, parent: Commit, result: Snapshot) -> bool:
    """It gutted the file, or cut it short with a placeholder that is still there."""
    runner = pipeline.runner
    old, new, now = runner.store.open(parent, path), runner.store.open(result, path), runner.open(path)
    if texts.is_gutted(old.raw, new.raw) and texts.is_gutted(old.raw, now.raw):
        return True
    return len(new.lines) < len(old.lines) and any(
        line in new.lines and line not in old.lines for line in _debris(pipeline, now)
    )


def _debris(pipeline: Pipeline, document: Document) -> Iterator[str]:
    for finding in pipeline.outcome.findings:
        if finding.path == document.path and pipeline.policy.rule(finding.rule).traits.about == "debris":
            yield document.line(finding.line)
