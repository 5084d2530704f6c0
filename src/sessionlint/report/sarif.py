"""SARIF 2.1.0, within GitHub's stricter demands."""

import os
from typing import Any
from urllib.parse import quote

from sessionlint.findings import LEVELS, Finding, Report, RuleInfo
from sessionlint.report import Style
from sessionlint.report.json_report import dumps
from sessionlint.report.safety import inert
from sessionlint.version import VERSION

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
MOST_RESULTS = 25_000  # GitHub refuses a run with more.


def render(report: Report, style: Style) -> str:
    findings = report.findings
    notices = [*report.notices, *(f"Skipped {one.rule} on {one.path}: {one.reason}" for one in report.skipped)]
    if len(findings) > MOST_RESULTS:
        notices.append(f"Only the {MOST_RESULTS:,} most severe of {len(findings):,} findings are given.")
        findings = sorted(findings, key=lambda finding: -LEVELS.index(finding.level))[:MOST_RESULTS]
    positions = {rule_id: position for position, rule_id in enumerate(report.rules)}
    notifications = [{"level": "note", "message": _message(notice)} for notice in notices]
    run = {
        "tool": {"driver": {"name": "sessionlint", "version": VERSION, "rules": [*map(_rule, report.rules.values())]}},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notifications}],
        "columnKind": "unicodeCodePoints",
        "results": [_result(finding, positions[finding.rule]) for finding in findings],
    }
    return dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _message(text: str) -> dict[str, str]:
    """Braces would be placeholders, and "[text](target)" a link."""
    text = inert(text).replace("{", "{{").replace("}", "}}")
    return {"text": text.replace("[", "\\[").replace("]", "\\]") if "](" in text else text}


def _rule(rule: RuleInfo) -> dict[str, Any]:
    is_secret = rule.kind == "secrets"
    return {
        "id": rule.id,
        "shortDescription": {"text": (rule.summary or rule.id)[:1024]},
        "fullDescription": {"text": (rule.why or rule.id)[:1024]},
        "help": {"text": rule.remedy or rule.id},
        "defaultConfiguration": {"level": "none" if rule.level == "off" else rule.level},
        "properties": {"tags": [rule.kind, "security"], "security-severity": "8.0"}
        if is_secret
        else {"tags": [rule.kind]},
    }


def _result(finding: Finding, rule_index: int) -> dict[str, Any]:
    region = {
        "startLine": finding.line,
        "startColumn": finding.column,
        "endLine": finding.end_line,
        "endColumn": finding.end_column,
    }
    uri = quote(os.fsencode(finding.real_path or finding.path))
    commit = f" (commit {finding.commit})" if finding.commit else ""
    return {
        "ruleId": finding.rule,
        "ruleIndex": rule_index,
        "level": finding.level,
        "message": _message(f"{finding.message}{commit}. {finding.remedy}"),
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}],
        # The only key that GitHub reads. Its own hash cannot be computed for a file that was deleted.
        "partialFingerprints": {"primaryLocationLineHash": finding.fingerprint},
    }
