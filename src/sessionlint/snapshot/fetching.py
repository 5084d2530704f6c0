"""The one place that reaches the network: the GitHub Action completing its checkout."""

import re
from collections.abc import Iterable

from sessionlint.errors import GitError
from sessionlint.snapshot.git import Git
from sessionlint.snapshot.repository import Repository

_QUIET_FETCH = ("fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--no-filter")


def complete(repository: Repository, branches: Iterable[str], revisions: Iterable[str]) -> list[str]:
    """Fetches all of HEAD's history, and those of the branches and revisions that are missing.

    Returns what git said of each failure. One may be harmless, as for a commit that a force push removed.
    """
    git, failures = Git(repository.root, online=True), []

    def fetch_one_of(*attempts: tuple[str, ...]) -> None:
        for arguments in attempts:
            try:
                git.text(*_QUIET_FETCH, *arguments)
            except GitError as error:
                failures.append(str(error))
            else:
                return

    head = repository.head.info.id if repository.head else "HEAD"
    gaps = ["--unshallow"] if repository.is_shallow else []
    if git.text("config", "--type=bool", "remote.origin.promisor", accept=(0, 1)) == "true":
        gaps.append("--refetch")  # A partial clone has the old commits, but not their files.
    if gaps:
        # A test merge is on no branch, and a commit that the job made is not on the remote.
        fetch_one_of((*gaps, "origin", head), (*gaps, "origin"))
    for branch in branches:
        if not repository.find_commit(f"refs/remotes/origin/{branch}"):
            fetch_one_of(("origin", _branch_refspec(branch)))
    for revision in revisions:
        if not repository.find_commit(revision) and not repository.find_commit(on_remote(revision)):
            fetch_one_of(*(("origin", refspec) for refspec in _refspecs_for(revision)))
    return failures


def on_remote(revision: str) -> str:
    """The name that a branch has in a checkout, which makes no local branches but its own."""
    return "refs/remotes/origin/" + revision.removeprefix("refs/heads/")


def _branch_refspec(branch: str) -> str:
    return f"+refs/heads/{branch}:refs/remotes/origin/{branch}"


def _refspecs_for(revision: str) -> list[str]:
    """A revision may count back from a name, which may be a commit's, a branch's or a tag's."""
    match = re.fullmatch(r"(?:refs/(?:heads|tags|remotes)/)?(?:origin/)?([^\s:*~^]+)(?:[~^].*)?", revision)
    if match is None:
        return []
    name = match[1]
    if re.fullmatch(r"[0-9a-f]{40,64}", name):
        return [name]
    return [_branch_refspec(name), f"refs/tags/{name}:refs/tags/{name}"]
