"""The numbers of decision records."""

import re
from collections.abc import Collection, Iterator

from sessionlint import globs
from sessionlint.checks import records
from sessionlint.checks.context import Context
from sessionlint.checks.issue import Issue, Options
from sessionlint.checks.records import Record
from sessionlint.wording import listed


def faults(options: Options, context: Context, wanted: Collection[str]) -> Iterator[Issue]:
    found = [record for record in records.read_all(context, options) if record.number is not None]
    if "duplicates" in wanted:
        yield from _duplicates(context, found)
    if "mismatches" in wanted:
        yield from _mismatches(found)
    if "collisions" in wanted:
        yield from _collisions(options, context, found)
    if "gaps" in wanted:
        taken = {records.number_in_name(path) or 0 for path in context.paths}
        if gaps := sorted(set(range(1, max(taken, default=0))) - taken):
            after = next((record for record in found if (record.number or 0) > gaps[0]), None)
            if after:
                yield Issue(f"the numbers skip {listed([str(gap) for gap in gaps])}", path=after.path, key="gaps")


def _slot(record: Record) -> tuple[str, str, int | None]:
    return globs.parent(record.path), record.series.removeprefix("adr"), record.number


def _are_distinct(context: Context, one: Record, other: Record) -> bool:
    """A translation or an appendix shares its record's number."""
    companion = context.vocabulary["records"]["companions"]
    return not any(
        re.search(companion, a.name) and (a.status is None or _stem(a) == _stem(b))
        for a, b in ((one, other), (other, one))
    )


def _stem(record: Record) -> str:
    return re.sub(r"(?:[._-][a-z]{2}(?:[_-][A-Za-z]{2,4})?)?\.\w+$", "", record.name)


def _next_free(*groups: list[Record]) -> int:
    return max((record.number or 0 for group in groups for record in group), default=0) + 1


def _duplicates(context: Context, found: list[Record]) -> Iterator[Issue]:
    first: dict[tuple[str, str, int | None], Record] = {}
    # The record that the base already had keeps its number.
    for record in sorted(found, key=lambda one: not any(base.is_file(one.path) for base in context.bases[:1])):
        holder = first.setdefault(_slot(record), record)
        if holder is not record and _are_distinct(context, holder, record):
            remedy = f"Give this record the free number {_next_free(found)}, in its name, its heading and any index."
            message = f"number {record.number} is also used by {holder.name}"
            yield Issue(message, record.head.title_line, path=record.path, remedy=remedy)


def _mismatches(found: list[Record]) -> Iterator[Issue]:
    for record in found:
        in_title = records.split_title(record)[0]
        if in_title not in (None, record.number):
            message = f"the heading has number {in_title}, but the file name has {record.number}"
            yield Issue(message, record.head.title_line, path=record.path)
        value, line = record.head.identifier or ("", 0)
        if (match := re.fullmatch(r"[A-Za-z]*[-_ ]?(\d{1,5})", value)) and int(match[1]) != record.number:
            yield Issue(
                f"the front matter has id {value}, but the file name has {record.number}", line, path=record.path
            )


def _collisions(options: Options, context: Context, found: list[Record]) -> Iterator[Issue]:
    if (diverged := context.scene.diverged) is None:
        return
    base, target = diverged
    theirs = records.read_all(context, options, snapshot=target)
    old_slots = {_slot(record) for record in records.read_all(context, options, snapshot=base)}
    taken = {_slot(record): record for record in theirs if not context.subject.is_file(record.path)}
    at_same_path = {record.path: record for record in theirs}
    for record in found:
        other = taken.get(_slot(record)) or at_same_path.get(record.path)
        is_same = other is None or other.head.title == record.head.title or not _are_distinct(context, record, other)
        if other and not is_same and _slot(record) not in old_slots:
            remedy = (
                f"Give this record the free number {_next_free(found, theirs)}, in its name, its heading and any index."
            )
            message = f"the target branch has meanwhile given number {record.number} to {other.name}"
            yield Issue(message, record.head.title_line, path=record.path, remedy=remedy, binding=True)
