"""Commits, trees and blobs, through one `git cat-file --batch`."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING

from sessionlint.errors import HistoryError
from sessionlint.globs import join
from sessionlint.snapshot.base import FOLDER, Entry, Oversized
from sessionlint.snapshot.git import Git

if TYPE_CHECKING:
    from subprocess import Popen

READ_OBJECTS = ("cat-file", "--batch")
_REQUESTS_AT_ONCE = 60  # Fits the smallest pipe buffer, so writing them cannot block.
_TREES_KEPT = 20_000


class CommitInfo:
    def __init__(self, commit_id: str, data: bytes) -> None:
        header, _, self.message = data.decode(errors="replace").partition("\n\n")
        lines = [line.split(" ") for line in header.split("\n")]
        times = [int(words[-2]) for words in lines if words[0] in ("author", "committer") and words[-2].isdigit()]
        self.id, self.tree = commit_id, lines[0][1]
        self.parents = [words[1] for words in lines if words[0] == "parent"]  # Even where a shallow clone lacks them.
        self.time = min(times, default=0)
        self.last_time = max(times, default=0)  # Later than `time` if it was amended or rebased.


class Objects:
    def __init__(self, git: Git, id_bytes: int) -> None:
        self._git = git
        self._process: Popen[bytes] | None = None
        self._owner = 0
        self._tree_entry = re.compile(rb"(\d+) ([^\0]+)\0(.{%d})" % id_bytes, re.DOTALL)
        self._commits: dict[str, CommitInfo] = {}
        self._trees: dict[str, dict[str, Entry]] = {}

    def close(self) -> None:
        if self._process and self._owner == os.getpid():
            self._process.kill()
            with suppress(OSError), self._process:
                pass
        self._process = None

    def _ask(self, names: list[str], limit: int | None = None) -> list[tuple[str, bytes] | None]:
        if self._process is None or self._owner != os.getpid():  # A forked worker needs its own pipe.
            self._process, self._owner = self._git.start(*READ_OBJECTS), os.getpid()
        requests, replies = self._process.stdin, self._process.stdout
        assert requests and replies
        with suppress(OSError):  # git has ended. Windows does not call that a broken pipe.
            requests.write(os.fsencode("\n".join(names) + "\n"))
            requests.flush()
        answers: list[tuple[str, bytes] | None] = []
        for _ in names:
            header = replies.readline().split()
            if not header:  # Some versions of git exit on an object that a partial clone lacks.
                self.close()
                return [None] * len(names)
            if not header[-1].isdigit():
                answers.append(None)
                continue
            size = int(header[-1])
            if limit is not None and size > limit:
                self.close()
                raise Oversized(size)
            answers.append((header[0].decode(), replies.read(size)))
            replies.read(1)
        return answers

    def _require(self, ids: list[str], limit: int | None = None) -> Iterator[bytes]:
        for object_id, answer in zip(ids, self._ask(ids, limit), strict=True):
            if answer is None:
                raise HistoryError(
                    f"git object {object_id[:12]} is not in this clone; "
                    "if it is a partial clone, run `git fetch --refetch --no-filter`"
                )
            yield answer[1]

    def blob(self, blob_id: str, limit: int) -> bytes:
        return next(self._require([blob_id], limit))

    def commit(self, name: str) -> CommitInfo | None:
        """`name` must be trusted: hexadecimal, or a constant."""
        if name in self._commits:
            return self._commits[name]
        answer = self._ask([name + "^{commit}"])[0]
        return CommitInfo(*answer) if answer else None

    def reading_ahead(self, commit_ids: Iterable[str]) -> Iterator[str]:
        """The same ids. Their commits and top trees are fetched in batches, since each round trip wakes git."""
        pending = iter(commit_ids)
        while batch := list(islice(pending, _REQUESTS_AT_ONCE)):
            self._commits = {answer[0]: CommitInfo(*answer) for answer in self._ask(batch) if answer}
            with suppress(HistoryError):  # It is reported if the tree is needed.
                self.load_trees(info.tree for info in self._commits.values())
            yield from batch

    def load_trees(self, tree_ids: Iterable[str]) -> None:
        if len(self._trees) > _TREES_KEPT:
            self._trees.clear()
        wanted = [tree_id for tree_id in tree_ids if tree_id not in self._trees]
        for start in range(0, len(wanted), _REQUESTS_AT_ONCE):
            batch = wanted[start : start + _REQUESTS_AT_ONCE]
            for tree_id, data in zip(batch, self._require(batch), strict=True):
                self._trees[tree_id] = {
                    name.decode(errors="surrogateescape"): (mode.decode(), raw_id.hex())
                    for mode, name, raw_id in self._tree_entry.findall(data)
                }

    def tree(self, tree_id: str) -> dict[str, Entry]:
        if tree_id not in self._trees:
            self.load_trees([tree_id])
        return self._trees[tree_id]

    def differences(self, old_tree: str | None, new_tree: str | None) -> list[str]:
        """Paths of the files that were added, changed or removed."""
        paths = []
        pending = [("", old_tree, new_tree)]
        while pending:
            folder, *tree_ids = pending.pop()
            old, new = (self.tree(tree_id) if tree_id else {} for tree_id in tree_ids)
            for name in {name for name, _ in old.items() ^ new.items()}:
                entries = old.get(name), new.get(name)
                before, after = (entry[1] if entry and entry[0] == FOLDER else None for entry in entries)
                if before or after:
                    pending.append((join(folder, name), before, after))
                if any(entry and entry[0] != FOLDER for entry in entries):
                    paths.append(join(folder, name))
        return sorted(paths)
