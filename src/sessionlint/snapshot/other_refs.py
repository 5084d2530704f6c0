"""What git holds besides the work tree: stashes, other branches and other worktrees."""

import os
from collections.abc import Iterator

from sessionlint import globs
from sessionlint.snapshot.base import Snapshot
from sessionlint.snapshot.commit import Commit
from sessionlint.snapshot.disk import Disk
from sessionlint.snapshot.git import literal
from sessionlint.snapshot.repository import Repository, branch_name

_MOST_COMMITS = "--max-count=30"
_LONGEST_IDLE = 30 * 86400  # A branch with no commit for longer is taken to be abandoned.
_LIST_BRANCHES = (
    "for-each-ref",
    "--sort=-committerdate",
    "--format=%(refname) %(objectname) %(committerdate:unix) %(upstream) %(symref)",
    "refs/heads",
    "refs/remotes",
)


class Sibling:
    """Work that goes on beside ours."""

    def __init__(self, branch: str, tip: Commit, files: Snapshot, is_default: bool) -> None:
        self.branch = branch  # As git takes it. Empty for a detached worktree.
        self.tip, self.is_default = tip, is_default
        self.files = files  # The tip, or the worktree in which it is checked out.

    def label_for(self, path: str) -> str:
        is_committed = self.branch and self.tip.has(path)
        return f"branch {self.branch}" if is_committed else f"the worktree {os.path.basename(self.files.root)}"


def siblings(repository: Repository, own: str | None, now: float) -> list[Sibling]:
    """The default branch first, then the other worktrees, then each other live branch in its newest copy."""
    rows = [line.split(" ") for line in repository.git.text(*_LIST_BRANCHES).splitlines()]
    refs, default = {row[0] for row in rows}, repository.default_branch
    upstreams = {branch_name(ref): upstream for ref, _, _, upstream, _ in rows if upstream}
    # A branch that was deleted on the remote has been merged or given up.
    ended = {name for name, upstream in upstreams.items() if upstream not in refs}
    found = [*_worktrees(repository, own, now)]
    seen = {own, *ended, *(sibling.branch for sibling in found)}
    if (upstream := upstreams.get(own, "")).startswith("refs/remotes/"):
        seen.add(branch_name(upstream))
    for ref, commit_id, time, _, symbolic in rows:
        name = branch_name(ref)
        is_live = name == default or (name not in seen and now - int(time or 0) < _LONGEST_IDLE)
        if is_live and not symbolic and (tip := repository.commit_by_id(commit_id)):
            found.append(Sibling(ref.split("/", 2)[2], tip, tip, name == default))
        seen.add(name)
    return sorted(found, key=lambda sibling: not sibling.is_default)


def _worktrees(repository: Repository, own: str | None, now: float) -> Iterator[Sibling]:
    for block in repository.git.text("worktree", "list", "--porcelain").split("\n\n"):
        facts = dict(line.partition(" ")[::2] for line in block.splitlines())
        root, branch = facts.get("worktree", ""), branch_name(facts.get("branch", ""))
        if not os.path.isdir(root) or os.path.samefile(root, repository.root) or (branch and branch == own):
            continue
        if tip := repository.commit_by_id(facts.get("HEAD", "")):
            # Its link to the repository is as old as the worktree, which may have begun at an old commit.
            disk = Disk(root)
            if now - max(tip.info.last_time, disk.modified(".git") or 0) < _LONGEST_IDLE:
                yield Sibling(branch or "", tip, disk, False)


def first_written(repository: Repository, path: str, tip: Commit, other: Commit) -> int:
    """When `path` first appeared among the commits that `tip` has and `other` lacks."""
    span = (tip.info.id, "^" + other.info.id)
    times = repository.git.text("log", "-s", "--format=%at", *span, "--", literal(path)).split()
    return min(map(int, times), default=0)


def removed_from(repository: Repository, folder: str, tips: list[Commit], now: float) -> set[str]:
    """What lay in a folder, and lost a file in the time in which a branch stays live."""
    if not tips:
        return set()
    listing = ("log", "-z", "--format=", "--name-only", "--no-renames", "--diff-filter=D", "--full-history", "-m")
    since = f"--max-age={int(now) - _LONGEST_IDLE}"
    paths = repository.git.text(*listing, since, *(tip.info.id for tip in tips), "--", literal(folder), accept=(0, 128))
    return {globs.join(folder, globs.relative(path, folder).partition("/")[0]) for path in paths.split("\0") if path}


def stashes(repository: Repository) -> Iterator[Commit]:
    """Each stash, and the parent in which it keeps untracked files."""
    for stash in _listed(repository, "--walk-reflogs", "refs/stash", "--"):
        yield stash
        yield from filter(None, map(repository.commit_by_id, stash.info.parents[2:]))


def commits_with(repository: Repository, path: str) -> Iterator[Commit]:
    """The latest commits of any branch that changed `path`."""
    commits = _listed(repository, "--exclude=refs/stash", "--all", "--full-history", "--", literal(path))
    return (commit for commit in commits if not (repository.is_partial and commit.lacks(path)))


def _listed(repository: Repository, *arguments: str) -> Iterator[Commit]:
    ids = repository.git.text("rev-list", _MOST_COMMITS, *arguments, accept=(0, 128)).split()
    return filter(None, map(repository.commit_by_id, ids))
