"""Judging a log that changed: what was damaged, and whether something excuses it."""

from collections import Counter
from itertools import islice, pairwise

from sessionlint.checks import log_diff, logs, moves, tracking
from sessionlint.checks.context import Context
from sessionlint.checks.issue import Issue, Options
from sessionlint.checks.log_diff import INSERTED, LOST, MISPLACED, REORDERED, Damage, Entry
from sessionlint.document.document import Document
from sessionlint.patterns import Pattern
from sessionlint.snapshot.base import Snapshot
from sessionlint.snapshot.stored import Commit
from sessionlint.wording import counted, quoted, shell_word

_VERSIONS_COMPARED = 60


def judge(options: Options, context: Context, base: Snapshot, path: str) -> list[Issue]:
    old = context.document(path, base)
    new = context.document(path) if context.subject.is_file(path) else moves.successor(context, base, old)
    if not old.has_text:
        context.engine.skip(path, "its earlier version cannot be read")
        return []
    if new and (not new.has_text or new.raw.startswith(old.raw)):
        return []  # Unreadable, which has its own finding, or a plain append.
    if new is None and _may_vanish(options, context, base, path):
        return []
    if _is_reset(options, context, base, old, new):
        context.engine.skip(path, "where a new run starts, the log may start afresh")
        return []
    before, after = logs.entries(options, old), [Entry("", [])]
    if new:
        before, after = logs.both_versions(options, old, new, context.subject.root)
    if len(context.bases) > 1:
        before = _not_removed_by_other_parents(options, context, base, old, before)
    damage = _damage(options, context, before, after)
    if any(one.what == LOST for one in damage):
        kept = _not_archived(options, context, base, old, before, after)
        if kept != before:
            before = kept
            # A pointer to the archive usually takes the place of what was moved.
            damage = [one for one in _damage(options, context, before, after) if one.what != MISPLACED]
    if damage and new:
        if _mends_a_draft(context, base, old, new, before, after):
            return []
        damage = _not_put_back(options, context, old, before, after, damage)
    return [_issue(base, old, new, damage)] if damage else []


def _damage(options: Options, context: Context, before: list[Entry], after: list[Entry]) -> list[Damage]:
    if len(context.bases) == 1 and "only" not in options:
        return log_diff.compare(before, after)
    # A merge may interleave, and a protected section may grow anywhere: only what is gone counts.
    pool = Counter(log_diff.texts_of(after))
    lost = ((entry, log_diff.take(entry.lines, pool)) for entry in before)
    at = after[0].lines[0].number if "only" in options and after[0].lines else 1
    section = f"\0{options['only']}" if "only" in options else ""
    return [Damage(LOST, section or entry.heading, lines, at) for entry, lines in lost if lines]


def _without(entries: list[Entry], texts: Counter[str]) -> list[Entry]:
    pool = Counter(texts)
    kept = [Entry(entry.heading, log_diff.take(entry.lines, pool)) for entry in entries]
    return [entry for entry in kept if entry.lines or not entry.heading]


def _lines_in(options: Options, context: Context, snapshot: Snapshot | None, path: str) -> Counter[str]:
    if snapshot is None or not snapshot.is_file(path):
        return Counter()
    return Counter(line.text for line in logs.protected_lines(options, context.document(path, snapshot)))


def _not_removed_by_other_parents(
    options: Options, context: Context, base: Snapshot, old: Document, before: list[Entry]
) -> list[Entry]:
    shared = _lines_in(options, context, context.scene.ancestor, old.path)
    removed: Counter[str] = Counter()
    for other in context.bases:
        if other is not base:
            removed |= shared - _lines_in(options, context, other, old.path)
    return _without(before, removed)


def _may_vanish(options: Options, context: Context, base: Snapshot, path: str) -> bool:
    """Untracking a file is the remedy of the rule that forbids tracking it."""
    if "only" in options:
        return True
    untracked = base.is_tracked(path) and not context.subject.is_tracked(path)
    return untracked and any(tracking.forbids(rule, context) for rule in context.engine.options_of("tracking"))


def run_marker(options: Options, context: Context, snapshot: Snapshot, log: str) -> str | None:
    """What names the run that a log belongs to, for a log that starts afresh with each run."""
    path = context.place.path(options["reset"]["file"]) if "file" in options["reset"] else log
    if not snapshot.is_file(path):
        return None
    match = Pattern(options["reset"]["pattern"]).search(context.document(path, snapshot).text)
    return match[match.lastindex or 0] if match else ""


def _is_reset(options: Options, context: Context, base: Snapshot, old: Document, new: Document | None) -> bool:
    if "reset" not in options:
        return False
    # The marker may have changed some time before the log did, so it is also read from when the log was written.
    same = (snapshot for snapshot, version in islice(context.earlier_versions(old.path), 1) if version.key == old.key)
    now = run_marker(options, context, context.subject, new.path if new else old.path)
    if now is None and new and not context.scene.is_on_disk:
        context.engine.skip(old.path, "the file that marks a new run is not tracked")
        return True
    if now == "":
        return False
    return run_marker(options, context, base, old.path) != now or any(
        run_marker(options, context, snapshot, old.path) not in (now, None) for snapshot in same
    )


