"""How one version of a log differs from an earlier one, entry by entry, in linear time."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import NamedTuple

from sessionlint.checks.kept_text import Line

LOST, REORDERED, INSERTED, MISPLACED = "lost", "reordered", "inserted", "misplaced"


class Entry(NamedTuple):
    heading: str  # Empty for the text before the first entry, which every log has, with or without lines.
    lines: list[Line]

    @property
    def texts(self) -> tuple[str, ...]:
        return tuple(line.text for line in self.lines)


class Damage(NamedTuple):
    what: str
    heading: str
    lines: list[Line]  # The lines that were lost, or put in.
    at: int  # A line of the new version.


def split(lines: list[Line], starts_entry: Callable[[Line], bool]) -> list[Entry]:
    entries = [Entry("", [])]
    for line in lines:
        if starts_entry(line):
            entries.append(Entry(line.text, []))
        entries[-1].lines.append(line)
    return entries


def pair_up(old: list[Entry], new: list[Entry]) -> dict[int, int]:
    """Old position -> new position: first the entries that are equal, then those with the same heading."""
    pairs = {0: 0}
    keys: list[Callable[[Entry], Hashable]] = [lambda entry: entry.texts, lambda entry: entry.heading]
    for key in keys:
        taken = set(pairs.values())
        free: dict[Hashable, deque[int]] = defaultdict(deque)
        for position, entry in enumerate(new):
            if position not in taken:
                free[key(entry)].append(position)
        for position, entry in enumerate(old):
            if position not in pairs and (candidates := free.get(key(entry))):
                pairs[position] = candidates.popleft()
    return pairs


def take(lines: Iterable[Line], pool: Counter[str]) -> list[Line]:
    """Remove `lines` from `pool`, and return those that it did not have."""
    lacking = []
    for line in lines:
        if pool[line.text] > 0:
            pool[line.text] -= 1
        else:
            lacking.append(line)
    return lacking


def texts_of(entries: Iterable[Entry]) -> list[str]:
    return [line.text for entry in entries for line in entry.lines]


def compare(old: list[Entry], new: list[Entry]) -> list[Damage]:
    before = texts_of(old)
    if texts_of(new)[: len(before)] == before:
        return []
    pairs = pair_up(old, new)
    paired = set(pairs.values())
    spare = Counter(texts_of(new))
    for position, counterpart in pairs.items():
        take(old[position].lines, own := Counter(new[counterpart].texts))
        spare.subtract(Counter(new[counterpart].texts) - own)
    damage: list[Damage] = []
    furthest = 0
    for position, entry in enumerate(old):
        if position not in pairs:
            at = new[min(furthest + 1, len(new) - 1)].lines
            damage.append(
                Damage(LOST, entry.heading, take(entry.lines, spare) or entry.lines, at[0].number if at else 1)
            )
            continue
        counterpart = pairs[position]
        if counterpart < furthest:
            damage.append(Damage(REORDERED, entry.heading, [], new[counterpart].lines[0].number))
        elif entry.texts != new[counterpart].texts:
            damage += _changed(entry, new[counterpart], _unpaired_after(new, counterpart, paired), entry is old[-1])
        furthest = max(furthest, counterpart)
    early = [new[position] for position in range(furthest) if position not in paired]
    return damage + [Damage(MISPLACED, entry.heading, entry.lines, entry.lines[0].number) for entry in early]


def _unpaired_after(new: list[Entry], position: int, paired: set[int]) -> list[Entry]:
    end = position + 1
    while end < len(new) and end not in paired:
        end += 1
    return new[position + 1 : end]


def _is_subsequence(wanted: Iterable[str], texts: Iterable[str]) -> bool:
    remaining = iter(texts)
    return all(text in remaining for text in wanted)


def _changed(old: Entry, new: Entry, following: list[Entry], is_last: bool) -> Iterator[Damage]:
    was, now = old.texts, new.texts
    same = next(
        (n for n, (one, other) in enumerate(zip(was, now, strict=False)) if one != other), min(len(was), len(now))
    )
    at = new.lines[min(same, len(now) - 1)].number if now else 1
    if same == len(was) and is_last:
        return
    if same == len(now) and following and _is_subsequence(was[same:], texts_of(following)):
        if is_last:  # Before any later old entry, `compare` reports the new ones anyway.
            yield Damage(MISPLACED, following[0].heading, following[0].lines, following[0].lines[0].number)
    elif lost := take(old.lines, Counter(now)):
        yield Damage(LOST, old.heading, lost, at)
    elif not _is_subsequence(was, now):
        yield Damage(REORDERED, old.heading, [], at)
    else:
        is_before_entries = not old.heading and not is_last
        yield Damage(MISPLACED if is_before_entries else INSERTED, old.heading, take(new.lines, Counter(was)), at)
