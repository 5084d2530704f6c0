"""Work that git brings over from elsewhere without making it a parent: by a rebase, a cherry-pick or a squash."""

import os
import re

from sessionlint.snapshot.commit import Commit
from sessionlint.snapshot.repository import Repository

_SQUASHED = r"Squashed commit of the following:\s+commit ([0-9a-f]+)\n"
_REBASED = r"([0-9a-f]+) ([0-9a-f]+) [^\t]*\t(?:rebase|pull)\b.*\(finish\): .*"


class Replay:
    def __init__(self, name: str, source: Commit, start: Commit, is_over: bool = False) -> None:
        self.name, self.source, self.is_over = name, source, is_over
        self.start = start  # What is brought over is the change from here to `source`.


def current(repository: Repository) -> Replay | None:
    """The one in progress, or a rebase that is the last thing to have happened to the branch."""
    head = repository.head
    if head is None:
        return None
    is_rebasing = any(os.path.isdir(f"{repository.git_dir}/rebase-{way}") for way in ("merge", "apply"))
    if is_rebasing and _has_stopped_to_edit(repository):
        return None
    if source := repository.named_commit("REBASE_HEAD" if is_rebasing else "CHERRY_PICK_HEAD"):
        parents = repository.parents(source) or []
        return Replay("rebase" if is_rebasing else "cherry-pick", source, parents[0]) if len(parents) == 1 else None
    if squash := squashed(repository, repository.git_file("SQUASH_MSG"), head):
        # Undoing a squash file by file leaves its message behind.
        return None if repository.modified.isdisjoint(squash.source.changed_since(squash.start)) else squash
    last_move = repository.git_file(f"logs/refs/heads/{repository.branch}").rpartition("\n")[2]
    moved = re.fullmatch(_REBASED, last_move) if "(finish)" in last_move and not is_rebasing else None
    source = repository.commit_by_id(moved[1]) if moved and moved[2] == head.info.id else None
    start = source and repository.merge_base(source, head)
    return Replay("rebase", source, start, is_over=True) if source and start else None


def _has_stopped_to_edit(repository: Repository) -> bool:
    """The commit is then being split or reworked on purpose."""
    last_step = repository.git_file("rebase-merge/done").rpartition("\n")[2]
    return last_step.startswith(("e ", "edit ")) and bool(repository.git_file("rebase-merge/amend"))


def squashed(repository: Repository, message: str, onto: Commit) -> Replay | None:
    """By the message that `git merge --squash` proposes, while the clone has the commit that it names."""
    named = re.search(_SQUASHED, message) if "Squashed commit" in message else None
    source = repository.commit_by_id(named[1]) if named else None
    start = source and repository.merge_base(source, onto)
    return Replay("squash", source, start) if source and start else None


def has_uncommitted_merge(repository: Repository) -> bool:
    """Whether the changes since HEAD came from git's merging. That includes `stash pop` and `cherry-pick -n`."""
    return bool(repository.git.text("rev-parse", "-q", "--verify", "AUTO_MERGE", accept=(0, 1)))
