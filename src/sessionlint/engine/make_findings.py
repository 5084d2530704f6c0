"""Turning what checks raised into findings, with a level, a place and a fingerprint."""

from collections import Counter
from functools import cache

from sessionlint import globs
from sessionlint.config.packs import Rule
from sessionlint.config.policy import Policy
from sessionlint.document.document import Document
from sessionlint.engine.runner import Raised, Runner
from sessionlint.findings import LEVELS, Finding, RuleInfo
from sessionlint.model.issue import Issue

EXCERPT_WIDTH = 160


def findings_of(runner: Runner, raised: list[Raised]) -> list[Finding]:
    @cache
    def old_lines(path: str) -> Counter[str]:
        bases = [base for base in (*runner.comparison.bases, runner.comparison.saved) if base and base.is_file(path)]
        lines: Counter[str] = Counter()
        for base in bases:
            lines |= Counter(line.rstrip() for line in runner.store.open(base, path).lines)
        return lines

    def is_sealed(issue: Issue) -> bool:
        """Whether it lies in an entry that the base already had, and so may not be fixed."""
        if not issue.in_entry or not runner.log_rule(issue.path) or not old_lines(issue.path):
            return False
        document = runner.open(issue.path)
        line = document.line(issue.line)
        occurrence = document.lines[: issue.line].count(line)
        return issue.line > document.front_matter_lines and occurrence <= old_lines(issue.path)[line.rstrip()]

    unique = {(issue.path, issue.line, issue.column, rule.id, issue.message): (rule, issue) for rule, issue in raised}
    reporting: dict[tuple[str, str], list[Issue]] = {}
    for rule, issue in raised:
        if rule.level != "off":
            reporting.setdefault((rule.id, issue.path), []).append(issue)
    seen: Counter[tuple[str, str, str]] = Counter()
    findings = []
    for _, (rule, issue) in sorted(unique.items(), key=lambda item: item[0]):
        is_excluded = rule.id != "core/policy-changed" and not runner.policy.without_excluded([issue.path])
        if rule.level == "off" or is_excluded:
            continue
        rivals = (rival for other in rule.yields_to for rival in reporting.get((other, issue.path), ()))
        # Debris in another place has another cause.
        if any(rule.traits.about != "debris" or _overlap(issue, rival) for rival in rivals):
            continue
        first_id = rule.aliases[0] if rule.aliases else rule.id  # So that a baseline outlives a renaming.
        identity = (first_id, issue.path, issue.key or issue.message)
        seen[identity] += 1
        if is_sealed(issue):
            issue = issue._replace(
                at_most="note", fix=None, remedy="Leave it: old entries of an append-only log must not be edited."
            )
        finding = _finding(runner, rule, issue, _fingerprint(*identity, str(seen[identity])))
        findings.append(finding._replace(identity=(first_id, identity[2], str(seen[identity]))))
    return findings


def fingerprints_at(finding: Finding, path: str) -> set[str]:
    """Those that it may have had while its file was at `path`. Its words may name the file or its folder."""
    rule_id, key, count = finding.identity
    folder, earlier = globs.parent(finding.path), globs.parent(path)
    keys = {key, key.replace(finding.path, path), key.replace(globs.basename(finding.path), globs.basename(path))}
    if folder:
        keys.add(key.replace(folder + "/", earlier and earlier + "/"))
    return {_fingerprint(rule_id, path, each, count) for each in keys}


def _overlap(first: Issue, second: Issue) -> bool:
    return max(first.line, second.line) <= min(first.end_line or first.line, second.end_line or second.line)


def _fingerprint(*parts: str) -> str:
    import hashlib

    return hashlib.sha256("\0".join(parts).encode(errors="surrogateescape")).hexdigest()[:32]


def _document_at(runner: Runner, path: str) -> Document | None:
    comparison = runner.comparison
    if comparison.subject.is_file(path):
        return runner.open(path)
    is_untracked_ledger = comparison.is_staged and path not in comparison.touched and comparison.disk.is_file(path)
    return runner.store.open(comparison.disk, path) if is_untracked_ledger else None


def _finding(runner: Runner, rule: Rule, issue: Issue, fingerprint: str) -> Finding:
    document = _document_at(runner, issue.path)
    text = document.line(issue.line) if document else ""
    column = issue.column or 1
    end_line = issue.end_line or issue.line
    end_column = issue.end_column or (len(document.line(end_line).rstrip()) + 1 if document else 1)
    start = max(0, column - EXCERPT_WIDTH // 2) if column > EXCERPT_WIDTH - 40 else 0
    # A finding about a file as a whole, or about what is gone from it, has no line to show.
    is_about_file = issue.line == 1 and (issue.absent or rule.traits.about == "files")
    has_no_line = not issue.column and (is_about_file or (issue.absent and issue.binding))
    return Finding(
        rule.id,
        rule.kind,
        min(rule.level, issue.at_most, key=LEVELS.index),
        issue.path,
        issue.line,
        column,
        end_line,
        end_column,
        issue.message,
        issue.remedy or rule.remedy,
        fingerprint,
        source="" if has_no_line else text[start : start + EXCERPT_WIDTH].rstrip(),
        source_column=start + 1,
        real_path=runner.comparison.subject.real_path(issue.path),
        binding=issue.binding,
        fix=(issue.fix[0] or issue.path, *issue.fix[1:]) if issue.fix else None,
        is_secret=rule.traits.about == "secrets",
        can_baseline=rule.traits.can_baseline,
        protects=rule.traits.protects,
        harmless=issue.harmless,
        cause=issue.cause,
        weight=issue.weight,
    )


def rules_of(policy: Policy, findings: list[Finding]) -> dict[str, RuleInfo]:
    rules = map(policy.rule, sorted({finding.rule for finding in findings}))
    return {
        rule.id: RuleInfo(
            rule.id, rule.kind, rule.level, rule.summary, rule.why, rule.remedy, rule.traits.about == "secrets"
        )
        for rule in rules
    }
