"""Ids that are unique, also across branches, and the same in name, heading and front matter."""

import re
from collections.abc import Iterator

from sessionlint import globs
from sessionlint.checks import records
from sessionlint.checks.context import Context
from sessionlint.checks.issue import Issue, Options
from sessionlint.checks.records import Record
from sessionlint.document import fields
from sessionlint.document.document import Document
from sessionlint.snapshot.base import Snapshot
from sessionlint.wording import listed

_DEFAULT = ("duplicates", "mismatches", "collisions")


def scan(options: Options, document: Document) -> Iterator[tuple[str, int]]:
    """For numbered folders, the id that a file's front matter gives."""
    if options.get("of") == "folders":
        yield from (
            (field.value, field.line)
            for field in fields.in_front_matter(document)
            if field.label == options.get("field")
        )


def check(options: Options, context: Context) -> Iterator[Issue]:
    wanted = options.get("report", _DEFAULT)
    if options.get("of") == "folders":
        if "mismatches" in wanted:
            yield from _folder_mismatches(context)
        if "collisions" in wanted:
            yield from _folder_collisions(context)
        return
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


def _diverged(context: Context) -> tuple[Snapshot, Snapshot] | None:
    scene = context.scene
    if scene.target and scene.bases and scene.target.info.id != scene.bases[0].info.id:
        return scene.bases[0], scene.target
    return None


def _collisions(options: Options, context: Context, found: list[Record]) -> Iterator[Issue]:
    if (diverged := _diverged(context)) is None:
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


def _folder_mismatches(context: Context) -> Iterator[Issue]:
    for document in context.documents():
        folder = globs.basename(globs.parent(document.path))
        for value, line in context.engine.scanned(document):
            if value.isdecimal() and folder.isdecimal() and value.lstrip("0") != folder.lstrip("0"):
                yield Issue(f"the front matter has id {value}, but the folder is {folder}", line, path=document.path)


def _folder_collisions(context: Context) -> Iterator[Issue]:
    if (diverged := _diverged(context)) is None:
        return
    base, target = diverged
    from sessionlint.checks import kept_text

    reported = set()
    for path in context.paths:
        folder = globs.parent(path)
        if folder not in reported and not base.is_folder(folder) and target.is_file(path):
            ours, theirs = (
                [line.text for line in kept_text.read(context.document(path, side))]
                for side in (context.subject, target)
            )
            shared = min(len(ours), len(theirs), 3)  # After a squash merge, both sides start alike.
            if ours[:shared] != theirs[:shared]:
                reported.add(folder)
                names = [*context.subject.children(context.place.root), *target.children(context.place.root)]
                free = str(max(int(name) for name in [*names, "0"] if name.isdecimal()) + 1).zfill(
                    len(globs.basename(folder))
                )
                remedy = f"Rename the folder to {free}, and change its id in the front matter and the index."
                message = f"the target branch has meanwhile given {folder} to other work"
                yield Issue(message, path=path, remedy=remedy, binding=True)
