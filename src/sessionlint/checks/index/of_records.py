"""An index of decision records lists each one, with its status, title and date."""

import posixpath
import re
from collections.abc import Iterator

from sessionlint import globs
from sessionlint.checks import records
from sessionlint.checks.context import Context, resolve
from sessionlint.checks.index import listing
from sessionlint.checks.index.listing import Layout, Listed
from sessionlint.checks.issue import Issue, Options
from sessionlint.checks.records import Record
from sessionlint.document import names, timestamps
from sessionlint.document.document import Document
from sessionlint.findings import Edit
from sessionlint.wording import quoted

_DEFAULT = ("unlisted", "missing", "status")


def compare(options: Options, context: Context, index: Document) -> Iterator[Issue]:
    vocabulary, wanted = context.vocabulary["records"], options.get("report", _DEFAULT)
    found = records.read_all(context, options, options["items"])
    rows, layouts = listing.read(index, vocabulary)
    series = {"", "adr", *(record.series for record in found)}
    rows = [row for row in rows if row.link or row.series in series]
    by_path = {record.path: record for record in found}
    by_number: dict[int | None, list[Record]] = {}
    for record in found:
        by_number.setdefault(record.number, []).append(record)
    matched = [(row, _records_of(row, index, by_path, by_number)) for row in rows]
    listed = {record.path for _, named in matched for record in named}
    # A page that points at one record of many is an introduction, not an index.
    is_index = any(row.table >= 0 and named for row, named in matched) or len(listed) >= max(1, min(3, len(found) / 2))
    if not (is_index or options.get("always")):
        return
    for row, named in matched:
        if len(named) == 1:
            yield from _disagreements(options, context, index, row, named[0])
        if "missing" in wanted and (name := _missing(options, context, index, row, named)):
            yield Issue(f"{name} is listed, but there is no such record", row.line, path=index.path)
    if "unlisted" in wanted:
        folders = {globs.parent(path) for path in (index.path, *listed)}
        for record in found:
            is_companion = len(by_number[record.number]) > 1 and re.search(vocabulary["companions"], record.name)
            if record.path in listed or globs.parent(record.path) not in folders or is_companion:
                continue
            if options.get("always") or record.name not in index.text:
                fix = _new_row(index, record, rows, layouts)
                line = rows[-1].line if rows else 1
                yield Issue(f"{record.name} is not listed", line, path=index.path, absent=True, fix=fix)


def _linked_path(row: Listed, index: Document) -> list[str]:
    target = row.link.strip("/")
    spellings = (target, target.removesuffix(".html") + ".md")
    return [path for folder in (globs.parent(index.path), "") for one in spellings if (path := resolve(folder, one))]


def _records_of(
    row: Listed, index: Document, by_path: dict[str, Record], by_number: dict[int | None, list[Record]]
) -> list[Record]:
    if row.link and (linked := [by_path[path] for path in _linked_path(row, index) if path in by_path]):
        return linked[:1]
    number = records.number_in_name(row.link.rstrip("/")) if row.number is None else row.number
    return [] if number is None else by_number.get(number, [])


def _missing(options: Options, context: Context, index: Document, row: Listed, named: list[Record]) -> str:
    if row.link:
        paths = _linked_path(row, index)
        outside = resolve(globs.parent(index.path), row.link.lstrip("/")) is None
        is_route = bool(named) and (
            not row.link.endswith(".md")
            or row.link.startswith("/")
            or globs.basename(row.link) in [one.name for one in named]
        )
        return "" if outside or is_route or any(map(context.subject.may_hold, paths)) else quoted(row.link, 120)
    numbers = map(records.number_in_name, context.engine.files_in(context.subject, options["items"]))
    if named or row.number in numbers:
        return ""
    # Without a link, a row may reserve a number for a record that is yet to be written, or was withdrawn.
    stage = records.status_of(row.cells.get("status", ("",))[0], context.vocabulary["records"])[1]
    return f"number {row.number}" if options.get("always") or stage == "accepted" else ""


