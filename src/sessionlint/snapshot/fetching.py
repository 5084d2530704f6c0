"""The one place that reaches the network: the GitHub Action completing its checkout."""

import re

from sessionlint.errors import GitError
from sessionlint.snapshot.git import Git
from sessionlint.snapshot.repository import Repository


def complete(repository: Repository, branches: list[str], revisions: list[str]) -> str:
    """Fetch all of HEAD's history, and those of the branches and revisions that are missing.

    Returns the first failure. It may be harmless, as for a commit that a force push removed.
    """
    git, failures = Git(repository.root, online=True), []

    def fetch(*arguments: str) -> bool:
        try:
            git.text("fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--no-filter", *arguments)
        except GitError as error:
            failures.append(str(error))
            return False
        return True

    def tracking(branch: str) -> str:
        return f"+refs/heads/{branch}:refs/remotes/origin/{branch}"

    if repository.is_shallow and repository.head:
        _ = fetch("--unshallow", "origin", repository.head.info.id) or fetch("--unshallow", "origin")
    for branch in dict.fromkeys(branches):
        if not repository.find_commit(f"refs/remotes/origin/{branch}"):
            fetch("origin", tracking(branch))
    for revision in revisions:
        name = re.split(r"[~^]", revision)[0].removeprefix("refs/remotes/").removeprefix("origin/")
        if not repository.find_commit(revision) and re.fullmatch(r"\w[\w./+@-]*", name):
            if re.fullmatch(r"[0-9a-f]{40,64}", name):
                fetch("origin", name)
            else:
                _ = fetch("origin", tracking(name)) or fetch("origin", "tag", name)
    return failures[0] if failures else ""
