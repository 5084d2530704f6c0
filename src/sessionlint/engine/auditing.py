"""Judging each commit of a range against its parents."""

from collections.abc import Callable, Iterator, Sequence

from sessionlint.checks import KINDS
from sessionlint.checks.scene import Scene
from sessionlint.document.document import Document
from sessionlint.engine import locating, suppression
from sessionlint.engine.judging import Judgement, describe
from sessionlint.engine.packs import Rule
from sessionlint.engine.policy import Policy
from sessionlint.engine.project import Project
from sessionlint.engine.run import Run
from sessionlint.errors import HistoryError
from sessionlint.findings import Finding, Report, Skipped, Workspace
from sessionlint.snapshot.base import Snapshot
from sessionlint.snapshot.history import commit_ids
from sessionlint.snapshot.stored import Commit


def secret_at(document: Document, finding: Finding) -> str:
    """Only ever compared, in memory."""
    lines = document.raw.split("\n")[finding.line - 1 : finding.end_line]
    lines[-1] = lines[-1][: finding.end_column - 1]
    return "\n".join(lines)[finding.column - 1 :]


def brought_in(run: Run, findings: list[Finding], bases: Sequence[Snapshot], paths: Sequence[str]) -> list[Finding]:
    """`findings`, less the secrets that a base already had in one of `paths`."""
    if not any(finding.kind == "secrets" for finding in findings):
        return findings
    old = [
        run.library.open(base, path) for base in bases for path in paths if base.is_file(path) and run.is_claimed(path)
    ]
    known = {document.raw[start:end] for document in old for start, end, _ in document.secrets}
    return [one for one in findings if one.kind != "secrets" or secret_at(run.open(one.path), one) not in known]


class Audit:
    def __init__(self, project: Project, policy: Policy, allowed: set[str], branch: str | None) -> None:
        self._project, self._policy, self._allowed, self._branch = project, policy, allowed, branch
        self._repository = project.require_repository("audit")
        self.wants: Callable[[Rule], bool] = lambda rule: KINDS[rule.kind].history or rule.kind == "secrets"
        self.report = Report()
        self.report.commits = 0
        self.boundary = ""  # A commit whose parents a shallow clone lacks.
        self._files: set[str] = set()

    def walk(self, revisions: list[str]) -> Iterator[tuple[Run, list[Finding]]]:
        """Oldest first, one commit at a time."""
        previous = None
        for count, commit_id in enumerate(commit_ids(self._repository, revisions), 1):
            commit = self._repository.commit_by_id(commit_id) or self._repository.require_commit(commit_id)
            self._project.library.move_on()
            is_child = previous is not None and commit.info.parents == [previous.info.id]
            parents = [previous] if previous and is_child else self._repository.parents(commit)
            if parents is None:
                self.boundary = commit_id
                reason = f"the shallow history ends at {commit_id[:12]}; `git fetch --unshallow` brings the rest"
                self.report.skipped.append(Skipped("*", ".", reason))
            self.report.commits = count
            yield self._judge(commit, parents or [])
            previous = commit

    def _judge(self, commit: Commit, parents: list[Commit]) -> tuple[Run, list[Finding]]:
        scene = Scene(commit, self._project.disk, self._repository)
        scene.tip, scene.committed, scene.bases, scene.branch = commit, True, parents, self._branch
        run = Run(scene, self._policy, self._project.library, near=scene.touched, limited_to=scene.touched)
        run.wants, run.only_history = self.wants, True
        for path in run.state_files if parents else ():
            if parents[0].is_file(path):
                run.open(path).follows(run.library.open(parents[0], path))
        found = brought_in(run, locating.findings_of(run, run.issues()), parents, sorted(scene.touched))
        kept = suppression.by_comments(run, found, None)[0]
        owned_up = suppression.trailers(run, [commit.info.message]) if kept else set()
        kept = [one for one in kept if one.rule not in self._allowed and (one.rule, one.path) not in owned_up]
        for path, document in run.documents.items():
            if document.problem and not document.has_text:
                run.skipped.add(Skipped("core/unreadable", path, f"at {commit.info.id[:12]}, {document.problem[1]}"))
        report = self.report
        report.suppressed += len(found) - len(kept)
        report.skipped += sorted(run.skipped.difference(report.skipped))
        report.workspaces = sorted(
            {*report.workspaces, *(Workspace(one.pack.name, one.root or ".") for one in run.spaces)}
        )
        self._files.update(run.documents)
        report.files = len(self._files)
        return run, [_in_commit(finding, commit) for finding in kept]


def _in_commit(finding: Finding, commit: Commit) -> Finding:
    remedy = finding.remedy
    if finding.kind == "secrets":
        remedy = f"Rotate it: it stays readable in commit {commit.info.id[:12]}, also once it is out of the file."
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
    policy = project.load_policy(None, config, cache_facts=False)
    allowed = {rule_id for pattern in allow for rule_id in policy.require_ids(pattern)}
    walker = Audit(
        project, policy, allowed, branch or repository.branch_named_by(revisions.rpartition("..")[2] or "HEAD")
    )
    report = walker.report
    if revisions != "HEAD" or repository.head:
        for _, findings in walker.walk([revisions]):
            report.findings += findings
            progress(report.commits or 0)
    report.rules = describe(policy, report.findings)
    return report


def add_passing_secrets(judgement: Judgement, report: Report) -> None:
    """Secrets that a commit of the range brought and a later one removed. The report has those that are still there."""
    scene, run = judgement.scene, judgement.run
    if scene.tip is None:
        return
    walker = Audit(judgement.project, judgement.policy, judgement.allowed, scene.branch)
    walker.wants = lambda rule: rule.kind == "secrets"
    documents = (run.open(path) for path in run.documents)
    seen = {document.raw[start:end] for document in documents for start, end, _ in document.secrets}
    for past, findings in walker.walk(
        [scene.tip.info.id, *(["^" + scene.target.info.id] if scene.target and not judgement.request.from_root else [])]
    ):
        for finding in findings:
            if (value := secret_at(past.open(finding.path), finding)) not in seen and judgement.scope.is_asked_for(
                finding.path
            ):
                seen.add(value)
                report.findings.append(finding)
    if walker.boundary:
        raise HistoryError(
            f"this shallow clone ends at {walker.boundary[:12]}, inside the range; run `git fetch --unshallow`"
        )
    report.skipped = sorted({*report.skipped, *walker.report.skipped})
    report.suppressed += walker.report.suppressed
    report.rules = describe(judgement.policy, report.findings)
