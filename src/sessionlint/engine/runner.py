"""Applying each workspace's rules to a comparison."""

from collections.abc import Callable, Collection, Iterator
from functools import cached_property, lru_cache, partial
from typing import Any, NamedTuple

from sessionlint import globs
from sessionlint.config.packs import LOCAL, SHARED, Rule
from sessionlint.config.policy import Policy
from sessionlint.detectors import tokens
from sessionlint.document.document import Document
from sessionlint.document.store import DocumentStore
from sessionlint.engine import workspaces
from sessionlint.engine.changed_files import Scope
from sessionlint.engine.detect import DetectedWorkspace
from sessionlint.engine.scan import MOST_ISSUES, Job, Scan, run_all
from sessionlint.engine.workspaces import Workspace
from sessionlint.errors import GitError, HistoryError
from sessionlint.findings import Skipped
from sessionlint.kinds import module_of
from sessionlint.model.comparison import Comparison
from sessionlint.model.context import Context, Services, WorkspacePaths
from sessionlint.model.issue import Issue
from sessionlint.model.kind import Need
from sessionlint.patterns import RunawayPattern
from sessionlint.wording import quoted

Raised = tuple[Rule, Issue]

OUT_OF_TIME = "its pattern timed out"
_SYNTAX = "common/syntax"


class Selection:
    """The part of the work that a caller needs. By default, all of it."""

    def __init__(
        self,
        rules: Callable[[Rule], bool] | None = None,
        near: Collection[str] | None = None,
        limited_to: Collection[str] | None = None,
        only_history: bool = False,
    ) -> None:
        self.rules = rules
        self.near = near  # Only the workspaces that hold these paths.
        self.limited_to = limited_to  # No other file is seen.
        self.only_history = only_history  # Of kinds that look beyond one file, just what compares with the base.

    def wants(self, rule: Rule) -> bool:
        return self.rules is None or self.rules(rule)

    @property
    def is_everything(self) -> bool:
        return self.rules is None and self.near is None


EVERYTHING = Selection()


class Output(NamedTuple):
    raised: list[Raised]
    skipped: set[Skipped]


