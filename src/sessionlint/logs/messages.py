"""One finding for a damaged log: its worst damage, and how to get the text back."""

from collections.abc import Callable

from sessionlint.document.document import Document
from sessionlint.history import moved_text, protected_text
from sessionlint.logs import order, parse
from sessionlint.logs.diff import INSERTED, LOST, MISPLACED, REORDERED, Damage
from sessionlint.model.context import Context
from sessionlint.model.issue import Issue, Options
from sessionlint.snapshot.base import Snapshot
from sessionlint.snapshot.commit import Commit
from sessionlint.wording import counted, quoted, shell_word

_WORST_FIRST = (LOST, REORDERED, INSERTED, MISPLACED)
_LINES_SHOWN = 2
_STRAY_BYTE = "\ufffd"


def issue(
    options: Options,
    context: Context,
    base: Snapshot,
    old: Document,
    new: Document | None,
    damage: list[Damage],
    *,
    is_newest_first: bool = False,
    is_archive: bool = False,
) -> Issue:
    shown = _safe_to_show(old, new)
    worst = min((harm.what for harm in damage), key=_WORST_FIRST.index)
    alike = [harm for harm in damage if harm.what == worst]
    lines = [line for harm in alike for line in harm.lines]
    count = counted(len(lines), "line")
    texts = [text for line in lines[:_LINES_SHOWN] if (text := shown(line.text))]
    sample = ", ".join(quoted(text, 60) for text in texts) or "(not shown, in case a redacted value is among them)"
    who, was = _named(options, alike, shown), "were" if len(alike) > 1 else "was"
    path = (new or old).path
    end = "the top of the entries" if is_newest_first else "the end of the file"
    remedy = f"Move the new text to {end} in one edit, and leave the older text as it was."
    # Where nothing was lost, nobody goes back to move text, unless a new entry took over part of another.
    is_past = context.is_audit and options.get("updates")
    level = "note" if is_past and not any(harm.splits_a_list for harm in damage) else "warning"
    if worst == MISPLACED:
        side = "after" if is_newest_first else "before"
        message = f"new {who} {was} placed {side} older text" if alike[0].heading else "new text was put at the top"
        return Issue(message, alike[0].at, path=path, remedy=remedy, at_most=level, binding=True)
    what = "archive of a log" if is_archive else "log"
    lost = f"{who} lost {count}: {sample}" if new else f"the {what} was deleted, and with it {count}: {sample}"
    message, key = {
        LOST: (lost, lost),
        REORDERED: (f"{who} {was} reordered", f"{who} {was} put in another order"),
        INSERTED: (f"{who} had {count} inserted: {sample}", f"{who} had {count} put inside: {sample}"),
    }[worst]
    if worst == LOST and new and new.raw.count(_STRAY_BYTE) > old.raw.count(_STRAY_BYTE):
        message += "; the file is no longer valid UTF-8, so check the encoding that it was saved in"
    found = Issue(message, alike[0].at, path=path, key=key, remedy=remedy, binding=True)
    if worst == INSERTED and order.grows(options) != "end":
        return found._replace(at_most=level)
    can_restore = "only" not in options and path == old.path and not (is_archive and isinstance(base, Commit))
    return found._replace(remedy=_remedy(context, base, old, can_restore))


def _safe_to_show(old: Document, new: Document | None) -> Callable[[str], str]:
    """Where a value was redacted by hand, any lost line may hold it, and no detector would know."""
    present = {line.rstrip() for line in new.raw.split("\n")} if new else set()
    written = present - {line.rstrip() for line in old.raw.split("\n")}
    redacted = max(map(protected_text.placeholders_in, written), default=0)
    return lambda text: text if text in present or protected_text.placeholders_in(text) >= redacted else ""


def _named(options: Options, alike: list[Damage], shown: Callable[[str], str]) -> str:
    if "only" in options:
        return f"section '{options['only']}'"
    heading = alike[0].heading
    first = f"entry {quoted(parse.name_of(shown(heading)))}" if shown(heading) else "an entry"
    first = first if heading else "the text before the first entry"
    return f"{first} and {counted(len(alike) - 1, 'more entry')}" if len(alike) > 1 else first


def _remedy(context: Context, base: Snapshot, old: Document, can_restore: bool) -> str:
    show = ""
    if isinstance(base, Commit):
        commit = base.info.id[:12]
        show = f" `git show {shell_word(f'{commit}:{old.path}')}` prints the old text."
    if not can_restore:
        return "Put the old lines back, and add to them instead." + show
    return (
        f"Run `{moved_text.way_back(context, base, old)}`, which puts the old text back and keeps what is new; "
        f"then append any correction as a new entry.{show}"
    )
