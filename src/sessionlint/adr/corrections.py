"""Edits to a decided record that leave its decision alone."""

import re
from collections import Counter
from collections.abc import Callable

from sessionlint.adr.protected_words import Replacement, changed_passages, replaced_words
from sessionlint.adr.versions import Version
from sessionlint.document import names
from sessionlint.document.timestamps import DAY
from sessionlint.history.protected_text import Line
from sessionlint.model.issue import Options

_MOST_WORDS_OF_OTHER_SECTIONS = 40
_MOST_WORDS_OF_THE_DECISION = 3
_MOST_WORDS_WHILE_RECENT = 10
_MOST_WORDS_IN_HINDSIGHT = 10
_MOST_WORDS_PUT_IN = 35
_SMALLEST_RECORD = 25  # Words of the record for each one that is lost.
_SMALLEST_RECORD_FOR_OTHER_SECTIONS = 15
_FEWEST_WORDS_OF_A_LONG_RECORD = 500
_FEWEST_WORDS_OF_A_DRAFT = 100  # In less, any word may be the decision.
_SHARE_OF_A_REWRITE = 1 / 3
_FOREIGN_IN_LATIN_TEXT, _FOREIGN_IN_OTHER_TEXT = 0.05, 0.4  # Shares of the words.
_SHORTEST_MISSPELT_WORD = 5


def are_small(
    replacements: list[Replacement], old: Version, size: int, vocabulary: Options, age: Callable[[], float]
) -> bool:
    """Spelling anywhere. Otherwise a sentence or two outside the decision, a few words in it, none in its opening."""
    if not (lost := _lost(replacements, old, vocabulary)):
        return True
    if len(lost) > _MOST_WORDS_OF_THE_DECISION and _put_in(replacements) > _MOST_WORDS_PUT_IN:
        return False
    whole, opening = _decision(old, vocabulary)
    lines = {word.number for word in lost}
    if lines.isdisjoint(whole):
        return len(lost) <= min(_MOST_WORDS_OF_OTHER_SECTIONS, size / _SMALLEST_RECORD_FOR_OTHER_SECTIONS)
    if len(lost) > min(_MOST_WORDS_WHILE_RECENT, size / _SMALLEST_RECORD):
        return False
    is_wording = len(lost) <= _MOST_WORDS_OF_THE_DECISION and all(
        _is_ordinary(word, old) and word.text not in vocabulary["binding_words"] for word in lost
    )
    return lines.isdisjoint(opening) and (is_wording or age() < DAY)


def change_the_decision(
    replacements: list[Replacement],
    old: Version,
    size: int,
    vocabulary: Options,
    age: Callable[[], float],
    new: Version,
) -> bool:
    """For `audit`: nobody undoes upkeep around a decision, an open amendment, or edits on a record's first day."""
    lost = _lost(replacements, old, vocabulary)
    if size < _FEWEST_WORDS_OF_A_DRAFT or len(lost) >= _SHARE_OF_A_REWRITE * size:
        return True
    marks_before, marks_after = (len(re.findall(vocabulary["amended"], side.document.text)) for side in (old, new))
    if marks_after > marks_before:
        return False
    whole, opening = ([word for word in lost if word.number in lines] for lines in _decision(old, vocabulary))
    loses_a_name = any(_is_name(word, old) for word in opening)
    if size >= _FEWEST_WORDS_OF_A_LONG_RECORD and len(lost) <= _MOST_WORDS_IN_HINDSIGHT and not loses_a_name:
        return False
    if 0 <= age() < DAY:
        return (loses_a_name or len(opening) > len(lost) / 2) and _put_in(replacements) <= _MOST_WORDS_PUT_IN
    if opening or len(whole) > min(_MOST_WORDS_IN_HINDSIGHT, size / _SMALLEST_RECORD):
        return True
    return any(word.text.isdigit() or word.text in vocabulary["binding_words"] or _is_name(word, old) for word in whole)


def negation(before: list[Line], after: list[Line], new: Version, vocabulary: Options) -> Line | None:
    """Words that were put in by themselves and turn the decision round. That loses no word, but is no addition."""
    negations = set(vocabulary["negations"])
    last_words = {negation.split()[-1] for negation in negations}
    if sum(word.text in last_words for word in after) <= sum(word.text in last_words for word in before):
        return None
    edits = (edit for passage in changed_passages(before, after) if passage.was for edit in replaced_words(passage))
    put_in = (Line(now[0].number, " ".join(word.text for word in now)) for was, now in edits if now and not was)
    # Not the value of a label that was left blank.
    alone = (
        words
        for words in put_in
        if words.text in negations and not new.document.line(words.number).endswith(f": {words.text}")
    )
    return next((words for words in alone if words.number in _decision(new, vocabulary)[0]), None)


