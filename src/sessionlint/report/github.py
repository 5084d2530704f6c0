"""The annotations of GitHub Actions."""

from sessionlint.findings import Finding, Report
from sessionlint.report import Style, text
from sessionlint.report.safety import inert_within_line

_COMMANDS = {"error": "error", "warning": "warning", "note": "notice"}
_LONGEST_MESSAGE = 4000  # The runner cuts at 4,096.


def render(report: Report, style: Style) -> str:
    # GitHub shows only the first few annotations, so the most severe come first.
    annotations = map(_annotation, text.by_severity(text.shown(report, style)))
    return "\n".join([*annotations, *text.closing_lines(report, style._replace(colour=False))]) + "\n"


def command(name: str, message: str, **properties: object) -> str:
    """A workflow command. Each line of `message` stays a line of the annotation."""
    pairs = ",".join(f"{key}={_escaped_property(str(value))}" for key, value in properties.items())
    lines = message[:_LONGEST_MESSAGE].split("\n")
    return f"::{name} {pairs}::" + "%0A".join(map(_escaped, lines))


def _escaped(line: str) -> str:
    return inert_within_line(line).replace("%", "%25")


def _escaped_property(value: str) -> str:
    return "%0A".join(map(_escaped, value.split("\n"))).replace(":", "%3A").replace(",", "%2C")


def _annotation(finding: Finding) -> str:
    place = {"file": finding.real_path or finding.path, "line": finding.line, "endLine": finding.end_line}
    if finding.end_line == finding.line:
        place |= {"col": finding.column, "endColumn": finding.end_column}
    # The log shows only the message, so it repeats the place.
    lines = (f"{finding.path}:{finding.line}: {text.message_with_commit(finding)}", finding.remedy)
    return command(_COMMANDS[finding.level], "\n".join(map(inert_within_line, lines)), **place, title=finding.rule)