class Runner:
    def __init__(
        self,
        comparison: Comparison,
        policy: Policy,
        store: DocumentStore,
        selection: Selection = EVERYTHING,
        scope: Scope | None = None,
        remembered: Collection[DetectedWorkspace] = (),
    ) -> None:
        self.comparison, self.policy, self.store, self.selection = comparison, policy, store, selection
        self.scope = scope or Scope(comparison)
        self.workspaces = workspaces.find(comparison, policy, store, selection.near, remembered, selection.limited_to)
        self._covered: dict[Workspace, list[str]] = {}
        self._scans: dict[tuple[int, str], Scan] = {}

    def open(self, path: str) -> Document:
        return self.store.open(self.comparison.subject, path)

    @cached_property
    def documents(self) -> dict[str, Document]:
        """The files that are read in full."""
        return {path: self.open(path) for path in self._plan}

    @cached_property
    def state_files(self) -> list[str]:
        return sorted({path for workspace in self.workspaces for path in workspace.files(self.comparison.subject)})

    def is_state(self, path: str) -> bool:
        return any(workspace.pack.name != LOCAL for workspace in self._claimants(path))

    def _is_in_convention(self, path: str) -> bool:
        return any(
            workspace.pack.name != LOCAL and not workspace.pack.is_fallback for workspace in self._claimants(path)
        )

    def _never_code(self) -> set[str]:
        from sessionlint.engine.gate_state import state_files

        everywhere = self.workspaces
        if self.selection.near is not None:
            everywhere = workspaces.find(self.comparison, self.policy, self.store, None, (), None)
        return state_files(everywhere, self.comparison, self.policy)

    def _policy_stamp(self) -> str:
        from sessionlint.engine.gate_state import policy_stamp

        return policy_stamp(self.policy)

    def is_claimed(self, path: str) -> bool:
        """Also true of a file that only a project's own rule looks at."""
        return bool(self._claimants(path))

    @cached_property
    def _workspaces_at(self) -> dict[str, list[Workspace]]:
        at: dict[str, list[Workspace]] = {}
        for workspace in self.workspaces:
            for root in {workspace.root, workspace.real.root}:
                at.setdefault(root, []).append(workspace)
        return at

    def _claimants(self, path: str) -> list[Workspace]:
        above = (workspace for folder in globs.ancestors([path]) for workspace in self._workspaces_at.get(folder, ()))
        return [workspace for workspace in above if workspace.claims(path)]

    def rules(self, workspace: Workspace) -> list[Rule]:
        """Also those that are off, but that an override turns on."""
        return [*map(self.policy.rule, workspace.rule_ids)]

    @cached_property
    def _wanted(self) -> dict[Workspace, list[Rule]]:
        return {each: _chosen(self.policy, self.selection.rules, *each.rule_ids) for each in self.workspaces}

    def active_rules(self, workspace: Workspace) -> list[Rule]:
        return [rule for rule in self.rules(workspace) if rule.level != "off"]

    def append_only_rules(self, path: str) -> list[tuple[Workspace, Rule]]:
        return [(workspace, rule) for workspace, rule in self.protecting_rules(path) if rule.traits.is_append_only]

    def _is_kept_whole(self, path: str) -> bool:
        """Also if that rule is off: whoever turned it off does not want another in its place."""
        turned_off = [
            (workspace, rule)
            for workspace in self._claimants(path)
            for rule in (self.policy.rule(rule_id, path) for rule_id in workspace.pack.rules)
            if rule.level == "off" and workspace.is_among(rule.files, path)
        ]
        return any(rule.traits.protects in ("log", "record") for _, rule in self.protecting_rules(path) + turned_off)

    def protecting_rules(self, path: str) -> list[tuple[Workspace, Rule]]:
        """Those that protect a file, or would if it were there."""
        owners = [
            workspace
            for workspace in self._claimants(path)
            if not any(rival.claims(path) for rival in workspace.rivals)
        ]
        return [
            (workspace, rule)
            for workspace in dict.fromkeys([*owners, *self._with_outer_logs])
            for rule in (self.policy.rule(rule_id, path) for rule_id in workspace.rule_ids)
            if rule.traits.protects
            and rule.level != "off"
            and workspace.is_among(rule.files if workspace in owners else _outer(rule.files), path)
        ]

    @cached_property
    def _with_outer_logs(self) -> list[Workspace]:
        return [
            workspace
            for workspace in self.workspaces
            if any(rule.traits.is_append_only and _outer(rule.files) for rule in self.rules(workspace))
        ]

    def log_rule(self, path: str) -> Rule | None:
        """The rule that makes a file a log. One that protects just a section does not."""
        return next((rule for _, rule in self.append_only_rules(path) if rule.traits.protects == "log"), None)

    def scan_of(self, workspace: Workspace, rule: Rule) -> Scan:
        """A scan sees only its options and the content, so what else it depends on is put into the options."""
        key = (id(rule), workspace.root if "workspace" in rule.traits.needs else "")
        if key not in self._scans:
            supplied: dict[str, Any] = {need: self._supply(need, workspace, rule) for need in rule.traits.needs}
            self._scans[key] = Scan(rule, {**rule.options, **supplied})
        return self._scans[key]

    def _supply(self, need: Need, workspace: Workspace, rule: Rule) -> Any:
        match need:
            case "workspace":
                name = globs.basename(workspace.root)
                return "" if any(tokens.find(name)) else name  # Options are cached.
            case "repository":
                return self.comparison.subject.root.replace("\\", "/")
            case "all_patterns":
                return sorted(self.policy.secret_patterns)
            case "items":
                return rule.items
            case "aliases":
                return self.policy.status_spellings(rule.id.partition("/")[0]) | rule.options.get("aliases", {})

    def context(self, workspace: Workspace, rule: Rule, output: Output | None = None) -> Context:
        raised, skipped = output or Output([], set())
        services = Services(
            rule_id=rule.id,
            remedy=rule.remedy,
            files_in=lambda snapshot, patterns: workspace.files(snapshot, rule.files if patterns is None else patterns),
            files_everywhere=lambda patterns: self._files_everywhere(rule.files if patterns is None else patterns),
            files_among=lambda snapshot, paths: workspace.files_among(snapshot, paths, rule.files),
            scanned=self.scan_of(workspace, rule).rows,
            form_problems=partial(self._form_problems, workspace),
            debris=partial(self._debris, workspace),
            forbids_tracking=partial(self._forbids_tracking, workspace),
            is_named=lambda path: path in map(workspace.paths.path, rule.files),
            selects=workspace.is_among,
            is_kept_whole=self._is_kept_whole,
            in_scope=self.scope.covers,
            is_state=self.is_state,
            is_in_convention=self._is_in_convention,
            state_files=lambda: self.state_files,
            never_code=self._never_code,
            policy_stamp=self._policy_stamp,
            skip=lambda path, reason: skipped.add(Skipped(rule.id, path or ".", reason)),
            unparsable=lambda issue: raised.append((self.policy.rule(_SYNTAX, issue.path), issue)),
            is_present=workspace.is_present,
        )
        only_history = self.selection.only_history or (rule.traits.history and not workspace.is_present)
        return Context(self.comparison, self.store, workspace.paths, self.policy.vocabulary, services, only_history)

    def _files_everywhere(self, patterns: list[str]) -> dict[str, WorkspacePaths]:
        subject = self.comparison.subject
        return {path: workspace.paths for workspace in self.workspaces for path in workspace.files(subject, patterns)}

    def _form_problems(self, workspace: Workspace, document: Document) -> list[Issue]:
        rules = [rule for rule in self.active_rules(workspace) if rule.traits.about == "form"]
        applying = [rule for rule in rules if workspace.is_among(rule.files, document.path)]
        return [Issue(*row) for rule in applying for row in self.scan_of(workspace, rule).rows(document)]

    def _debris(self, workspace: Workspace, document: Document) -> list[Issue]:
        return [Issue(*row) for scan in self._debris_scans(workspace, document.path) for row in scan.rows(document)]

    def _debris_scans(self, workspace: Workspace, path: str) -> list[Scan]:
        owners = [workspace, *self._claimants(path)]  # A project's own rule may protect a file of a pack.
        return [
            self.scan_of(owner, rule)
            for owner in dict.fromkeys(owners)
            for rule in (self.policy.rule(rule_id, path) for rule_id in owner.rule_ids)
            if rule.traits.about == "debris" and rule.level != "off" and owner.is_among(rule.files, path)
        ]

    def _forbids_tracking(self, workspace: Workspace) -> bool:
        answers = (
            (rule, getattr(module_of(rule.kind), "forbids_tracking", None)) for rule in self.active_rules(workspace)
        )
        return any(forbids(rule.options, self.context(workspace, rule)) for rule, forbids in answers if forbids)

    def run(self) -> Output:
        output = Output([], set())
        run_all(Job(self.documents[path], scans, not self.selection.only_history) for path, scans in self._plan.items())
        for path, scans in self._plan.items():
            document = self.documents[path]
            for scan in scans:
                if (rows := document.results.get(scan.name)) is None or (rows and not scan.rule.traits.checks):
                    output.raised.extend(self._scanned(document, scan, output.skipped))
        for workspace in self.workspaces:
            for rule in self._wanted[workspace]:
                if rule.traits.checks and self._concerns(workspace, rule):
                    output.raised.extend(self._checked(workspace, rule, output))
        return self._where_rules_apply(output)

    def _where_rules_apply(self, output: Output) -> Output:
        """`when` is only looked at once its rule has something to say."""
        if not any(rule.when for rule, _ in output.raised):
            return output
        from sessionlint.items.when import Gate

        gates: dict[tuple[str, Workspace], Gate] = {}
        kept = Output([], output.skipped)
        for rule, issue in output.raised:
            workspace = self._source_of(rule, issue.path) if rule.when else None
            if workspace and (rule.id, workspace) not in gates:
                context = self.context(workspace, rule, kept)
                gates[rule.id, workspace] = Gate(rule.when, rule.items, context, workspace.whole, rule.traits.history)
            try:
                if workspace is None or gates[rule.id, workspace].admits(issue):
                    kept.raised.append((rule, issue))
            except RunawayPattern as error:
                kept.raised.extend(self._runaway(rule, issue.path, str(error), kept.skipped))
        return kept

    def _source_of(self, rule: Rule, path: str) -> Workspace | None:
        """The innermost workspace with this rule that holds a path."""
        running = [workspace for workspace in self.workspaces if rule.id in workspace.rule_ids]
        return max(running, key=lambda found: (globs.is_within(path, found.root), len(found.root)), default=None)

    @cached_property
    def _plan(self) -> dict[str, list[Scan]]:
        plan: dict[str, list[Scan]] = {}
        for workspace in self.workspaces:
            by_files: dict[tuple[str, ...], list[Rule]] = {}  # Many rules name the same files.
            for rule in self._wanted[workspace]:
                if workspace.is_present or workspace.has_untracked_marker or rule.id.startswith(SHARED + "/"):
                    by_files.setdefault(tuple(rule.files), []).append(rule)
            for patterns, rules in by_files.items():
                scans, varies = None, any(self.policy.varies(rule.id) for rule in rules)
                for path in self._in_scope(workspace, patterns):
                    if scans is None or varies:
                        at_path = (self.policy.rule(rule.id, path) for rule in rules if rule.traits.scans)
                        scans = [self.scan_of(workspace, rule) for rule in at_path if rule.level != "off"]
                    plan.setdefault(path, []).extend(scans)
        return plan

    def _in_scope(self, workspace: Workspace, patterns: tuple[str, ...]) -> list[str]:
        """The files that match. A commit or a write concerns few of a workspace's, and only those are matched."""
        subject = self.comparison.subject
        if self.scope.is_everything:
            return workspace.files(subject, patterns)
        if workspace not in self._covered:
            self._covered[workspace] = [*filter(self.scope.covers, workspace.files(subject))]
        return [*filter(self.scope.covers, workspace.matching(subject, self._covered[workspace], patterns))]

    def _scanned(self, document: Document, scan: Scan, skipped: set[Skipped]) -> Iterator[Raised]:
        rows: list[Any] | None = document.results.get(scan.name)
        if rows is None and "items" in scan.rule.traits.needs:
            return  # Its check says why it cannot read a file.
        if rows is None and scan.runaway:
            yield from self._runaway(scan.rule, document.path, scan.runaway, skipped)
        elif rows is None:
            if document.has_text:
                skipped.add(Skipped(scan.rule.id, document.path, "the file is too large to parse"))
        else:
            if len(rows) > MOST_ISSUES:
                reason = f"only the first {MOST_ISSUES:,} findings in a file are reported"
                skipped.add(Skipped(scan.rule.id, document.path, reason))
            for row in rows[:MOST_ISSUES]:
                yield scan.rule, Issue(*row)._replace(path=document.path)

    def _runaway(self, rule: Rule, path: str, pattern: str, skipped: set[Skipped]) -> Iterator[Raised]:
        reason = OUT_OF_TIME
        if not any((skip.rule, skip.reason) == (rule.id, reason) for skip in skipped):
            message = f"the pattern {quoted(pattern)} of {rule.id} was stopped, since it ran out of time"
            yield self.policy.rule("core/slow-pattern", path), Issue(message, path=path, binding=True)
        skipped.add(Skipped(rule.id, path, reason))

    def _concerns(self, workspace: Workspace, rule: Rule) -> bool:
        traits = rule.traits
        if traits.depends_on == "workspace" and not self.scope.affects(workspace, rule):
            return False
        if self.selection.only_history and not traits.history:
            return False
        # Shared rules run in every workspace, and most have no such file. That spares the import of their kinds.
        if rule.id.startswith(SHARED + "/") and not self._has_or_had_files(workspace, rule):
            return False
        if traits.history:
            return True
        if not workspace.is_present:
            return traits.about == "approvals" and self.comparison.is_staged  # Its ledger is on the disk.
        if "check if scanned" in traits.runs and not self.policy.varies(rule.id):
            # Spares a run that has nothing to look up the import of the kind.
            name, paths = self.scan_of(workspace, rule).name, workspace.files(self.comparison.subject, rule.files)
            is_about_folders = not paths and "items" in traits.needs
            return is_about_folders or any(self.open(path).results.get(name) != [] for path in paths)
        return True

    def _has_or_had_files(self, workspace: Workspace, rule: Rule) -> bool:
        comparison = self.comparison
        if workspace.files(comparison.subject, rule.files):
            return True
        if not rule.traits.history:
            return False
        if comparison.saved and workspace.files(comparison.saved, rule.files):
            return True
        return any(workspace.files_among(base, comparison.differing, rule.files) for base in comparison.bases)

    def _checked(self, workspace: Workspace, rule: Rule, output: Output) -> Iterator[Raised]:
        """An override may give some files other options. Each file gets the findings of its own variant."""
        skipped, variants = output.skipped, {repr(rule.options): rule}
        if self.policy.varies(rule.id):
            others = (self.policy.rule(rule.id, path) for path in workspace.files(self.comparison.subject, rule.files))
            variants |= {repr(other.options): other for other in others}
        for options, variant in variants.items():
            context = self.context(workspace, variant, output)
            try:
                check = partial(module_of(rule.kind).check, self.scan_of(workspace, variant).options)
                issues = list(check(context))
                if rule.traits.history and any(issue.binding for issue in issues):
                    from sessionlint.engine.debris import real_losses

                    issues = real_losses(issues, rule, check, context, partial(self._debris_scans, workspace))
            except RunawayPattern as error:
                yield from self._runaway(
                    rule, context.paths[0] if context.paths else workspace.root, str(error), skipped
                )
                continue
            except (GitError, HistoryError):
                repository = self.comparison.repository
                if rule.traits.history or self.comparison.target or not (repository and repository.is_partial):
                    raise  # What was asked to be compared is missing.
                skipped.add(
                    Skipped(
                        rule.id, workspace.root or ".", "this partial clone lacks the git objects that the rule needs"
                    )
                )
                continue
            for issue in issues:
                own = self.policy.rule(rule.id, issue.path)
                is_its_turn = repr(own.options) == options or (repr(own.options) not in variants and variant is rule)
                if is_its_turn and (issue.binding or issue.is_added or not context.only_history):
                    yield own, issue


@lru_cache(maxsize=64)
def _chosen(policy: Policy, wants: Callable[[Rule], bool] | None, *rule_ids: str) -> list[Rule]:
    """An audit asks the same for each commit."""
    return [rule for rule in map(policy.rule, rule_ids) if wants is None or wants(rule)]


def _outer(patterns: list[str]) -> list[str]:
    """Those that reach outside the workspace."""
    return [pattern for pattern in patterns if pattern.startswith("/")]
