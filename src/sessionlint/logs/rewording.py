"""Telling other words for the same thing from another thing."""

import re
from collections.abc import Iterable, Iterator

from sessionlint.document import fields
from sessionlint.history import words
from sessionlint.logs import diff
from sessionlint.logs.diff import Damage, Entry

_LABEL = r"^\W*(?:\w+ ){0,2}\w+\**:\**(?=\s|$)|^#+ .*"  # From the template, so unrelated entries share it.
_STEM = 5
_SHARE_IN_COMMON = 0.4
_SHARE_RETOLD = 0.75
_GROWTH_OF_AN_UPDATE = 2
_WORDS_OF_A_LONG_LINE = 12
_MOST_CORRECTED = 3
_WORDS_OF_A_SUBJECT = 2


def is_same_entry(old: Entry, new: Entry) -> bool:
    """Whether one could be the other, shortened, filled in or put into form."""
    was, now = _topics(old.texts[1:]), _topics(new.texts[1:])
    if not was:
        return True  # It said nothing yet.
    shared = was & _topics([new.heading.lstrip("#"), *new.texts[1:]])
    return bool(shared) and len(shared) >= _SHARE_IN_COMMON * min(len(was), len(now))


def _topics(texts: Iterable[str]) -> set[str]:
    said = (re.sub(_LABEL, "", text).strip() for text in texts)
    found = [word.casefold() for text in said if not fields.is_placeholder(text) for word in words.of(text)]
    # Short words are mostly those of every sentence.
    long = {word[:_STEM] for word in found if len(word) > 3 or re.match(rf"\d|[{words.UNSPACED}]", word)}
    return long or {word for word in found if word.isalnum()}


def level_of(damage: list[Damage], before: list[Entry], after: list[Entry], outcomes: str) -> str:
    """A few long lines that were reworded where they stand are a note, or a warning if a number or outcome changed."""
    if sum(len(harm.lines) for harm in damage) > _MOST_CORRECTED:
        return "error"
    level = "note"
    for harm, added in _with_added_lines(damage, before, after):
        for was in (words.of(line.text) for line in harm.lines):
            now = next((now for now in added if _rewords(was, now)), None)
            if now is None:
                return "error"
            if _facts(was, outcomes) != _facts(now, outcomes):
                level = "warning"
    return level


def level_in_hindsight(damage: list[Damage], before: list[Entry], after: list[Entry], outcomes: str) -> str:
    """For `audit`: nobody undoes an update that says the same. One long line that now differs is a warning."""
    losses = [harm for harm in damage if harm.what == diff.LOST]
    lost = sum(len(harm.lines) for harm in losses)
    if lost == 1 and not any(entry.heading for entry in before) and after[1:]:
        return "note"  # The line that the file was created with gave way to the first entries.
    level = "note" if losses else "error"
    for harm, new in _with_added_lines(losses, before, after):
        old = [words.of(line.text) for line in harm.lines]
        has_grown = sum(map(len, new)) >= _GROWTH_OF_AN_UPDATE * sum(map(len, old))
        for was in old:
            if any(_retells(was, now, outcomes, _SHARE_IN_COMMON if has_grown else _SHARE_RETOLD) for now in new):
                continue
            if lost > 1 or not any(_has_subject_of(was, now) and (has_grown or _is_full(was, now)) for now in new):
                return "error"
            level = "warning"
    return level


def _retells(was: list[str], now: list[str], outcomes: str, share: float) -> bool:
    """With the same outcomes, all its figures, and that share of what it was about."""
    old, new = _topics([" ".join(was)]), _topics([" ".join(now)])
    is_changed = any(re.fullmatch(outcomes, word) for word in set(was) ^ set(now))
    return not is_changed and _facts(was, outcomes) <= set(now) and len(old & new) >= share * len(old) > 0


def _with_added_lines(
    damage: list[Damage], before: list[Entry], after: list[Entry]
) -> Iterator[tuple[Damage, list[list[str]]]]:
    """With the words of each line that its entry gained."""
    old = diff.count_lines(before)
    for harm in damage:
        same = (entry for entry in after if entry.heading == harm.heading)
        yield harm, [words.of(text) for entry in same for text in entry.texts if text not in old]


def _facts(found: list[str], outcomes: str) -> set[str]:
    return {word for word in found if (not word.isalpha() and word != "-") or re.fullmatch(outcomes, word)}


def _rewords(was: list[str], now: list[str]) -> bool:
    return _is_full(was, now) and len(set(was) & set(now)) >= len(set(was)) / 2


def _has_subject_of(was: list[str], now: list[str]) -> bool:
    """It begins as the old line did, and is about the same things."""
    shared = _topics([" ".join(was)]) & _topics([" ".join(now)])
    return was[:_WORDS_OF_A_SUBJECT] == now[:_WORDS_OF_A_SUBJECT] and len(shared) >= _WORDS_OF_A_SUBJECT


def _is_full(was: list[str], now: list[str]) -> bool:
    return len(was) >= _WORDS_OF_A_LONG_LINE and len(now) >= 0.8 * len(was)
