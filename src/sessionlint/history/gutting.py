"""Checking a file that may have lost most of its text."""

import re
from itertools import accumulate, chain

from sessionlint.document.document import Document
from sessionlint.history import moved_text, overlap, renames, versions
from sessionlint.history.moved_text import texts
from sessionlint.history.versions import Change
from sessionlint.model.context import Context
from sessionlint.model.issue import Issue, Options
from sessionlint.snapshot.commit import Commit
from sessionlint.wording import counted

_FEWEST_LINES = 40
_FEWEST_LINES_OF_TEXT = 20
_FEWEST_LINES_FOR_AN_AGENT = 10
_SHARE_KEPT = 0.4
_SHARE_ON_TOPIC = 0.35
_OPEN_BOX, _TICKED_BOX = (re.compile(rf"\s*(?:[-*+]|\d+[.)]) \[{mark}\]") for mark in (" ", "[xX]"))


def check(options: Options, context: Context, change: Change) -> Issue | None:
    _, old, new = change
    if new and len(new.raw) >= len(old.raw):
        return None
    if new is None or len(old.lines) < _FEWEST_LINES or len(was := texts(old)) < _FEWEST_LINES_OF_TEXT:
        return _short_or_deleted(context, change) if context.comparison.by_agent else None
    if _keeps_enough(was, now := texts(new)):
        return None
    present = set(map(overlap.bare, now))
    lost = [text for text in was if overlap.bare(text) not in present]
    is_replaceable = options.get("replaceable", False)
    if is_replaceable and now and was_finished(lost):
        return None
    for gained in moved_text.gained_elsewhere(context, change):
        present.update(map(overlap.bare, gained))
    lost = [text for text in lost if overlap.bare(text) not in present]
    if _size(lost) < _size(was) / 2 or versions.is_revert(context, old, new):
        return None
    is_new_form = now and now[0] not in was and re.match(context.vocabulary["opens_without_title"], now[0])
    sign = "" if is_new_form else sign_of_accident(was, now, is_replaceable)
    if not (sign or context.comparison.by_agent):
        return None
    return Issue(
        f"{len(lost):,} of {len(was):,} lines of text are gone" + (f", and {sign}" if sign else ""),
        path=new.path,
        key=f"gutted {old.key}",  # Further edits to what is left are no new loss.
        remedy=moved_text.remedy(context, change, "If the removal was intended, no action is needed."),
        at_most="error" if sign else "note",
        absent=True,
        binding=True,
    )


def _short_or_deleted(context: Context, change: Change) -> Issue | None:
    """Mostly meant, so only the agent that did it hears of it. Text that git lacks has the notice of its saved copy."""
    base, old, new = change
    if not isinstance(base, Commit) or context.engine.selects(["role:snapshot", "role:log"], old.path):
        return None
    was, now = texts(old), texts(new) if new else []
    is_emptied = new is not None and not new.raw.strip()  # That has its own notice.
    if len(was) < _FEWEST_LINES_FOR_AN_AGENT or _size(now) >= _SHARE_KEPT * _size(was) or is_emptied:
        return None
    edits = [context.document(old.path, edit.files) for edit in context.comparison.saved_edits(old.path, old.key)]
    if any(_is_over(context, version, now) for version in (old, *edits)):
        return None
    present = {*map(overlap.bare, chain(now, *moved_text.gained_elsewhere(context, change)))}
    lost = [text for text in was if overlap.bare(text) not in present]
    if _size(lost) < _size(was) / 2 or (versions.is_revert(context, old, new) if new else _is_moved(context, change)):
        return None
    still_open = sum(bool(_OPEN_BOX.match(text)) for text in lost)
    what = counted(still_open, "open task") if still_open else f"{len(lost):,} lines of text"
    return Issue(
        f"the file was cut down, and lost {what}" if new else f"the file was deleted, and with it {what}",
        path=old.path,
        key=f"gutted {old.key}",
        remedy=moved_text.remedy(context, change, "If the removal was intended, no action is needed."),
        at_most="note",
        absent=True,
        binding=True,
    )


def _is_over(context: Context, document: Document, left: list[str]) -> bool:
    """Whether the work in what went was done, by its boxes or by a status at the top."""
    lost = overlap.surplus(texts(document), left)
    has_only_ticks = was_finished(lost) and len(lost) >= _FEWEST_LINES_FOR_AN_AGENT / 2
    return has_only_ticks or bool(re.search(context.vocabulary["snapshots"]["finished"], document.head))


def _is_moved(context: Context, change: Change) -> bool:
    """Under another name, or only out of git."""
    is_on_disk = context.comparison.disk.is_file(change.old.path)
    return is_on_disk or renames.successor(context, change.base, change.old) is not None


def _size(lines: list[str]) -> int:
    return sum(len(overlap.bare(text)) for text in lines)


def _keeps_enough(was: list[str], now: list[str]) -> bool:
    """After most edits, the first few lines that stayed outweigh those that went."""
    gone = overlap.surplus(was, now)
    lost, kept = _size(gone), accumulate(len(overlap.bare(text)) for text in overlap.surplus(was, gone))
    return any(size >= _SHARE_KEPT * (size + lost) for size in kept) or _size(now) >= _SHARE_KEPT * _size(was)


def was_finished(lost: list[str]) -> bool:
    ticked, still_open = (sum(bool(box.match(text)) for text in lost) for box in (_TICKED_BOX, _OPEN_BOX))
    return ticked > 0 and still_open <= ticked / 10


def sign_of_accident(was: list[str], now: list[str], is_replaceable: bool) -> str:
    """Whoever shortens a file on purpose leaves a whole document, which sums up the old one or follows it."""
    if not now:
        return "nothing is left"
    if was[0].startswith("# ") and now[0].startswith(("##", "- ", "* ", "|")) and not _has_title(now):
        return "what is left is a fragment without the title"
    if len(now) > 1 and now == was[: len(now)] and not was[len(now)].startswith("#"):
        return "the file breaks off in the middle of a section"
    fresh = overlap.terms(overlap.surplus(now, was))
    if not is_replaceable and now[0] == was[0] and overlap.share(fresh, overlap.terms(was)) < _SHARE_ON_TOPIC:
        return "the new text is about something else"
    return ""


def _has_title(lines: list[str]) -> bool:
    return any(text.startswith("# ") for text in lines)
