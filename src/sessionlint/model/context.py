"""The read-only view of a run that one rule gets of one workspace."""

import posixpath
from collections.abc import Callable, Collection, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from sessionlint import globs
from sessionlint.document.document import Document
from sessionlint.document.store import DocumentStore
from sessionlint.model.comparison import Comparison
from sessionlint.model.issue import Issue, Options
from sessionlint.snapshot.base import Snapshot


class WorkspacePaths(NamedTuple):
    """Where a workspace lies. `project_dir` is the project folder that a glob with a leading slash starts from."""

    root: str
    project_dir: str

    def path(self, name: str) -> str:
        return globs.join(self.project_dir, name[1:]) if name.startswith("/") else globs.join(self.root, name)

    def glob(self, snapshot: Snapshot, patterns: Collection[str]) -> list[str]:
        outer = [pattern[1:] for pattern in patterns if pattern.startswith("/")]
        inner = [pattern for pattern in patterns if not pattern.startswith("/")]
        return sorted({*snapshot.glob(self.project_dir, outer), *snapshot.glob(self.root, inner)})


class Services(NamedTuple):
    """What only the engine can answer."""

    rule_id: str
    remedy: str
    files_in: Callable[[Snapshot, list[str] | None], list[str]]  # The rule's files, or owned ones that match globs.
    # Like `files_in` for the subject, but in all workspaces, each file with its own.
    files_everywhere: Callable[[list[str] | None], dict[str, WorkspacePaths]]
    files_among: Callable[[Snapshot, list[str]], list[str]]  # Those of the paths that are the rule's files.
    scanned: Callable[[Document], Any]  # The cached result of the kind's `scan`.
    form_problems: Callable[[Document], list[Issue]]  # What the rules on form say about any version of a file.
    debris: Callable[[Document], list[Issue]]  # And the rules on debris.
    forbids_tracking: Callable[[], bool]  # Whether a rule says that git must not track the workspace.
    is_named: Callable[[str], bool]  # Whether the rule names the file itself, rather than by a wildcard.
    selects: Callable[[list[str], str], bool]  # Whether globs or roles select a path.
    is_kept_whole: Callable[[str], bool]  # Whether a rule protects every line or word of a file.
    in_scope: Callable[[str], bool]  # Whether the run reports on a file's own findings.
    is_state: Callable[[str], bool]
    is_in_convention: Callable[[str], bool]  # It is state, and not just by its name or a configured role.
    state_files: Callable[[], list[str]]
    never_code: Callable[[], Collection[str]]  # The state files that an approval need not cover, in all workspaces.
    policy_stamp: Callable[[], str]  # Of the configuration that says which those are.
    skip: Callable[[str, str], None]  # Path and reason.
    unparsable: Callable[[Issue], None]  # Reports a file that does not parse, under the shared rule for that.
    is_present: bool  # Otherwise the change removed what identifies the workspace.


class Context:
    def __init__(
        self,
        comparison: Comparison,
        store: DocumentStore,
        workspace: WorkspacePaths,
        vocabulary: Options,
        services: Services,
        only_history: bool,
    ) -> None:
        self.comparison, self.store, self.workspace, self.vocabulary = comparison, store, workspace, vocabulary
        self.engine = services
        self.only_history = only_history  # Issues that do not compare with the base would be discarded.
        self.subject = comparison.subject

    @property
    def is_audit(self) -> bool:
        """Whether the change is looked at in hindsight, when nothing can stop it any more."""
        return self.only_history and self.comparison.committed

    @cached_property
    def paths(self) -> list[str]:
        """The rule's files in the subject."""
        return self.engine.files_in(self.subject, None)

    def document(self, path: str, snapshot: Snapshot | None = None) -> Document:
        return self.store.open(snapshot or self.subject, path)

    def documents(self, patterns: list[str] | None = None, snapshot: Snapshot | None = None) -> list[Document]:
        """The rule's files, or those that match `patterns`. Any that cannot be parsed has its own finding."""
        documents = (self.document(path, snapshot) for path in self.engine.files_in(snapshot or self.subject, patterns))
        return [document for document in documents if not document.problem]

    def documents_in_scope(self) -> list[Document]:
        """For findings that no change to another file can bring about. A commit hook need not read the rest."""
        documents = map(self.document, filter(self.engine.in_scope, self.paths))
        return [document for document in documents if not document.problem]

    @property
    def bases(self) -> list[Snapshot]:
        return [self.comparison.before_write] if self.comparison.before_write else [*self.comparison.bases]

    def earlier_versions(self, path: str) -> Iterator[tuple[Snapshot, Document]]:
        """The saved copy, then the versions in git's recent history that this clone has, newest first."""
        comparison = self.comparison
        if comparison.saved and comparison.saved.is_file(path):
            yield comparison.saved, self.document(path, comparison.saved)
        changed = [
            name for name in self.engine.state_files() if name in comparison.touched or name in comparison.uncommitted
        ]
        for commit_id in comparison.commits_that_changed(path, changed):
            commit = comparison.repository.commit_by_id(commit_id) if comparison.repository else None
            if commit and comparison.repository and comparison.repository.is_partial and commit.lacks(path):
                return
            if commit and commit.is_file(path):
                yield commit, self.document(path, commit)

    def shown(self, path: str) -> str:
        """A path as the workspace's own files would name it."""
        return globs.relative(path, self.workspace.root) if globs.is_within(path, self.workspace.root) else path


def resolve(folder: str, target: str) -> str | None:
    """A link's target as a repository path. None if it leads out of the repository."""
    path = posixpath.normpath(globs.join(folder, target))
    return None if path.split("/")[0] in ("..", "") else "" if path == "." else path
