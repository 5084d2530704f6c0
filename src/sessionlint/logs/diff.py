"""How one version of a log differs from an earlier one, entry by entry, in linear time."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from sessionlint.history.protected_text import Line

LOST, REORDERED, INSERTED, MISPLACED = "lost", "reordered", "inserted", "misplaced"


class Entry(NamedTuple):
    heading: str  # Empty for the text before the first entry, which every log has, with or without lines.
    lines: list[Line]

    @property
    def texts(self) -> tuple[str, ...]:
        return tuple([line.text for line in self.lines])

    @property
    def start(self) -> int:
        return self.lines[0].number if self.lines else 1


class Damage(NamedTuple):
    what: str
    heading: str
    lines: list[Line]  # The lines that were lost, or put in.
    at: int  # A line of the new version.
    splits_a_list: bool = False  # The rest of an older entry's list now reads as part of the new entry.


def split(lines: list[Line], starts_entry: Callable[[Line], bool]) -> list[Entry]:
    entries = [Entry("", [])]
    for line in lines:
        if starts_entry(line):
            entries.append(Entry(line.text, []))
        entries[-1].lines.append(line)
    return entries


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


def count_lines(entries: Iterable[Entry]) -> Counter[str]:
    return Counter(texts_of(entries))


def without(entries: list[Entry], texts: Counter[str]) -> list[Entry]:
    pool = texts.copy()
    kept = [Entry(entry.heading, take(entry.lines, pool)) for entry in entries]
    return [entry for entry in kept if entry.lines or not entry.heading]


def is_subsequence(wanted: Iterable[str], texts: Iterable[str]) -> bool:
    remaining = iter(texts)
    return all(text in remaining for text in wanted)


def shared_start(one: Sequence[Hashable], other: Sequence[Hashable]) -> int:
    """How many items both begin with."""
    shorter = min(len(one), len(other))
    return next((position for position in range(shorter) if one[position] != other[position]), shorter)


def pair_up(old: list[Entry], new: list[Entry]) -> dict[int, int]:
    """Old position -> new position. Entries may be equal or share a heading, so order decides where it can."""
    pairs = _pair_in_order(old, new)
    if len(pairs) == len(old):
        return pairs
    if len(new) > len(old) and len(pairs := _pair_in_order(old, new, may_all_grow=True)) == len(old):
        return pairs
    if [entry.heading for entry in old] == [entry.heading for entry in new[: len(old)]]:
        in_place = {position: position for position in range(len(old))}
        if Counter(entry.texts for entry in old) - Counter(entry.texts for entry in new):
            return in_place
    pairs = _pair_ends(old, new)
    _pair_by(lambda entry: entry.texts, old, new, pairs)
    _pair_by(lambda entry: entry.heading, old, new, pairs)
    return pairs


def _pair_in_order(old: list[Entry], new: list[Entry], *, may_all_grow: bool = False) -> dict[int, int]:
    """As far as the old entries are all still there, in their order. The last may have grown."""
    pairs = {0: 0}
    candidates = iter(range(1, len(new)))
    for position in range(1, len(old)):
        wanted = old[position].texts
        end = len(wanted) if may_all_grow or position == len(old) - 1 else None
        counterpart = next((candidate for candidate in candidates if new[candidate].texts[:end] == wanted), None)
        if counterpart is None:
            break
        pairs[position] = counterpart
    return pairs


def _pair_ends(old: list[Entry], new: list[Entry]) -> dict[int, int]:
    """The equal entries with which both versions begin and end."""
    was, now = [entry.texts for entry in old], [entry.texts for entry in new]
    first = 1 + shared_start(was[1:], now[1:])
    last = shared_start(was[first:][::-1], now[first:][::-1])
    at_start = {position: position for position in range(first)}
    return at_start | {len(old) - back: len(new) - back for back in range(1, last + 1)}


def _pair_by(key: Callable[[Entry], Hashable], old: list[Entry], new: list[Entry], pairs: dict[int, int]) -> None:
    taken = set(pairs.values())
    free: dict[Hashable, deque[int]] = defaultdict(deque)
    for position, entry in enumerate(new):
        if position not in taken:
            free[key(entry)].append(position)
    for position, entry in enumerate(old):
        if position not in pairs and (candidates := free.get(key(entry))):
            pairs[position] = candidates.popleft()


def compare(old: list[Entry], new: list[Entry]) -> list[Damage]:
    before = texts_of(old)
    if texts_of(new)[: len(before)] == before:
        return []
    pairs = pair_up(old, new)
    paired = set(pairs.values())
    # The body of an entry whose heading changed is among these, and is not lost.
    unclaimed = count_lines(new)
    for position, counterpart in pairs.items():
        was, now = old[position].texts, new[counterpart].texts
        unclaimed.subtract(was if was == now else Counter(was) & Counter(now))
    damage: list[Damage] = []
    furthest = 0
    for position, entry in enumerate(old):
        if position not in pairs:
            in_its_place = new[min(furthest + 1, len(new) - 1)]
            damage.append(Damage(LOST, entry.heading, take(entry.lines, unclaimed) or entry.lines, in_its_place.start))
            continue
        counterpart = pairs[position]
        if counterpart < furthest:
            damage.append(Damage(REORDERED, entry.heading, [], new[counterpart].start))
        elif entry.texts != new[counterpart].texts:
            damage += _changed(entry, new[counterpart], unpaired_after(new, counterpart, paired), entry is old[-1])
        furthest = max(furthest, counterpart)
    told = {harm.at for harm in damage if harm.what == MISPLACED and harm.heading}
    early = (new[position] for position in range(furthest) if position not in paired)
    return damage + [_misplaced(entry) for entry in early if entry.start not in told]


def _misplaced(entry: Entry) -> Damage:
    return Damage(MISPLACED, entry.heading, entry.lines, entry.start)


def unpaired_after(new: list[Entry], position: int, paired: set[int]) -> list[Entry]:
    end = position + 1
    while end < len(new) and end not in paired:
        end += 1
    return new[position + 1 : end]


def _changed(old: Entry, new: Entry, following: list[Entry], is_last: bool) -> Iterator[Damage]:
    was, now = old.texts, new.texts
    same = shared_start(was, now)
    if same == len(was) and is_last:
        return
    at = new.lines[min(same, len(now) - 1)].number if now else 1
    is_cut_by_new_entry = same == len(now) < len(was) and is_subsequence(was[same:], texts_of(following))
    if is_cut_by_new_entry:
        yield _misplaced(following[0])._replace(splits_a_list=was[same].lstrip().startswith(("- ", "* ", "+ ")))
    elif lost := take(old.lines, Counter(now)):
        yield Damage(LOST, old.heading, lost, at)
    elif not is_subsequence(was, now):
        yield Damage(REORDERED, old.heading, [], at)
    else:
        is_before_entries = not old.heading and not is_last
        yield Damage(MISPLACED if is_before_entries else INSERTED, old.heading, take(new.lines, Counter(was)), at)


def losses(old: list[Entry], new: list[Entry]) -> list[Damage]:
    """Just the lines that are gone, for text that may grow anywhere."""
    pool = count_lines(new)
    starts = {entry.heading: entry.start for entry in reversed(new)}
    damage = []
    for entry in old:
        if lost := take(entry.lines, pool):
            damage.append(Damage(LOST, entry.heading, lost, starts.get(entry.heading, 1)))
    return damage
