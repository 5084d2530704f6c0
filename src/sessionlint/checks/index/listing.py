"""The rows of an index of decision records, from its tables and its lists."""

import re
from functools import cache
from typing import NamedTuple

from sessionlint.checks.issue import Options
from sessionlint.document import lists, names, references, tables
from sessionlint.document.document import Document

_ID = re.compile(r"\W{0,4}(?P<series>[A-Za-z]{1,8})?[- _#]{0,2}(?P<number>\d{1,5})(?![\w]|[-/.]\d)")


class Listed(NamedTuple):
    line: int
    link: str
    series: str
    number: int | None
    cells: dict[str, tuple[str, int]]  # Role -> text and column. Empty for a list item.
    table: int  # The position of its table, or -1.


class Layout(NamedTuple):
    last_line: int
    roles: list[str]  # For each column: "id", "title", "status", "date" or "".


def read(index: Document, vocabulary: Options) -> tuple[list[Listed], list[Layout]]:
    both = cache(lambda: _read(index, vocabulary))
    return index.rows("listed", Listed, lambda: both()[0]), index.rows("layouts", Layout, lambda: both()[1])


def _role(heading: str, vocabulary: Options) -> str:
    if heading.strip(" *`") == "#":
        return "id"
    found = {role: names.identify(heading, vocabulary[role]) for role in ("status", "date", "title", "id")}
    return next((role for role, name in found.items() if name and name[1]), "")


def _link(text: str, definitions: dict[str, str]) -> str:
    targets = [one.target for one in references.on_line(text, words=True)]
    targets += [definitions.get(label.lower(), "") for label in re.findall(r"\[([^\[\]]{1,200})\](?!\()", text)]
    return next(
        (
            target
            for target in targets
            if target and re.match(r"[A-Za-z]*[-_]?\d", target.rstrip("/").rpartition("/")[2])
        ),
        "",
    )


def _identity(text: str) -> tuple[str, int | None]:
    match = _ID.match(names.plain(text))
    return ((match["series"] or "").lower(), int(match["number"])) if match else ("", None)


def _read(index: Document, vocabulary: Options) -> tuple[list[Listed], list[Layout]]:
    definitions = {
        label.lower(): target for label, target in re.findall(r"(?m)^ {0,3}\[([^\[\]\n]{1,200})\]: +(\S+)", index.text)
    }
    rows: list[Listed] = []
    layouts: list[Layout] = []
    for table in tables.read(index):
        roles = [_role(cell.text, vocabulary) for cell in table.header.cells]
        if not roles:
            continue
        for line, cells in table.rows:
            by_role = {
                role: (cell.text, cell.column) for role, cell in reversed([*zip(roles, cells, strict=True)]) if role
            }
            naming = [cells[0].text, *(by_role[role][0] for role in ("id", "title") if role in by_role)]
            naming += [
                cell.text
                for role, cell in zip(roles, cells, strict=True)
                if not role
                and "id" in roles
                and _ID.match(naming[1])
                and _is_own_link(cell.text, naming[1], definitions)
            ]
            link = next(filter(None, (_link(text, definitions) for text in naming)), "")
            series, number = _identity(by_role.get("id", cells[0])[0])
            is_index_row = series or "status" in roles or "title" in roles
            if link or (number is not None and is_index_row):
                rows.append(Listed(line, link, series, number, by_role, len(layouts)))
        layouts.append(Layout(table.rows[-1].line if table.rows else table.header.line + 1, roles))
    for number, _ in index.prose():
        for item in lists.read(index, range(number, number + 1)):
            text = item.lines[0]
            series, listed_number = _identity(text)
            link = _link(text, definitions) if series or re.match(r"[\W\d_]*[\[`]", text) else ""
            if link or series:
                rows.append(Listed(number, link, series, listed_number, {}, -1))
    return sorted(rows, key=lambda row: row.line), layouts


def _is_own_link(text: str, identifier: str, definitions: dict[str, str]) -> bool:
    """Another column may link to the row's file, or to some other record."""
    name = _link(text, definitions).rpartition("/")[2]
    return bool(name) and _identity(name)[1] == _identity(identifier)[1]
