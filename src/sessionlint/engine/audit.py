"""Checking each commit of a range against its parents."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from sessionlint import globs
from sessionlint.config.packs import Rule
from sessionlint.config.policy import Policy
from sessionlint.engine import causes, hindsight, make_findings, policy_changes, unseen
from sessionlint.engine.masking import Masker, values_around
from sessionlint.engine.pipeline import Pipeline
from sessionlint.engine.project import Project
from sessionlint.engine.runner import Runner, Selection
from sessionlint.engine.secret_history import brought_in, values_in, with_values
from sessionlint.engine.suppress import comments, trailers
from sessionlint.errors import HistoryError
from sessionlint.findings import LEVELS, Finding, Report, Skipped, Workspace
from sessionlint.history import parallel
from sessionlint.model.comparison import Comparison
from sessionlint.snapshot.base import Snapshot
from sessionlint.snapshot.commit import Commit
from sessionlint.snapshot.history import commit_ids, is_own_run
from sessionlint.snapshot.wider import WithUntracked


class Checked(NamedTuple):
    """One commit, against its parents."""

    runner: Runner
    findings: list[Finding]
    skipped: set[Skipped]
    suppressed: int
    boundary: str  # Its id, if a shallow clone lacks its parents.


def walk(
    project: Project,
    policy: Policy,
    revisions: list[str],
    wants: Callable[[Rule], bool],
    allowed: set[str],
    branch: str | None,
) -> Iterator[Checked]:
    """Oldest first, one commit at a time."""
    repository, previous = project.require_repository("audit"), None
    links = set(project.disk.links)
    for commit_id in repository.objects.reading_ahead(commit_ids(repository, revisions)):
        commit = repository.commit_by_id(commit_id) or repository.require_commit(commit_id)
        project.store.move_on()
        is_child = previous is not None and commit.info.parents == [previous.info.id]
        parents = [previous] if previous and is_child else repository.parents(commit)
        comparison = Comparison(
            commit, project.disk, repository, bases=parents or [], tip=commit, committed=True, branch=branch
        )
        links.update(path for path in comparison.touched if commit.is_link(path))
        touched = comparison.touched | _by_way_of(links, WithUntracked(commit, project.disk), comparison.touched)
        touched |= parallel.brought_in(comparison)
        near = None if _may_harm_an_archive(project, policy, comparison) else touched
        selection = Selection(wants, near=near, limited_to=touched, only_history=True)
        checked = _check(Runner(comparison, policy, project.store, selection), commit, touched, allowed)
        yield checked._replace(boundary=commit_id[:12]) if parents is None else checked
        previous = commit


def _may_harm_an_archive(project: Project, policy: Policy, comparison: Comparison) -> bool:
    """A log's archive may lie outside its workspace."""
    prose, archives = tuple(policy.vocabulary["prose"]), policy.vocabulary["logs"]["archives"]
    named = (path for path in comparison.touched if path.endswith(prose) and re.search(archives, path))
    return any(
        base.is_file(path) and not _only_grew(project, path, base, comparison.subject)
        for path in named
        for base in comparison.bases
    )


def _only_grew(project: Project, path: str, base: Snapshot, subject: Snapshot) -> bool:
    if not subject.is_file(path):
        return False
    try:
        old, new = project.store.open(base, path), project.store.open(subject, path)
        return old.has_text and new.raw.startswith(old.raw)
    except HistoryError:  # A partial clone may lack a file that no rule turns out to need.
        return False


def _by_way_of(links: set[str], snapshot: Snapshot, paths: set[str]) -> set[str]:
    """The other names that `paths` have."""
    above = paths | globs.ancestors(paths)
    targets = {link: snapshot.real_path(link) for link in links}
    return {
        globs.join(link, globs.relative(path, target))
        for link, target in targets.items()
        if target in above and not globs.is_within(link, target)
        for path in paths
        if globs.is_within(path, target)
    }


