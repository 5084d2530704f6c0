"""Telling from its surroundings what a git hook or the pre-commit framework wants judged."""

import os
from collections.abc import Sequence

from sessionlint.engine.project import Project
from sessionlint.engine.request import Request


def request_for(project: Project, request: Request, file_names: Sequence[str], *, worktree: bool) -> Request:
    """`file_names` are the top-level files that the framework selected. They only reveal `--all-files`."""
    repository, variables = project.require_repository("a commit hook"), os.environ
    pushed = variables.get("PRE_COMMIT_LOCAL_BRANCH")
    if worktree:
        return request
    if tip := variables.get("PRE_COMMIT_TO_REF") or pushed:
        base = variables.get("PRE_COMMIT_FROM_REF")
        # What counts is the branch that the commits arrive on.
        arriving = variables.get("PRE_COMMIT_REMOTE_BRANCH", "")
        branch = arriving.removeprefix("refs/heads/") if arriving.startswith("refs/heads/") else None
        return request._replace(
            rev=tip,
            base=base,
            from_root=not base,
            branch=request.branch or branch,
            changed_only=True,
            search_range=True,
        )
    if "GIT_INDEX_FILE" in variables:
        return request._replace(staged=True)
    staged = set(repository.index.changed_since(repository.head))
    if staged and staged.issuperset(file_names):
        return request._replace(staged=True)
    return request._replace(tracked_only=True)
