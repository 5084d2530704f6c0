"""The rows of an index of decision records, from its tables and its lists."""

import re
from functools import cache
from typing import NamedTuple

from sessionlint.adr import ids
from sessionlint.adr.ids import RecordId
from sessionlint.document import lists, names, references, tables
from sessionlint.document.document import Document
from sessionlint.model.issue import Options

IN_A_LIST = -1

_ID = (
    r"\W{0,4}(?P<prefix>(?:[A-Za-z]{1,12}-){0,3}?[A-Za-z]{1,12})?[- _#]{0,2}(?P<number>\d{1,5})"
    r"(?P<part>[a-z]\b|\.\d{1,2}(?![\d.]))?(?!\w|[-/.]\d)"
)
_RECORD_LINK = r"(?:^|/)(?:[A-Za-z]+[-_]?){0,4}\d[^/]*(?:/(?i:readme|index)\.md|/)?$"
_OPENS_WITH_NAME = r"[\W\d_]*[\[`]"
_ONLY_A_FILE = r"\[[^\[\]]*\]\((?P<target>[^()\s:]+\.md)\)|`?(?P<name>[\w./-]+\.md)`?"
_NO_LINK = ("", False)
_DEFINITION = r"(?m)^ {0,3}\[([^\[\]\n]{1,200})\]: +(\S+)"


class Listed(NamedTuple):
    line: int
    link: str
    is_hyperlink: bool  # A file name in plain text or backticks may be a plan or an example.
    prefix: str
    digits: str
    part: str
    cells: dict[str, tuple[str, int]]  # Role -> text and column. Empty for a list item.
    table: int  # The position of its table, or IN_A_LIST.
    file: str = ""  # From a cell that has only a file's name or link. It may be the row's own, or a cross-reference.

    @property
    def id(self) -> RecordId:
        if not self.digits:
            return ids.id_of(self.link.rstrip("/"))
        return RecordId(ids.series_of(self.prefix), int(self.digits), self.part)

    def text(self, role: str) -> str:
        text, _ = self.cells.get(role, ("", 0))
        return text


class Layout(NamedTuple):
    last_line: int
    roles: list[str]  # For each column: "id", "title", "status", "date" or "".
    may_summarise: bool  # The title column has a heading that also suits a summary.


def read(index: Document, vocabulary: Options) -> tuple[list[Listed], list[Layout]]:
    reader = cache(lambda: _Reader(index, vocabulary))
    return index.rows("listed", Listed, lambda: reader().rows), index.rows("layouts", Layout, lambda: reader().layouts)


class _Reader:
    def __init__(self, index: Document, vocabulary: Options) -> None:
        self._definitions = {label.lower(): target for label, target in re.findall(_DEFINITION, index.text)}
        self.rows: list[Listed] = []
        self.layouts: list[Layout] = []
        for table in tables.read(index):
            if roles := [_role(cell.text, vocabulary) for cell in table.header.cells]:
                self.rows += filter(None, (self._table_row(row, roles) for row in table.rows))
                last_line = table.rows[-1].line if table.rows else table.header.line + 1
                title = table.header.cells[roles.index("title")].text if "title" in roles else ""
                self.layouts.append(Layout(last_line, roles, bool(names.identify(title, vocabulary["summary"]))))
        for number, _ in index.prose():
            items = lists.read(index, range(number, number + 1))  # Line by line, so that nested items count.
            self.rows += filter(None, (self._list_item(number, item.lines[0]) for item in items))
        self.rows.sort(key=lambda row: row.line)

    def _link(self, text: str) -> tuple[str, bool]:
        """The first target that is named like a record, and whether it is a hyperlink."""
        targets = [(reference.target, reference.form == "link") for reference in references.on_line(text, words=True)]
        labels = re.findall(r"\[([^\[\]]{1,200})\](?!\()", text)
        targets += [(self._definitions.get(label.lower(), ""), True) for label in labels]
        for target, is_hyperlink in targets:
            if "://" not in target and re.search(_RECORD_LINK, target):
                return target, is_hyperlink
        return _NO_LINK

    def _own_link(self, text: str, digits: str, *, may_differ: bool) -> tuple[str, bool]:
        """A link with another number than its row's is a cross-reference, unless the text opens with it."""
        target, is_hyperlink = self._link(text)
        is_same_number = not digits or ids.id_of(target).number == int(digits)
        is_own = is_same_number or (may_differ and re.match(_OPENS_WITH_NAME, text))
        return (target, is_hyperlink) if is_own else _NO_LINK

    def _table_row(self, row: tables.Row, roles: list[str]) -> Listed | None:
        by_role: dict[str, tuple[str, int]] = {}
        for role, cell in zip(roles, row.cells, strict=True):
            if role:
                by_role.setdefault(role, (cell.text, cell.column))
        naming = [row.cells[0].text, *(by_role[role][0] for role in ("id", "title") if role in by_role)]
        prefix, digits, part = _written_id(naming[1] if "id" in by_role else naming[0])
        others = [cell.text for role, cell in zip(roles, row.cells, strict=True) if digits and not role]
        links = [self._own_link(text, digits, may_differ=True) for text in naming]
        links += [self._own_link(text, digits, may_differ=False) for text in others]
        link, is_hyperlink = next((link for link in links if link != _NO_LINK), _NO_LINK)
        if link or (digits and (prefix or "status" in roles or "title" in roles)):
            files = (match["target"] or match["name"] for text in others if (match := re.fullmatch(_ONLY_A_FILE, text)))
            return Listed(
                row.line, link, is_hyperlink, prefix, digits, part, by_role, len(self.layouts), next(files, "")
            )
        return None

    def _list_item(self, line: int, text: str) -> Listed | None:
        prefix, digits, part = _written_id(text)
        names_record = prefix or re.match(_OPENS_WITH_NAME, text)
        link, is_hyperlink = self._own_link(text, digits, may_differ=True) if names_record else _NO_LINK
        return Listed(line, link, is_hyperlink, prefix, digits, part, {}, IN_A_LIST) if link or prefix else None


def _role(heading: str, vocabulary: Options) -> str:
    if heading.strip(" *`") in ("#", "№"):
        return "id"
    for role in ("status", "date", "title", "id"):
        _, is_exact = names.identify(heading, vocabulary[role]) or ("", False)
        if is_exact:
            return role
    return ""


def _written_id(text: str) -> tuple[str, str, str]:
    """The prefix, the digits and the part of the id that `text` begins with."""
    match = re.match(_ID, names.plain(text))
    return (match["prefix"] or "", match["number"], (match["part"] or "").lstrip(".")) if match else ("", "", "")
