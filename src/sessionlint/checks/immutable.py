"""A decided record keeps its words and is never deleted."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from sessionlint.checks import kept_text, records
from sessionlint.checks.context import Context
from sessionlint.checks.issue import Issue, Options
from sessionlint.checks.kept_text import Line
from sessionlint.checks.record_changes import changes
from sessionlint.checks.records import Record
from sessionlint.document import fields, names
from sessionlint.document.document import Document
from sessionlint.snapshot.base import Snapshot
from sessionlint.snapshot.stored import Commit
from sessionlint.wording import counted, quoted, shell_word

_NOT_WORDS = re.compile(
    r"^\s*\[[^\]]{1,200}\]: .*|\]\((?:[^()]|\([^()]{0,200}\)){0,1000}+\)|\]\[[^\]]{0,200}\]|\w{1,10}://\S+|</?[a-z][^<>]{0,200}>"
    r"|^[\s>]*+(?:#+ )?\d{1,9}[.)]\s|^\s*(?:```|~~~).*"
)


class Version(NamedTuple):
    document: Document
    record: Record


def check(options: Options, context: Context) -> Iterator[Issue]:
    vocabulary = context.vocabulary["records"]
    for base, old, new in changes(options, context):
        if old.stage not in vocabulary["decided"]:
            continue
        if new is None:
            message = f"the record was deleted or emptied, though it was {old.status}"
            yield Issue(message, path=old.path, remedy=_remedy(base, old), binding=True)
            continue
        subject = Version(context.document(new.path), new)
        change = _change(options, context, Version(context.document(old.path, base), old), subject)
        if change and not _is_known_wording(options, context, base, old, subject):
            yield Issue(change[0], change[1], path=new.path, remedy=_remedy(base, old), binding=True)


def _is_known_wording(options: Options, context: Context, base: Snapshot, old: Record, new: Version) -> bool:
    """Whether it is put back as it was once decided, or as another parent of a merge had it decided."""
    vocabulary = context.vocabulary["records"]
    decided, exactly = vocabulary["decided"], options | {"additions": False}
    others = [
        context.document(old.path, other) for other in context.bases if other is not base and other.is_file(old.path)
    ]
    for document in (*others, *(version for _, version in islice(context.earlier_versions(old.path), 20))):
        record = records.read(document, vocabulary, options)
        if record and record.stage in decided and not _change(exactly, context, Version(document, record), new):
            return True
    return False


def _remedy(base: Snapshot, old: Record) -> str:
    show = (
        f" (`git show {shell_word(f'{base.info.id[:12]}:{old.path}')}` prints it)" if isinstance(base, Commit) else ""
    )
    return f"Put the old text back{show}. To change the decision, write a new record and mark this one superseded."


def _words(version: Version, lines: list[Line], free: set[int]) -> list[Line]:
    record = version.record
    words = []
    for number, text in lines:
        if number == record.head.title_line and record.head.title:
            text = records.split_title(record)[1]
        if number not in free and number not in record.head.status_lines:
            words += [Line(number, word) for word in re.findall(r"[^\W_]+", _NOT_WORDS.sub(" ", text).casefold())]
    return words


def _free_lines(options: Options, context: Context, old: Version, new: Version) -> tuple[set[int], set[int]]:
    """The lines of each version that may differ: dates that follow the status, and required parts that were missing."""
    free: tuple[set[int], set[int]] = (set(), set())
    dates = (
        context.vocabulary["records"]["date"]
        if options.get("additions") or old.record.status != new.record.status
        else []
    )
    may_add = options.get("may_add", [])
    labelled = [fields.by_name(fields.read(one.document, one.document.whole), [*may_add, *dates]) for one in (old, new)]
    sections = [names.find_sections(one.document, may_add) for one in (old, new)]
    for name in (*map(names.shown, may_add), *dates):
        was_stated = any(
            names.plain(field.value) and not fields.is_placeholder(field.value) for field in labelled[0].get(name, ())
        )
        was_filled = name in sections[0] and old.document.has_content(sections[0][name])
        if name in dates or not (was_stated or was_filled):
            for side in (0, 1):
                free[side].update(field.line for field in labelled[side].get(name, ())[:1])
                if part := sections[side].get(name):
                    free[side].update(range(part.first, part.last + 1))
    return free


def _change(options: Options, context: Context, old: Version, new: Version) -> tuple[str, int] | None:
    old_lines = kept_text.read(old.document)
    new_lines = kept_text.undo_redactions(old_lines, kept_text.read(new.document), context.subject.root)
    old_free, new_free = _free_lines(options, context, old, new)
    before, after = _words(old, old_lines, old_free), _words(new, new_lines, new_free)
    was, now = [word.text for word in before], [word.text for word in after]
    remaining = iter(now)
    is_kept = all(word in remaining for word in was)
    if was == now or (is_kept and options.get("additions")):
        return None
    same = next(
        (n for n, pair in enumerate(zip(was, now, strict=False)) if pair[0] != pair[1]), min(len(was), len(now))
    )
    line = after[min(same, len(after) - 1)].number if after else 1
    if is_kept:
        return f"{counted(len(now) - len(was), 'word')} added to the {old.record.status} record", line
    lost = Counter(was) - Counter(now)
    first = next((word for word in before[same:] if word.text in lost), before[same])
    change = f"lost {counted(lost.total(), 'word')}" if lost else "was reordered"
    return f"the {old.record.status} record {change}, starting in {quoted(old.document.line(first.number), 60)}", line
