"""Which records differ from a base's, following moves and renumbering."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from sessionlint import globs
from sessionlint.adr import ids, records
from sessionlint.adr.records import Record
from sessionlint.document.document import Document
from sessionlint.history import renames
from sessionlint.model.context import Context
from sessionlint.model.issue import Options
from sessionlint.snapshot.base import Snapshot

_VERSIONS_COMPARED = 20


class Version(NamedTuple):
    document: Document
    record: Record


class Change(NamedTuple):
    base: Snapshot
    old: Version
    new: Version | None  # None if it was deleted or emptied.


def changes(options: Options, context: Context) -> Iterator[Change]:
    comparison = context.comparison
    if comparison.no_history and not comparison.before_write and context.paths:
        context.engine.skip(context.workspace.root, comparison.no_history)

    def key(snapshot: Snapshot | None, path: str) -> str | None:
        return context.document(path, snapshot).key if snapshot and snapshot.is_file(path) else None

    for base in context.bases:
        for path in context.engine.files_in(base, None):
            if key(base, path) == key(context.subject, path):
                continue
            # In a merge, a parent that left the record alone has no say.
            is_changed_elsewhere = any(key(other, path) != key(base, path) for other in context.bases)
            if is_changed_elsewhere and key(base, path) == key(comparison.ancestor, path):
                continue
            if (old := version_in(options, context, base, path)) is None:
                continue
            document = _what_became_of(context, base, old)
            if document is None:
                yield Change(base, old, None)
            elif not document.problem:
                record = records.read(document, context.vocabulary["records"], options, anywhere=True)
                yield Change(base, old, Version(document, record) if record else None)


def _what_became_of(context: Context, base: Snapshot, old: Version) -> Document | None:
    if context.subject.is_file(old.record.path):
        return context.document(old.record.path)
    if moved := renames.successor(context, base, old.document):
        return moved
    for name in context.subject.children(old.record.log):
        path = globs.join(old.record.log, name)
        is_namesake = (
            renames.less_digits(path) == renames.less_digits(old.record.path) or ids.id_of(path) == old.record.id
        )
        is_candidate = is_namesake and name.endswith(".md") and context.subject.is_file(path)
        if is_candidate and context.document(path).key == old.document.key:
            return context.document(path)  # An exact copy stays.
    if old.record.number is None:
        return None
    # Renamed and mostly rewritten, as opposed to another decision that takes over the number.
    for path in context.paths:
        if not base.is_file(path) and renames.less_digits(path) == renames.less_digits(old.record.path):
            record = records.read(context.document(path), context.vocabulary["records"], {})
            if record and record.title == old.record.title:
                return context.document(path)  # Renumbered, and too short to be known by its lines.
        if not base.is_file(path) and ids.id_of(path) == old.record.id:
            record = records.read(context.document(path), context.vocabulary["records"], {})
            if record is None or record.title == old.record.title:
                return context.document(path)
    return None


def version_in(options: Options, context: Context, snapshot: Snapshot | None, path: str) -> Version | None:
    if snapshot is None or not snapshot.is_file(path):
        return None
    document = context.document(path, snapshot)
    record = records.read(document, context.vocabulary["records"], options)
    return Version(document, record) if record else None


def in_other_parents(options: Options, context: Context, change: Change) -> list[Version]:
    others = (other for other in context.bases if other is not change.base)
    return [version for other in others if (version := version_in(options, context, other, change.old.record.path))]


def with_last_known_status(options: Options, context: Context, change: Change) -> Record:
    """The old record. A status that was erased, or gave way to an unknown word, still holds."""
    old = change.old.record
    earlier = (version.record for version in earlier_versions(options, context, change))
    known = old if old.stage else next((record for record in earlier if record.stage), old)
    head = old.head._replace(status_text=known.head.status_text)
    return old._replace(status=known.status, stage=known.stage, head=head)


def earlier_versions(options: Options, context: Context, change: Change) -> Iterator[Version]:
    """Newest first."""
    path = change.old.record.path
    for snapshot, _ in islice(context.earlier_versions(path), _VERSIONS_COMPARED):
        if version := version_in(options, context, snapshot, path):
            yield version
