"""From a comparison to a report: run the rules, then drop what is out of scope or suppressed. Nothing is written.

Most runs give most steps nothing to do, so each imports its module only once it has work.
"""

from collections.abc import Callable, Set
from functools import cached_property
from typing import NamedTuple

from sessionlint import globs
from sessionlint.config.packs import LOCAL
from sessionlint.config.policy import BASELINE_FILE, Policy
from sessionlint.engine import file_errors, idle_rules, make_findings, unseen
from sessionlint.engine.changed_files import Scope
from sessionlint.engine.project import Project
from sessionlint.engine.request import Request
from sessionlint.engine.runner import EVERYTHING, Raised, Runner, Selection
from sessionlint.engine.saved_copies import recall
from sessionlint.findings import Finding, Report, Skipped, Workspace
from sessionlint.model.comparison import Comparison


class Outcome(NamedTuple):
    findings: list[Finding]
    skipped: set[Skipped]
    suppressed: int
    stale: Set[tuple[str, str, str]]  # Entries of the baseline that match nothing.

    def keeping(self, kept: list[Finding]) -> "Outcome":
        return self._replace(findings=kept, suppressed=self.suppressed + len(self.findings) - len(kept))


class Pipeline:
    def __init__(
        self,
        project: Project,
        policy: Policy,
        comparison: Comparison,
        request: Request,
        selection: Selection = EVERYTHING,
    ) -> None:
        self.project, self.policy, self.request = project, policy, request
        self.allowed = policy.named_by(request.allow)
        self.saved = (
            recall.SavedCopies()
            if request.tracked_only
            else recall.with_unsaved(recall.copies_for(comparison, policy, project.store, selection.near), comparison)
        )
        self.comparison = (
            comparison.replace(saved=self.saved.snapshot, archives=self.saved.archives, saved_edits=self.saved.edits)
            if self.saved.snapshot or self.saved.versions.records
            else comparison
        )
        changed_only = request.staged or request.changed_only
        self.scope = Scope(self.comparison, request.paths, changed_only=changed_only, tracked_only=request.tracked_only)
        above = None if selection.near is None else globs.ancestors(selection.near) | set(selection.near)
        remembered = [found for found in self.saved.workspaces if above is None or found.root in above]
        self.runner = Runner(self.comparison, policy, project.store, selection, self.scope, remembered)

    @cached_property
    def outcome(self) -> Outcome:
        """Also has the findings outside the paths that were asked for."""
        outcome = Outcome([], set(), 0, set())
        for step in _STEPS:
            outcome = step(self, outcome)
        return outcome

    @cached_property
    def unseen(self) -> dict[tuple[str, str], str]:
        return unseen.workspaces(self.runner) if self.runner.selection.is_everything else {}

    def report(self) -> Report:
        """With a finding for every place. `causes.grouped` joins them for a reader."""
        runner, subject, outcome = self.runner, self.comparison.subject, self.outcome
        findings = [
            finding
            for finding in outcome.findings
            if self.scope.is_asked_for(finding.path) or finding.rule == "core/gate-required"
        ]
        report = Report()
        report.findings = sorted(
            findings, key=lambda finding: (finding.path, finding.line, finding.column, finding.rule, finding.message)
        )
        report.skipped = sorted(
            skip for skip in outcome.skipped if not subject.is_file(skip.path) or self.scope.covers(skip.path)
        )
        hidden = {skip.path for skip in report.skipped if self.comparison.disk.hides(skip.path)}
        report.workspaces = self._workspaces({finding.path for finding in findings} | hidden)
        report.rules = make_findings.rules_of(self.policy, findings)
        report.files, report.suppressed = len(runner.documents), outcome.suppressed
        return report

    def _workspaces(self, reported: set[str]) -> list[Workspace]:
        comparison, listed = self.comparison, [Workspace(*identity) for identity in self.unseen]
        for workspace in self.runner.workspaces:
            is_here = (
                bool(workspace.files(comparison.subject)) if workspace.pack.name == LOCAL else workspace.is_present
            )
            if is_here or workspace.has_untracked_marker or any(map(workspace.claims, reported)):
                listed.append(Workspace(workspace.pack.name, workspace.root or "."))
        return list(dict.fromkeys(listed))


def _adding(pipeline: Pipeline, outcome: Outcome, raised: list[Raised]) -> Outcome:
    return outcome._replace(findings=outcome.findings + make_findings.findings_of(pipeline.runner, raised))


def _run_rules(pipeline: Pipeline, outcome: Outcome) -> Outcome:
    runner = pipeline.runner
    raised, skipped = file_errors.added_to(runner, runner.run())
    if pipeline.request.require_gates:
        from sessionlint.engine.required_gates import missing_approvals

        raised += missing_approvals(runner, pipeline.request.require_gates)
    return _adding(pipeline, outcome._replace(skipped=skipped), raised)


