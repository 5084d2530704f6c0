"""Annotations and the job summary of GitHub Actions."""

import re

from sessionlint.findings import LEVELS, Finding, Report
from sessionlint.report import Style, text
from sessionlint.report.safety import inert, without_tokens

_COMMANDS = {"error": "error", "warning": "warning", "note": "notice"}
_SUMMARY_BYTES = 900_000  # A summary over 1 MiB is dropped whole.


def _by_severity(report: Report, style: Style) -> list[Finding]:
    shown = [finding for finding in report.findings if style.verbose or finding.level != "note"]
    return sorted(shown, key=lambda finding: -LEVELS.index(finding.level))


def command(name: str, message: str, **properties: object) -> str:
    def escaped(value: str) -> str:
        return "%0A".join(inert(line).replace("%", "%25") for line in value.split("\n"))

    pairs = ",".join(
        f"{key}={escaped(str(value)).replace(':', '%3A').replace(',', '%2C')}" for key, value in properties.items()
    )
    return f"::{name} {pairs}::{escaped(message[:4000])}"


def render(report: Report, style: Style) -> str:
    lines = [_annotation(finding) for finding in _by_severity(report, style)]
    return "\n".join([*lines, *text.closing_lines(report, style._replace(colour=False))]) + "\n"


def _annotation(finding: Finding) -> str:
    columns = {"col": finding.column, "endColumn": finding.end_column} if finding.end_line == finding.line else {}
    commit = f" (commit {finding.commit[:12]})" if finding.commit else ""
    # The log shows only the message, so it repeats the place.
    message = inert(f"{finding.path}:{finding.line}: {finding.message}{commit}") + "\n" + inert(finding.remedy)
    place = {"file": finding.real_path or finding.path, "line": finding.line, "endLine": finding.end_line}
    return command(_COMMANDS[finding.level], message, **place, **columns, title=finding.rule)


def _literal(value: str) -> str:
    """Character references, which Markdown shows as text: no tag, link, mention, image or table cell survives."""
    return re.sub(
        r"[\\`*_\[\]<>&|~!@#$:]|(?<=www)\.", lambda match: f"&#{ord(match[0])};", inert(without_tokens(value))
    )


def job_summary(report: Report) -> str:
    style = Style()
    lines = [
        "## sessionlint",
        "",
        *(_literal(line) + "\n" for line in list(text.closing_lines(report, style))[::-1][:50]),
    ]
    findings = _by_severity(report, style)
    if findings:
        lines += ["| Level | Place | Rule | Finding | Remedy |", "|---|---|---|---|---|"]
    size = sum(len(line.encode()) for line in lines)
    for position, finding in enumerate(findings):
        place = f"{finding.path}:{finding.line}" + (f" at {finding.commit[:12]}" if finding.commit else "")
        row = (
            "| "
            + " | ".join(map(_literal, (finding.level, place, finding.rule, finding.message, finding.remedy)))
            + " |"
        )
        size += len(row.encode()) + 1
        if size > _SUMMARY_BYTES:
            lines += ["", f"{len(findings) - position:,} more findings do not fit here."]
            break
        lines.append(row)
    return "\n".join(lines) + "\n"
