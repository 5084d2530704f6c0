"""What git says about the files on disk."""

import os
import stat

from sessionlint import globs
from sessionlint.snapshot.base import EXECUTABLE, FILE, LINK, SUBMODULE, Entry, Snapshot, Unreadable
from sessionlint.snapshot.git import Git
from sessionlint.snapshot.repository import Repository

_PLAIN_DIFF = ("diff", "--no-ext-diff", "--no-textconv", "--no-relative", "-z")


def line_counts(repository: Repository, *compared: str) -> dict[str, tuple[int, int]]:
    """Insertions and deletions by path, as `git diff` with these arguments counts them."""
    records = iter(repository.git.names(*_PLAIN_DIFF, "--numstat", *compared, "--"))
    counts = {}
    for record in records:
        added, removed, path = record.split("\t", 2)
        if not path:  # A rename: the old and the new name follow.
            _, path = next(records), next(records)
        counts[path] = (0, 0) if added == "-" else (int(added), int(removed))
    return counts


def are_ignored(repository: Repository, paths: list[str], by: Snapshot | None = None) -> set[str]:
    """Which of `paths` git ignores, by the ignore files on disk or by those in the snapshot `by`."""

    def ask(*location: str) -> set[str]:
        stdin = b"".join(os.fsencode("./" + path) + b"\0" for path in paths)
        arguments = ("check-ignore", "--no-index", "-z", "--stdin")
        output = repository.git.text(*location, *arguments, stdin=stdin, accept=(0, 1, 128))
        return {path.removeprefix("./") for path in output.split("\0")}

    if by is None:
        return ask()
    import tempfile

    with tempfile.TemporaryDirectory() as scratch:
        for folder in {"/".join(path.split("/")[:n]) for path in paths for n in range(path.count("/") + 1)}:
            try:
                patterns = by.read(globs.join(folder, ".gitignore"), 1_000_000)
            except Unreadable:
                continue
            os.makedirs(os.path.join(scratch, folder), exist_ok=True)
            with open(os.path.join(scratch, folder, ".gitignore"), "wb") as file:
                file.write(patterns)
        return ask("-C", scratch, f"--git-dir={repository.git_dir}", "--work-tree=.")


def would_commit(repository: Repository) -> dict[str, Entry]:
    """The mode and blob id that `git add -A` would give each file, found without writing anything."""
    git = repository.git
    entries = repository.index.entries()
    # Files that git is told not to look at are hashed all the same, unless a sparse checkout left them out.
    flagged = {row[2:]: row[0] for row in git.names("ls-files", "-v", "-z") if row[0] != "H"}
    trusts_modes = git.text("config", "--type=bool", "core.fileMode", accept=(0, 1)) != "false"
    regular = {}
    for path in {*git.names("diff-files", "--name-only", "-z"), *flagged, *repository.untracked}:
        location = os.path.join(repository.root, path)
        old = entries.pop(path, (FILE, ""))
        mode = os.lstat(location).st_mode if os.path.lexists(location) else 0
        if stat.S_ISREG(mode):
            regular[path] = (EXECUTABLE if mode & stat.S_IXUSR else FILE) if trusts_modes else old[0]
        elif stat.S_ISLNK(mode):
            entries[path] = (LINK, blob_id(os.fsencode(os.readlink(location)), repository.hash_name))
        elif old[0] == SUBMODULE and os.path.exists(os.path.join(location, ".git")):
            entries[path] = (SUBMODULE, Git(location).text("rev-parse", "HEAD"))
        elif flagged.get(path) in ("S", "s"):
            entries[path] = old
    ids = git.text("hash-object", "--stdin-paths", stdin=b"".join(map(_c_quoted, regular))).split()
    return entries | {path: (mode, new_id) for (path, mode), new_id in zip(regular.items(), ids, strict=True)}


def _c_quoted(path: str) -> bytes:
    return b'"' + b"".join(b"\\%03o" % byte for byte in os.fsencode(path)) + b'"\n'


def blob_id(data: bytes, hash_name: str = "sha1") -> str:
    import hashlib

    return hashlib.new(hash_name, b"blob %d\0%b" % (len(data), data), usedforsecurity=False).hexdigest()
