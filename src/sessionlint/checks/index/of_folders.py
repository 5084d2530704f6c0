"""A table with one row for each numbered folder."""

import re
from collections.abc import Iterator

from sessionlint import globs
from sessionlint.checks.context import Context
from sessionlint.checks.issue import Issue, Options
from sessionlint.document import names, tables
from sessionlint.document.document import Document
from sessionlint.wording import listed, quoted

Rows = list[tuple[int, str, str | None]]  # Line, id, and status if the table has that column.


def _read(options: Options, index: Document) -> tuple[int, list[str], Rows]:
    """The header's line, the columns that it lacks, and the rows."""
    columns = options["columns"]
    header, lacking, rows = 0, columns, []
    for table in tables.read(index):
        found = (names.identify(cell.text, columns) for cell in table.header.cells)
        positions = {name[0]: position for position, name in enumerate(found) if name}
        if not header and (columns[0] in positions or len(positions) > 2):
            header, lacking = table.header.line, [name for name in columns if name not in positions]
        if columns[0] in positions:
            status = positions.get(options.get("status_column", ""))
            for line, cells in table.rows:
                if number := re.search(r"\d+", names.plain(cells[positions[columns[0]]].text)):
                    rows.append((line, number[0], None if status is None else cells[status].text))
    return header, lacking, rows


def compare(options: Options, context: Context, index: Document) -> Iterator[Issue]:
    def issue(message: str, line: int, absent: bool = False) -> Issue:
        return Issue(message, line, path=index.path, absent=absent)

    header, lacking, rows = index.fact(
        f"rows {options['columns']} {options.get('status_column')}", lambda: _read(options, index)
    )
    paths = context.engine.files_in(context.subject, options["items"])
    folders = {name.lstrip("0"): name for name in (context.shown(path).partition("/")[0] for path in paths)}
    if not header:
        if folders:
            yield issue(f"there is no table with the columns {', '.join(options['columns'])}", 1, absent=True)
        return
    if lacking:
        yield issue(f"the table lacks the {'column' if len(lacking) == 1 else 'columns'} {listed(lacking)}", header)
        if options["columns"][0] in lacking:
            return
    seen = set()
    for line, number, text in rows:
        folder = folders.get(number.lstrip("0"))
        status = names.identify(text or "", options.get("statuses", ()))
        if number.lstrip("0") in seen:
            yield issue(f"{number} has more than one row", line)
        elif folder is None:
            if not context.subject.is_folder(context.place.path(number)):
                yield issue(f"row {number} has no folder", line)
        elif status:
            for name in options.get("needs", {}).get(status[0], ()):
                if not context.subject.has(context.place.path(globs.join(folder, name))):
                    yield issue(f"{number} is {status[0]}, but {folder}/{name} is missing", line)
        elif "statuses" in options and text is not None:
            valid = ", ".join(map(names.shown, options["statuses"]))
            yield issue(f"{number} has the status {quoted(text)}, which is none of {valid}", line)
        seen.add(number.lstrip("0"))
    for number, folder in sorted(folders.items()):
        if number not in seen:
            yield issue(f"folder {folder} has no row", header, absent=True)
