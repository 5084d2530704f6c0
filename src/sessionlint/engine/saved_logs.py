"""The last copy that passed of each log that git does not track: its base, and what restores it.

One JSON file a log, under the git directory of the worktree. A stored format: see docs/history.md.
"""

import os
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from sessionlint.engine.detection import Detected
from sessionlint.engine.policy import Policy
from sessionlint.findings import Finding, Skipped
from sessionlint.snapshot.overlay import Overlay
from sessionlint.storage import write_atomically

if TYPE_CHECKING:
    from sessionlint.checks.scene import Scene
    from sessionlint.engine.run import Run
    from sessionlint.snapshot.repository import Repository

VERSION = 1
Copy = dict[str, Any]


class SavedLogs:
    """Read before the logs themselves are, so that a concurrent run's newer copy cannot look like a loss."""

    def __init__(self, repository: "Repository") -> None:
        self._repository = repository
        self._folder = os.path.join(repository.git_dir, "sessionlint", "logs")
        self.copies: dict[str, Copy] = {}
        self.damaged: list[Skipped] = []
        self._newer_format: set[str] = set()
        with suppress(FileNotFoundError):
            for name in sorted(os.listdir(self._folder)):
                if name.endswith(".json") and (copy := self._read(os.path.join(self._folder, name))):
                    self.copies[copy["path"]] = copy

    def _read(self, file_name: str) -> Copy | None:
        import json

        try:
            with open(file_name, "rb") as file:
                copy: Copy = json.load(file)
            if copy["version"] == VERSION and all(
                isinstance(copy[key], str) for key in ("path", "text", "pack", "root", "home")
            ):
                return copy
            self._newer_format.add(file_name)
            cause = "was written by a newer sessionlint"
        except FileNotFoundError:
            return None
        except (OSError, ValueError, KeyError, TypeError):
            cause = "cannot be read"
        self.damaged.append(Skipped("core/unreadable", ".", f"the saved copy {file_name} {cause}"))
        return None

    def _file_of(self, path: str) -> str:
        import hashlib

        return os.path.join(self._folder, hashlib.sha256(os.fsencode(path)).hexdigest()[:32] + ".json")

    def attach(self, scene: "Scene", policy: Policy) -> list[Detected]:
        """Make the copies that still apply a base of `scene`, and name the workspaces that they come from."""
        for path, copy in list(self.copies.items()):
            if self._is_in_git(scene, copy):
                self.drop(path)
        copies = [copy for copy in self.copies.values() if copy["pack"] in policy.packs]
        texts = {
            name: text
            for copy in copies
            for name, text in {**copy.get("beside", {}), copy["path"]: copy["text"]}.items()
        }
        if texts:
            scene.saved = Overlay(scene.subject.root, None, {name: text.encode() for name, text in texts.items()})
        active = [copy for copy in copies if copy["pack"] in policy.active]
        return [
            Detected(policy.active[copy["pack"]], copy["root"], copy["home"], copy.get("signature", {}))
            for copy in active
        ]

    def _is_in_git(self, scene: "Scene", copy: Copy) -> bool:
        """It has since been committed, here or on the branch that was checked out then, or stashed."""
        head, path = self._repository.head, copy["path"]
        if head and head.is_file(path):
            return True
        if scene.disk.has(path):
            return False
        revisions = ["refs/stash", "refs/stash^3", *([f"refs/heads/{copy['branch']}"] if copy.get("branch") else [])]
        return any(commit.is_file(path) for commit in map(self._repository.find_commit, revisions) if commit)

    def drop(self, path: str) -> None:
        del self.copies[path]
        with suppress(OSError):
            os.unlink(self._file_of(path))

    def update(self, run: "Run", findings: list[Finding]) -> None:
        """Save each log in scope that lost nothing, and forget those that have moved or may go."""
        from sessionlint.detectors.secrets import redact

        head, subject = self._repository.head, run.scene.subject
        failed = [
            one for one in findings if one.kind == "append-only" and "placed before older text" not in one.message
        ]
        damaged = {finding.path for finding in failed}
        for space, rule, path in run.protected_logs():
            if path in damaged or not run.in_scope(path) or (head and head.is_file(path)):
                continue
            document = run.open(path)
            text = redact(document.raw, document.secrets)
            if document.has_text and text != self.copies.get(path, {}).get("text"):
                markers = (
                    [space.place.path(rule.options["reset"]["file"])] if "file" in rule.options.get("reset", {}) else []
                )
                copy = {
                    "version": VERSION,
                    "path": path,
                    "pack": space.pack.name,
                    "root": space.root,
                    "home": space.place.home,
                    "signature": {
                        key: value for key, value in space.found.signature.items() if key in ("owns", "only", "skip")
                    },
                    "branch": run.scene.branch,
                    "text": text,
                    "beside": {name: redact(run.open(name).raw) for name in markers if subject.is_file(name)},
                }
                try:
                    self._write(copy)
                except OSError as error:
                    run.skipped.add(Skipped(rule.id, path, f"its copy could not be saved: {error.strerror}"))
        # A log that was moved and damaged is reported under its new name, and still needs the old copy.
        if not damaged - self.copies.keys():
            for path in [path for path in self.copies if not subject.has(path) and path not in damaged]:
                if run.in_scope(path):
                    self.drop(path)

    def _write(self, copy: Copy) -> None:
        import json

        file_name = self._file_of(copy["path"])
        current = self._read(file_name) if os.path.exists(file_name) else None
        is_overtaken = (
            current and current != self.copies.get(copy["path"]) and not copy["text"].startswith(current["text"])
        )
        if is_overtaken or file_name in self._newer_format:
            return
        os.makedirs(os.path.dirname(self._folder), 0o700, exist_ok=True)
        os.makedirs(self._folder, 0o700, exist_ok=True)
        write_atomically(file_name, json.dumps(copy).encode(), 0o600)
        for entry in os.scandir(self._folder):  # What a killed run left behind.
            with suppress(OSError):
                if not entry.name.endswith(".json") and entry.stat().st_mtime < time.time() - 3600:
                    os.unlink(entry.path)
