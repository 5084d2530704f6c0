"""GitLab's Code Quality report."""

from sessionlint.findings import Report
from sessionlint.report import Style
from sessionlint.report.json_report import dumps
from sessionlint.report.safety import inert

_SEVERITIES = {"error": "major", "warning": "minor", "note": "info"}


def render(report: Report, style: Style) -> str:
    return dumps(
        [
            {
                "description": inert(finding.message) + (f" (commit {finding.commit[:12]})" if finding.commit else ""),
                "check_name": finding.rule,
                "fingerprint": finding.fingerprint,
                "severity": "critical"
                if (finding.kind, finding.level) == ("secrets", "error")
                else _SEVERITIES[finding.level],
                "location": {"path": finding.path, "lines": {"begin": finding.line}},
            }
            for finding in report.findings
        ]
    )
