"""From a scene to a report: run the rules, then set aside what is out of scope, silenced or allowed."""

from collections.abc import Callable, Collection

from sessionlint import globs
from sessionlint.checks import KINDS
from sessionlint.checks.issue import Issue
from sessionlint.checks.scene import Scene
from sessionlint.engine import baseline, detection, file_faults, locating, suppression
from sessionlint.engine.packs import LOCAL, Rule
from sessionlint.engine.policy import Policy
from sessionlint.engine.project import Project
from sessionlint.engine.request import Request
from sessionlint.engine.run import Raised, Run
from sessionlint.engine.saved_logs import SavedLogs
from sessionlint.findings import Finding, Report, RuleInfo, Skipped, Workspace
from sessionlint.snapshot.base import Snapshot
from sessionlint.wording import counted


class Judgement:
    def __init__(
        self,
        project: Project,
        policy: Policy,
        scene: Scene,
        request: Request,
        *,
        near: Collection[str] | None = None,
        wants: Callable[[Rule], bool] | None = None,
    ) -> None:
        """`near` limits detection to the workspaces that hold these paths, and `wants` picks the rules."""
        self.project, self.policy, self.scene, self.request = project, policy, scene, request
        self.allowed = {rule_id for pattern in request.allow for rule_id in policy.require_ids(pattern)}
        uses_copies = scene.repository and scene.is_on_disk and not request.tracked_only
        self.saved = SavedLogs(scene.repository) if scene.repository and uses_copies else None
        remembered = self.saved.attach(scene, policy) if self.saved else []
        if near is not None:
            remembered = [one for one in remembered if any(globs.is_within(path, one.root) for path in near)]
        self.run = Run(scene, policy, project.library, near=near, remembered=remembered)
        self._is_whole = wants is None and near is None
        self.run.wants = wants or self.run.wants
        self.trusted: Snapshot | None = policy.places[0] if request.config_from else None  # Whose comments count.
        self._changed: set[str] | None = None
        if (request.staged or request.changed_only) and scene.stored:
            self._changed = set(scene.stored.changed_since(scene.bases[0] if scene.bases else None))
        if request.paths or request.tracked_only or self._changed is not None:
            self.run.in_scope = self._in_scope
        self.stale: set[baseline.Known] = set()

    def is_asked_for(self, path: str) -> bool:
        paths = self.request.paths
        return not paths or any(
            globs.is_within(one, asked) for one in (path, self.scene.subject.real_path(path)) for asked in paths
        )

    def _in_scope(self, path: str) -> bool:
        subject, changed = self.scene.subject, self._changed
        if changed is not None and path not in changed and subject.real_path(path) not in changed:
            return False
        return self.is_asked_for(path) and (not self.request.tracked_only or subject.is_tracked(path))

    def report(self, *, save_copies: bool = True) -> Report:
        run = self.run
        raised = run.issues()
        raised = file_faults.with_unclosed_blocks(run, [*raised, *file_faults.raised_by(run)])
        if self.request.require_gates:
            from sessionlint.engine.approvals import missing_approvals

            raised += missing_approvals(run, self.request.require_gates)
        found = self._without_old_faults(locating.findings_of(run, raised))
        kept, raised = suppression.by_comments(run, found, self.trusted)
        raised += self._policy_changes() if self._is_whole else []
        kept += locating.findings_of(run, raised)
        total = len(found) + len(raised)
        kept, raised = self._without_allowed(self._without_known(kept))
        total -= len(kept)
        kept += locating.findings_of(run, raised + self._stale_baseline())
        if (
            self.saved
            and save_copies
            and any(run.wants(rule) for space in run.spaces for rule in run.rules(space, "append-only"))
        ):
            self.saved.update(run, kept)
        report = self._summarise(
            [one for one in kept if self.is_asked_for(one.path) or one.rule == "core/gate-required"]
        )
        report.suppressed = total
        return report

    def save_copies(self) -> None:
        """Just bring the saved copies up to date, after a write of our own."""
        self.run.wants, self._is_whole = lambda rule: rule.kind == "append-only", False
        self.report()

    def _policy_changes(self) -> list[Raised]:
        from sessionlint.engine import policy_changes

        return [(rule, issue) for rule, issue in policy_changes.raised_by(self.run) if rule.level != "off"]

    def _without_old_faults(self, findings: list[Finding]) -> list[Finding]:
        """Of the faults in files that a commit does not touch, keep those that it brings about."""
        scene = self.scene
        if self.request.tracked_only:
            findings = [
                one for one in findings if not scene.subject.is_file(one.path) or scene.subject.is_tracked(one.path)
            ]
        if self._changed is None:
            return findings
        doubtful = [
            one for one in findings if not (one.binding or KINDS[one.kind].repository_wide or self._in_scope(one.path))
        ]
        if not doubtful or not scene.bases:
            return findings
        before = Scene(scene.bases[0], scene.disk, scene.repository)
        before.tip, before.committed, before.branch = scene.bases[0], True, scene.branch
        old = self.fingerprints_in(before, {one.rule for one in doubtful}, [one.path for one in doubtful])
        old &= {one.fingerprint for one in doubtful}
        return [one for one in findings if one.fingerprint not in old]

    def fingerprints_in(self, scene: Scene, rule_ids: set[str], paths: list[str]) -> set[str]:
        """What these rules said about these files in an earlier scene."""
        homes = [globs.join(space.root, "file") for space in self.run.spaces]
        earlier = Run(scene, self.policy, self.project.library, near=paths + homes)
        earlier.wants = lambda rule: rule.id in rule_ids or rule.id == "common/secrets"
        earlier.in_scope = set(paths).__contains__
        raised = earlier.issues()
        raised = file_faults.with_unclosed_blocks(earlier, [*raised, *file_faults.raised_by(earlier)])
        return {finding.fingerprint for finding in locating.findings_of(earlier, raised)}

    def _without_known(self, findings: list[Finding]) -> list[Finding]:
        known = baseline.parse(self.policy.text(baseline.FILE)) if self.request.use_baseline else set()
        matched = {
            one for finding in findings if baseline.can_hold(finding) if (one := baseline.entry_for(finding)) in known
        }
        # Nothing is known of a rule that was skipped, or of a workspace on another branch or another machine.
        skipped = {(one.rule, one.path) for one in self.run.skipped}
        self.stale = {
            one
            for one in known - matched
            if (one.rule, one.path) not in skipped
            if self.scene.subject.has(one.path) or self.run.is_claimed(one.path) or self._was_deleted(one.path)
        }
        return [finding for finding in findings if baseline.entry_for(finding) not in matched]

    def _was_deleted(self, path: str) -> bool:
        return bool(self.scene.commits_that_changed(path))

    def _stale_baseline(self) -> list[Raised]:
        request, stale = self.request, self.stale
        if not stale or request.paths or request.tracked_only or self._changed is not None or not self._is_whole:
            return []
        first = min(stale)
        message = f"{counted(len(stale), 'baseline entry')} no longer matched, such as {first.rule} in {first.path}"
        return [(self.policy.rule("core/stale-baseline"), Issue(message, path=baseline.FILE, key="stale"))]

    def _without_allowed(self, findings: list[Finding]) -> tuple[list[Finding], list[Raised]]:
        findings = [finding for finding in findings if finding.rule not in self.allowed]
        owned_up = suppression.trailers(self.run, self._messages()) if any(one.binding for one in findings) else set()
        excused = [one for one in findings if one.binding and (one.rule, one.path) in owned_up and one.kind != "core"]
        notices = [
            (
                self.policy.rule("core/policy-changed", one.path),
                Issue(f"a commit trailer allows {one.rule}: {one.message}", one.line, path=one.path, binding=True),
            )
            for one in excused
        ]
        return [finding for finding in findings if finding not in excused], notices

    def _messages(self) -> list[str]:
        """Of the commits whose changes are being judged."""
        scene, repository = self.scene, self.scene.repository
        if repository is None or scene.tip is None:
            return []
        if scene.target is None:
            return [scene.tip.info.message] if scene.subject is scene.tip else []
        from sessionlint.snapshot.history import commit_ids

        commits = map(repository.commit_by_id, commit_ids(repository, [scene.tip.info.id, "^" + scene.target.info.id]))
        return [commit.info.message for commit in commits if commit]

    def _summarise(self, findings: list[Finding]) -> Report:
        run, report = self.run, Report()
        report.findings = sorted(findings, key=lambda one: (one.path, one.line, one.column, one.rule, one.message))
        skipped = {*run.skipped, *(self.saved.damaged if self.saved else ())}
        if self.project.repository is None and self.project.no_git.startswith(("git", "cannot")):
            skipped.add(Skipped("*", ".", f"nothing that needs git was checked: {self.project.no_git}"))
        for one in detection.configured(self.policy) if self._is_whole else ():
            if not self.scene.subject.is_folder(one.root):
                skipped.add(Skipped(f"{one.pack.name}/*", one.root, "this configured workspace has no folder here"))
        report.skipped = sorted(
            one for one in skipped if not self.scene.subject.is_file(one.path) or run.in_scope(one.path)
        )
        reported = {finding.path for finding in findings}
        report.workspaces = [
            Workspace(space.pack.name, space.root or ".")
            for space in run.spaces
            if space.is_present or any(map(space.claims, reported))
            if space.pack.name != LOCAL or space.files(self.scene.subject) or reported
        ]
        report.rules = describe(self.policy, findings)
        report.files = len(run.documents)
        return report


def describe(policy: Policy, findings: list[Finding]) -> dict[str, RuleInfo]:
    rules = (policy.rule(rule_id) for rule_id in sorted({finding.rule for finding in findings}))
    return {rule.id: RuleInfo(rule.id, rule.kind, rule.level, rule.summary, rule.why, rule.remedy) for rule in rules}
