"""Edits to a log that fix it: undoing an earlier rewrite, and correcting an entry that git does not have yet."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice, pairwise, takewhile
from typing import NamedTuple

from sessionlint.document.document import Document
from sessionlint.logs import diff, growth, order, parse, rewording
from sessionlint.logs.diff import LOST, MISPLACED, Entry
from sessionlint.model.context import Context
from sessionlint.model.issue import Options

_VERSIONS_COMPARED = 60


class Rewrite(NamedTuple):
    removed: Counter[str]
    put_in: Counter[str]


def fixes_a_draft(
    options: Options, context: Context, old: Document, new: Document, before: list[Entry], after: list[Entry]
) -> bool:
    """The newest entry may be reworded to clear a finding about form, as long as git does not have it."""
    newest = order.newest(options, before)
    if not newest or len(after) < len(before):
        return False
    # Entries may have been added since, at the end where the log grows.
    counterpart = newest if newest == len(before) - 1 else newest + len(after) - len(before)
    others = before[:newest] + before[newest + 1 :], after[:newest] + after[counterpart + 1 :]
    if diff.compare(*others) or not rewording.is_same_entry(before[newest], after[counterpart]):
        return False
    committed = (context.document(old.path, base) for base in context.comparison.bases if base.is_file(old.path))
    if any(line.rstrip() == before[newest].heading for version in committed for line in version.lines):
        return False

    def problems(document: Document, entry: Entry) -> int:
        return sum(issue.line >= entry.start for issue in context.engine.form_problems(document))

    return problems(new, after[counterpart]) < problems(old, before[newest])


def without_undone_rewrites(
    options: Options, context: Context, old: Document, before: list[Entry], after: list[Entry]
) -> tuple[list[Entry], list[Entry]] | None:
    """Both versions, less the lines in which they differ because an earlier rewrite is undone. None if none is."""
    undone, latest, whole, put_in = None, before, after, Counter[str]()
    gained, lost = _gained_and_lost(before, after)
    for earlier, later, rewrite in _earlier_rewrites(options, context, old):
        if not rewrite.removed <= gained:
            continue
        put_in += rewrite.put_in
        if lost <= rewrite.put_in:
            original = parse.both_versions(options, earlier, later, context.subject.root)[0]
            if not growth.compare(options, original, whole) and _are_kept(_since(original, latest, put_in), whole):
                return original, whole
        if rewrite.removed or rewrite.put_in & lost:
            before, after = diff.without(before, rewrite.put_in & lost), diff.without(after, rewrite.removed)
            undone = before, after
            if not growth.compare(options, before, after):
                break
            gained, lost = _gained_and_lost(before, after)
    return undone


def _since(original: list[Entry], latest: list[Entry], put_in: Counter[str]) -> list[Entry]:
    """The entries that were added, less what a rewrite put into them."""
    not_added = {*(entry.heading for entry in original), *put_in}
    return diff.without([entry for entry in latest if entry.heading not in not_added], put_in)


def _are_kept(entries: list[Entry], after: list[Entry]) -> bool:
    texts = defaultdict[str, list[str]](list)
    for entry in after:
        texts[entry.heading] += entry.texts
    return all(diff.is_subsequence(entry.texts, texts[entry.heading]) for entry in entries)


def _gained_and_lost(before: list[Entry], after: list[Entry]) -> tuple[Counter[str], Counter[str]]:
    was, now = diff.count_lines(before), diff.count_lines(after)
    return now - was, was - now


def _earlier_rewrites(
    options: Options, context: Context, old: Document
) -> Iterator[tuple[Document, Document, Rewrite]]:
    """Newest first, each with the versions before and after it. An audit meets the same ones again and again."""
    versions = [version for _, version in islice(context.earlier_versions(old.path), _VERSIONS_COMPARED)]
    known, question = context.store.compared, f"rewrite {options}"
    for later, earlier in pairwise([old, *versions]):
        if (key := (question, earlier.key, later.key)) not in known:
            known[key] = _rewrite(options, earlier, later, context.subject.root)
        if rewrite := known[key]:
            yield earlier, later, rewrite


def _rewrite(options: Options, earlier: Document, later: Document, root: str) -> Rewrite | None:
    if not (earlier.has_text and later.has_text) or growth.is_plain_addition(options, earlier.raw, later.raw):
        return None
    original, rewritten = parse.both_versions(options, earlier, later, root)
    if not (damage := growth.compare(options, original, rewritten)):
        return None
    removed = Counter(line.text for harm in damage if harm.what == LOST for line in harm.lines)
    is_only_misplaced = all(harm.what == MISPLACED for harm in damage)
    return Rewrite(removed, Counter() if is_only_misplaced else _put_in(options, original, rewritten))


def _put_in(options: Options, original: list[Entry], rewritten: list[Entry]) -> Counter[str]:
    """The lines that a rewrite brought into old entries, as opposed to what it added where the log grows."""
    pairs = diff.pair_up(original, rewritten)
    end = max(pairs.values()) + 1
    if len(original) - 1 not in pairs and end < len(rewritten):
        # The last old entry was lost, unless the next one is the same under another heading.
        body = set(original[-1].texts[1:])
        if len(body.intersection(rewritten[end].texts)) > len(body) / 2:
            end += 1
    brought = diff.count_lines(rewritten[:end]) - diff.count_lines(original)
    return brought - Counter(_beside_the_newest(options, original, rewritten, pairs))


def _beside_the_newest(
    options: Options, original: list[Entry], rewritten: list[Entry], pairs: dict[int, int]
) -> Iterator[str]:
    """The lines added at the end of the newest entry, if it lost none, and in a newest-first log those above it."""
    is_newest_first = order.is_newest_first(options, original, rewritten)
    newest = order.top(original) if is_newest_first else len(original) - 1
    if newest not in pairs or not (was := original[newest].texts):
        return
    now = rewritten[pairs[newest]].texts
    if diff.is_subsequence(was, now):
        yield from takewhile(lambda text: text != was[-1], reversed(now))
    if is_newest_first and newest - 1 in pairs:
        yield from diff.texts_of(rewritten[pairs[newest - 1] + 1 : pairs[newest]])
