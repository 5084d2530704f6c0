"""Checking a log that changed: what was damaged, and whether something allows it."""

from collections import Counter
from functools import partial

from sessionlint.document.document import Document
from sessionlint.findings import LEVELS
from sessionlint.history import renamed_terms, renames
from sessionlint.logs import (
    archives,
    corrections,
    diff,
    growth,
    interleaving,
    messages,
    order,
    parse,
    removal,
    resets,
    rewording,
)
from sessionlint.logs.diff import LOST, MISPLACED, Entry
from sessionlint.model.context import Context
from sessionlint.model.issue import Issue, Options
from sessionlint.snapshot.base import Snapshot


def check(options: Options, context: Context, base: Snapshot, path: str) -> Issue | None:
    old = context.document(path, base)
    if not old.has_text:
        context.engine.skip(path, "its earlier version cannot be read")
        return None
    new = context.document(path) if context.subject.is_file(path) else renames.successor(context, base, old)
    if new and (not new.has_text or growth.is_plain_addition(options, old.raw, new.raw)):
        return None  # Unreadable, which has its own finding, or it only grew.
    if new is None and (_may_vanish(options, context, base, path) or removal.is_kept_elsewhere(options, context, old)):
        return None
    if "reset" in options and (reason := resets.excuse(options["reset"], context, base, old, new)):
        context.engine.skip(path, reason)
        return None

    is_merge = len(context.bases) > 1
    # A merge may interleave.
    compare = diff.losses if is_merge else partial(growth.compare, options)
    before, after = versions(options, context, base, old, new)
    if is_merge:
        before = diff.without(before, removed_by_other_parents(options, context, base, path))

    damage = compare(before, after)
    if any(harm.what == LOST for harm in damage):
        kept = archives.not_archived(context, base, old, before, after)
        if kept != before:
            before = kept
            # A pointer to the archive usually takes the place of what was moved.
            damage = [harm for harm in compare(before, after) if harm.what != MISPLACED]
    if damage and new:
        if "editable" in options and diff.is_subsequence(old.raw.split("\n"), new.raw.split("\n")):
            damage = [harm for harm in damage if harm.what != LOST]  # A new editable section took in old lines.
        if corrections.fixes_a_draft(options, context, old, new, before, after):
            return None
        # The history that is searched is the first parent's.
        is_other_parent = base in context.bases[1:]
        if not is_other_parent and (
            undone := corrections.without_undone_rewrites(options, context, old, before, after)
        ):
            damage = compare(*undone)
        elif not is_merge:
            damage = interleaving.unexplained(options, context, new.path, before, after, damage)
    if not damage:
        return None
    is_newest_first = order.is_newest_first(options, before, after)
    issue = messages.issue(options, context, base, old, new, damage, is_newest_first=is_newest_first)
    if "reset" in options:  # A loop that overwrites its log does so again and again.
        issue = issue._replace(cause=issue.path)
    if new is None:
        return issue._replace(at_most="warning") if removal.is_whole(options, context) else issue
    outcomes, level = context.vocabulary["logs"]["not_names"], issue.at_most
    if order.grows(options) == "anywhere":
        level = rewording.level_of(damage, before, after, outcomes)
    if context.is_audit and options.get("updates"):
        level = min(level, rewording.level_in_hindsight(damage, before, after, outcomes), key=LEVELS.index)
    return issue._replace(at_most=level)


def versions(
    options: Options, context: Context, base: Snapshot, old: Document, new: Document | None
) -> tuple[list[Entry], list[Entry]]:
    """As `parse.both_versions`, and names may follow a rename elsewhere."""
    if new is None:
        return parse.entries(options, old), [Entry("", [])]
    before, after = parse.both_versions(options, old, new, context.subject.root)
    if went := diff.take((line for entry in before for line in entry.lines), diff.count_lines(after)):
        came = diff.take((line for entry in after for line in entry.lines), diff.count_lines(before))
        texts = ([line.text for line in lines] for lines in (went, came))
        if came and (renamed := renamed_terms.find(context, base, new.path, *texts)):
            return parse.both_versions(options, old, new, context.subject.root, renamed)
    return before, after


def _may_vanish(options: Options, context: Context, base: Snapshot, path: str) -> bool:
    return "only" in options or removal.is_finished(options, context, base) or may_be_untracked(context, base, path)


def may_be_untracked(context: Context, base: Snapshot, path: str) -> bool:
    """Untracking a file is the remedy of the rule that forbids tracking it."""
    was_untracked = base.is_tracked(path) and not context.subject.is_tracked(path)
    return was_untracked and context.engine.forbids_tracking()


def removed_by_other_parents(options: Options, context: Context, base: Snapshot, path: str) -> Counter[str]:
    def lines_in(snapshot: Snapshot | None) -> Counter[str]:
        if snapshot is None or not snapshot.is_file(path):
            return Counter()
        return Counter(line.text for line in parse.protected_lines(options, context.document(path, snapshot)))

    shared = lines_in(context.comparison.ancestor)
    removed: Counter[str] = Counter()
    for other in context.bases:
        if other is not base:
            removed |= shared - lines_in(other)
    return removed
