"""The numbers of decision records."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from sessionlint import globs
from sessionlint.adr import ids, records
from sessionlint.adr.ids import RecordId
from sessionlint.adr.records import Record
from sessionlint.model.context import Context
from sessionlint.model.issue import Issue, Options
from sessionlint.numbers import branches, names
from sessionlint.snapshot.base import Snapshot
from sessionlint.wording import listed


def problems(options: Options, context: Context, wanted: Collection[str]) -> Iterator[Issue]:
    # Records that are named by their date need no number.
    records.skip_without("number", lambda record: any(map(str.isdigit, record.name)), context, options)
    found = [record for record in records.read_all(context, options) if record.number is not None]
    if "duplicates" in wanted:
        yield from _duplicates(context, found, wanted)
    if "mismatches" in wanted:
        yield from _mismatches(found)
    collisions = [*_collisions(options, context, found, wanted)] if "collisions" in wanted else []
    yield from collisions
    if "siblings" in wanted:
        reported = {issue.path for issue in collisions}
        yield from (issue for issue in _on_siblings(options, context, found, wanted) if issue.path not in reported)
    if "gaps" in wanted:
        yield from _gaps(context, found)


def numbered(options: Options, context: Context, path: str, wanted: Collection[str]) -> names.Numbered | None:
    found = [record for record in records.read_all(context, options) if record.number is not None]
    record = next((record for record in found if path in (record.path, _entry(record))), None)
    if record is None:
        return None
    paths = _with_companions(context, record, found)
    free = branches.free_number(context, paths, with_siblings="siblings" in wanted)
    return names.Numbered(paths, record.path, record.title, [*context.vocabulary["records"]["nouns"]], free)


def _entry(record: Record) -> str:
    """The file or folder whose name has the number."""
    return globs.parent(record.path) if ids.has_own_folder(record.path) else record.path


def _with_companions(context: Context, record: Record, found: list[Record]) -> list[str]:
    """Where two records have the number, only a companion's name tells whose it is."""
    sharing = [other for other in _by_slot(found)[record.log, record.id] if other is not record]
    companions = [other for other in sharing if not _are_distinct(context, record, other)]
    if len(companions) < len(sharing):
        companions = [other for other in companions if other.name.startswith(record.name.removesuffix(".md"))]
    return [*dict.fromkeys(map(_entry, [record, *companions]))]


def _by_slot(found: Iterable[Record]) -> dict[tuple[str, RecordId], list[Record]]:
    slots = defaultdict(list)
    for record in found:
        slots[record.log, record.id].append(record)
    return slots


def _are_distinct(context: Context, one: Record, other: Record) -> bool:
    vocabulary = context.vocabulary["records"]
    return not records.is_companion(one, other, vocabulary) and not records.is_companion(other, one, vocabulary)


def _renumbering(context: Context, record: Record, found: list[Record], wanted: Collection[str]) -> str:
    paths = _with_companions(context, record, found)
    free = branches.free_number(context, paths, with_siblings="siblings" in wanted)
    return names.remedy(paths[0], "record", free) or "Give this record a free id, in its name, heading and any index."


def _holders(context: Context, sharing: list[Record]) -> list[Record]:
    """The records with one number, less their companions."""
    vocabulary = context.vocabulary["records"]
    holders: list[Record] = []
    for record in sorted(sharing, key=lambda other: other.stage is None):
        if not any(records.is_companion(record, holder, vocabulary) for holder in holders):
            holders = [holder for holder in holders if not records.is_companion(holder, record, vocabulary)]
            holders.append(record)
    return holders


def _duplicates(context: Context, found: list[Record], wanted: Collection[str]) -> Iterator[Issue]:
    def newness(record: Record) -> list[bool]:
        return [not snapshot.is_file(record.path) for snapshot in branches.by_seniority(context)]

    for sharing in (sharing for sharing in _by_slot(found).values() if len(sharing) > 1):
        first, *others = sorted(_holders(context, sorted(sharing, key=newness)), key=newness)
        for record in others:
            message = f"number {record.number} is also used by {first.name}"
            remedy = _renumbering(context, record, found, wanted)
            yield Issue(message, record.head.title_line, path=record.path, remedy=remedy)


