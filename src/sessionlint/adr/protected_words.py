"""The words of two versions of a record, less all that may change once it is decided."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from sessionlint.adr.records import Record
from sessionlint.adr.versions import Version
from sessionlint.document import fields, names, timestamps
from sessionlint.document.document import Document
from sessionlint.history import protected_text
from sessionlint.history.protected_text import Line
from sessionlint.history.words import UNSPACED
from sessionlint.model.context import Context
from sessionlint.model.issue import Options

_NOT_WORDS = "|".join(
    (
        r"^\s*\[[^\]]{1,200}\]: .*",  # A link's definition, target or label.
        r"\]\((?:[^()]|\([^()]{0,200}\)){0,1000}+\)",
        r"\]\[[^\]]{0,200}\]",
        r"\w{1,10}://\S+",
        r"(?<![\w.])@[\w./-]{1,200}\.\w{1,5}\b",  # An @path is a link too.
        r"<!--.{0,500}?-->|</?[a-z][^<>]{0,200}>",
        r"^[\s>]*+(?:#+ )?\d{1,9}[.)]\s",  # The number of an item or a section.
        r"^[\s>]*+[-*+] \[[xX]\]",
        r"^\s*(?:```|~~~).*",
        r"^[\s>]++",
        r"~~[^~]{1,2000}~~",  # What is struck out is no longer said.
    )
)
WORD = rf"[{UNSPACED}]|[^\W_{UNSPACED}]+"
PATH = r"(?<![\w.@/-])[\w.@-]++(?:/[\w.@-]*[\w-])+"
# Signs that carry meaning, unlike punctuation: n <= 10, a && !b, -5, C++, C#.
_SIGN = r"[<>!=]=|[≤≥≠]|&&|(?<=\s)(?:[<>]|\|\|)(?=\s)|(?<!\S)(?:[<>-](?=\d)|!(?=\w))|(?<=[a-z])(?:\+\+|#)(?!\w)"
# After a word for a record or its id, with zeros in front, in a file's name, or at the start of a link's text.
_CITATION = (
    r"(?i)(?P<before>\b(?:NOUN)s?[-_ #]{0,2}|^\W{0,4}(?:id|number|NOUN)\W{1,6}"
    r"|(?<![\w.,:-])(?:#|(?=0\d\d|0\d-[a-z]|\d+-[\w.-]+\.md\b))"
    r"|\[\W{0,3}(?=\d+[.:)][^\]]{0,200}\]\(|\d+\W{0,3}\]\(|\d+ [-–—] ))(?P<digits>\d{1,5})(?!\d)"
)
_LONGEST_PASSAGE = 2000  # Words. A longer one is not compared word by word.


class Replacement(NamedTuple):
    was: list[Line]
    now: list[Line]


def of_both(
    options: Options,
    context: Context,
    old: Version,
    new: Version,
    renumbered: Mapping[int, int],
    paths: Collection[str],
) -> tuple[list[Line], list[Line]]:
    """Each word with the number of its line. Cited numbers that `renumbered` maps to one read alike, as do `paths`."""
    old_lines = protected_text.read(old.document)
    new_lines = protected_text.undo_redactions(old_lines, protected_text.read(new.document), context.subject.root)
    if paths:
        old_lines, new_lines = (
            [Line(n, re.sub(PATH, lambda path: "path" if path[0] in paths else path[0], text)) for n, text in lines]
            for lines in (old_lines, new_lines)
        )
    missing = _missing_parts(options, old.document, context.vocabulary["records"]["date"])
    may_redate = options.get("additions") or old.record.status != new.record.status
    dates = context.vocabulary["records"]["date"] if may_redate else []
    moved = _moved_to_front_matter(old, new, context.vocabulary["records"])
    nouns = context.vocabulary["records"]["nouns"]
    return (
        _words(old.record, old_lines, _free_lines(old, missing, dates) | moved, renumbered, nouns),
        _words(new.record, new_lines, _free_lines(new, missing, dates), renumbered, nouns),
    )


def changed_passages(before: list[Line], after: list[Line]) -> Iterator[Replacement]:
    """Whole lines."""
    old_lines, new_lines = (
        [list(line) for _, line in groupby(words, key=lambda word: word.number)] for words in (before, after)
    )
    return _differences(old_lines, new_lines)


def replaced_words(passage: Replacement) -> Iterator[Replacement]:
    if max(map(len, passage)) > _LONGEST_PASSAGE:
        return iter([passage])
    return _differences([[word] for word in passage.was], [[word] for word in passage.now])


def _differences(old: list[list[Line]], new: list[list[Line]]) -> Iterator[Replacement]:
    from difflib import SequenceMatcher

    old_texts, new_texts = ([tuple(word.text for word in unit) for unit in units] for units in (old, new))
    for what, old_start, old_end, new_start, new_end in SequenceMatcher(None, old_texts, new_texts).get_opcodes():
        if what != "equal":
            yield Replacement(
                [word for unit in old[old_start:old_end] for word in unit],
                [word for unit in new[new_start:new_end] for word in unit],
            )


def _moved_to_front_matter(old: Version, new: Version, vocabulary: Options) -> set[int]:
    """The lines that left the text and whose values the front matter now has, with their labels and headings."""

    def spaced(text: str) -> str:
        return " ".join(["", *re.findall(WORD, re.sub(_NOT_WORDS, " ", text).casefold()), ""])

    was, now = (version.document.lines[: version.document.front_matter_lines] for version in (old, new))
    if was == now:
        return set()
    matter, text = spaced(" ".join(now)), " ".join(map(str.strip, map(spaced, new.document.lines[len(now) :])))
    kept = " ".join(["", *text.split(), ""])
    values = {field.line: field.value for field in fields.read(old.document, old.document.whole)}
    values[old.record.head.title_line] = old.record.title
    gone = {number: line for number, line in old.document.prose() if spaced(line) not in kept}
    moved = {number for number, line in gone.items() if spaced(values.get(number) or line) in matter}
    labels = vocabulary["head_sections"] + vocabulary["status"]
    for number, line in gone.items() if moved else ():
        heads_table = re.fullmatch(r"[\s|:]*-[\s|:-]*", old.document.line(number + 1)) and "|" in line
        if (heads_table and number + 2 in moved) or (line.startswith("#") and names.identify(line.strip("# "), labels)):
            moved.add(number)
    return moved


def _missing_parts(options: Options, old: Document, dates: list[names.Name]) -> list[names.Name]:
    """The required fields and sections that the record lacked, and so may gain."""
    may_add = options.get("may_add", [])
    labelled = fields.by_name(fields.read(old, old.whole), may_add)
    sections = names.find_sections(old, may_add)

    def was_there(name: str) -> bool:
        values = (field.value for field in labelled.get(name, ()))
        if names.identify(name, dates):
            return any(map(timestamps.find, values))
        is_stated = any(names.plain(value) and not fields.is_placeholder(value) for value in values)
        return is_stated or (name in sections and old.has_content(sections[name]))

    return [name for name in may_add if not was_there(names.shown(name))]


def _free_lines(version: Version, missing: list[names.Name], dates: list[names.Name]) -> set[int]:
    document = version.document
    found = fields.read(document, document.whole)
    free = set(version.record.head.status_lines)
    free.update(first.line for first, *_ in fields.by_name(found, missing).values())
    free.update(field.line for field in found if names.identify(field.label, dates) and timestamps.find(field.value))
    for part in names.find_sections(document, missing).values():
        if part.heading is not document.title:
            free.update(range(part.first, part.last + 1))
    return free


def _words(
    record: Record, lines: list[Line], free: set[int], renumbered: Mapping[int, int], nouns: list[str]
) -> list[Line]:
    words = []
    for number, text in lines:
        if number == record.head.title_line and record.head.title:
            text = record.title
        if number not in free:
            text = _with_old_numbers(text, [record.id.series, *nouns], renumbered) if renumbered else text
            words += [Line(number, word) for word in _words_of_line(text)]
    return words


def _with_old_numbers(text: str, nouns: list[str], renumbered: Mapping[int, int]) -> str:
    """Only where a number cites a record: "2 replicas" stays what it is."""

    def old(match: re.Match[str]) -> str:
        number = int(match["digits"])
        return f"{match['before']}{renumbered[number]}" if number in renumbered else match[0]

    return re.sub(_CITATION.replace("NOUN", "|".join(map(re.escape, filter(None, nouns)))), old, text)


@lru_cache(maxsize=4096)
def _words_of_line(text: str) -> Sequence[str]:
    """The versions of a record share most of their lines."""
    return re.findall(f"{WORD}|{_SIGN}", re.sub(_NOT_WORDS, " ", text).casefold())
