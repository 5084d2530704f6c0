"""The code that an approval has to cover: its commit, the changes on top, and a digest of its content."""

import os
from collections.abc import Callable
from functools import cached_property

from sessionlint import globs
from sessionlint.checks.ledger import Summary
from sessionlint.checks.scene import Scene
from sessionlint.snapshot import worktree
from sessionlint.snapshot.base import Entry
from sessionlint.snapshot.repository import Repository
from sessionlint.snapshot.stored import Commit

DIGEST_VERSION = "v1"


def digest(entries: dict[str, Entry], state_paths: list[str]) -> str:
    """A stored format: see docs/gates.md before changing anything."""
    import hashlib

    state = set(globs.select(state_paths, list(entries)))
    records = sorted((os.fsencode(path), entry) for path, entry in entries.items() if path not in state)
    content = b"".join(f"{mode} {object_id}\t".encode() + path + b"\0" for path, (mode, object_id) in records)
    return f"{DIGEST_VERSION}:{hashlib.sha256(content).hexdigest()}"


class Code:
    def __init__(
        self, scene: Scene, repository: Repository, is_state: Callable[[str], bool], state_paths: list[str]
    ) -> None:
        self._scene, self._repository, self._state_paths = scene, repository, state_paths
        self._is_owned = is_state
        self.tip = scene.tip

    def _is_state(self, path: str) -> bool:
        return self._is_owned(path) or globs.matches(self._state_paths, path)

    @cached_property
    def digest(self) -> str:
        committed = self.tip.entries() if self.tip and self._scene.committed else None
        return digest(worktree.would_commit(self._repository) if committed is None else committed, self._state_paths)

    def find(self, digits: str) -> Commit | None:
        return self.tip if self.tip and self.tip.info.id.startswith(digits) else self._repository.commit_by_id(digits)

    def moved_since(self, commit: Commit) -> bool:
        return self.tip is None or not all(map(self._is_state, self.tip.changed_since(commit)))

    def _summaries(self, *compared: str) -> list[Summary]:
        """Without state files, then with them, as an agent that ran git itself would have recorded."""
        counts = worktree.line_counts(self._repository, *compared)
        code = [count for path, count in counts.items() if not self._is_state(path)]
        return [
            (len(rows), sum(row[0] for row in rows), sum(row[1] for row in rows)) for rows in (code, [*counts.values()])
        ]

    @cached_property
    def changes(self) -> Summary:
        if self._scene.committed or self.tip is None:
            return 0, 0, 0
        return self._summaries("--cached" if self._scene.is_staged else "HEAD")[0]

    @cached_property
    def other_readings(self) -> list[Summary]:
        """What `git diff` says. Once changes are staged it says nothing, which must not pass for a clean tree."""
        if self._scene.committed or self.tip is None:
            return []
        return [summary for compared in ((), ("HEAD",)) for summary in self._summaries(*compared) if summary[0]]
