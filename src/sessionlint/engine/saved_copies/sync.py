"""Bringing the saved copies up to date: the one step that writes after a check. Commands and hooks call it."""

from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from sessionlint import globs
from sessionlint.config.packs import Rule
from sessionlint.document.document import MAX_READ_BYTES, Document
from sessionlint.engine.pipeline import Pipeline
from sessionlint.engine.runner import OUT_OF_TIME, Runner, Selection
from sessionlint.engine.saved_copies import texts, undo
from sessionlint.engine.saved_copies.archives import untracked_archives
from sessionlint.engine.saved_copies.recall import blob_in, is_gone, signature_of
from sessionlint.engine.saved_copies.store import Copy, CopyStore
from sessionlint.engine.saved_copies.texts import holds, lines_of
from sessionlint.engine.workspaces import Workspace
from sessionlint.findings import Report, Skipped
from sessionlint.model.comparison import SavedArchive
from sessionlint.snapshot.base import Unreadable

if TYPE_CHECKING:
    from sessionlint.document.verbatim import Verbatim
    from sessionlint.snapshot.repository import Repository

ONLY_LOSSES = Selection(lambda rule: rule.traits.history)


def report_and_save(pipeline: Pipeline) -> Report:
    report = pipeline.report()
    report.skipped = sorted({*report.skipped, *save(pipeline)})
    return report


def save(pipeline: Pipeline) -> list[Skipped]:
    """Returns the failures."""
    comparison, repository = pipeline.comparison, pipeline.comparison.repository
    if repository is None or pipeline.saved.repository is None or comparison.subject is not comparison.disk:
        return []
    return _save_logs(pipeline, repository) + undo.save(pipeline, repository)


def _save_logs(pipeline: Pipeline, repository: "Repository") -> list[Skipped]:
    """Saves each append-only log in scope that lost nothing, and forgets those that have moved or may go."""
    runner, comparison = pipeline.runner, pipeline.comparison
    store = CopyStore(repository.git_dir)
    for path, copy in pipeline.saved.moved.items():
        with suppress(OSError):
            store.write(copy, may_replace=lambda current: False)
            store.remove(path)
    for path, copy in pipeline.saved.committed.items():
        if not (repository.head and repository.head.is_file(path)) or holds(repository.head, path, copy.text):
            store.remove(path)
        elif _was_checked(pipeline, path):
            _drop(store, copy)
    rules = [
        (workspace, rule)
        for workspace in runner.workspaces
        for rule in runner.active_rules(workspace)
        if rule.traits.is_append_only and runner.selection.wants(rule)
    ]
    if not rules:
        return []

    @cache
    def damaged() -> set[str]:
        """Asking runs the rules, which a hook can do without as long as git has the log."""
        return {finding.path for finding in pipeline.outcome.findings if finding.protects in ("log", "section")}

    commits = [commit for commit in (repository.head, *comparison.bases) if commit]
    skipped = []
    for workspace, rule in rules:
        # Archives first: a log's copy may forget only what another copy has.
        for archive in untracked_archives(pipeline, workspace, rule, damaged):
            if reason := _save(pipeline, store, workspace, rule, archive.path, is_damaged=False, archive=archive):
                skipped.append(Skipped(rule.id, archive.path, reason))
        for path in filter(runner.scope.covers, workspace.files(comparison.subject, rule.files)):
            if any(commit.is_file(path) for commit in commits):
                continue
            is_due = runner.policy.rule(rule.id, path).level != "off" and _was_checked(pipeline, path)
            if is_due and (reason := _save(pipeline, store, workspace, rule, path, is_damaged=path in damaged())):
                skipped.append(Skipped(rule.id, path, reason))
    # A log that was renamed and damaged is reported under its new name, and still needs the old copy.
    if pipeline.saved.copies and damaged() <= pipeline.saved.copies.keys():
        for path, copy in pipeline.saved.copies.items():
            is_over = is_gone(repository.root, path) or blob_in(repository.head, path)
            if path not in damaged() and is_over and _was_checked(pipeline, path):
                _drop(store, copy)
    return skipped


