"""What a text says under a heading or a label, one statement at a time."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from sessionlint.document import names, tables
from sessionlint.document.document import HEAD_LINES, Document

_LONGEST = 2000
_ITEM = re.compile(r"([ \t>]*+)(?:[-*+•]|\d{1,9}[.)])[ \t]++(?:\[([ xX~>!/-])\](?!\()[ \t]*+)?")
_LABEL = re.compile(r"[^\w`]{0,8}(\w[^:：|`]{0,50}?)[*_]{0,2}[:：](?!//)(?:[*_]{1,2}(?=\s|$)|\*\*)?\s*+(.*)")
_FIELD = re.compile(r"[\W_]*[A-Z][\w ()/-]{0,30}[*_]*[:：]|[a-z][\w-]{0,30}: ")
_BOLD = re.compile(r"[^\w*]{0,4}\*\*([^*]{1,60})\*\*()")
_RULE = re.compile(r"[\s*_=>-]*")
_DONE = re.compile(r"[*_]*(?:~~|[✅✓✔☑])")


class Statement(NamedTuple):
    line: int
    text: str
    is_done: bool = False


class _Lead(NamedTuple):
    """A heading or a label."""

    line: int
    pieces: list[names.Words]
    value: str  # What follows on its line.
    last: int  # Of a heading's section; 0 for a label.


def unmarked(text: str) -> str:
    """Without the marks of Markdown. A lone `*` or `_` may be part of a name, and stays."""
    text = re.sub(r"!?\[([^\[\]]{0,300})\]\([^()]{0,500}\)", r"\1", text[:_LONGEST])
    text = " ".join(re.sub(r"(?<![/*])\*\*(?![/*])|`|<br ?/?>|\\(?=[_*\[\].])", "", text).split())
    return text[1:-1] if re.fullmatch(r"\*[^*]+\*|_[^_]+_", text) else text


class Passages:
    def __init__(self, document: Document, masked: Callable[[str], str]) -> None:
        self._document, self._masked = document, masked
        self._prose = {} if document.problem else dict(document.prose())
        self._sections = {part.first: part for part in document.sections}
        self._leads = [*self._all_leads()]

    def _all_leads(self) -> Iterator[_Lead]:
        for number, line in self._prose.items():
            if (part := self._sections.get(number)) and part.heading:
                name, value = [*re.split(r"[:：]| [—–-] ", part.heading.text, maxsplit=1), ""][:2]
                if part.heading is not self._document.title:
                    yield _Lead(number, _pieces(name), value.strip(" *"), part.last)
            elif not line.startswith(("|", "  ", "\t")):
                text = line[item.end() :] if (item := _ITEM.match(line)) else line.lstrip("> ")
                if match := _LABEL.match(text) or _BOLD.fullmatch(text.rstrip()):
                    yield _Lead(number, _pieces(match[1]), match[2], 0)

    def under(self, wanted: list[str], is_in: Callable[[int], bool], *, any_label: bool) -> list[Statement] | None:
        """For the first of the names that has text. None if there is no such heading or label.

        A label belongs to the thing above it, so one that is repeated counts only above the first section. Without
        `any_label`, none counts below the head of the file.
        """
        head, answer = self._document.front_matter_lines + HEAD_LINES, None
        first_section = next((lead.line for lead in self._leads if lead.last), head)
        for name in wanted:
            leads = [lead for lead in self._leads if is_in(lead.line) and _is_named(lead, name)]
            is_alone = sum(not lead.last for lead in leads) == 1
            for lead in leads:
                is_of_file = lead.line < first_section or (is_alone and (any_label or lead.line <= head))
                if (lead.last or is_of_file) and (answer := self._after(lead)):
                    return answer
        return answer

    def under_each(self, wanted: list[str]) -> list[list[Statement]]:
        """For each heading with the first of the names that has text."""
        for name in wanted:
            if any(found := [self._after(lead) for lead in self._leads if lead.last and _is_named(lead, name)]):
                return found
        return []

    def _after(self, lead: _Lead) -> list[Statement]:
        if lead.last:
            body = self.statements(range(self._sections[lead.line].body.start, lead.last + 1))
            is_date = not re.search(r"[^\W\d_]{2}", lead.value)
            return body if is_date else [self._statement(lead.line, lead.value), *body]
        if lead.value:
            end = lead.line + 1
            while end in self._prose and self._continues(end):
                end += 1
            wrapped = (self._prose[number].lstrip("> ") for number in range(lead.line + 1, end))
            return [self._statement(lead.line, " ".join([lead.value, *wrapped]))]
        is_item = bool(_ITEM.match(self._prose[lead.line]))
        first = end = lead.line + 1 + (lead.line + 1 not in self._prose)
        while (line := self._prose.get(end)) and end not in self._sections:
            if not line[0].isspace() and (is_item or (not _ITEM.match(line) and _LABEL.match(line))):
                break
            end += 1
        return self.statements(range(first, end))

    def heading_above(self, line: int) -> str:
        """Unless it is on that line."""
        above = [part.heading for first, part in self._sections.items() if first <= line and part.heading]
        return unmarked(self._masked(above[-1].text)) if above and above[-1].line < line else ""

    def _continues(self, number: int) -> bool:
        line = self._prose[number]
        is_block = _ITEM.match(line) or _RULE.fullmatch(line) or line.lstrip().startswith("|")
        return not (is_block or number in self._sections or _FIELD.match(line))

    def statements(self, lines: range) -> list[Statement]:
        """Paragraphs, outermost list items and table rows. Subheadings stand in where there is nothing else."""
        rows = {row.line: row for _, body in tables.read(self._document, lines) for row in body}
        found: list[tuple[int, list[str], bool]] = []
        titles: list[Statement] = []
        indent, is_open, done_until = None, False, 0
        for number in lines:
            line = self._prose.get(number, "")
            item, part = _ITEM.match(line), self._sections.get(number)
            if part and part.heading:
                if re.search(r"~~|✅|\b(?:DONE|COMPLETED?|[Rr]esolved|RESOLVED)\b", part.heading.text):
                    done_until = max(done_until, part.last)
                titles.append(self._statement(number, part.heading.text, number <= done_until))
                indent, is_open = None, False
            elif number in rows:
                cells = [cell.text for cell in rows[number].cells if cell.text.strip(" -—")]
                found.append((number, [" | ".join(cells)], number <= done_until or any(map(_DONE.match, cells))))
            elif _RULE.fullmatch(line) or line.lstrip().startswith("|"):
                is_open = False
            elif item:
                is_open = indent is None or len(item[1]) < indent + 2
                if is_open:
                    indent = len(item[1])
                    found.append((number, [line[item.end() :]], item[2] in ("x", "X") or number <= done_until))
                elif found[-1][1][-1].rstrip("* ").endswith(":"):  # It only leads in to its first item.
                    found[-1][1].append(line[item.end() :])
            elif is_open and self._continues(number):
                found[-1][1].append(line.lstrip("> "))
            elif indent is None or not line[0].isspace():
                found.append((number, [line.lstrip("> ")], number <= done_until))
                indent, is_open = None, True
        return [self._statement(number, " ".join(texts), is_done) for number, texts, is_done in found] or titles

    def _statement(self, line: int, text: str, is_done: bool = False) -> Statement:
        return Statement(line, unmarked(self._masked(text)), is_done or bool(_DONE.match(text)))


def _pieces(name: str) -> list[names.Words]:
    """`Risks / Blockers (open)` has two."""
    name, aside = [*re.split(r"[(（]", name[:200], maxsplit=1), ""][:2]
    translation = [] if re.search(r"[A-Za-z]", name) else [aside]
    return [_words(piece) for piece in (*re.split(r"[/,&+]| and ", name), *translation)]


def _words(name: str) -> names.Words:
    """Singular and plural are one."""
    return tuple(word.removesuffix("s") for word in names.words(name))


def _is_named(lead: _Lead, name: str) -> bool:
    wanted = _words(name)
    return any((piece[: len(wanted)] if name.endswith("*") else piece) == wanted for piece in lead.pieces)
