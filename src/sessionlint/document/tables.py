"""Tables as GitHub shows them: a short row is padded and a long one trimmed, where mistune would give up."""

import re
from typing import NamedTuple

from sessionlint.document.document import Document

_MOST_COLUMNS = 200
_DELIMITER = r"[ \t|:]*+-[ \t|:-]*+"


class Cell(NamedTuple):
    text: str
    column: int  # 0 for a cell that the row lacks.


class Row(NamedTuple):
    line: int
    cells: list[Cell]


class Table(NamedTuple):
    header: Row
    rows: list[Row]


def read(document: Document, lines: range | None = None) -> list[Table]:
    tables: list[Table] = []
    previous, current = (0, ""), None
    for number, line in document.prose(lines):
        adjacent = number == previous[0] + 1
        if adjacent and "|" in line and "|" in previous[1] and re.fullmatch(_DELIMITER, line):
            if current and current.rows and current.rows[-1].line == previous[0]:
                current.rows.pop()
            current = Table(Row(previous[0], _cells(previous[1])[:_MOST_COLUMNS]), [])
            tables.append(current)
        elif current and "|" in line and (adjacent or line.lstrip().startswith("|")):
            # A row appended after a blank line was still meant for this table.
            width = len(current.header.cells)
            current.rows.append(Row(number, (_cells(line) + [Cell("", 0)] * width)[:width]))
        else:
            current = None
        previous = (number, line)
    return tables


def _cells(line: str) -> list[Cell]:
    cells, column = [], 1
    for piece in re.split(r"(?<!\\)\|", line, maxsplit=_MOST_COLUMNS + 1):
        cells.append(Cell(piece.strip(), column + len(piece) - len(piece.lstrip())))
        column += len(piece) + 1
    if not cells[-1].text:
        cells.pop()
    return cells[1:] if cells and not cells[0].text else cells