def _lost(replacements: list[Replacement], old: Version, vocabulary: Options) -> list[Line]:
    return [word for each in replacements if not _is_spelling(each, old, vocabulary) for word in each.was]


def _put_in(replacements: list[Replacement]) -> int:
    return sum(len(replacement.now) for replacement in replacements)


def is_like_a_translation(old: Version, new: Version, was: list[str], now: list[str]) -> bool:
    """Most words are others, under the same outline and at about the same length."""
    outline, new_outline = ([heading.level for heading in side.document.outline.headings] for side in (old, new))
    is_as_long = 0.5 < len(new.document.raw.encode()) / len(old.document.raw.encode()) < 2
    return outline == new_outline and is_as_long and (Counter(was) - Counter(now)).total() > len(was) / 2


def has_another_script(new: Version, was: list[str], now: list[str]) -> bool:
    """As between English and Chinese, where names and code stay in Latin letters. Not letters that an encoding lost."""
    fewer, more = sorted(sum(not word.isascii() for word in words) / max(len(words), 1) for words in (was, now))
    is_garbled = re.search(r"\?\?\?|\ufffd|[ÃÐÑ][\x80-\xbf]", new.document.raw)
    return fewer < _FOREIGN_IN_LATIN_TEXT and more > _FOREIGN_IN_OTHER_TEXT and not is_garbled


def _is_ordinary(word: Line, version: Version) -> bool:
    """No name, figure or code."""
    return word.text.isalpha() and word.text in re.findall(r"[^\W_]+", _prose(version, word.number))


def _is_name(word: Line, version: Version) -> bool:
    """It has a capital letter that the start of a sentence does not explain."""
    found = re.findall(r"(?<=[\w,] )[*_]*([A-Z][^\W_]*)|\b([^\W_]+[A-Z][^\W_]*)", _prose(version, word.number))
    return word.text in {"".join(name).casefold() for name in found}


def _prose(version: Version, number: int) -> str:
    return re.sub(r"`[^`]*`", "", dict(version.document.prose(range(number, number + 1))).get(number, ""))


def _decision(version: Version, vocabulary: Options) -> tuple[set[int], set[int]]:
    """The lines of the title and the decision, and of the title and the decision's first paragraph."""
    document, title = version.document, version.record.head.title_line
    sections = [
        part
        for part in document.sections
        if part.heading
        and part.heading.line != title
        and re.search(vocabulary["decision"], " ".join(names.words(part.heading.text)))
    ]
    if not sections:
        everything = set(range(1, len(document.lines) + 1))
        return everything, everything
    opening = {title}
    for number in sections[0].body:
        line = document.line(number).strip()
        if line and not line.startswith("#"):
            opening.add(number)
        elif len(opening) > 1 and not document.line(max(opening)).rstrip(" *").endswith(":"):
            break
    return {title, *(number for part in sections for number in part.body)}, opening


def _is_spelling(replacement: Replacement, old: Version, vocabulary: Options) -> bool:
    was, now = ("".join(word.text for word in words if word.text not in vocabulary["filler"]) for words in replacement)
    if not was:
        return not now or len(replacement.now) > _MOST_WORDS_OF_THE_DECISION  # An addition, with its joint reworded.
    if not (was + now).isalpha():
        return False
    if was == now:
        return True
    if was in vocabulary["binding_words"]:  # Spelt right, so what takes its place is another word: never, newer.
        return False
    # A letter at the start makes another word (sync, async), and so does one in a name (MySQL, MSSQL).
    line = old.document.line(replacement.was[0].number)
    is_plain = re.search(rf"(?<![\w`])(?i:{was[:1]}){was[1:]}(?![\w`])", line)
    return bool(is_plain) and len(was) >= _SHORTEST_MISSPELT_WORD and was[0] == now[:1] and _is_one_slip(was, now)


def _is_one_slip(was: str, now: str) -> bool:
    """One letter is missing, extra or wrong, or two are swapped."""
    at = next((n for n, pair in enumerate(zip(was, now, strict=False)) if pair[0] != pair[1]), min(len(was), len(now)))
    was, now = was[at:], now[at:]
    return was[1:] in (now, now[1:]) or was == now[1:] or was[1::-1] + was[2:] == now
