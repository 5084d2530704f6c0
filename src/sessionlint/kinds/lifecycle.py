"""A record's status, its transitions and its supersession."""

import re
from collections.abc import Iterator
from typing import Any

from sessionlint.adr import records, supersession, versions
from sessionlint.adr.drafts import Review
from sessionlint.adr.records import Record
from sessionlint.adr.versions import Change, Version
from sessionlint.document.document import Document
from sessionlint.model.context import Context
from sessionlint.model.issue import Issue, Options
from sessionlint.model.kind import Kind, reporting_nothing, unread
from sessionlint.wording import quoted

_DEFAULT = ("transitions", "successors")


def describe(options: Options) -> Kind:
    wanted = options.get("report", _DEFAULT)
    is_used = "transitions" in wanted or "status" in wanted
    return Kind(
        runs=["check"],
        about="content",
        depends_on="workspace",
        other_files=[],
        needs=["aliases"],
        history=True,
        protects="",
        can_baseline=True,
        tell_agent={"before write": "error", "stop": "error", "start": "warning"},
        instead=_own_steps(options) or "Leave the status as it is. To reopen the question, write a new record.",
        no_effect=reporting_nothing(options)
        + ([] if is_used else unread(options, "unless `report` has it", "transitions")),
    )


def _own_steps(options: Options) -> str:
    steps = [f"{stage} to {' or '.join(later)}" for stage, later in options.get("transitions", {}).items() if later]
    return f"Leave the status as it is, or make one of these changes: {'; '.join(steps)}." if steps else ""


def status_of(options: Options, context: Context, document: Document) -> dict[str, Any]:
    record = records.read(document, context.vocabulary["records"], options)
    return {"status": record.status} if record else {}


def check(options: Options, context: Context) -> Iterator[Issue]:
    wanted = options.get("report", _DEFAULT)
    if "transitions" in wanted:
        yield from _transitions(options, context)
    if context.only_history:
        return
    found = records.read_all(context, options)
    records.skip_without("status", lambda record: record.stage is not None or "status" in wanted, context, options)
    if "successors" in wanted:
        yield from supersession.problems(options, context, found)
        yield from supersession.still_accepted(context, found)
    if "status" in wanted:
        yield from (_without_status(record) for record in found if record.stage is None)


def _without_status(record: Record) -> Issue:
    stated = f"the unknown status {quoted(record.head.status_text)}" if record.status else "no status"
    return Issue(f"the record states {stated}", record.head.status_line, path=record.path, absent=not record.status)


def _is_erased(options: Options, context: Context, change: Change, new: Version) -> bool:
    old, vocabulary = change.old.record, context.vocabulary["records"]
    blank = (None, *vocabulary["no_status"])
    if new.record.stage or new.record.status not in blank or old.stage not in vocabulary["decided"]:
        return False
    if any(other.record.status in blank for other in versions.in_other_parents(options, context, change)):
        return False  # The merge only takes it in.
    # It may have moved to a place where it is not read.
    word = re.search(r"[^\W\d_]+", old.head.status_text)
    return not (word and any(word[0].casefold() in line.casefold() for line in _new_lines(change.old, new)))


def _new_lines(old: Version, new: Version) -> set[str]:
    return {line for line in set(new.document.lines) - set(old.document.lines) if line.strip()}


def _erased(old: Version, new: Version) -> Issue:
    # In a record that was written anew, the status may be in a language that is not known.
    is_certain = len(_new_lines(old, new)) <= 1
    return Issue(
        f"the status was erased, though the record was {old.record.status}",
        min(old.record.head.status_line, len(new.document.lines)),
        path=new.record.path,
        remedy=f"Put the status {quoted(old.record.head.status_text)} back, or give the one that follows it.",
        at_most="error" if is_certain else "warning",
        binding=True,
    )


def _transitions(options: Options, context: Context) -> Iterator[Issue]:
    steps = options.get("transitions", context.vocabulary["records"]["transitions"])

    def is_legal(old: Record, new: Record) -> bool:
        return not old.stage or not new.stage or new.stage in (old.stage, *steps.get(old.stage, ()))

    reported = set()
    for change in versions.changes(options, context):
        if change.new is None or change.new.record.path in reported:
            continue
        old, new = change.old.record, change.new.record
        if new.stage and not old.stage:
            old = versions.with_last_known_status(options, context, change)
        is_erased = _is_erased(options, context, change, change.new)
        if is_legal(old, new) and not is_erased:
            continue
        if options.get("corrections") and len(context.bases) == 1:  # A merge that drops a step is no edit in review.
            published = Review(options, context, change).published
            if published is None or (new.stage and published.record.stage == new.stage):
                continue
        if is_erased:
            reported.add(new.path)
            yield _erased(change.old, change.new)
            continue
        others = versions.in_other_parents(options, context, change)
        if any(other.record.stage == new.stage for other in others) and not is_legal(new, old):
            continue  # The parents went separate ways, and the merge chose one.
        earlier = (version.record for version in versions.earlier_versions(options, context, change))
        previous = next((record for record in earlier if record.stage not in (old.stage, None)), None)
        if previous and previous.stage == new.stage and not is_legal(previous, old):
            continue  # This undoes a step that was not allowed.
        reported.add(new.path)
        message = f"the status went from {old.status} to {new.status}, which the lifecycle does not allow"
        level = "note" if options.get("corrections") and _is_explained(context, new) else "error"
        remedy = _step_remedy(options, old)
        yield Issue(message, new.head.status_line, path=new.path, remedy=remedy, at_most=level, binding=True)


def _is_explained(context: Context, record: Record) -> bool:
    """For `audit`: a line of the commit's message names the record and speaks of its status."""
    day = re.search(r"\d{8}", record.name) if record.number is None else None
    digits = day[0] if day else record.number
    if not (context.is_audit and context.comparison.tip and digits is not None):
        return False
    vocabulary = context.vocabulary["records"]
    name = rf"(?i)\b(?:{'|'.join(vocabulary['nouns'])})[-_ #]?0*{digits}\b"
    status = rf"(?i)\b(?:{'|'.join(map(re.escape, [str(record.status), vocabulary['status'][0]]))})\b"
    lines = context.comparison.tip.info.message.split("\n")
    return any(re.search(name, line) and re.search(status, line) for line in lines)


def _step_remedy(options: Options, old: Record) -> str:
    back = f"Set the status back to {quoted(old.head.status_text)}"
    if later := options.get("transitions", {}).get(old.stage):
        return f"{back}, or to one that may follow it: {', '.join(later)}."
    return f"{back}, and reopen the question in a new record."