def _mismatches(found: list[Record]) -> Iterator[Issue]:
    for record in found:
        if record.number_in_title not in (None, record.number):
            message = f"the heading has number {record.number_in_title}, but the file name has {record.number}"
            yield Issue(message, record.head.title_line, path=record.path)
        value, line = record.head.identifier or ("", 0)
        match = re.fullmatch(r"(?P<series>[A-Za-z]*)[-_ ]?(?P<number>\d{1,5})", value)
        is_own_series = match and ids.series_of(match["series"]) in ("", record.id.series)
        if match and is_own_series and int(match["number"]) != record.number:
            message = f"the front matter has id {value}, but the file name has {record.number}"
            yield Issue(message, line, path=record.path)


def _collisions(options: Options, context: Context, found: list[Record], wanted: Collection[str]) -> Iterator[Issue]:
    if (diverged := context.comparison.diverged) is None:
        return
    base, target = diverged
    theirs = records.read_all(context, options, snapshot=target)
    taken = _by_slot(theirs)
    old_slots = _by_slot(records.read_all(context, options, snapshot=base))

    def is_other_work(ours: Record, other: Record) -> bool:
        """After a squash merge, the target has our own record."""
        if other.path != ours.path and context.subject.is_file(other.path):
            return False  # A duplicate within the subject, which has its own finding.
        return other.title != ours.title and _are_distinct(context, ours, other)

    for record in found:
        slot = (record.log, record.id)
        rivals = taken.get(slot, []) if slot not in old_slots else []
        if rivals and all(is_other_work(record, other) for other in rivals):
            message = f"the target branch has meanwhile given number {record.number} to {rivals[0].name}"
            remedy = _renumbering(context, record, found, wanted)
            yield Issue(message, record.head.title_line, path=record.path, remedy=remedy, binding=True)


def _on_siblings(options: Options, context: Context, found: list[Record], wanted: Collection[str]) -> Iterator[Issue]:
    for sharing in _by_slot(found).values():
        record, *others = _holders(context, sharing)
        if not others and (message := _sibling_with(options, context, record)):
            remedy, line = _renumbering(context, record, found, wanted), record.head.title_line
            yield Issue(message, line, path=record.path, key="sibling", remedy=remedy, at_most="warning")


def _sibling_with(options: Options, context: Context, ours: Record) -> str:
    def read(snapshot: Snapshot) -> dict[str, Record]:
        entries = [globs.join(ours.log, name) for name in snapshot.children(ours.log) if ids.id_in(name) == ours.id]
        files = [file for entry in entries for file in (entry, *snapshot.walk(entry, 1))]
        documents = (context.document(path, snapshot) for path in context.engine.files_among(snapshot, files))
        found = filter(None, (records.read(document, context.vocabulary["records"], options) for document in documents))
        return {_entry(record): record for record in _holders(context, [*found])}

    def is_same_work(snapshot: Snapshot, entry: str) -> bool:
        other = read(snapshot)[entry]
        is_named_alike = other.path == ours.path and not names.is_only_a_number(entry)
        if (
            is_named_alike
            or other.title == ours.title
            or (other.path != ours.path and not _are_distinct(context, ours, other))
        ):
            return True
        return branches.is_retitled(context.document(ours.path), context.document(other.path, snapshot))

    return branches.sibling_with(context, _entry(ours), ours.path, lambda snapshot: [*read(snapshot)], is_same_work)


def _gaps(context: Context, found: list[Record]) -> Iterator[Issue]:
    taken = {records.number_in_name(path) or 0 for path in context.paths}
    skipped = set(range(1, max(taken, default=0))) - taken
    # Avoiding a collision leaves a gap until the merge.
    repository = context.comparison.repository
    other = context.comparison.target or (repository.default_tip if skipped and repository else None)
    is_ahead = other is not None and (context.comparison.tip is None or other.info.id != context.comparison.tip.info.id)
    theirs = context.engine.files_in(other, None) if other and is_ahead else []
    skipped -= {records.number_in_name(path) for path in theirs}
    for log, series in {(record.log, record.id.series) for record in found} if skipped else ():
        skipped -= branches.taken_elsewhere(context, log, series)
    gaps = sorted(skipped)
    if gaps and (after := next((record for record in found if (record.number or 0) > gaps[0]), None)):
        yield Issue(f"the numbers skip {listed([str(gap) for gap in gaps])}", path=after.path, key="gaps")
