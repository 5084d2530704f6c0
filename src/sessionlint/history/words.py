"""What a line says, whatever its form, and finding old lines again after a formatter has been over them."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from sessionlint.history.protected_text import Line

UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # Chinese and Japanese, where each character counts as a word.

_LEAD = re.compile(r"(?:\s*+(?:>(?![=\d])|(?:[-+*•]|\d{1,9}[.)]|#{1,6})(?=\s|$)))*+")
_FENCE = re.compile(r"\s*(?:`{3,}(?!.*`)|~{3,})")
_NO_WORDS = re.compile(r"\s*=+|[\s|:-]*+")  # A heading's underline, or the rule under a table's head.
_BOX = re.compile(r"(?<![\w\]])\[[ xX]\](?![(\[])")
_ESCAPE = re.compile(r"\\(?=[^\w\s]|_)")
# Words, numbers and signs. Marks that only shape or punctuate a text are left out.
_TOKEN = re.compile(
    rf"[{UNSPACED}]|(?<![\w.])\.\d+|(?:[^\W_{UNSPACED}]|(?<=\d)[.,:](?=\d))+|!(?=[\w=])|\|\||(?<=[A-Za-z])#"
    r"""|(?<!~)~|[^\w\s*`|\\#~.,;:!?'"‘’“”()\[\]\ufe0f]"""
)
_MOST_CANDIDATES = 30


class Reading(NamedTuple):
    lead: list[str]  # A list's or quote's marks, which are words once the line is joined to the one above.
    words: list[str]
    ticks: int


class Run(NamedTuple):
    """Positions of old and new lines that say the same."""

    old: range
    new: range


def of(text: str) -> list[str]:
    return _read(text).words


def _read(text: str) -> Reading:
    lead = match[0] if (match := _LEAD.match(text := _ESCAPE.sub("", text))) else ""
    rest = text[len(lead) :]
    if fence := _FENCE.match(rest):
        return Reading([], ["```", *_TOKEN.findall(rest[fence.end() :])], 0)
    ticks = sum(box != "[ ]" for box in _BOX.findall(rest))
    words = [] if _NO_WORDS.fullmatch(rest) else _TOKEN.findall(_BOX.sub(" ", rest))
    return Reading(_TOKEN.findall(lead), words, ticks)


def reformatted(old: list[Line], new: list[Line], respell: Callable[[str], str] = str) -> list[Run]:
    """Where `new` has the words of `old` in another form, in the order of `new`. A box may be ticked, not cleared."""
    was, now = [line.text for line in old], [line.text for line in new]
    return list(_Matcher(was, now, respell).runs()) if Counter(was) - Counter(now) else []


class _Matcher:
    """Each new line is tried against the old line that is due, then against a few that begin like it."""

    def __init__(self, old: list[str], new: list[str], respell: Callable[[str], str]) -> None:
        self._old, self._new, self._respell = old, new, respell
        self._readings: dict[str, Reading] = {}
        self._used: set[int] = set()
        self._missing, self._surplus = Counter(old) - Counter(new), Counter(new) - Counter(old)

    def runs(self) -> Iterator[Run]:
        places = defaultdict(list)
        for position, text in enumerate(self._old):
            places[text].append(position)
        due = position = 0
        while position < len(self._new):
            if self._old[due : due + 2] == self._new[position : position + 2] and due not in self._used:
                due, position = due + 1, position + 1  # As for nearly every line.
                continue
            text = self._new[position]
            run = self._run(due, position)
            if run is None and self._surplus[text]:
                run = next(filter(None, (self._run(start, position) for start in self._like(text, due))), None)
            if run is None:
                run = next(filter(None, (self._run(start, position) for start in _from(places[text], due))), None)
            if run is None:
                position += 1
                continue
            due, position = run.old.stop, run.new.stop
            was, now = self._old[run.old.start : due], self._new[run.new.start : position]
            if was != now and (any(map(self._missing.get, was)) or any(map(self._surplus.get, now))):
                self._used.update(run.old)
                yield run

    def _reading(self, text: str) -> Reading:
        if text not in self._readings:
            self._readings[text] = _read(self._respell(text))
        return self._readings[text]

    @cached_property
    def _by_start(self) -> dict[tuple[str, ...], list[int]]:
        starts = defaultdict(list)
        for position, text in enumerate(self._old):
            if self._missing[text]:
                words = self._reading(text).words
                for start in {tuple(words[:1]), tuple(words[:4])}:
                    starts[start].append(position)
        return starts

    def _like(self, text: str, due: int) -> list[int]:
        words = self._reading(text).words
        return [start for size in (4, 1) for start in _from(self._by_start.get(tuple(words[:size]), []), due)]

    def _run(self, old_start: int, new_start: int) -> Run | None:
        """The fewest lines from there that have the same words, with the lines of no words that follow them."""
        sides, ends = (self._old, self._new), [old_start, new_start]
        if old_start >= len(self._old) or old_start in self._used:
            return None
        if self._old[old_start] == self._new[new_start]:
            ends = [old_start + 1, new_start + 1]
        else:
            ahead: list[str] = []  # Words that one side has read and the other has not.
            side, ticks = 0, [0, 0]
            while ahead or ends[1] == new_start:
                if ends[side] == len(sides[side]) or (side == 0 and ends[0] in self._used):
                    return None
                lead, words, ticked = self._reading(sides[side][ends[side]])
                ends[side] += 1
                ticks[side] += ticked
                is_joined = ends[side] > (old_start, new_start)[side] + 1
                if is_joined and lead and ahead[: len(lead)] == lead:
                    words = lead + words
                shared = min(len(words), len(ahead))
                if words[:shared] != ahead[:shared]:
                    return None
                if len(words) > shared:
                    ahead, side = words[shared:], 1 - side
                else:
                    ahead = ahead[shared:]
            if ticks[1] < ticks[0]:
                return None
        is_in_step = self._old[ends[0] : ends[0] + 1] == self._new[ends[1] : ends[1] + 1]
        for side, differing in enumerate(() if is_in_step else (self._missing, self._surplus)):
            lines = sides[side]
            while ends[side] < len(lines) and differing[text := lines[ends[side]]] and not self._reading(text).words:
                ends[side] += 1
        return Run(range(old_start, ends[0]), range(new_start, ends[1]))


def _from(positions: list[int], due: int) -> list[int]:
    """The nearest ones, those from `due` on first."""
    middle = bisect_left(positions, due)
    return positions[middle : middle + _MOST_CANDIDATES] + positions[max(0, middle - _MOST_CANDIDATES) : middle]
