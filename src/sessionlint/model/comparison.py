"""What a run compares: the subject, its bases, and the facts around them."""

import time
from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Final, NamedTuple

from sessionlint.snapshot.base import Snapshot
from sessionlint.snapshot.disk import Disk
from sessionlint.snapshot.overlay import Overlay

if TYPE_CHECKING:
    from sessionlint.snapshot.commit import Commit
    from sessionlint.snapshot.index import Index
    from sessionlint.snapshot.repository import Repository


class SavedArchive(NamedTuple):
    path: str
    log: str
    marks: Sequence[str]  # Of the entries that came from the log.


class SavedEdit:
    """A copy of a tracked file with uncommitted changes."""

    def __init__(self, copy_id: str, files: Snapshot, has_passed: bool) -> None:
        self.id = copy_id
        self.files = files  # It has the copy, under the file's path.
        self.has_passed = has_passed  # It is the last that did.


# From a path and its blob id in a commit to the copies that were saved while HEAD had that, newest first.
SavedEdits = Callable[[str, str], Sequence[SavedEdit]]


class Comparison:
    def __init__(
        self,
        subject: Snapshot,
        disk: Disk,
        repository: "Repository | None",
        *,
        bases: "Sequence[Commit]" = (),
        tip: "Commit | None" = None,
        committed: bool = False,
        target: "Commit | None" = None,
        branch: str | None = None,
        target_branch: str | None = None,
        no_history: str = "",
        before_write: Snapshot | None = None,
        written: str | None = None,
        saved: Snapshot | None = None,
        by_agent: bool = False,
        is_push: bool = False,
        is_topic_push: bool = False,
        archives: Sequence[SavedArchive] = (),
        saved_edits: SavedEdits = lambda path, committed_id: (),
    ) -> None:
        self.subject: Final = subject
        self.disk: Final = disk
        self.repository: Final = repository
        self.bases: Final = bases
        self.tip: Final = tip  # The commit that approvals must cover.
        self.committed: Final = committed  # Whether `tip` is all there is, with no changes on top.
        self.target: Final = target  # The tip of the branch that this will be merged into.
        self.branch: Final = branch
        self.target_branch: Final = target_branch
        self.no_history: Final = no_history or ("" if repository else "not in a git repository")  # Why it has no base.
        self.before_write: Final = before_write  # For a proposed write, the files that it would replace.
        self.written: Final = written  # Around an agent's write, the real path of the one file that is reported on.
        self.saved: Final = saved  # The last copies that passed, of files whose text git does not have.
        self.by_agent: Final = by_agent  # Whether an agent's hook asks.
        self.is_push: Final = is_push  # Whether a push hook does.
        self.is_topic_push: Final = is_topic_push  # And for no default branch.
        self.archives: Final = archives  # Those of the saved copies that are of a log's archive.
        self.saved_edits: Final = saved_edits
        self.now: Final = time.time()
        self.shared: Final[dict[str, Any]] = {}  # What a kind works out once for all workspaces.
        self._history: dict[str, list[str]] = {}
        self._searched: set[str] = set()

    def replace(
        self,
        *,
        subject: Snapshot | None = None,
        before_write: Snapshot | None = None,
        written: str | None = None,
        saved: Snapshot | None = None,
        archives: Sequence[SavedArchive] = (),
        saved_edits: SavedEdits | None = None,
    ) -> "Comparison":
        return Comparison(
            subject or self.subject,
            self.disk,
            self.repository,
            bases=self.bases,
            tip=self.tip,
            committed=self.committed,
            target=self.target,
            branch=self.branch,
            target_branch=self.target_branch,
            no_history=self.no_history,
            before_write=before_write or self.before_write,
            written=written or self.written,
            saved=saved or self.saved,
            by_agent=self.by_agent,
            is_push=self.is_push,
            is_topic_push=self.is_topic_push,
            archives=archives or self.archives,
            saved_edits=saved_edits or self.saved_edits,
        )

    def at(self, commit: "Commit") -> "Comparison":
        """An earlier state by itself, to tell which findings it had."""
        return Comparison(
            commit, self.disk, self.repository, tip=commit, committed=True, branch=self.branch, by_agent=self.by_agent
        )

    @property
    def stored(self) -> "Commit | Index | None":
        """The part of the subject that git holds."""
        if self.repository is None:
            return None
        return self.tip if self.tip and self.subject is self.tip else self.repository.index

    @property
    def is_staged(self) -> bool:
        return self.repository is not None and self.subject is self.repository.index

    @property
    def is_on_disk(self) -> bool:
        return self.subject is not self.stored

    @property
    def unfetched(self) -> set[str]:
        """Files that a sparse, partial clone knows by name alone."""
        return self.repository.unfetched if self.repository else set()

    @cached_property
    def ancestor(self) -> "Commit | None":
        """Where the parents of a merge parted."""
        return self.repository.merge_base(*self.bases) if self.repository and len(self.bases) > 1 else None

    @property
    def diverged(self) -> "tuple[Commit, Commit] | None":
        """The base and the target, if the target has moved on since."""
        if self.target and self.bases and self.target.info.id != self.bases[0].info.id:
            return self.bases[0], self.target
        return None

    @cached_property
    def touched(self) -> set[str]:
        """Paths that differ between the stored subject and any base."""
        stored = self.stored
        bases: list[Commit | None] = [*self.bases] or [None]
        return {path for base in bases for path in stored.changed_since(base)} if stored else set()

    @cached_property
    def differing(self) -> set[str]:
        """The files of a base that may have changed and may be reported on. A write names its own, and spares git."""
        if self.written:
            return {self.written}
        if self.repository is None or not self.is_on_disk:
            return {*self.touched}
        return {*self.touched, *self.repository.modified, *self._unsaved}

    @property
    def proposed(self) -> Collection[str]:
        """The files of a write or a fix that has yet to be made."""
        return self.subject.files if isinstance(self.subject, Overlay) else ()

    @cached_property
    def uncommitted(self) -> set[str]:
        """Paths on disk that may differ from HEAD, less those that git ignores."""
        if self.repository is None or not self.is_on_disk:
            return set()
        return {*self.repository.modified, *self.repository.untracked, *self.proposed, *self._unsaved}

    @property
    def _unsaved(self) -> list[str]:
        """The files in an editor that git would list once they are saved, and may not list yet."""
        saved = Disk(self.disk.root)
        return [path for path in self.disk.unsaved if self.disk.is_tracked(path) or not saved.has(path)]

    def commits_that_changed(self, path: str, together_with: list[str] | None = None) -> list[str]:
        """Recent commits, newest first, up to the first base. One git process serves all of `together_with`."""
        if self.repository is None or not self.bases:
            return []
        if path not in self._searched:
            from sessionlint.snapshot.history import commits_by_path

            paths = {path, *(together_with or ())}
            self._history.update(commits_by_path(self.repository, self.bases[0], sorted(paths)))
            self._searched |= paths
        return self._history.get(path, [])
