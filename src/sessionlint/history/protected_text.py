"""The lines of a file that history rules protect, and the edits to them that are allowed."""

import re
import unicodedata
from bisect import bisect_left
from collections import Counter, defaultdict, deque
from collections.abc import Collection, Iterable
from itertools import islice
from typing import NamedTuple

from sessionlint.detectors import paths
from sessionlint.detectors.secrets import PLACEHOLDER
from sessionlint.document import allowances
from sessionlint.document.document import MAX_LINE_LENGTH, Document
from sessionlint.document.encoding import plain_text

_RULE = r"[ \t]*+(?:[-*_][ \t]*+){3,}+"
_KEY_ARMOUR = r"\W*(?:BEGIN|END) [A-Z ]*PRIVATE KEY(?: BLOCK)?\W*"
_ONLY_PLACEHOLDER = re.compile(
    r"(?i:[\s>`*]*+(?:redacted|[\[<(](?:\w+[ _-]){0,3}(?:redacted|removed)[\w :-]{0,40}[\]>)])[\s`*]*)"
)
CONFLICT_MARKER = r"={7}|(?:<{7}|>{7}|\|{7})(?: .*)?"
_NO_TEXT = re.compile(f"{_RULE}|{CONFLICT_MARKER}|{_KEY_ARMOUR}")
# What people write in place of a value.
BY_HAND = re.compile(
    r"(?i:[\[<({]{1,2}(?:[a-z]{1,20}[ _-]){0,3}"
    r"(?:redacted|removed|hidden|masked|omitted|scrubbed|secret|password|token|key)"
    r"[\w :-]{0,40}[\]>)}]{1,2})|\*{0,3}\b(?:REDACTED|REMOVED)\b\*{0,3}|\*{4,}|(?<![\w*])\*{3}(?![\w*])"
    r"|[xX]{4,}|\b[xX]{3}\b|[•█]{3,}"
)
STAND_IN = BY_HAND.pattern + r"|\$\{[A-Z][A-Z_\d]+\}|\$[A-Z][A-Z_\d]+"
# One word, or a few that are each a name or a number.
_VALUE = r"\S+|[A-Z\d+(]\S*(?: [A-Z\d(]\S*){1,5}"
_QUOTED_VALUE = r"\S+(?: \S+){1,5}(?<![.!?])"
_ANY_PLACEHOLDER = r"(?:[\[<({].{0,60}[\]>)}]|\S{0,60})"
_STAND_IN_FOLDER = r"\.{1,3}|…|\$\{?\w+\}?|%\w+%|<[\w -]+>|\[\w+\]"
_STAND_IN_ROOT = rf"(?:~|{_STAND_IN_FOLDER})?[\\/]?"
_STAND_IN_USER = rf"(?:{_STAND_IN_FOLDER}|\{{\w+\}}|\*+|{paths.ANY_SAMPLE_USER})"
_START_LENGTH = 12  # Old lines are looked up by how they begin, which keeps a large log linear.
_MOST_CANDIDATES = 50
_MOST_SECRETS_ON_A_LINE = 4
_MOST_VALUES = 200


class Line(NamedTuple):
    number: int
    text: str


class Replaceable(NamedTuple):
    start: int
    end: int
    pattern: str  # What may stand there instead.


class Redactable(NamedTuple):
    text: str
    pattern: str  # Every form that the line may take.


def secret_values(documents: Iterable[Document]) -> set[str]:
    """A label in one version gives a value away in all of them."""
    values = {document.raw[start:end] for document in documents for start, end, _ in document.secrets[:_MOST_VALUES]}
    return {value for value in values if 4 <= len(value) <= 200 and "\n" not in value}


def _without_values(text: str, values: Collection[str]) -> str:
    present = sorted((value for value in values if value in text), key=lambda value: (-len(value), value))
    return (
        re.sub(rf"(?<![^\W_])(?:{'|'.join(map(re.escape, present))})(?![^\W_])", PLACEHOLDER, text) if present else text
    )


def is_placeholder(text: str) -> bool:
    return len(text) < 100 and bool(_ONLY_PLACEHOLDER.fullmatch(text))


def placeholders_in(text: str) -> int:
    return len(BY_HAND.findall(text[:MAX_LINE_LENGTH]))


def read(document: Document, secrets: Collection[str] = (), *, with_placeholders: bool = False) -> list[Line]:
    """Without front matter, blank lines, rules, trailing spaces and allow comments, and with secrets replaced.

    `secrets` are values known from elsewhere. A line that is just a placeholder is left out, unless asked for.
    """
    raw, pieces, position = document.raw, [], 0
    for start, end, _ in document.secrets:
        # A secret of several lines becomes one. NUL, which no document holds, stands for each line end it had.
        pieces += [raw[position:start], PLACEHOLDER, "\0" * raw.count("\n", start, end)]
        position = end
    text = _without_values("".join([*pieces, raw[position:]]), secrets)
    text = unicodedata.normalize("NFC", text)  # An accent may be stored with its letter or after it.
    if allowances.MARKER in text:
        text = re.sub(allowances.COMMENT + " ?", "", text)
    lines, number, skipped = [], 1, document.front_matter_lines
    for line in text.split("\n"):
        kept = line.replace("\0", "").rstrip()
        is_text = kept and number > skipped and not (len(kept) < 100 and _NO_TEXT.fullmatch(kept))
        if is_text and (with_placeholders or not is_placeholder(kept)):
            lines.append(Line(number, kept))
        number += 1 + line.count("\0")
    return lines