def _not_archived(
    options: Options, context: Context, base: Snapshot, old: Document, before: list[Entry], after: list[Entry]
) -> list[Entry]:
    present = Counter(entry.texts for entry in after)
    gone = {
        position: "\n".join(("", *entry.texts, "")) for position, entry in enumerate(before) if not present[entry.texts]
    }
    archived = set()
    for document in moves.changed_documents(context, base, old):
        lines = [line.text for line in logs.protected_lines({}, document)]
        known, text = set(lines), "\n".join(("", *lines, ""))
        archived |= {
            position for position, whole in gone.items() if known.issuperset(before[position].texts) and whole in text
        }
    if archived <= {0} and len(before) > 1:
        return before
    # The title may go when the whole file was folded into the archive.
    drop_title = (0 in archived and before[0].texts != after[0].texts) or (
        len(archived | {0}) == len(before) and not log_diff.texts_of(after)
    )
    rest = [entry for position, entry in enumerate(before) if position and position not in archived]
    return [Entry("", []) if drop_title else before[0], *rest]


def _mends_a_draft(
    context: Context, base: Snapshot, old: Document, new: Document, before: list[Entry], after: list[Entry]
) -> bool:
    """The newest entry may be reworded to clear a fault of form, as long as git does not have it."""
    if isinstance(base, Commit) or len(before) < 2 or len(after) != len(before):
        return False
    if log_diff.compare(before[:-1], after[:-1]):
        return False

    def faults(document: Document, entry: Entry) -> int:
        return sum(issue.line >= entry.lines[0].number for issue in context.engine.form_faults(document))

    return faults(new, after[-1]) < faults(old, before[-1])


def _not_put_back(
    options: Options, context: Context, old: Document, before: list[Entry], after: list[Entry], damage: list[Damage]
) -> list[Damage]:
    """What is left of the damage once the undoing of earlier rewrites is set aside."""
    now = Counter(log_diff.texts_of(after))
    was = Counter(log_diff.texts_of(before))
    versions = [version for _, version in islice(context.earlier_versions(old.path), _VERSIONS_COMPARED)]
    for later, earlier in pairwise([old, *versions]):
        if not (earlier.has_text and later.has_text) or later.raw.startswith(earlier.raw):
            continue
        original, rewritten = logs.both_versions(options, earlier, later, context.subject.root)
        rewrite = log_diff.compare(original, rewritten)
        if not rewrite:
            continue
        removed = Counter(line.text for one in rewrite if one.what == LOST for line in one.lines)
        if removed - (now - was):
            continue
        put_in = _put_in(original, rewritten) if _is_loss(rewrite) else Counter[str]()
        if not was - now - put_in and not log_diff.compare(original, after):
            return []
        before, after = _without(before, put_in & (was - now)), _without(after, removed)
        damage = _damage(options, context, before, after)
        was, now = Counter(log_diff.texts_of(before)), Counter(log_diff.texts_of(after))
        if not damage:
            break
    return damage


def _is_loss(damage: list[Damage]) -> bool:
    return any(one.what != MISPLACED for one in damage)


def _put_in(original: list[Entry], rewritten: list[Entry]) -> Counter[str]:
    """The lines that a rewrite brought into old entries, as opposed to the entries that it appended."""
    pairs = log_diff.pair_up(original, rewritten)
    last = pairs.get(len(original) - 1)
    if last is None:  # The last heading was changed, or its entry lost.
        last = max(pairs.values())
        body = set(original[-1].texts[1:])
        last += any(2 * len(body & set(entry.texts)) > len(body) for entry in rewritten[last + 1 : last + 2])
    return Counter(log_diff.texts_of(rewritten[: last + 1])) - Counter(log_diff.texts_of(original))


def _named(heading: str) -> str:
    if heading.startswith("\0"):
        return f"section '{heading[1:]}'"
    return f"entry {quoted(logs.name_of(heading))}" if heading else "the text before the first entry"


def _issue(base: Snapshot, old: Document, new: Document | None, damage: list[Damage]) -> Issue:
    first = min(damage, key=lambda one: (LOST, REORDERED, INSERTED, MISPLACED).index(one.what))
    alike = [one for one in damage if one.what == first.what]
    count = counted(sum(len(one.lines) for one in alike), "line")
    who = _named(first.heading) + (f" and {counted(len(alike) - 1, 'more entry')}" if len(alike) > 1 else "")
    sample = ", ".join(quoted(line.text, 60) for line in [line for one in alike[:2] for line in one.lines][:2])
    path = new.path if new else old.path
    if first.what == MISPLACED:
        message = (
            f"new {who if first.heading else 'text'} {'were' if len(alike) > 1 else 'was'} placed before older text"
        )
        remedy = "Move the new text to the end of the file, and leave the older text as it was."
        return Issue(message, first.at, path=path, remedy=remedy, at_most="warning", binding=True)
    message = {
        LOST: f"{who} lost {count}: {sample}" if new else f"the log was deleted, and with it {count}: {sample}",
        REORDERED: f"{who} was put in another order",
        INSERTED: f"{who} had {count} put inside: {sample}",
    }[first.what]
    return Issue(message, first.at, path=path, remedy=_remedy(base, old.path, path, first), binding=True)


def _remedy(base: Snapshot, old_path: str, path: str, first: Damage) -> str:
    commit = base.info.id[:12] if isinstance(base, Commit) else ""
    show = f"`git show {shell_word(f'{commit}:{old_path}')}` prints the old text." if commit else ""
    if first.heading.startswith("\0") or old_path != path:
        return f"Put the old lines back, and add to them instead. {show}".strip()
    command = f"sessionlint restore {shell_word('./' + path if path.startswith('-') else path)}"
    return (
        f"Run `{command}{f' --from {commit}' if commit else ''}`, which puts the old text back and keeps what is new; "
        f"then append any correction as a new entry. {show}"
    ).strip()
