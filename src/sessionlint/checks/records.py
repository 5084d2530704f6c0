"""Decision records in every dialect: number, title, status, date and what replaced them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from sessionlint import globs
from sessionlint.checks.context import Context
from sessionlint.checks.issue import Options
from sessionlint.document import fields, names, timestamps
from sessionlint.document.document import Document
from sessionlint.document.fields import Field
from sessionlint.document.outline import Part
from sessionlint.snapshot.base import Snapshot

_DATED_NAME = re.compile(r"(?:[A-Za-z]+[-_])?(?:(?:19|20)\d\d[-_.](?:\d\d|[Qq]\d|md$)|\d{6})")
_NUMBERED_NAME = re.compile(
    r"(?P<series>(?i:adr)|[A-Za-z]*?(?=[-_ ]?\d{3})|[A-Z]+(?=-)|)[-_ ]?"
    r"(?P<number>\d{1,5})(?P<sub>[a-z]\b|[-.]\d{1,3}(?=[-_]))?(?:[-_. ]|$)"
)
_NUMBERED_TITLE = re.compile(
    r"\W{0,4}(?:(?P<series>[A-Za-z]{1,8})[- _#]{0,2})?(?P<number>\d{1,5})[a-z]?"
    r"(?P<end>[.:)：|](?!\d)|\s+[-–—|]\s|\s*[–—]|\s|$)\W*"
)


class Head(NamedTuple):
    """What a record's content says about it."""

    title: str
    title_line: int
    status_text: str
    status_line: int
    date: str
    identifier: tuple[str, int] | None  # From the front matter, with its line.
    replaced_by: list[tuple[str, int]]  # Text that names a successor, with its line.
    replaces: list[str]
    status_lines: list[int]  # Every line that a change of status may touch.


class Record(NamedTuple):
    path: str
    key: str
    series: str
    number: int | None
    status: str | None  # As stated, in the vocabulary's spelling.
    stage: str | None  # Its place in the lifecycle, if the status is a known one.
    head: Head

    @property
    def name(self) -> str:
        return globs.basename(self.path)


def number_in_name(path: str) -> int | None:
    return parse_name(path)[1]


def parse_name(path: str) -> tuple[str, int | None]:
    """The series, such as "adr", and the number. A date is not a number."""
    name = globs.basename(path)
    match = None if _DATED_NAME.match(name) else _NUMBERED_NAME.match(name)
    return (match["series"].lower() + (match["sub"] or ""), int(match["number"])) if match else ("", None)


def split_title(record: Record) -> tuple[int | None, str]:
    """The number in the title, if it has one, and the rest. "3 ways to deploy" and "HTTP 2" have none."""
    match = _NUMBERED_TITLE.match(record.head.title)
    if match and record.number is not None:
        if match["series"]:
            is_number = match["series"].lower() in (record.series, "adr")
        else:
            is_number = bool(match["end"].strip()) or match["number"].startswith("0")
        if is_number:
            return int(match["number"]), record.head.title[match.end() :]
    return None, record.head.title


def status_of(text: str, vocabulary: Options, aliases: Options | None = None) -> tuple[str | None, str | None]:
    """The status that `text` begins with, and its stage."""
    words = " ".join(names.words(re.sub(r"^\[[ xX]\]|\{:.*\}|~~.*?~~", "", text[:400])))
    if not words or (fields.is_placeholder(text) and words not in vocabulary["stages"]):
        return None, None
    spellings = {status: status for status in vocabulary["stages"]} | vocabulary["spellings"] | (aliases or {})
    for spelling in sorted(spellings, key=len, reverse=True):
        wanted = spelling.casefold()
        if words.startswith(wanted) and (not wanted.isascii() or words[len(wanted) : len(wanted) + 1] in ("", " ")):
            status = spellings[spelling]
            if status == "superseded" and re.search(vocabulary["in_part"], words):
                status = "partial"
            return status, vocabulary["stages"][status]
    return words.split()[0], None


def read_all(
    context: Context, options: Options, patterns: list[str] | None = None, snapshot: Snapshot | None = None
) -> list[Record]:
    documents = context.documents(patterns, snapshot)
    return [record for document in documents if (record := read(document, context.vocabulary["records"], options))]


def read(document: Document, vocabulary: Options, options: Options, *, anywhere: bool = False) -> Record | None:
    """None for an empty file and, unless a record is known to have moved here, for a template or an index."""
    if document.problem or (not anywhere and re.search(vocabulary["not_records"], document.path)):
        return None
    heads = document.rows("record", Head, lambda: [_head(document, vocabulary)] if document.raw.strip() else [])
    if not heads:
        return None
    head = heads[0]
    status = status_of(head.status_text, vocabulary, options.get("aliases"))
    return Record(document.path, document.key, *parse_name(document.path), *status, head)


