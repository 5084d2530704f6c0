"""The report for people."""

from collections.abc import Iterator
from itertools import groupby

from sessionlint.findings import Finding, Report
from sessionlint.report import Style
from sessionlint.report.safety import inert
from sessionlint.wording import counted, listed

_COLOURS = {"error": "1;31", "warning": "1;33", "note": "1;36", "place": "1", "quiet": "2", "remedy": "32"}
_SHOWN_OF_A_KIND = 6


def paint(style: Style, role: str, text: str) -> str:
    return f"\x1b[{_COLOURS[role]}m{text}\x1b[0m" if style.colour else text


def render(report: Report, style: Style) -> str:
    shown = [finding for finding in report.findings if style.verbose or finding.level != "note"]
    lines: list[str] = []
    if style.concise:
        lines += [headline(finding, style) for finding in shown]
    else:
        groups: dict[tuple[object, ...], list[Finding]] = {}
        for finding in shown:
            groups.setdefault((finding.commit, finding.path, finding.rule, finding.level), []).append(finding)
        for group in groups.values():
            lines += [*_group(group, style), ""]
    return "\n".join([*lines, *closing_lines(report, style)]) + "\n"


def headline(finding: Finding, style: Style) -> str:
    place = paint(style, "place", f"{inert(finding.path)}:{finding.line}:{finding.column}:")
    commit = f" (commit {finding.commit[:12]})" if finding.commit else ""
    return (
        f"{place} {paint(style, finding.level, finding.level)} {inert(finding.rule + ': ' + finding.message)}{commit}"
    )


def _group(group: list[Finding], style: Style) -> Iterator[str]:
    """Findings of one rule in one file share an excerpt and a remedy."""
    most = len(group) if style.verbose else _SHOWN_OF_A_KIND
    for remedy, findings in groupby(group[:most], key=lambda finding: finding.remedy):
        for position, finding in enumerate(findings):
            yield headline(finding, style)
            if finding.source and (position == 0 or style.verbose):
                yield from _excerpt(finding, style)
        yield f"  {paint(style, 'remedy', 'remedy:')} {inert(remedy)}"
    if len(group) > most:
        yield paint(style, "quiet", f"  ... and {len(group) - most:,} more of these in this file; --verbose shows them")


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from unicodedata import combining, east_asian_width

    return sum(0 if combining(one) else 2 if east_asian_width(one) in "WF" else 1 for one in text)


def _excerpt(finding: Finding, style: Style) -> Iterator[str]:
    start = finding.column - finding.source_column
    end = finding.end_column - finding.source_column if finding.end_line == finding.line else len(finding.source)
    lead = "..." if finding.source_column > 1 else ""
    indent, marked = _width(inert(lead + finding.source[:start])), _width(inert(finding.source[start:end]))
    gutter = f"{finding.line:>6} |"
    yield f"{paint(style, 'quiet', gutter)} {inert(lead + finding.source)}"
    underline = " " * indent + paint(style, finding.level, "^" * max(marked, 1))
    yield f"{paint(style, 'quiet', '|'.rjust(len(gutter)))} {underline}"


def closing_lines(report: Report, style: Style) -> Iterator[str]:
    yield from map(inert, report.notices)
    by_reason: dict[str, list[tuple[str, str]]] = {}
    for skipped in report.skipped:
        by_reason.setdefault(skipped.reason, []).append((skipped.rule, skipped.path))
    for reason, what in by_reason.items():
        rules, paths = ([*dict.fromkeys(column)] for column in zip(*what, strict=True))
        most = len(what) if style.verbose else 3
        subject = "" if rules == ["*"] else f" {listed(rules, most)} on {listed(paths, most)}"
        yield paint(style, "quiet", inert(f"Skipped{subject}: {reason}."))
    yield summary(report, style)


def summary(report: Report, style: Style) -> str:
    if not report.workspaces and not report.findings:
        return "No workspace found: none of these files is agent state that sessionlint knows."
    packs = listed(sorted({workspace.pack for workspace in report.workspaces}), 8)
    counts = [counted(report.count(level), level) for level in ("error", "warning")]
    if notes := report.count("note"):
        counts.append(counted(notes, "note") + ("" if style.verbose else " (--verbose shows notes)"))
    if report.suppressed:
        counts.append(f"{report.suppressed:,} suppressed")
    commits = "" if report.commits is None else f" over {counted(report.commits, 'commit')}"
    text = (
        f"Checked {counted(report.files, 'file')}{commits}{f' ({inert(packs)})' if packs else ''}: {', '.join(counts)}."
    )
    if fixable := sum(finding.fix is not None for finding in report.findings):
        text += f" `sessionlint check --fix` mends {fixable:,}."
    return text
