"""The lines of a file that history rules protect, and the edits to them that are allowed."""

import re
from collections import defaultdict
from typing import NamedTuple

from sessionlint.detectors import paths
from sessionlint.detectors.secrets import PLACEHOLDER
from sessionlint.document import allowances
from sessionlint.document.document import Document

_NO_TEXT = re.compile(
    r"[ \t]*+(?:[-*_][ \t]*+){3,}+|\W*(?:BEGIN|END) [A-Z ]*PRIVATE KEY\W*"
    r"|(?i:[\s>`\[<(*]*+(?:\w+[ _-]){0,2}(?:redacted|removed(?=[\]>]))[\w :-]{0,40}[\s`\]>)*]*)"
)
_ANY_PLACEHOLDER = r"(?:[\[<({].{0,60}[\]>)}]|\S{0,60})"
_STAND_IN_ROOT = r"(?:~|\.{1,3}|…|\$\{?\w+\}?|%\w+%|<[\w -]+>|\[\w+\])?[\\/]?"
_MOST_CANDIDATES = 50


class Line(NamedTuple):
    number: int
    text: str


def read(document: Document) -> list[Line]:
    """Without front matter, blank lines, rules, trailing spaces and allow comments, and with secrets replaced."""
    raw, pieces, position = document.raw, [], 0
    for start, end, _ in document.secrets:
        # A secret of several lines becomes one. NUL, which no document holds, stands for each line end it had.
        pieces += [raw[position:start], PLACEHOLDER, "\0" * raw.count("\n", start, end)]
        position = end
    text = "".join([*pieces, raw[position:]])
    if allowances.MARKER in text:
        text = re.sub(allowances.COMMENT + " ?", "", text)
    lines, number, skipped = [], 1, document.front_matter_lines
    for line in text.split("\n"):
        kept = line.replace("\0", "").rstrip()
        if kept and number > skipped and not (len(kept) < 100 and _NO_TEXT.fullmatch(kept)):
            lines.append(Line(number, kept))
        number += 1 + line.count("\0")
    return lines


def undo_redactions(old: list[Line], new: list[Line], root: str) -> list[Line]:
    """`new`, with each line that only replaces a secret or shortens a machine path given its old text again."""
    old_texts, new_texts = {line.text for line in old}, {line.text for line in new}
    gone = [line.text for line in old if line.text not in new_texts and len(line.text) < 20_000]
    if old_texts >= new_texts:
        return new
    forms: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for text in gone:
        if PLACEHOLDER in text or "/" in text or "\\" in text:
            spans = [(*found.span(), _ANY_PLACEHOLDER) for found in re.finditer(re.escape(PLACEHOLDER), text)][:4]
            spans += [(start, end, _tails(text[start:end])) for start, end, _ in paths.find(text, root, strict=True)]
            if spans:
                forms[text[: min(min(spans)[0], 12)]].append((_pattern(text, sorted(spans)), text))
    return [line if line.text in old_texts else _undone(line, forms) for line in new] if forms else new


def _undone(line: Line, forms: dict[str, list[tuple[str, str]]]) -> Line:
    for length in range(12, -1, -1):
        candidates = forms.get(line.text[:length], [])
        for position, (pattern, text) in enumerate(candidates[:_MOST_CANDIDATES]):
            if re.fullmatch(pattern, line.text):
                del candidates[position]
                return Line(line.number, text)
    return line


def _tails(path: str) -> str:
    starts = [0, *(separator.end() for separator in re.finditer(r"[\\/]+", path[:500])), len(path)]
    tails = (re.escape(re.sub(r"\\+", "/", path[start:])).replace("/", r"[\\/]+") for start in starts)
    return f"{_STAND_IN_ROOT}(?:{'|'.join(tails)})"


def _pattern(text: str, spans: list[tuple[int, int, str]]) -> str:
    pieces, position = [], 0
    for start, end, replacement in spans:
        if start >= position:
            pieces += [re.escape(text[position:start]), replacement]
            position = end
    return "".join([*pieces, re.escape(text[position:])])
