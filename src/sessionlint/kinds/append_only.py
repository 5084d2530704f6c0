"""A log keeps what the base had."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import Any

from sessionlint.document.document import Document
from sessionlint.history import parallel
from sessionlint.model.context import Context
from sessionlint.model.issue import Issue, Options
from sessionlint.model.kind import Kind
from sessionlint.snapshot.base import Snapshot


def describe(options: Options) -> Kind:
    place = " at the end" if options.get("grows") == "end" else ""
    return Kind(
        runs=["check"],
        about="content",
        depends_on="project",
        other_files=options.get("reset", {}).get("file", []),
        needs=[],
        history=True,
        protects="section" if "only" in options else "log",
        can_baseline=True,
        tell_agent={
            "before write": "error",
            "after write": "warning",
            "after command": "warning",
            "stop": "error",
            "start": "warning",
        },
        instead=f"Keep every existing line, and add a new entry{place}; a correction is a new entry too.",
        no_effect=[],
    )


def is_stricter(option: str, old: Any, new: Any) -> bool:
    return (option == "grows" and (new == "end" or old == "anywhere")) or (option == "updates" and not new)


def check(options: Options, context: Context) -> Iterator[Issue]:
    comparison = context.comparison
    holders = _bases_by_path(context)
    for path in context.paths:
        is_unknown = path not in holders and not comparison.before_write
        if is_unknown and (comparison.no_history or not comparison.subject.is_tracked(path)):
            context.engine.skip(
                path, comparison.no_history or "git does not track it, and no earlier copy is saved yet"
            )
    issues: dict[str, Issue] = {}
    for path, bases in holders.items():
        new = context.document(path) if context.subject.is_file(path) else None
        for base in bases:
            if not _only_grew(context.document(path, base), new):
                from sessionlint.logs.changes import check

                if issue := check(options, context, base, path):
                    issues[path] = issue
                    break  # In a merge, one parent's loss is enough to say.
    for join, path in parallel.joined_files(context) if "only" not in options else ():
        from sessionlint.logs import merges, parse, resets

        if "reset" in options and resets.is_of_another_run(options["reset"], context, join.sides[-1], path):
            continue
        is_worse_known = path in issues and issues[path].at_most == "error"
        if not is_worse_known and (issue := merges.check(context, join, path, partial(parse.entries, options))):
            issues[path] = issue
    yield from issues.values()
    if "only" not in options:
        yield from _in_archives(options, context, holders)


def _in_archives(options: Options, context: Context, logs: Collection[str]) -> Iterator[Issue]:
    comparison = context.comparison
    if "shrunk files" not in comparison.shared:
        comparison.shared["shrunk files"] = [*_shrunk_files(context)]
    due = [(base, path, None) for base, path in comparison.shared["shrunk files"]]
    for base, path, marks in [*due, *_saved_archives(context)]:
        new = context.document(path) if context.subject.is_file(path) else None
        if path not in logs and base.is_file(path) and not _only_grew(context.document(path, base), new):
            from sessionlint.logs.archived import check

            if issue := check(options, context, base, path, marks):
                yield issue


def _saved_archives(context: Context) -> Iterator[tuple[Snapshot, str, Sequence[str]]]:
    comparison = context.comparison
    for path, log, marks in comparison.archives:
        places = filter(None, (context.subject, comparison.saved, *comparison.bases))
        base = comparison.before_write or comparison.saved
        if base and any(context.engine.files_among(place, [log]) for place in places):
            yield base, path, marks


def _shrunk_files(context: Context) -> Iterator[tuple[Snapshot, str]]:
    """Those that may be archives and did not just grow, each with the base that it is compared with."""
    comparison, suffixes = context.comparison, (*context.vocabulary["prose"], ".log")
    for path in sorted({*comparison.differing, *comparison.proposed}) if comparison.bases else ():
        bases = [base for base in context.bases if base.is_file(path)] if path.lower().endswith(suffixes) else []
        new = context.document(path) if bases and context.subject.is_file(path) else None
        if not bases or any(_only_grew(context.document(path, base), new) for base in bases):
            continue
        from sessionlint.logs.archives import may_be_one

        # In a merge, a file that one side deleted was checked in that side's commit.
        was_deleted = len(bases) < len(context.bases) and comparison.ancestor and comparison.ancestor.is_file(path)
        if not was_deleted and may_be_one(context, bases[0], path):
            yield bases[0], path


def _only_grew(old: Document, new: Document | None) -> bool:
    """The usual case, which is settled without importing the rest of the kind."""
    return new is not None and (new.key == old.key or (old.has_text and new.raw.startswith(old.raw)))


def _bases_by_path(context: Context) -> dict[str, list[Snapshot]]:
    """The logs that may have changed, each with the bases that have it."""
    comparison = context.comparison
    holders: dict[str, list[Snapshot]] = {}
    for base in context.bases:
        if comparison.is_on_disk:
            paths = context.engine.files_in(base, None)
        else:  # git knows what changed, though not which links lead there.
            links = [path for path in context.paths if context.subject.real_path(path) != path]
            paths = context.engine.files_among(base, [*comparison.touched, *links])
        for path in paths:
            holders.setdefault(path, []).append(base)
    if comparison.saved and not comparison.before_write:
        for path in context.engine.files_in(comparison.saved, None):
            holders.setdefault(path, []).append(comparison.saved)
    return holders