def _was_checked(pipeline: Pipeline, path: str) -> bool:
    """Whether a loss in this log would have been found. Only then does the lack of a finding mean anything."""
    runner = pipeline.runner
    if not runner.scope.covers(path) or not runner.policy.without_excluded([path]):
        return False
    if not runner.comparison.disk.unlisted.keys().isdisjoint(globs.ancestors([path])):
        return False
    stopped = {skip.rule for skip in pipeline.outcome.skipped if skip.reason == OUT_OF_TIME}
    copy = pipeline.saved.copies.get(path) or pipeline.saved.committed.get(path)
    rules = runner.append_only_rules(copy.log if copy else path)
    return any(runner.selection.wants(rule) and rule.id not in stopped for _, rule in rules)


def _drop(store: CopyStore, copy: Copy) -> None:
    with suppress(OSError):
        store.keep_dropped(copy)
        store.remove(copy.path)


def _save(
    pipeline: Pipeline,
    store: CopyStore,
    workspace: Workspace,
    rule: Rule,
    path: str,
    *,
    is_damaged: bool,
    archive: SavedArchive | None = None,
) -> str:
    """Why it could not be saved, if there is a reason to give."""
    runner, old, saved = pipeline.runner, pipeline.saved.copies.get(path), pipeline.saved.snapshot
    document = runner.open(path)
    base = runner.store.open(saved, path) if saved and old else None
    marks = sorted(archive.marks) if archive else []
    is_current = base and old and base.key == document.key and old.archived == marks
    if not document.has_text or (is_current and not document.secrets):
        return ""
    from sessionlint.detectors import tokens

    if any(tokens.find(path)):
        return "no copy is saved, since its path holds a secret"
    if is_damaged and not (base and _is_only_misplaced(runner, rule, base, document)):
        return ""
    try:
        copy = _copy_of(runner, workspace, rule, document, in_order=base.raw if base and is_damaged else "")
        if copy is None and (document.first_line_with_nul or document.first_line_in_utf8):
            return "its copy is not brought up to date while it mixes encodings"
        if copy and archive:
            copy = copy._replace(archive_of=globs.relative(archive.log, workspace.root), archived=marks, beside={})
        if copy and (old is None or (copy.text, copy.in_order, marks) != (old.text, old.in_order, old.archived)):
            if old and rule.id in pipeline.allowed and not lines_of(old.text) <= lines_of(copy.text):
                store.keep_dropped(old)
            store.write(
                copy, may_replace=lambda current: current == old or lines_of(current.text) <= lines_of(copy.text)
            )
            # Also out of scope: once the new name has a copy, no later run would take it for the old log's successor.
            for other in pipeline.saved.copies.values() if old is None else ():
                if is_gone(pipeline.project.root, other.path) and lines_of(other.text) <= lines_of(copy.text):
                    store.remove(other.path)
    except (OSError, Unreadable) as error:
        return f"its copy could not be saved: {error.strerror if isinstance(error, OSError) else error}"
    return ""


def _copy_of(runner: Runner, workspace: Workspace, rule: Rule, document: Document, *, in_order: str) -> Copy | None:
    if (written := _redacted(runner, document)) is None:
        return None
    markers = [runner.open(workspace.paths.path(name)) for name in rule.traits.other_files]
    beside = {marker.path: _redacted(runner, marker) for marker in markers if marker.has_text}
    return Copy(
        path=document.path,
        text=written.text,
        in_order=written.mark + in_order if in_order else "",
        beside={path: marker.text if marker else "" for path, marker in beside.items()},
        pack=workspace.pack.name,
        root=workspace.root,
        home=workspace.paths.project_dir,
        signature=signature_of(workspace.found),
        encoding=written.encoding,
    )


def _redacted(runner: Runner, document: Document) -> "Verbatim | None":
    return texts.redacted(runner.store, document, runner.comparison.subject.read(document.path, MAX_READ_BYTES))


def _is_only_misplaced(runner: Runner, rule: Rule, old: Document, new: Document) -> bool:
    from sessionlint.logs import diff, parse

    versions = parse.both_versions(rule.options, old, new, runner.comparison.subject.root)
    return rule.traits.protects == "log" and all(damage.what == diff.MISPLACED for damage in diff.compare(*versions))
