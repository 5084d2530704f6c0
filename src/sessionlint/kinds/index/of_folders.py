"""A table with one row for each numbered folder."""

import re
from collections.abc import Iterator

from sessionlint import globs
from sessionlint.document.document import Document
from sessionlint.model.context import Context
from sessionlint.model.issue import Issue, Options
from sessionlint.wording import listed, quoted

# Its line, its number's digits, its status as written (None without such a column), and which of `statuses` that is.
Row = tuple[int, str, str | None, str]


def _read(options: Options, index: Document) -> tuple[int, list[str], list[Row]]:
    """The header's line, the columns that it lacks, and the rows."""
    from sessionlint.document import names, tables

    columns = options["columns"]
    id_column = columns[0]
    header, lacking, rows = 0, columns, []
    for table in tables.read(index):
        positions = {}
        for position, cell in enumerate(table.header.cells):
            name, _ = names.identify(cell.text, columns) or ("", False)
            if name:
                positions[name] = position
        if not header and (id_column in positions or len(positions) > 2):
            header, lacking = table.header.line, [name for name in columns if name not in positions]
        if id_column in positions:
            status = positions.get(options.get("status_column", ""))
            for line, cells in table.rows:
                if digits := re.search(r"\d+", names.plain(cells[positions[id_column]].text)):
                    written = None if status is None else cells[status].text
                    known = names.identify(written or "", options.get("statuses", ()))
                    rows.append((line, digits[0], written, known.name if known else ""))
    return header, lacking, rows


def compare(options: Options, context: Context, index: Document) -> Iterator[Issue]:
    columns = options["columns"]
    header, lacking, rows = index.cached(
        f"rows {columns} {options.get('status_column')} {options.get('statuses')}", lambda: _read(options, index)
    )
    paths = context.engine.files_in(context.subject, options["items"])
    folders = {name.lstrip("0"): name for name in {context.shown(path).partition("/")[0] for path in paths}}
    if not header:
        if folders:
            yield Issue(f"there is no table with the columns {', '.join(columns)}", path=index.path, absent=True)
        return
    if lacking:
        noun = "column" if len(lacking) == 1 else "columns"
        yield Issue(f"the table lacks the {noun} {listed(lacking)}", header, path=index.path)
        if columns[0] in lacking:
            return
    seen = set()
    for row in rows:
        line, digits, *_ = row
        number = digits.lstrip("0")
        if number in seen:
            yield Issue(f"{digits} has more than one row", line, path=index.path)
        else:
            for message in _problems(options, context, row, folders.get(number)):
                yield Issue(message, line, path=index.path)
        seen.add(number)
    for number, folder in sorted(folders.items()):
        if number not in seen:
            yield Issue(f"folder {folder} has no row", header, path=index.path, absent=True)


def _problems(options: Options, context: Context, row: Row, folder: str | None) -> Iterator[str]:
    _, digits, written, status = row
    if folder is None:
        if not context.subject.is_folder(context.workspace.path(digits)):
            yield f"row {digits} has no folder"
    elif written is not None and "statuses" in options:
        if not status:
            from sessionlint.document import names

            valid = ", ".join(map(names.shown, options["statuses"]))
            yield f"{digits} has the status {quoted(written)}, which is none of {valid}"
        for name in options.get("needs", {}).get(status, ()):
            if not context.subject.has(context.workspace.path(globs.join(folder, name))):
                yield f"{digits} is {status}, but {folder}/{name} is missing"
