"""A record's status, its transitions and its supersession."""

from collections.abc import Iterator
from itertools import islice

from sessionlint.checks import records, supersession
from sessionlint.checks.context import Context
from sessionlint.checks.issue import Issue, Options
from sessionlint.checks.record_changes import changes
from sessionlint.checks.records import Record
from sessionlint.wording import quoted

_DEFAULT = ("transitions", "successors")


def check(options: Options, context: Context) -> Iterator[Issue]:
    wanted = options.get("report", _DEFAULT)
    if "transitions" in wanted:
        yield from _transitions(options, context)
    if context.only_history:
        return
    found = records.read_all(context, options)
    if "successors" in wanted:
        yield from supersession.faults(options, context, found)
    if "status" in wanted:
        for record in found:
            if record.stage is None:
                stated = f"the unknown status {quoted(record.head.status_text)}" if record.status else "no status"
                yield Issue(
                    f"the record states {stated}", record.head.status_line, path=record.path, absent=not record.status
                )


def _transitions(options: Options, context: Context) -> Iterator[Issue]:
    vocabulary = context.vocabulary["records"]
    steps = options.get("transitions", vocabulary["transitions"])

    def is_legal(old: Record, new: Record) -> bool:
        return not old.stage or not new.stage or new.stage in (old.stage, *steps.get(old.stage, ()))

    for base, old, new in changes(options, context):
        if new is None or is_legal(old, new):
            continue
        if len(context.bases) > 1 and any(
            one.stage == new.stage and not is_legal(new, old)
            for other in context.bases
            if other is not base and other.is_file(old.path)
            if (one := records.read(context.document(old.path, other), vocabulary, options))
        ):
            continue  # The parents went separate ways, and the merge chose one.
        earlier = (
            records.read(version, vocabulary, options) for _, version in islice(context.earlier_versions(old.path), 20)
        )
        previous = next((one for one in earlier if one and one.stage != old.stage), None)
        if not (previous and previous.stage == new.stage and not is_legal(previous, old)):
            message = f"the status went from {old.status} to {new.status}, which the lifecycle does not allow"
            remedy = f"Set the status back to {quoted(old.head.status_text)}, and reopen the question in a new record."
            yield Issue(message, new.head.status_line, path=new.path, remedy=remedy, binding=True)
