"""Which records differ from a base's, following moves and renumbering."""

from collections.abc import Iterator

from sessionlint.checks import moves, records
from sessionlint.checks.context import Context
from sessionlint.checks.issue import Options
from sessionlint.checks.records import Record
from sessionlint.snapshot.base import Snapshot


def changes(options: Options, context: Context) -> Iterator[tuple[Snapshot, Record, Record | None]]:
    """Each record of a base that is no longer the same, with what became of it. None if it was deleted."""
    scene, vocabulary = context.scene, context.vocabulary["records"]
    if scene.no_history and not scene.before_write and context.paths:
        context.engine.skip(context.place.root, scene.no_history)

    def key(snapshot: Snapshot | None, path: str) -> str | None:
        return context.document(path, snapshot).key if snapshot and snapshot.is_file(path) else None

    for base in context.bases:
        for path in context.engine.files_in(base, None):
            if key(base, path) == key(context.subject, path):
                continue
            # In a merge, a parent that left the record alone has no say.
            is_changed_elsewhere = any(key(other, path) != key(base, path) for other in context.bases)
            if is_changed_elsewhere and key(base, path) == key(scene.ancestor, path):
                continue
            document = context.document(path, base)
            if (old := records.read(document, vocabulary, options)) is None:
                continue
            new = context.document(path) if context.subject.is_file(path) else moves.successor(context, base, document)
            if new is None:
                twins = [
                    p
                    for p in context.paths
                    if not base.is_file(p) and records.parse_name(p) == (old.series, old.number)
                ]
                new = context.document(twins[0]) if twins and old.number is not None else None
            if new is None or not new.problem:
                yield base, old, records.read(new, vocabulary, options, anywhere=True) if new else None