def _disagreements(options: Options, context: Context, index: Document, row: Listed, record: Record) -> Iterator[Issue]:
    def differs(role: str, actual: str) -> Issue:
        text, column = row.cells[role]
        place = (row.line, column, row.line, column + len(text))
        link = re.fullmatch(r"\[.*\](\(\S+\))", text)
        replacement = f"[{_cell(actual)}]{link[1]}" if link and role == "title" else _cell(actual)
        message = f"the {role} of {record.name} is {quoted(actual)}, but the index says {quoted(names.plain(text))}"
        return Issue(message, *place, path=index.path, fix=(index.path, *place, replacement))

    wanted = options.get("report", _DEFAULT)
    stated = {role: text for role, (text, _) in row.cells.items() if role in wanted and text}
    if "status" in stated and record.stage:
        stage = records.status_of(stated["status"], context.vocabulary["records"], options.get("aliases"))[1]
        is_partly = "partial" in (stage, record.stage) and {stage, record.stage} <= {
            "partial",
            "accepted",
            "superseded",
        }
        if stage != record.stage and not is_partly and (stage or options.get("always")):
            yield differs("status", _status(record))
    if "title" in stated and (title := records.split_title(record)[1]):
        ours, theirs = set(names.words(title)), set(names.words(stated["title"]))
        # An index often shortens a title.
        if ours and theirs and len(ours & theirs) < options.get("title_overlap", 1) * min(len(ours), len(theirs)):
            yield differs("title", title)
    stamp = timestamps.find(stated.get("date", ""))
    if (
        stamp
        and record.head.date
        and record.head.date not in stated["date"]
        and stamp.text[:10] not in record.head.status_text
    ):
        yield differs("date", record.head.date)


def _cell(text: str) -> str:
    return text.replace("|", "\\|")


def _status(record: Record) -> str:
    text = names.plain(record.head.status_text)
    return text if record.stage in ("superseded", "partial") else (record.status or "").capitalize()


def _new_row(index: Document, record: Record, rows: list[Listed], layouts: list[Layout]) -> Edit | None:
    """A row in the style of the one above it. None where the index has several places that it could go."""
    places = {row.table for row in rows} or {n for n, layout in enumerate(layouts) if "id" in layout.roles}
    if len(places) != 1:
        return None
    table = places.pop()
    title = records.split_title(record)[1]
    from urllib.parse import quote

    link = quote(posixpath.relpath(record.path, globs.parent(index.path) or "."))
    later = [row for row in rows if record.number is not None and (row.number or 0) > record.number]
    ascending = not rows or (rows[0].number or 0) <= (rows[-1].number or 0)
    if table < 0:
        marker = re.match(r"[-*+] ", index.line(rows[-1].line))
        if not (marker and rows[-1].link and record.head.title) or index.line(rows[-1].line + 1).startswith(" "):
            return None
        line, text = rows[-1].line + 1, f"{marker[0]}[{record.head.title}]({link})"
    else:
        model = rows[-1].cells if rows else {}
        digits = re.search(r"\d+", record.name)
        prefix = re.match(r"[A-Za-z]+[- ]?(?=\d)", names.plain(model.get("id", ("",))[0]))
        identifier = (prefix[0] if prefix else "") + (digits[0] if digits else "")
        values = {"id": identifier, "title": _cell(title), "status": _cell(_status(record)), "date": record.head.date}
        if "id" not in layouts[table].roles and "title" not in layouts[table].roles:
            return None
        for role in ("id", "title"):
            if "](" in model.get(role, ("",))[0]:
                values[role] = f"[{values[role]}]({link})"
        line = layouts[table].last_line + 1
        text = "| " + " | ".join(values.get(role, "") for role in layouts[table].roles) + " |"
    line = later[0].line if later and ascending else line
    return index.path, line, 1, line, 1, text + "\n"
