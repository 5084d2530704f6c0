"""What a decision record says about itself: title, status, dates, and what replaced it."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from sessionlint.adr import statuses
from sessionlint.document import fields, names, tables, timestamps
from sessionlint.document.document import Document
from sessionlint.document.fields import Field
from sessionlint.document.outline import Heading, Part
from sessionlint.model.issue import Options

_DATE = r"\d{4}-\d\d-\d\d"
_QUESTION_WITH_A_LIST = r"[^?.,]*+,(?:[^?.]|\.(?!\s))*+\?(?!\w)"
_SECTION_NUMBER = r"\W{0,4}(?:[A-Za-z]{1,8}[- _#]{0,2})?(\d{1,5})"


class Head(NamedTuple):
    title: str
    title_line: int
    status_text: str
    status_line: int
    dates: list[str]  # The record's own first, if it has one, then any other in its head.
    identifier: tuple[str, int] | None  # From the front matter, with its line.
    replaced_by: list[tuple[str, int]]  # Text that names a successor, with its line.
    replaces: list[str]
    replaces_plainly: list[
        str
    ]  # Those of `replaces` that no word leads up to, such as "partly", with any wrapped rest.
    pointers: list[str]  # Other text that may lead to a successor.
    status_lines: list[int]  # Every line that a change of status may touch.


class Step(NamedTuple):
    date: str
    stage: str
    field: Field


class Relations(NamedTuple):
    replaced_by: list[tuple[str, int]]
    replaces: list[str]
    replaces_plainly: list[str]
    pointers: list[str]
    lines: set[int]


def read(document: Document, vocabulary: Options) -> Head:
    title = _title(document, vocabulary)
    top, status_section = _head_parts(document, vocabulary, title)
    found = fields.read(document, top)
    status_lines: set[int] = set()
    if status_section:
        status_lines.update(range(status_section.first, status_section.last + 1))
        if status_section.first > top.last:
            found += fields.read(document, Part(status_section.first, status_section.last))
    head_lines = {*top.body, *status_lines}
    stated = _labelled(found, vocabulary["status"])
    status_lines.update(field.line for field in stated)
    status = _status(document, vocabulary, stated, status_section)
    relations = _relations(document, vocabulary, found, head_lines)
    near_status = [line for number, line in document.prose() if number in status_lines or _is_banner(line, number, top)]
    identifiers = _labelled(fields.in_front_matter(document), vocabulary["id"])
    return Head(
        title=names.plain(title.text) if title else "",
        title_line=title.line if title else 1,
        status_text=status.value,
        status_line=status.line,
        dates=_dates(document, _labelled(found, vocabulary["date"]), head_lines),
        identifier=(identifiers[0].value, identifiers[0].line) if identifiers else None,
        replaced_by=relations.replaced_by,
        replaces=relations.replaces,
        replaces_plainly=relations.replaces_plainly,
        pointers=[
            re.split(vocabulary["replaces"], text)[0] for text in (status.value, *near_status, *relations.pointers)
        ],
        status_lines=sorted(status_lines | relations.lines),
    )


def _is_named(heading: Heading, wanted: list[str]) -> bool:
    label = re.split("[:：(]", names.plain(heading.text))[0]
    return _is_exactly(label, wanted)


def _is_exactly(label: str, wanted: list[str]) -> bool:
    _, is_exact = names.identify(label, wanted) or ("", False)
    return is_exact


def _labelled(found: Iterable[Field], wanted: list[str]) -> list[Field]:
    return [field for field in found if _is_exactly(field.label, wanted)]


def _number_of(heading: Heading) -> int | None:
    match = re.match(_SECTION_NUMBER, names.plain(heading.text))
    return int(match[1]) if match else None


def _title(document: Document, vocabulary: Options) -> Heading | None:
    """The first heading, unless it is just the first section."""
    headings = document.outline.headings
    if not headings or _is_named(headings[0], vocabulary["status"] + vocabulary["head_sections"]):
        return None
    first, *others = headings
    siblings = [heading for heading in others if heading.level <= first.level]
    number = _number_of(first)
    if number is not None:
        is_numbered_outline = number <= 1 and bool(siblings) and _number_of(siblings[0]) == number + 1
        return None if is_numbered_outline else first
    return first if first.level == 1 or (others and not siblings) else None


def _head_parts(document: Document, vocabulary: Options, title: Heading | None) -> tuple[Part, Part | None]:
    """The lines before the first section of prose, and the status section, which some templates put last."""
    sections = [(part.heading, part) for part in document.sections if part.heading and part.heading != title]
    in_head = vocabulary["status"] + vocabulary["head_sections"]
    first_prose = next((heading for heading, _ in sections if not _is_named(heading, in_head)), None)
    top = Part(1, first_prose.line - 1 if first_prose else len(document.lines))
    highest = min((heading.level for heading, _ in sections), default=0)
    for heading, part in sections:
        if _is_named(heading, vocabulary["status"]) and (heading.level == highest or heading.line <= top.last):
            # Deeper headings under it are sections in their own right.
            end = next((other.line - 1 for other, _ in sections if other.line > heading.line), part.last)
            return top, part._replace(last=end)
    return top, None


def _status(document: Document, vocabulary: Options, stated: list[Field], section: Part | None) -> Field:
    def is_known(field: Field) -> bool:
        return statuses.read(field.value, vocabulary, {}).stage is not None

    stated = [field for field in stated if field.value]
    # A heading, a label and a table may all offer a reading of the same few lines.
    readings = [field for field in stated if field.line <= stated[0].line + 2]
    status = next(filter(is_known, readings), stated[0] if stated else Field("", "", 1))
    if section is None or (status.line < section.first and is_known(status)):
        return status
    lines = [Field("", re.sub(r"^[\s>]*(?:[-*+]\s+)?", "", line), n) for n, line in document.prose(section.body)]
    if ticked := [line for line in lines if line.value.lower().startswith("[x]")]:
        return next(filter(is_known, reversed(ticked)), status)
    if status.value.startswith("[ ]"):
        return Field("", "", status.line)
    if history := _history(document, section, lines, vocabulary):
        status = history
    for line in lines:
        # adr-tools leaves "Accepted" standing above the line that it adds.
        starts_paragraph = not document.line(line.line - 1).strip()
        is_superseded = statuses.read(line.value, vocabulary, {}).name == "superseded"
        if starts_paragraph and is_superseded and re.search(vocabulary["replaced_by"], line.value[:40]):
            return line
    if is_known(status):
        return status
    # A template's question lists the statuses, and may be wrapped.
    question = re.match(_QUESTION_WITH_A_LIST, "\n".join(line.value for line in lines[:3]))
    asked = question[0].count("\n") + 1 if question else 0
    return next(filter(is_known, lines[asked : asked + 2]), status)


def _history(document: Document, section: Part, lines: list[Field], vocabulary: Options) -> Field | None:
    """The newest step, where the section is a table or list of dated steps."""
    steps = [(line.value, line) for line in lines if not line.value.startswith("|")]
    for table in tables.read(document, section.body)[:1]:
        for position, label in enumerate(table.header.cells):
            if _is_exactly(label.text, vocabulary["status"]):
                steps = [(document.line(row.line), Field("", row.cells[position].text, row.line)) for row in table.rows]
    dated: list[Step] = []
    for text, step in steps:
        date, stage = re.search(_DATE, text), statuses.read(step.value, vocabulary, {}).stage
        if not (date and stage):
            break
        if not dated or stage != dated[-1].stage:
            dated.append(Step(date[0], stage, step))
    return max(reversed(dated), key=lambda step: step.date).field if dated else None


def _dates(document: Document, labelled: list[Field], head_lines: set[int]) -> list[str]:
    stamps = (timestamps.find(field.value) for field in labelled)
    own = [stamp.text[:10] for stamp in stamps if stamp]
    others = [date for number in sorted(head_lines) for date in re.findall(_DATE, document.line(number))]
    return [*own, *others] if own else []


def _is_banner(line: str, number: int, top: Part) -> bool:
    return number <= top.last and line.startswith(">")


def _relations(document: Document, vocabulary: Options, found: list[Field], head_lines: set[int]) -> Relations:
    lines = [(field.line, f"{field.label} {field.value}") for field in found if field.exact_only and field.value]
    relations = Relations([], [], [], [], set())
    for number, line in [*lines, *document.prose()]:
        by, over = _search(vocabulary["replaced_by"], line), _search(vocabulary["replaces"], line)
        if not (by or over):
            continue
        # Outside the head, only a line that begins with the relation surely speaks of this record.
        opening = len(line) - len(re.sub(r"^[\W_]*", "", line))
        if number not in head_lines and not any(hit and hit.start() == opening for hit in (by, over)):
            relations.pointers.extend([_rest(document, number, line[by.end() :])] if by else [])
            continue
        relations.lines.add(number)
        if by:
            relations.replaced_by.append((_rest(document, number, line[by.end() : _end(by, over)]), number))
        if over:
            relations.replaces.append(line[over.end() : _end(over, by)])
            if re.search(vocabulary["before_replaces"], line[: over.start()]):
                following = document.line(number + 1).lstrip("> ")
                wrapped = following if re.match(r"[a-z(§][^:]*$", following) else ""
                relations.replaces_plainly.append(f"{_rest(document, number, relations.replaces[-1])} {wrapped}")
    return relations


@lru_cache(maxsize=8192)
def _search(pattern: str, line: str) -> re.Match[str] | None:
    """The versions of a record share most of their lines."""
    return re.search(pattern, line)


def _end(relation: re.Match[str], opposite: re.Match[str] | None) -> int | None:
    """One line may state both relations."""
    return opposite.start() if opposite and opposite.start() >= relation.end() else None


def _rest(document: Document, number: int, text: str) -> str:
    """A successor's name may have been wrapped to the next line, or listed below."""
    if re.search(r"\w", text):
        return text
    following = next((line for line in document.lines[number : number + 2] if line.strip()), "")
    is_another_field = following.startswith("#") or re.match(r"\W*[A-Za-z_ ]+\W*:", following)
    return "" if is_another_field else following
