"""The base, branch and target that a GitHub Actions or GitLab CI event implies."""

import os
from typing import TYPE_CHECKING, Any, NamedTuple

from sessionlint.engine.project import Project
from sessionlint.engine.request import Request
from sessionlint.errors import HistoryError, SessionlintError

if TYPE_CHECKING:
    from sessionlint.snapshot.repository import Repository


class Event(NamedTuple):
    branch: str | None = None
    target_branch: str | None = None
    default_branch: str | None = None
    base: str | None = None  # A commit id.
    proposed_tip: str | None = None  # Of a pull request, whose checkout may be a test merge.
    is_push: bool = False
    is_forced: bool = False
    is_tag: bool = False


def _variable(name: str) -> str | None:
    value = os.environ.get(name, "")
    return value if value.strip("0") else None


def event_for(project: Project) -> Event | None:
    """None outside CI, and for a repository other than the one that the event is about."""
    is_github = os.environ.get("GITHUB_ACTIONS") == "true"
    if not is_github and not os.environ.get("GITLAB_CI"):
        return None
    commit, folder = map(
        _variable, ("GITHUB_SHA", "GITHUB_WORKSPACE") if is_github else ("CI_COMMIT_SHA", "CI_PROJECT_DIR")
    )
    is_checkout = folder is not None and os.path.realpath(folder) == project.root
    has_commit = project.repository is not None and project.repository.commit_by_id(commit or "") is not None
    if (commit or folder) and not is_checkout and not has_commit:
        return None
    return _github() if is_github else _gitlab()


def _payload() -> dict[str, Any]:
    import json

    if (path := _variable("GITHUB_EVENT_PATH")) is None:
        return {}
    try:
        with open(path, "rb") as file:
            return dict(json.load(file))
    except (OSError, ValueError, TypeError) as error:
        raise SessionlintError(f"the event in GITHUB_EVENT_PATH cannot be read: {error}") from None


def _github() -> Event:
    payload, name = _payload(), os.environ.get("GITHUB_EVENT_NAME", "")
    event = Event(default_branch=payload.get("repository", {}).get("default_branch"))
    if name in ("pull_request", "pull_request_target"):
        head, base = (payload.get("pull_request", {}).get(side, {}) for side in ("head", "base"))
        return event._replace(
            branch=_variable("GITHUB_HEAD_REF") or head.get("ref"),
            target_branch=_variable("GITHUB_BASE_REF") or base.get("ref"),
            base=base.get("sha"),
            proposed_tip=head.get("sha", ""),
        )
    if name == "merge_group":
        # The queue's own branch is what the target is about to become.
        target = payload.get("merge_group", {}).get("base_ref", "").removeprefix("refs/heads/") or None
        return event._replace(branch=target, target_branch=target, base=payload.get("merge_group", {}).get("base_sha"))
    if os.environ.get("GITHUB_REF_TYPE") == "tag" or os.environ.get("GITHUB_REF", "").startswith("refs/tags/"):
        return event._replace(is_tag=True)
    before = payload.get("before") or ""
    return event._replace(
        branch=_variable("GITHUB_REF_NAME"),
        base=before if name == "push" and before.strip("0") else None,
        is_push=name == "push",
        is_forced=bool(payload.get("forced")),
    )


def _gitlab() -> Event:
    event = Event(default_branch=_variable("CI_DEFAULT_BRANCH"), is_tag=bool(_variable("CI_COMMIT_TAG")))
    if source := _variable("CI_MERGE_REQUEST_SOURCE_BRANCH_NAME"):
        return event._replace(
            branch=source,
            target_branch=_variable("CI_MERGE_REQUEST_TARGET_BRANCH_NAME"),
            base=_variable("CI_MERGE_REQUEST_TARGET_BRANCH_SHA") or _variable("CI_MERGE_REQUEST_DIFF_BASE_SHA"),
            proposed_tip=_variable("CI_MERGE_REQUEST_SOURCE_BRANCH_SHA"),
        )
    is_push = not event.is_tag and os.environ.get("CI_PIPELINE_SOURCE", "push") == "push"
    return event._replace(branch=_variable("CI_COMMIT_BRANCH"), base=_variable("CI_COMMIT_BEFORE_SHA"), is_push=is_push)


def adapt(project: Project, event: Event, request: Request) -> tuple[Request, list[str]]:
    """The request, with the event filling in what it leaves open, and what the user should be told."""
    repository = project.require_repository("a CI event")
    parents = repository.head.info.parents if repository.head else []
    is_test_merge = event.proposed_tip is not None and len(parents) == 2 and event.proposed_tip in (parents[1], "")
    if event.proposed_tip and repository.head and not is_test_merge and repository.branch == event.target_branch:
        return request, ["The pull request's commits are not checked out, so only its target branch was checked."]
    request = request._replace(
        branch=request.branch or event.branch, target_branch=request.target_branch or event.target_branch
    )
    if is_test_merge:
        request = request._replace(tip=parents[1], base=request.base or parents[0])
    if request.base:
        return request._replace(search_range=True), []
    if event.target_branch:
        # The branch's tip also shows what it has gained since, which the event's commit may not.
        is_queue = event.branch == event.target_branch and event.proposed_tip is None
        remote = f"refs/remotes/origin/{event.target_branch}"
        is_current = not is_queue and event.base and _is_behind(repository, event.base, remote)
        return request._replace(base=remote if is_current else event.base or remote, search_range=True), []
    if event.is_push or event.base:
        return _push(repository, event, request)
    return request, []


def _is_behind(repository: "Repository", commit_id: str, ref: str) -> bool:
    """Whether `ref` is the better base: it is there, it is not older, and HEAD has not been merged into it."""
    tip, commit = repository.find_commit(ref), repository.commit_by_id(commit_id)
    if tip is None or commit is None or repository.head is None:
        return tip is not None
    ours, theirs = repository.merge_base(tip, repository.head), repository.merge_base(tip, commit)
    return bool(ours and theirs and theirs.info.id == commit.info.id and ours.info.id != repository.head.info.id)


def _push(repository: "Repository", event: Event, request: Request) -> tuple[Request, list[str]]:
    request, head = request._replace(search_range=True), repository.head
    before = repository.commit_by_id(event.base or "")
    if before and head:
        shared = repository.merge_base(before, head)
        return request._replace(base=(shared or before).info.id), []
    if event.base and repository.is_shallow and not event.is_forced:
        raise HistoryError(
            f"the push started at {event.base[:12]}, which this shallow clone lacks; run `git fetch --unshallow`"
        )
    cause = f"The push started at {event.base[:12]}, which no longer exists" if event.base else "The branch is new"
    default = event.default_branch or repository.default_branch
    if default is None or default == event.branch:
        parent = head.info.parents[0] if head and head.info.parents else None
        notice = (
            f"{cause}, so its last commit was compared with its parent, and all of its history searched for secrets."
        )
        return request._replace(base=parent, from_root=True), [notice]
    names = [f"refs/remotes/origin/{default}", f"refs/heads/{default}"]
    if (base := next((name for name in names if repository.find_commit(name)), None)) is None:
        raise HistoryError(
            f"{cause}, and this clone lacks the default branch; run `git fetch origin {default}:{names[0]}`"
        )
    return request._replace(base=base), [f"{cause}, so it was compared with the default branch, {default}."]
