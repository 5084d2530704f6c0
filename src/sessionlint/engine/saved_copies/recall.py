"""Reading the saved copies, and working out which of them still apply.

A log's copy follows the log when it moves, and is forgotten once the log is committed whole on any branch. It stays as
it is while the log is stashed or not checked, since the text may come back.
"""

import os
from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from sessionlint import globs
from sessionlint.config.policy import Policy
from sessionlint.document.document import MAX_READ_BYTES
from sessionlint.document.store import DocumentStore
from sessionlint.engine import detect
from sessionlint.engine.detect import DetectedWorkspace
from sessionlint.engine.saved_copies.store import BadCopy, Copy, CopyStore, files_of
from sessionlint.engine.saved_copies.texts import holds, is_gutted, other_commits
from sessionlint.engine.saved_copies.versions import Index, SavedVersions, VersionStore
from sessionlint.findings import Skipped
from sessionlint.model.comparison import Comparison, SavedArchive, SavedEdit
from sessionlint.snapshot.base import Snapshot, Unreadable
from sessionlint.snapshot.disk import Disk
from sessionlint.snapshot.overlay import Overlay

if TYPE_CHECKING:
    from sessionlint.snapshot.repository import Repository

_REMEMBERED = ("owns", "only", "skip")  # Of a signature, the keys that say which files and rules apply.


class SavedCopies:
    def __init__(self, repository: "Repository | None" = None) -> None:
        self.repository = repository  # None where copies play no part.
        self.copies: dict[str, Copy] = {}  # By the path that the log has now.
        self.snapshot: Snapshot | None = None
        self.workspaces: list[DetectedWorkspace] = []  # Where they come from, so that deleting one hides nothing.
        self.damaged: list[Skipped] = []
        self.moved: dict[str, Copy] = {}  # By the path under which each is still stored.
        self.committed: dict[str, Copy] = {}  # Of logs that git now has, in HEAD or on another branch.
        self.versions = Index({}, [])  # Of all other state files.
        self.resting: set[str] = set()  # Those that left the disk for a stash or another branch.

    @property
    def archives(self) -> list[SavedArchive]:
        return [SavedArchive(path, copy.log, copy.archived) for path, copy in self.copies.items() if copy.archive_of]

    def edits(self, path: str, committed_id: str) -> list[SavedEdit]:
        if not (committed_id and self.repository and (record := self.versions.records.get(path))):
            return []
        root, store = self.repository.root, VersionStore(self.repository.git_dir, self.repository.hash_name)
        return [
            SavedEdit(version.id, SavedVersions(root, store, {path: version.id}), version.id == record.passed)
            for version in record.versions
            if version.head == committed_id and not version.is_discarded
        ]


def copies_for(
    comparison: Comparison, policy: Policy, documents: DocumentStore, near: Collection[str] | None
) -> SavedCopies:
    """Call it before the files are read, so that a concurrent run's newer copy cannot look like a loss."""
    repository = comparison.repository
    if repository is None or not (comparison.is_on_disk or comparison.is_staged):
        return SavedCopies()
    store = VersionStore(repository.git_dir, repository.hash_name)
    found = _logs(comparison, repository, policy)
    try:
        index = found.versions = store.read()
    except BadCopy as error:
        found.damaged.append(Skipped("core/unreadable", ".", f"the saved index {error}"))
        return found
    passed = {
        path: version
        for path, record in index.records.items()
        if path not in found.copies and (version := record.version(record.passed)) and not version.head
    }
    saved = SavedVersions(repository.root, store, {path: version.id for path, version in passed.items()})
    disk, ids = comparison.disk, {}
    for path, version in passed.items():
        if comparison.is_staged and not comparison.subject.is_file(path):
            continue
        is_near = near is None or any(globs.is_within(other, index.records[path].workspace["root"]) for other in near)
        has_changed = is_near and not (disk.is_file(path) and documents.open(disk, path).key == version.id)
        if not has_changed:
            if not comparison.is_staged and not blob_in(repository.head, path):
                ids[path] = version.id
            continue
        text = documents.open(saved, path).raw
        if not disk.has(path) and (not is_gone(repository.root, path) or _is_in_git(repository, path, text)):
            found.resting.add(path)
            continue
        if is_gutted(text, documents.open(disk, path).raw):
            if _is_in_git(repository, path, text):
                continue
        elif comparison.is_staged or blob_in(repository.head, path):
            continue  # A first commit is compared with the copy only where it would hide that the file was gutted.
        ids[path] = version.id
        workspace = index.records[path].workspace
        if pack := policy.active.get(workspace["pack"]):
            found.workspaces.append(
                DetectedWorkspace(pack, *(workspace[key] for key in ("root", "project_dir", "signature")))
            )
    found.snapshot = SavedVersions(repository.root, store, ids) if ids else None
    if found.copies:
        found.snapshot = Overlay(repository.root, found.snapshot, _files(found.copies.values(), comparison.subject))
    return found