def _list_what_cannot_run(pipeline: Pipeline, outcome: Outcome) -> Outcome:
    skipped = {*outcome.skipped, *pipeline.saved.damaged, *idle_rules.skipped(pipeline.runner)}
    skipped.update(Skipped(f"{pack}/*", root, reason) for (pack, root), reason in pipeline.unseen.items())
    if failure := pipeline.project.git_failure:
        skipped.add(Skipped("*", ".", f"nothing that needs git was checked: {failure}"))
    return outcome._replace(skipped=skipped)


def _drop_old_findings(pipeline: Pipeline, outcome: Outcome) -> Outcome:
    if not outcome.findings:
        return outcome
    from sessionlint.engine import old_findings

    findings = old_findings.brought_about(pipeline.runner, outcome.findings)
    if pipeline.request.published and pipeline.scope.is_changed_only:
        findings = old_findings.not_merged_in(pipeline.runner, findings)
    return outcome._replace(findings=findings)


def _apply_comments(pipeline: Pipeline, outcome: Outcome) -> Outcome:
    documents = pipeline.runner.documents.values()
    if not outcome.findings and not any(document.results.get("allowances") for document in documents):
        return outcome
    from sessionlint.engine.suppress import comments

    # A write may not bring its own allow comment, nor may a change that is held to another commit's policy.
    trusted = pipeline.policy.places[0] if pipeline.request.config_from else pipeline.comparison.before_write
    kept, raised = comments.by_comments(pipeline.runner, outcome.findings, trusted, outcome.skipped)
    return _adding(pipeline, outcome.keeping(kept), raised)


def _add_policy_changes(pipeline: Pipeline, outcome: Outcome) -> Outcome:
    if not pipeline.runner.selection.is_everything:
        return outcome
    from sessionlint.engine import policy_changes

    return _adding(pipeline, outcome, [*policy_changes.raised_by(pipeline.runner)])


def _apply_baseline(pipeline: Pipeline, outcome: Outcome) -> Outcome:
    if not pipeline.request.use_baseline or not pipeline.policy.place_of(BASELINE_FILE):
        return outcome
    from sessionlint.engine.suppress import baseline

    runner = pipeline.runner
    kept, unmatched = baseline.by_baseline(runner, outcome.findings)
    sees_all = runner.selection.is_everything and pipeline.scope.is_everything
    stale = baseline.surely_fixed(runner, unmatched, outcome.skipped) if sees_all else set()
    return _adding(pipeline, outcome.keeping(kept)._replace(stale=stale), baseline.stale_baseline(runner, stale))


def _drop_needless_findings(pipeline: Pipeline, outcome: Outcome) -> Outcome:
    """After comments and the baseline, so that none of those goes stale for it."""
    if not outcome.findings:
        return outcome
    from sessionlint.engine import finished

    findings = [finding for finding in outcome.findings if not finding.harmless]
    return outcome._replace(findings=finished.without_finished(pipeline.runner, findings))


def _lower_in_background(pipeline: Pipeline, outcome: Outcome) -> Outcome:
    if not outcome.findings:
        return outcome
    from sessionlint.engine import background

    return outcome._replace(findings=background.with_notes(pipeline.runner, outcome.findings))


def _apply_allow_flags(pipeline: Pipeline, outcome: Outcome) -> Outcome:
    return outcome.keeping([finding for finding in outcome.findings if finding.rule not in pipeline.allowed])


def _apply_trailers(pipeline: Pipeline, outcome: Outcome) -> Outcome:
    if not any(finding.binding for finding in outcome.findings):
        return outcome
    from sessionlint.engine.suppress import trailers

    kept, raised = trailers.by_trailers(pipeline.runner, outcome.findings)
    return _adding(
        pipeline, outcome.keeping(kept), [(rule, issue) for rule, issue in raised if rule.id not in pipeline.allowed]
    )


def _mark_committed_secrets(pipeline: Pipeline, outcome: Outcome) -> Outcome:
    if not any(finding.is_secret for finding in outcome.findings):
        return outcome
    from sessionlint.engine.secret_history import with_history_in_remedy

    return outcome._replace(findings=with_history_in_remedy(pipeline.runner, outcome.findings))


def _mask_secrets(pipeline: Pipeline, outcome: Outcome) -> Outcome:
    if not outcome.findings:
        return outcome
    from sessionlint.engine.masking import Masker, values_around

    masker = Masker(values_around(pipeline.runner))
    return outcome._replace(findings=[masker.masked(each._replace(identity=())) for each in outcome.findings])


_STEPS: list[Callable[[Pipeline, Outcome], Outcome]] = [
    _run_rules,
    _list_what_cannot_run,
    _drop_old_findings,
    _apply_comments,
    _add_policy_changes,
    _apply_baseline,
    _drop_needless_findings,
    _lower_in_background,
    _apply_allow_flags,
    _apply_trailers,
    _mark_committed_secrets,
    _mask_secrets,
]
