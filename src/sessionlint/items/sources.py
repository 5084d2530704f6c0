"""What a text offers as items: its sections, list items, table rows and matches, and the nodes of its data."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING

from sessionlint.document import tables
from sessionlint.document.document import Document
from sessionlint.items.item import Fields, Value

if TYPE_CHECKING:
    from sessionlint.document.data import Node

_MARKDOWN = (".md", ".markdown", ".mdx", ".mdc")
_LIST_ITEM = r"([ \t]*+)(?:[-*+•]|(\d{1,9})[.)])[ \t]++(?![-* ]+$)(?:\[([^\]\w]?|[xX])\](?![(\[:])\\?\*?(?!\*)[ \t]*+)?"
_MARKS = r"\\(?=[^\w\s])|[*`]|~~|(?<!\w)_++|_++(?!\w)"
_MARK_CHARACTERS = frozenset("\\*`~_")
_NAMING_KEYS = ("name", "title", "description", "id")


class Candidate:
    def __init__(
        self,
        start: int,
        end: int,
        at: int,
        fields: Fields,
        node: "Node | None" = None,
        cells: tuple[tuple[str, Value], ...] = (),
    ) -> None:
        self.start, self.end, self.at, self.fields, self.node = start, end, at, fields, node
        self.cells = cells  # With the heading of each.


def plain(text: str) -> str:
    """Without emphasis and code marks."""
    if not _MARK_CHARACTERS.isdisjoint(text):
        text = re.sub(_MARKS, "", text.replace("\\_", "_"))
    return " ".join(text.split())


def given(text: str, offset: int) -> list[Value]:
    """An empty value is none."""
    return [(text, offset)] if text else []


class Source:
    """One document, parsed as far as the item types ask."""

    def __init__(self, document: Document) -> None:
        self.document = document

    @cached_property
    def starts(self) -> list[int]:
        """The offset of each line, counted from 1, and of the end."""
        return [0, *accumulate((len(line) + 1 for line in self.document.lines), initial=0)]

    @cached_property
    def visible(self) -> str:
        """The text, with spaces for the code blocks and comments of Markdown."""
        document = self.document
        if not document.path.lower().endswith(_MARKDOWN) or not re.search(r"```|~~~|<!--", document.text):
            return document.text
        prose, front = dict(document.prose()), document.front_matter_lines
        lines = enumerate(document.lines, 1)
        return "\n".join(line if number <= front else prose.get(number, " " * len(line)) for number, line in lines)

    @cached_property
    def tree(self) -> "Node":
        from sessionlint.document import data

        return data.read(self.document)

    def sections(self) -> Iterator[Candidate]:
        for part in self.document.sections:
            assert part.heading
            start = self.starts[part.first]
            name = plain(re.sub(r"<!--.{0,500}?-->", "", part.heading.text))
            fields = {"name": given(name, start), "level": [(str(part.heading.level), start)]}
            yield Candidate(start, self.starts[part.last + 1], start, fields)

    def list_items(self) -> Iterator[Candidate]:
        found: list[_ListItem] = []
        above: list[_ListItem] = []
        previous, pattern = 0, re.compile(_LIST_ITEM)
        for number, line in self.document.prose():
            match, sibling = pattern.match(line), None
            indent = len(line[: len(line) - len(line.lstrip())].expandtabs(4))
            is_lazy = not match and number == previous + 1 and not line.lstrip().startswith(("#", "|", ">", "---"))
            while above and not is_lazy and indent < above[-1].indent + 2:
                sibling = above.pop()
            if match:
                above.append(_ListItem(match, self.starts[number], indent, len(above) + 1, sibling))
                found.append(above[-1])
                if len(above) > 50:
                    del above[-2]
            for item in above:
                item.end = self.starts[number + 1]
            previous = number
        return (Candidate(item.start, item.end, item.at, item.fields) for item in found)

    def table_rows(self) -> Iterator[Candidate]:
        for header, rows in tables.read(self.document):
            for position, (line, cells) in enumerate(rows, 1):
                start = self.starts[line]
                values = [(plain(cell.text), start + max(cell.column - 1, 0)) for cell in cells]
                fields = {"name": given(*values[0]) if values else [], "number": [(str(position), start)]}
                headed = tuple(zip((cell.text for cell in header.cells), values, strict=True))
                yield Candidate(start, self.starts[line + 1], start, fields, cells=headed)


class _ListItem:
    def __init__(self, match: re.Match[str], start: int, indent: int, depth: int, sibling: "_ListItem | None") -> None:
        self.start, self.end, self.indent, self.at = start, start, indent, start + match.end(1)
        self.written: str | None = match[2]
        # A list in which every item is written as `1.` counts up all the same.
        counts_on = sibling is not None and sibling.written == self.written
        self.number: int = sibling.number + 1 if sibling and counts_on else int(self.written or 1)
        self.fields: Fields = {
            "name": given(plain(match.string[match.end() :]), start + match.end()),
            "number": [(str(self.number), self.at)],
            "depth": [(str(depth), self.at)],
        }
        if match[3] is not None:
            self.fields["checked"] = [("true" if match[3] in ("x", "X") else "false", self.at)]
            self.fields["mark"] = given(match[3].strip(), self.at)


def of_node(node: "Node", position: int) -> Candidate:
    """Its own keys come before the fields that every item has."""
    own = {child.key: scalars(child) for child in node.children or () if child.key is not None}
    # A line that holds only a brace would tell the reader nothing.
    is_bare = node.key is None and node.is_mapping and node.children
    first = node.children[0].start if is_bare and node.children else node.start
    at = own["id"][0][1] if is_bare and own.get("id") else first
    at = at if node.start <= at <= node.end else node.start
    naming = (own[key] for key in _NAMING_KEYS if own.get(key))
    name = given(node.key, at) if node.key is not None else next(naming, given(node.text.strip(), at))
    fields = {
        "name": name[:1],
        "key": given(node.key or "", at),
        "value": scalars(node),
        "number": [(str(position), at)],
    }
    return Candidate(node.start, node.end, at, fields | own, node)


def scalars(node: "Node") -> list[Value]:
    """Its text, or that of each scalar in a list."""
    members = [node] if node.children is None else [] if node.is_mapping else node.children
    return [(text, member.start) for member in members if (text := member.text.strip())]