def _check(runner: Runner, commit: Commit, touched: set[str], allowed: set[str]) -> Checked:
    parents = runner.comparison.bases
    for path in runner.state_files if parents else ():
        if parents[0].is_file(path):
            runner.open(path).follows(runner.store.open(parents[0], path))
    raised, skipped = runner.run()
    found = brought_in(runner, make_findings.findings_of(runner, raised), parents, sorted(touched))
    kept = comments.by_comments(runner, found, None, skipped)[0]
    declared = trailers.named_in(runner, [commit.info.message]) if kept else set()
    kept = [finding for finding in kept if finding.rule not in allowed and (finding.rule, finding.path) not in declared]
    suppressed = len(found) - len(kept)
    kept = [hindsight.in_its_commit(runner, finding, commit.info.message.partition("\n")[0]) for finding in kept]
    if runner.selection.wants(runner.policy.rule(policy_changes.RULE)):
        weakened = make_findings.findings_of(runner, policy_changes.raised_in_history(runner, touched, skipped))
        if policy_changes.RULE in allowed:
            suppressed += len(weakened)
        else:
            kept += weakened
    for path, document in runner.documents.items():
        if document.problem and not document.has_text:
            skipped.add(Skipped("core/unreadable", path, f"at {commit.info.id[:12]}, {document.problem[1]}"))
    return Checked(runner, [_in_commit(finding, commit) for finding in kept], skipped, suppressed, "")


def _in_commit(finding: Finding, commit: Commit) -> Finding:
    remedy = finding.remedy
    if finding.is_secret:
        remedy = (
            f"Rotate it: it stays readable in commit {commit.info.id[:12]}, even after it is removed from the file."
        )
    elif finding.rule == policy_changes.RULE:
        remedy = f"Review the change with `git show {commit.info.id[:12]}`, and what it let later commits do."
    fingerprint = commit.info.id[:8] + finding.fingerprint[8:]
    return finding._replace(commit=commit.info.id, fingerprint=fingerprint, remedy=remedy, fix=None)


def audit(
    project: Project,
    revisions: str = "HEAD",
    *,
    config: str | None = None,
    allow: Sequence[str] = (),
    branch: str | None = None,
    progress: Callable[[int], None] = lambda commits: None,
) -> Report:
    repository = project.require_repository("audit")
    policy = project.load_policy(None, config, cache_results=False)
    last = revisions.rpartition("..")[2].removesuffix("^!") or "HEAD"
    last_commit = cache(lambda: repository.find_commit(last))
    branch = branch or repository.branch_named_by(revisions.rpartition("..")[2] or "HEAD")
    commits = walk(project, policy, [revisions], _is_audited, policy.named_by(allow), branch)
    report, files = Report(), set[str]()
    report.commits = 0
    secrets = _Secrets()
    for checked in commits if revisions != "HEAD" or repository.head else ():
        if checked.boundary:
            reason = f"the shallow history ends at {checked.boundary}; `git fetch --unshallow` brings the rest"
            report.skipped.append(Skipped("*", ".", reason))
        found = secrets.without_repeats(checked)
        report.findings += [hindsight.overtaken(checked.runner, finding, last_commit) for finding in found]
        report.skipped += sorted(checked.skipped.difference(report.skipped))
        report.suppressed += checked.suppressed
        seen = (Workspace(workspace.pack.name, workspace.root or ".") for workspace in checked.runner.workspaces)
        report.workspaces = sorted({*report.workspaces, *seen})
        files.update(checked.runner.documents)
        report.commits += 1
        progress(report.commits)
    _add_untouched(report, project, policy, branch, secrets)
    if not report.workspaces and (tip := last_commit()):  # The range may be of another branch.
        comparison = Comparison(tip, project.disk, repository, tip=tip, committed=True, branch=branch)
        report.workspaces = _with_files(Runner(comparison, policy, project.store))
    report.findings = causes.grouped_in_history(secrets.masked(report.findings))
    report.files, report.rules = len(files), make_findings.rules_of(policy, report.findings)
    return report


class _Secrets:
    """The values met on a walk. Each is reported once, and shown nowhere."""

    def __init__(self, reported: Iterable[str] = ()) -> None:
        self.met: set[str] = set()
        self._levels = dict.fromkeys(map(_without_spaces, reported), len(LEVELS))

    def without_repeats(self, checked: Checked, wanted: Callable[[str], bool] = lambda path: True) -> list[Finding]:
        """A value that was a warning is reported again only as an error."""
        runner = checked.runner
        findings = [finding for finding in checked.findings if wanted(finding.path)]
        self.met |= values_around(runner) if findings else values_in(runner.documents.values())
        repeats = set()
        for finding, value in with_values(runner, findings):
            level = LEVELS.index(finding.level)
            if self._levels.get(_without_spaces(value), -1) >= level:
                repeats.add(finding)
            else:
                self._levels[_without_spaces(value)] = level
        return [finding for finding in findings if finding not in repeats]

    def masked(self, findings: list[Finding]) -> list[Finding]:
        return [*map(Masker(self.met).masked, findings)]


