"""The outermost list items of a part."""

import re
from typing import NamedTuple

from sessionlint.document.document import Document

_ITEM = re.compile(r"([ \t]*+)(?:[-*+•]|\d{1,9}[.)])[ \t]++(?![-* ]+$)(\S.*)")


class Item(NamedTuple):
    line: int
    lines: list[str]  # Without the marker, and with what continues it.


def read(document: Document, lines: range) -> list[Item]:
    items: list[Item] = []
    indent, previous = None, 0
    for number, line in document.prose(lines):
        match = _ITEM.match(line)
        if match and (indent is None or len(match[1].expandtabs(4)) < indent + 2):
            indent = len(match[1].expandtabs(4))
            items.append(Item(number, [match[2]]))
        elif indent is not None and (line[0] in " \t" or (number == previous + 1 and line[0].isalnum())):
            items[-1].lines.append(line.strip())
        else:
            indent = None
        previous = number
    return items