def with_unsaved(saved: SavedCopies, comparison: Comparison) -> SavedCopies:
    """An editor's text that has neither a base nor a copy is compared with the file that it would replace."""
    disk, files = Disk(comparison.disk.root), {}
    for path in comparison.disk.unsaved:
        if not any(known and known.is_file(path) for known in (saved.snapshot, *comparison.bases)):
            with suppress(Unreadable):
                files[path] = disk.read(path, MAX_READ_BYTES)
    if files:
        saved.snapshot = Overlay(disk.root, saved.snapshot, files)
    return saved


def _logs(comparison: Comparison, repository: "Repository", policy: Policy) -> SavedCopies:
    stored, problems = CopyStore(repository.git_dir).read_all()
    found = SavedCopies(repository)
    found.damaged = [Skipped("core/unreadable", ".", problem) for problem in problems]
    copies, committed = found.copies, found.committed
    for path, copy in stored.items():
        if copy.pack not in policy.packs:
            continue
        if comparison.is_staged:
            if comparison.subject.is_file(path) and _has_lost_text(copy, comparison.disk, repository):
                copies[path] = copy
        elif blob_in(repository.head, path):
            (copies if _has_lost_text(copy, comparison.disk, repository) else committed)[path] = copy
        elif comparison.disk.has(path) or comparison.disk.hides(path):
            copies[path] = copy
        elif not is_gone(repository.root, path):
            found.damaged.append(
                Skipped("core/unreadable", path, "it cannot be accessed, so its saved copy is kept unchanged")
            )
        elif new := _moved(copy, comparison.disk, policy, stored.keys() | copies.keys()):
            copies[new.path] = found.moved[path] = new
        elif _is_stashed(copy, repository):
            continue  # Its file stays, for when the stash is applied or dropped.
        elif _is_on_a_branch(copy, repository):
            committed[path] = copy
        else:
            copies[path] = copy
    found.workspaces = [
        DetectedWorkspace(policy.active[copy.pack], copy.root, copy.home, copy.signature)
        for copy in copies.values()
        if copy.pack in policy.active
    ]
    return found


def _has_lost_text(copy: Copy, disk: Snapshot, repository: "Repository") -> bool:
    """Staging or committing a log for the first time must not hide what it lost just before."""
    return not holds(disk, copy.path, copy.text) and not _is_in_git(repository, copy.path, copy.text)


def _is_in_git(repository: "Repository", path: str, text: str) -> bool:
    if repository.head and holds(repository.head, path, text):
        return True
    return any(holds(commit, path, text) for commit in other_commits(repository, path))


def blob_in(commit: Snapshot | None, path: str) -> str:
    """The file's id. Empty if it is not there."""
    found = commit.find(path) if commit and commit.is_file(path) else None
    return found[1][1] if found else ""


def is_gone(root: str, path: str) -> bool:
    """Only the file system can say so: discovery does not enter every folder, and some cannot be read."""
    try:
        os.lstat(os.path.join(root, path))
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False


def dropped_copy(repository: "Repository", path: str) -> Snapshot | None:
    copy = CopyStore(repository.git_dir).read_dropped(path)
    return Overlay(repository.root, None, files_of(copy)) if copy else None


def _files(copies: Iterable[Copy], subject: Snapshot) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for copy in copies:
        # While the misplaced entry is only out of place, the warning stays, and moving the entry is no rewrite.
        files |= files_of(copy, in_order=bool(copy.in_order) and holds(subject, copy.path, copy.text))
    return files


def _moved(copy: Copy, disk: Snapshot, policy: Policy, taken: set[str]) -> Copy | None:
    """The copy under its new name, if its workspace now lies in another of its pack's places."""
    for found in detect.candidates(policy, disk, None):
        is_namesake = (found.pack.name, found.project_dir) == (copy.pack, copy.home) and (
            globs.basename(found.root) == globs.basename(copy.root)
        )
        path = globs.join(found.root, globs.relative(copy.path, copy.root))
        if is_namesake and disk.is_file(path) and path not in taken and not disk.is_tracked(path):
            return copy._replace(path=path, root=found.root, signature=signature_of(found))
    return None


def _is_stashed(copy: Copy, repository: "Repository") -> bool:
    from sessionlint.snapshot import other_refs

    return any(holds(commit, copy.path, copy.text) for commit in other_refs.stashes(repository))


def _is_on_a_branch(copy: Copy, repository: "Repository") -> bool:
    from sessionlint.snapshot import other_refs

    return any(holds(commit, copy.path, copy.text) for commit in other_refs.commits_with(repository, copy.path))


def signature_of(found: DetectedWorkspace) -> dict[str, list[str]]:
    return {key: value for key, value in found.signature.items() if key in _REMEMBERED}
