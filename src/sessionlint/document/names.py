"""Matching headings and labels by their words, whatever their case, emphasis, emoji or numbering."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from sessionlint.document.document import Document
from sessionlint.document.outline import Part

# A name, or a list of spellings of which the first is shown.
Name = str | Sequence[str]
Words = tuple[str, ...]

_MARKS = frozenset("*`[]\\~_")
_NUMBERING = r"^[\W_]*(?:\d+(?:\.\d+)*[a-z]?(?![\w])|(?:[ivx]+|[a-z])[.)](?=\s))"


class Found(NamedTuple):
    name: str
    is_exact: bool  # No further words follow.


def plain(text: str) -> str:
    """Without link targets, tags, emphasis or code marks."""
    if "]" in text or "<" in text:
        text = re.sub(r"\]\([^()\n]{0,500}\)|</?(?:a|b|i|u|em|strong|span|br|code|font)\b[^<>]{0,300}>", "]", text)
    if not _MARKS.isdisjoint(text):
        text = re.sub(r"[*`\[\]\\]|~~|(?<!\w)_+|_(?![^\W_])", "", text)
    return " ".join(text.split())


@lru_cache(maxsize=4096)
def words(text: str) -> Words:
    text = plain(text[:400]).casefold().replace("&amp;", "&").replace("&nbsp;", " ").replace("&", " and ")
    text = re.sub(r"['’\u200b-\u200d\u2139]|^:[a-z_]+:", "", text)
    return tuple(re.findall(r"[^\W_]+", re.sub(_NUMBERING, "", text)) or re.findall(r"\d+", text))


def spellings(name: Name) -> Sequence[str]:
    return [name] if isinstance(name, str) else name


def shown(name: Name) -> str:
    return spellings(name)[0]


def identify(text: str, names: Iterable[Name]) -> Found | None:
    """The name that `text` begins with, the longest if several fit."""
    have = words(text)
    best, length = None, 0
    for name in names:
        for wanted in map(words, spellings(name)):
            if len(wanted) > length and have[: len(wanted)] == wanted:
                best, length = shown(name), len(wanted)
    return Found(best, length == len(have)) if best else None


def find_sections(document: Document, names: Sequence[Name], within: Part | None = None) -> dict[str, Part]:
    """The section for each name that has one: an exact heading before a longer one, and the title last."""
    best: dict[str, Part] = {}
    ranks: dict[str, tuple[bool, bool]] = {}
    for part in document.sections_in(within) if within else document.sections:
        if part.heading and (found := identify(part.heading.text, names)):
            rank = (not found.is_exact, part.heading is document.title)
            if found.name not in best or rank < ranks[found.name]:
                best[found.name], ranks[found.name] = part, rank
    return best
