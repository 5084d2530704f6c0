"""The work that was done side by side, and that a change brings together."""

from collections.abc import Iterator, Sequence

from sessionlint import globs
from sessionlint.errors import HistoryError
from sessionlint.model.comparison import Comparison
from sessionlint.model.context import Context
from sessionlint.snapshot.commit import Commit

_MOST_MERGES = "--max-count=20"


class Join:
    """A merge, or a replay, whose sides are what it is replayed onto and its source."""

    def __init__(
        self,
        name: str,
        sides: Sequence[Commit],
        start: Commit | None,
        result: Commit | None = None,
        is_over: bool = False,
    ) -> None:
        self.name, self.sides, self.is_over = name, sides, is_over
        self.start = start  # What the sides' changes are measured from.
        self.result = result  # For a merge that lies within the range.


def joined_files(context: Context) -> Iterator[tuple[Join, str]]:
    """The rule's files to which a join had to bring something."""
    comparison = context.comparison
    if comparison.before_write or (len(comparison.bases) > 1 and not _has_merged_file(context)):
        return
    if "joined paths" not in comparison.shared:
        comparison.shared["joined paths"] = [(join, _paths_of(join)) for join in joins(comparison)]
    for join, paths in comparison.shared["joined paths"]:
        for path in context.engine.files_among(context.subject, paths):
            commits = filter(None, (*join.sides, join.start, join.result))
            is_known = not any(is_unfetched(comparison, commit, path) for commit in commits)
            source = context.document(path, join.sides[-1]) if is_known and join.sides[-1].is_file(path) else None
            if source and source.key != context.document(path).key:
                yield join, path
    yield from _united_files(context)


def _has_merged_file(context: Context) -> bool:
    """One that is like no parent's. Most merges have none, and are spared the search for their merge base."""
    comparison = context.comparison
    return any(
        all(context.document(path, base).key != context.document(path).key for base in comparison.bases)
        for path in context.engine.files_among(context.subject, sorted(comparison.differing))
    )


def _paths_of(join: Join) -> list[str]:
    first, *others = join.sides
    try:
        paths = {path for side in others for path in side.changed_since(join.start)}
        # Where just one side of a merge changed a file, comparing with the parents tells all.
        return sorted(paths.intersection(first.changed_since(join.start)) if join.name == "merge" else paths)
    except HistoryError:  # A partial clone need only have the ends of what it compares.
        return []


def is_unfetched(comparison: Comparison, commit: Commit, path: str) -> bool:
    return comparison.repository is not None and comparison.repository.is_partial and commit.lacks(path)


def _united_files(context: Context) -> Iterator[tuple[Join, str]]:
    """A finished replay has just one side, and only .gitattributes tells that a union merge may have been at work."""
    comparison, subject = context.comparison, context.subject
    if len(comparison.bases) != 1 or comparison.before_write:
        return
    for path in context.engine.files_among(subject, sorted(comparison.differing)):
        files = filter(subject.is_file, (globs.join(folder, ".gitattributes") for folder in globs.ancestors([path])))
        if comparison.bases[0].is_file(path) and any("merge=union" in context.document(file).raw for file in files):
            yield Join("union merge", comparison.bases, None), path


def brought_in(comparison: Comparison) -> set[str]:
    """The paths that a replay had to change, though it may not have."""
    return {path for join in _own(comparison) for path in _paths_of(join)} if len(comparison.bases) == 1 else set()


def joins(comparison: Comparison) -> list[Join]:
    if "joins" not in comparison.shared:
        comparison.shared["joins"] = [*_own(comparison), *_within_range(comparison)]
    found: list[Join] = comparison.shared["joins"]
    return found


def _own(comparison: Comparison) -> list[Join]:
    repository, tip, bases = comparison.repository, comparison.tip, comparison.bases
    if repository is None or tip is None or not bases:
        return []
    from sessionlint.snapshot import replays

    if len(bases) > 1:
        return [Join("merge", bases, comparison.ancestor)]
    if comparison.committed:
        onto, replay = bases[0], replays.squashed(repository, tip.info.message, bases[0])
    elif repository.merge_heads:
        sides = [tip, *repository.merge_heads]
        return [Join("merge", sides, repository.merge_base(*sides))]
    else:
        onto, replay = tip, replays.current(repository)
    return [Join(replay.name, [onto, replay.source], replay.start, is_over=replay.is_over)] if replay else []


def _within_range(comparison: Comparison) -> list[Join]:
    repository, span = comparison.repository, _range(comparison)
    if repository is None or span is None:
        return []
    merges = map(repository.commit_by_id, repository.git.lines("rev-list", "--merges", _MOST_MERGES, span, "--"))
    return [
        Join("merge", sides, start, merge)
        for merge in filter(None, merges)
        if (sides := repository.parents(merge)) and (start := repository.merge_base(*sides))
    ]


def _range(comparison: Comparison) -> str | None:
    """Unless the base is just the commit before the subject."""
    tip, bases = comparison.tip, comparison.bases
    if tip is None or len(bases) != 1 or bases[0].info.id == tip.info.id or tip.info.parents == [bases[0].info.id]:
        return None
    return f"{bases[0].info.id}..{tip.info.id}"


def rebased(comparison: Comparison) -> list[Commit]:
    """The commits since the base that were written before it was there."""
    repository, tip, bases = comparison.repository, comparison.tip, comparison.bases
    if repository is None or tip is None or len(bases) != 1:
        return []
    ids = repository.git.lines("rev-list", "--no-merges", f"{bases[0].info.id}..{tip.info.id}", "--")
    commits = filter(None, map(repository.commit_by_id, ids))
    return [
        commit
        for commit in commits
        if commit.info.time < commit.info.last_time and commit.info.time <= bases[0].info.last_time
    ]