def _without_spaces(value: str) -> str:
    """A key of several lines is the same key when it is indented."""
    return "".join(value.split())


def _add_untouched(report: Report, project: Project, policy: Policy, branch: str | None, secrets: _Secrets) -> None:
    """The workspaces that no commit of the range shows: they are there all the same."""
    if report.workspaces and not report.findings and not project.disk.links:
        return
    runner = Runner(Comparison(project.disk, project.disk, project.repository, branch=branch), policy, project.store)
    hidden = unseen.workspaces(runner)
    report.skipped += [Skipped(f"{pack}/*", root, reason) for (pack, root), reason in sorted(hidden.items())]
    if not report.workspaces:
        report.workspaces = sorted({*_with_files(runner), *(Workspace(*identity) for identity in hidden)})
    if report.findings:
        secrets.met |= values_around(runner)


def _with_files(runner: Runner) -> list[Workspace]:
    here = (workspace for workspace in runner.workspaces if workspace.files(runner.comparison.subject))
    return sorted(Workspace(workspace.pack.name, workspace.root or ".") for workspace in here)


def _is_audited(rule: Rule) -> bool:
    return rule.traits.history or _finds_secrets(rule) or rule.id == policy_changes.RULE


def _finds_secrets(rule: Rule) -> bool:
    return rule.traits.about == "secrets"


def add_removed_secrets(report: Report, pipeline: Pipeline) -> None:
    """Those that one commit of a range brought and a later one removed. They have been pushed all the same."""
    comparison = pipeline.comparison
    if comparison.tip is None:
        return
    revisions = [comparison.tip.info.id, *("^" + name for name in pipeline.request.published)]
    if comparison.target and not pipeline.request.from_root:
        revisions.append("^" + comparison.target.info.id)
    secrets = _Secrets(values_in(pipeline.runner.documents.values()))  # The report has those that are still there.
    for checked in walk(
        pipeline.project, pipeline.policy, revisions, _finds_secrets, pipeline.allowed, comparison.branch
    ):
        if checked.boundary:
            raise HistoryError(
                f"this shallow clone ends at {checked.boundary}, inside the range; run `git fetch --unshallow`"
            )
        found = secrets.without_repeats(checked, pipeline.scope.is_asked_for)
        report.findings += [
            _before_a_push(each, checked, comparison.tip) if comparison.is_push else each for each in found
        ]
        report.skipped = sorted({*report.skipped, *checked.skipped})
        report.suppressed += checked.suppressed
    if report.findings:
        secrets.met |= values_around(pipeline.runner)
        report.findings = secrets.masked(report.findings)
    report.rules = make_findings.rules_of(pipeline.policy, report.findings)


def _before_a_push(finding: Finding, checked: Checked, pushed: Commit) -> Finding:
    """Rotating it would not let the push through."""
    repository, parents = checked.runner.comparison.repository, checked.runner.comparison.bases
    squash = f"Squash commit {str(finding.commit)[:12]} with the one that removed it"
    if repository and parents and is_own_run(repository, parents[0], pushed):
        squash += f", for example with `git reset --soft {parents[0].info.id[:12]}` and a new commit"
    return finding._replace(remedy=f"{squash}. If it was ever shared, rotate it too.")


def losses_in(pipeline: Pipeline, revisions: list[str]) -> tuple[list[Finding], int]:
    """What `audit` finds there, less the secrets that the files still hold, and how many commits it could compare."""
    secrets, findings, commits = _Secrets(values_in(pipeline.runner.documents.values())), [], 0
    branch = pipeline.comparison.branch
    for checked in walk(pipeline.project, pipeline.policy, revisions, _is_audited, pipeline.allowed, branch):
        findings += secrets.without_repeats(checked, pipeline.scope.is_asked_for)
        commits += not checked.boundary
    if findings:
        secrets.met |= values_around(pipeline.runner)
    return secrets.masked(findings), commits
