"""`check`, from paths to a report."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from sessionlint import globs, locations
from sessionlint.engine.project import Project
from sessionlint.engine.request import Request, comparison_for
from sessionlint.engine.root import locate
from sessionlint.errors import SessionlintError
from sessionlint.findings import Finding, Report
from sessionlint.snapshot.base import Snapshot

if TYPE_CHECKING:
    from sessionlint.engine.pipeline import Pipeline
    from sessionlint.engine.runner import Selection


def by_root(paths: Sequence[str]) -> dict[str, list[str]]:
    """A path inside another repository checks that repository."""
    roots: dict[str, list[str]] = {}
    for path in paths or ["."]:
        root, inner = locate(path)
        roots.setdefault(root, []).append(inner)
    # With no path, a run from a subfolder of a repository still covers all of it.
    return {
        root: [] if "" in inner or (not paths and os.path.lexists(f"{root}/.git")) else inner
        for root, inner in roots.items()
    }


@contextmanager
def opened(root: str, inner_paths: Sequence[str]) -> Iterator[Project]:
    if not os.path.isdir(root):
        raise SessionlintError(f"{root} does not exist")
    tops = {path.partition("/")[0] for path in inner_paths}
    within = tops.pop() if len(tops) == 1 else ""
    with Project(root, within if os.path.isdir(os.path.join(root, within)) else "") as project:
        yield project


def prepare(project: Project, request: Request, selection: "Selection | None" = None) -> "Pipeline":
    if project.repository and not request.rev:
        project.repository.read_ahead(on_disk=not request.staged)
    comparison = comparison_for(project, request)
    if project.repository and not request.rev:
        project.repository.index.read_ahead(comparison.bases)
    # Only now, so that git works while the rest of the engine loads.
    from sessionlint.engine.pipeline import Pipeline
    from sessionlint.engine.runner import EVERYTHING

    for path in request.paths:
        is_known = any(snapshot.may_hold(path) for snapshot in (comparison.subject, project.disk, *comparison.bases))
        if not is_known and not _has_saved_copy(project, path):
            raise SessionlintError(f"{globs.join(project.root, path)} does not exist")
    places: list[Snapshot] = [comparison.subject, project.disk]
    if request.config_from and project.repository:
        places = [project.repository.require_commit(request.config_from)]
    return Pipeline(project, project.load_policy(places, request.config), comparison, request, selection or EVERYTHING)


def _has_saved_copy(project: Project, path: str) -> bool:
    if (repository := project.repository) is None:
        return False
    from sessionlint.engine.saved_copies.store import BadCopy, CopyStore
    from sessionlint.engine.saved_copies.versions import VersionStore

    paths = [*CopyStore(repository.git_dir).read_all()[0]]
    with suppress(BadCopy):
        paths += VersionStore(repository.git_dir, repository.hash_name).read().records
    return any(globs.is_within(saved, path) for saved in paths)


def save_copies(root: str, request: Request) -> None:
    """After a write of our own."""
    from sessionlint.engine.saved_copies import sync

    with opened(root, []) as project:
        sync.save(prepare(project, request, sync.ONLY_LOSSES))


def check(project: Project, request: Request) -> Report:
    pipeline = prepare(project, request)
    from sessionlint.engine.saved_copies import sync

    report = sync.report_and_save(pipeline)
    if pipeline.request.paths:
        from sessionlint.engine import unchecked

        report.skipped += sorted(unchecked.among(pipeline.runner, pipeline.request.paths, report))
    if request.replaces:
        from sessionlint.engine.force_push import add_dropped_text

        add_dropped_text(report, pipeline, request.replaces)
    if report.findings:
        from sessionlint.engine import causes

        report.findings = causes.grouped(pipeline.runner, report.findings)
    if pipeline.request.search_range:
        from sessionlint.engine.audit import add_removed_secrets

        add_removed_secrets(report, pipeline)
    return report


def _below(prefix: str, finding: Finding) -> Finding:
    others = tuple(_below(prefix, other) for other in finding.others)
    return finding._replace(path=globs.join(prefix, finding.path), real_path="", others=others)


def across(paths: Sequence[str], action: Callable[[Project, list[str]], Report]) -> Report:
    """One report for all the repositories that `paths` lie in. With several, each path starts with its repository."""
    roots = by_root(paths)
    total = Report()
    for root, inner in roots.items():
        with opened(root, inner) as project:
            report = action(project, inner)
        if len(roots) == 1:
            return report
        prefix = "" if root == (here := os.path.realpath(os.curdir)) else locations.relative(root, here)
        report.findings = [_below(prefix, finding) for finding in report.findings]
        report.skipped = [skip._replace(path=globs.join(prefix, skip.path)) for skip in report.skipped]
        report.workspaces = [
            workspace._replace(root=globs.join(prefix, workspace.root)) for workspace in report.workspaces
        ]
        total.absorb(report)
    return total
