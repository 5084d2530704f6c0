"""The checks that an agent's hooks run on one project."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from sessionlint import globs
from sessionlint.config.packs import Rule
from sessionlint.engine.pipeline import Pipeline
from sessionlint.engine.project import Project
from sessionlint.engine.request import Request, allowed_rules, comparison_for
from sessionlint.engine.runner import Selection
from sessionlint.findings import LEVELS, Finding
from sessionlint.model.comparison import Comparison
from sessionlint.model.kind import Event, Kind
from sessionlint.snapshot.base import Snapshot
from sessionlint.snapshot.overlay import Overlay

if TYPE_CHECKING:
    from sessionlint.snapshot.commit import Commit


class Checks:
    def __init__(self, project: Project, within: str = "") -> None:
        """With `within`, only that folder or file is looked at."""
        self.project, self._within = project, within
        self._request = Request(paths=[within] if within else [], allow=allowed_rules(), by_agent=True)
        self._near = [within, globs.join(within, "file")] if within else None
        self._policy = project.load_policy()

    def of_project(self, moment: Event | None = None) -> Pipeline:
        """With the rules for a moment, or else for all of them."""

        def is_wanted(rule: Rule) -> bool:
            return moment in rule.traits.tell_agent if moment else bool(rule.traits.tell_agent)

        return self._pipeline(comparison_for(self.project, self._request), is_wanted)

    def of_losses(self, bases: "Sequence[Commit]", commit: "Commit | None" = None) -> Pipeline:
        """What a commit, or else the disk, lost since `bases`."""
        disk, repository = self.project.disk, self.project.require_repository("a comparison")
        comparison = Comparison(
            commit or disk,
            disk,
            repository,
            bases=bases,
            tip=commit or repository.head,
            committed=commit is not None,
            branch=repository.branch,
            by_agent=True,
        )
        return self._pipeline(comparison, lambda rule: depends_on_base(rule.traits))

    def _pipeline(self, comparison: Comparison, is_wanted: Callable[[Rule], bool]) -> Pipeline:
        return Pipeline(self.project, self._policy, comparison, self._request, Selection(is_wanted, self._near))

    def of_file(
        self,
        moment: Event | None,
        path: str,
        subject: Snapshot | None = None,
        before_write: Snapshot | None = None,
        moved_to: Sequence[str] = (),
    ) -> Pipeline:
        """With the rules for a moment, or else all of them."""
        written = _real_path(self.project.disk, path)
        request = self._request._replace(paths=[path, written, *moved_to])
        comparison = comparison_for(self.project, request)
        comparison = comparison.replace(subject=subject, before_write=before_write, written=written)
        selection = Selection(
            lambda rule: moment is None or moment in rule.traits.tell_agent,
            request.paths,
            only_history=before_write is not None,
        )
        return Pipeline(self.project, self._policy, comparison, request, selection)

    def disk_with(self, texts: Mapping[str, str | None]) -> Snapshot:
        disk = self.project.disk
        files = {
            _real_path(disk, path): None if text is None else text.encode(errors="replace")
            for path, text in texts.items()
        }
        return Overlay(disk.root, disk, files)

    def traits(self, finding: Finding) -> Kind:
        return self._policy.rule(finding.rule, finding.path).traits

    def worth_telling(self, findings: list[Finding], moment: Event) -> list[Finding]:
        def is_urgent(finding: Finding) -> bool:
            lowest = self.traits(finding).tell_agent.get(moment)
            return lowest is not None and LEVELS.index(finding.level) >= LEVELS.index(lowest)

        return [*filter(is_urgent, findings)]

    def outside_conflicts(self, findings: list[Finding]) -> list[Finding]:
        """Resolving a conflict drops lines, if only its markers, and git holds every side until it is done."""
        if not (findings and (repository := self.project.repository)):
            return [*findings]
        from sessionlint.snapshot import worktree

        in_conflict = worktree.unmerged(repository)
        return [finding for finding in findings if finding.real_path not in in_conflict]


def depends_on_base(traits: Kind) -> bool:
    """Whether a commit makes the kind's findings disappear."""
    return "stop" in traits.tell_agent and (traits.history or traits.depends_on == "git")


def _real_path(disk: Snapshot, path: str) -> str:
    """Also of a file that does not exist yet."""
    if not path or disk.find(path):
        return disk.real_path(path)
    return globs.join(_real_path(disk, globs.parent(path)), globs.basename(path))