def undo_redactions(old: list[Line], new: list[Line], root: str) -> list[Line]:
    """`new`, with each line that only redacts values or shortens a machine path given its old text again."""
    was, now = Counter(line.text for line in old), Counter(line.text for line in new)
    if was.keys() >= now.keys():
        return new
    new = [line if line.text in was or line.text.isascii() else _as_misread(line, was) for line in new]
    redactable: dict[str, deque[Redactable]] = defaultdict(deque)
    surplus = was - now
    for _, text in old:
        if surplus[text] > 0 and (spans := _replaceable_spans(text, root)):
            surplus[text] -= 1
            fixed_start = text[: min(spans[0].start, _START_LENGTH)]
            redactable[fixed_start].append(Redactable(text, _pattern(text, spans)))
    if redactable:
        new = [line if line.text in was else _undone(line, redactable) for line in new]
    now = Counter(line.text for line in new)
    gone = sorted((was - now).elements())
    return [line if now[line.text] <= was[line.text] else _with_values(line, gone) for line in new] if gone else new


def _as_misread(line: Line, old: Collection[str]) -> Line:
    """Its old text, if it was once appended in UTF-16 and has been converted."""
    misread = plain_text(b" " + line.text.encode("utf-16-le", "replace"))[1:].rstrip()
    return Line(line.number, misread) if misread in old else line


def _with_values(line: Line, gone: list[str]) -> Line:
    """The line of `gone`, which is sorted and loses it, that has a value wherever this one has a placeholder."""
    first, *rest = re.split(STAND_IN, line.text[:MAX_LINE_LENGTH])
    # Placeholders in a row stand for a sentence.
    if rest and all(map(str.strip, rest[:-1])):
        start = bisect_left(gone, first)
        for position, text in enumerate(gone[start : start + _MOST_VALUES], start):
            if text.startswith(first) and _has_values(text, first, rest):
                return Line(line.number, gone.pop(position))
    return line


def _has_values(text: str, first: str, rest: list[str]) -> bool:
    position = len(first)
    is_whole_line = not re.search(r"\w", first + "".join(rest))
    for count, following in enumerate(rest, 1):
        end = len(text) - len(following) if count == len(rest) else text.find(following, position + 1)
        if end <= position or not text.startswith(following, end):
            return False
        value = text[position:end]
        is_quoted = following[:1] in ('"', "'", "`") and text[:position].endswith(following[0])
        pattern = r"\S+" if is_whole_line else f"{_VALUE}|{_QUOTED_VALUE}" if is_quoted else _VALUE
        if not (re.fullmatch(pattern, value) or BY_HAND.fullmatch(value)):
            return False
        position = end + len(following)
    return True


def _replaceable_spans(text: str, root: str) -> list[Replaceable]:
    if len(text) > MAX_LINE_LENGTH:
        return []
    secrets = islice(re.finditer(re.escape(PLACEHOLDER), text), _MOST_SECRETS_ON_A_LINE)
    spans = [Replaceable(*secret.span(), _ANY_PLACEHOLDER) for secret in secrets]
    if "\ufffd" in text:  # A stray byte may become the character that it stood for.
        spans += [Replaceable(*stray.span(), r"[^\x00-\x7f]++") for stray in re.finditer("\ufffd[^\x00-\x7f]*", text)]
    if "/" in text or "\\" in text:
        for start, end, _ in paths.find(text, root, strict=True):
            spans.append(Replaceable(start, end, _tails(text[start:end])))
    return sorted(spans)


def _undone(line: Line, redactable: dict[str, deque[Redactable]]) -> Line:
    for length in range(_START_LENGTH, -1, -1):
        candidates = redactable.get(line.text[:length], deque())
        for candidate in islice(candidates, _MOST_CANDIDATES):
            if re.fullmatch(candidate.pattern, line.text):
                candidates.remove(candidate)
                return Line(line.number, candidate.text)
    return line


def _tails(path: str) -> str:
    """The path less its start, or with nobody's name for its user."""
    starts = [0, *(separator.end() for separator in re.finditer(r"[\\/]+", path[:500])), len(path)]
    forms = [_with_any_slashes(path[start:]) for start in starts]
    if user := paths.user_in(path):
        forms.append(_STAND_IN_USER.join(map(_with_any_slashes, (path[: user[0]], path[user[1] :]))))
    return f"{_STAND_IN_ROOT}(?:{'|'.join(forms)})"


def _with_any_slashes(path: str) -> str:
    return re.escape(re.sub(r"\\+", "/", path)).replace("/", r"[\\/]+")


def _pattern(text: str, spans: list[Replaceable]) -> str:
    pieces, position = [], 0
    for start, end, replacement in spans:
        if start >= position:
            pieces += [re.escape(text[position:start]), replacement]
            position = end
    return "".join([*pieces, re.escape(text[position:])])
