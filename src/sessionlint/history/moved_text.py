"""Text that left one file and came into others, and the way back for text that did not."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import chain, islice

from sessionlint import globs
from sessionlint.document.document import Document
from sessionlint.document.store import DocumentStore
from sessionlint.errors import HistoryError
from sessionlint.history import overlap, protected_text, renames
from sessionlint.history.versions import Change
from sessionlint.model.comparison import SavedEdit
from sessionlint.model.context import Context
from sessionlint.model.issue import Options
from sessionlint.snapshot import history
from sessionlint.snapshot.base import Snapshot
from sessionlint.snapshot.commit import Commit
from sessionlint.wording import SHORT_COPY_ID, restore_command, shell_word

_ARCHIVE_DEPTH = 2
_MOST_FILES_READ = 50
_MOST_COMMITS_READ = 8


def texts(document: Document) -> list[str]:
    return [line.text for line in protected_text.read(document)]


def gained_elsewhere(context: Context, change: Change) -> Iterator[list[str]]:
    """For each other file that changed, the lines that it gained."""
    comparison = context.comparison
    # An agent moves text in two writes, of which the first is already on disk.
    before = comparison.bases[:1] if comparison.before_write else [change.base]
    changed = renames.changed_documents(context, change.base, change.old)
    for document in chain(changed, _ignored_archives(context, change.old.path)):
        earlier = [context.document(document.path, base) for base in before if base.is_file(document.path)]
        yield overlap.surplus(texts(document), texts(earlier[0]) if earlier else ())


def written_with(context: Context, version: Document) -> Iterator[list[str]]:
    """The lines of each other file that changed together with an earlier version, in a commit or since the last."""
    comparison, repository, path = context.comparison, context.comparison.repository, version.path
    snapshot, changed = context.subject, {*comparison.touched, *comparison.uncommitted}
    with suppress(HistoryError):  # A partial clone may lack any of it.
        for commit, earlier in islice(context.earlier_versions(path), _MOST_COMMITS_READ):
            if repository and isinstance(commit, Commit) and earlier.key == version.key:
                parents = repository.parents(commit)
                snapshot, changed = commit, {*commit.changed_since(parents[0])} if parents else set()
                break
        alike = [other for other in changed - {path} if other.endswith((".md", "." + path.rpartition(".")[2]))]
        alike.sort(key=lambda other: (not re.search(context.vocabulary["logs"]["archives"], other), other))
        for other in filter(snapshot.is_file, alike[:_MOST_FILES_READ]):
            yield texts(context.document(other, snapshot))


def _ignored_archives(context: Context, path: str) -> Iterator[Document]:
    if context.comparison.is_on_disk:
        paths = {*untracked_archives(context.subject, path, context.vocabulary)} - context.comparison.uncommitted
        yield from (document for document in map(context.document, sorted(paths)) if document.has_text)


def untracked_archives(disk: Snapshot, path: str, vocabulary: Options) -> list[str]:
    """Notes that git does not track are often archived where it lists nothing, in a folder nearby."""
    if disk.is_tracked(path):
        return []
    folder = globs.parent(path)

    def inside(parent: str) -> list[str]:
        return [globs.join(parent, name) for name in disk.children(parent)]

    near = [other for child in inside(folder) for other in (child, *inside(child))]
    named = [other for other in near if re.search(vocabulary["logs"]["archives"], globs.relative(other, folder))]
    found = {file for other in named for file in (other, *disk.walk(other, _ARCHIVE_DEPTH))} - {path}
    prose = (other for other in sorted(found) if other.lower().endswith(tuple(vocabulary["prose"])))
    return [other for other in prose if disk.is_file(other) and not disk.is_tracked(other)]


def way_back(context: Context, base: Snapshot, old: Document) -> str:
    """The command that restores the most: a copy that is newer than HEAD also has what was never committed."""
    comparison, command = context.comparison, restore_command(old.path)
    if not isinstance(base, Commit):
        return command
    head, now = comparison.repository and comparison.repository.head, context.document(old.path, comparison.disk)
    edits = comparison.saved_edits(old.path, old.key)
    if head and head.info.id == base.info.id and any(edit.has_passed and edit.id != now.key for edit in edits):
        return command
    copy = fullest_copy(context.store, edits, old, now)
    if copy:
        return f"{command} --copy {copy.id[:SHORT_COPY_ID]}"
    return f"{command} --from {_last_intact(context, base, old).info.id[:12]}"


def _last_intact(context: Context, base: Commit, old: Document) -> Commit:
    """In a range of commits, text may have been appended to the file before it was damaged."""
    repository, tip = context.comparison.repository, context.comparison.tip
    if repository is None or tip is None or base.info.id in (tip.info.id, *tip.info.parents):
        return base

    debris = cache(lambda document: len(context.engine.debris(document)))

    def is_intact(snapshot: Snapshot) -> bool:
        version = context.document(old.path, snapshot)
        return version.raw.startswith(old.raw) and debris(version) <= debris(old)

    if is_intact(context.subject):
        return base
    for commit in history.changing(repository, tip, old.path, _MOST_COMMITS_READ):
        if commit.lacks(old.path) or repository.contains(base, commit):
            break
        if is_intact(commit):
            return commit
    return base


def fullest_copy(store: DocumentStore, edits: Sequence[SavedEdit], old: Document, now: Document) -> SavedEdit | None:
    """Of the edits to `old`, the newest with the most of what `now` lacks, if it also has lines that are in neither."""
    if all(edit.id == now.key for edit in edits):
        return None
    bare = cache(overlap.bare)  # The versions share most lines.
    was, present = ({*map(bare, texts(document))} for document in (old, now))
    held = {edit: {*map(bare, texts(store.open(edit.files, old.path)))} - present for edit in edits}
    best = max(edits, key=lambda edit: len(held[edit] & was))
    return best if held[best] - was and overlap.share(was - present, held[best]) > 0.5 else None


def remedy(context: Context, change: Change, otherwise: str) -> str:
    return f"Run `{way_back(context, change.base, change.old)}` to get the old text back. {otherwise}"


def how_to_allow(context: Context, base: Snapshot, path: str) -> str:
    """Only a trailer outlasts the run, and an agent can pass no flag to its hook."""
    comparison, rule = context.comparison, context.engine.rule_id
    if not isinstance(base, Commit):
        return f"run `sessionlint check --allow {rule}` once"
    line = f"Sessionlint-Allow: {rule} {path}: REASON"
    trailer = "--trailer " + shell_word(line)
    commit = f"commit with `SESSIONLINT_ALLOW={rule} git commit {trailer}`"
    if comparison.committed and not comparison.by_agent:
        tip, head = comparison.tip, comparison.repository and comparison.repository.head
        if comparison.is_push and tip and head and (tip.info.id, tip.info.parents) == (head.info.id, [base.info.id]):
            return f"declare it in the commit: `git commit --amend --no-edit {trailer}`"
        return f"the message of the commit that did it needs the line `{line}`"
    if not comparison.by_agent:
        return f"check with `--allow {rule}`, and {commit}"
    if comparison.tip and comparison.tip.info.id != comparison.bases[0].info.id:
        return f"tell the user, or declare it in the unpushed commit: `git commit --amend --no-edit {trailer}`"
    return f"tell the user, or {commit}"