def _head_parts(document: Document, vocabulary: Options) -> tuple[Part, list[Part]]:
    """The lines before the first section of prose, and the status section, which some templates put last."""
    sections = [part for part in document.sections if part.heading]
    is_title = sections and not _is_exactly(sections[0], vocabulary["status"] + vocabulary["head_sections"])
    if is_title and (document.title or _NUMBERED_TITLE.match(_heading_text(sections[0])) or _encloses_all(sections)):
        sections = sections[1:]
    prose = [part for part in sections if not _is_exactly(part, vocabulary["status"] + vocabulary["head_sections"])]
    top = min((part.heading.level for part in sections if part.heading), default=0)
    status = [
        part
        for part in sections
        if _is_exactly(part, vocabulary["status"]) and part.heading and part.heading.level == top
    ]
    return Part(1, prose[0].first - 1 if prose else len(document.lines)), status[:1]


def _heading_text(part: Part) -> str:
    return names.plain(part.heading.text) if part.heading else ""


def _encloses_all(sections: list[Part]) -> bool:
    return len(sections) > 1 and sections[0].last >= sections[-1].first


def _is_exactly(part: Part, wanted: list[str]) -> bool:
    found = names.identify(re.split("[:：(]", _heading_text(part))[0], wanted)
    return bool(found and found[1])


def _exact(found: Iterable[Field], wanted: list[str]) -> list[Field]:
    return [field for field in found if (name := names.identify(field.label, wanted)) and name[1]]


def _head(document: Document, vocabulary: Options) -> Head:
    top, status_sections = _head_parts(document, vocabulary)
    found = fields.read(document, top)
    for section in status_sections:
        if section.first > top.last:
            found += fields.read(document, Part(section.first, section.last))
    stated = [field for field in _exact(found, vocabulary["status"]) if field.value]
    known = [field for field in stated if status_of(field.value, vocabulary)[1] and field.line <= stated[0].line + 2]
    status = next(iter(known or stated), Field("", "", 1))
    ticked = [(n, line) for part in status_sections for n, line in document.prose(part.body) if "[x]" in line.lower()]
    if ticked and status.value.startswith("["):
        status = Field("", ticked[-1][1].lower().partition("[x]")[2], ticked[-1][0])

    front = fields.in_front_matter(document)
    lines = [(field.line, f"{field.label} {field.value}") for field in front if field.value]
    lines += [
        (field.line, f"{field.label} {field.value}") for field in found if field.exact_only and field not in front
    ]
    lines += document.prose()
    by, over = re.compile(vocabulary["replaced_by"]), re.compile(vocabulary["replaces"])
    in_head = {*top.body, *(number for part in status_sections for number in range(part.first, part.last + 1))}
    links = [(number, line) for number, line in lines if number in in_head or _opens(line, by, over)]
    replaced_by = [
        (_rest(document, number, line[hit.end() :]), number) for number, line in links if (hit := by.search(line))
    ]
    heading = document.title or next((part.heading for part in document.sections[:1] if part.first <= top.last), None)
    dates = (timestamps.find(field.value) for field in _exact(found, vocabulary["date"]))
    return Head(
        names.plain(heading.text) if heading and not names.identify(heading.text, vocabulary["head_sections"]) else "",
        heading.line if heading else 1,
        status.value,
        status.line,
        next((stamp.text[:10] for stamp in dates if stamp), ""),
        next(((field.value, field.line) for field in _exact(front, vocabulary["id"])), None),
        sorted(set(replaced_by), key=lambda pair: pair[::-1]),
        [line[hit.end() :] for _, line in links if (hit := over.search(line))],
        sorted(
            {field.line for field in _exact(found, vocabulary["status"])}
            | {number for part in status_sections for number in range(part.first, part.last + 1)}
            | {number for number, line in links if by.search(line) or over.search(line)}
        ),
    )


def _opens(line: str, *patterns: re.Pattern[str]) -> bool:
    """Outside the head, only a line that begins with the relation speaks of this record."""
    text = re.sub(r"^[\W_]*", "", line)
    return any(pattern.match(text) for pattern in patterns)


def _rest(document: Document, number: int, text: str) -> str:
    """A successor's name may have been wrapped to the next line, or listed below."""
    if re.search(r"\w", text):
        return text
    following = next((line for line in document.lines[number : number + 2] if line.strip()), "")
    return "" if following.startswith("#") or re.match(r"\W*[A-Za-z_ ]+\W*:", following) else following
