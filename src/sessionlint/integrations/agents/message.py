"""Findings as a few lines for a model, whose context is dear."""

from collections import Counter
from typing import TYPE_CHECKING

from sessionlint.findings import Finding
from sessionlint.wording import SHORT_COPY_ID, counted, restore_command

if TYPE_CHECKING:
    from sessionlint.engine.saved_copies.lost import Loss

_MOST_LISTED = 8
_MOST_CHARACTERS = 6000


def briefing(opening: str, findings: list[Finding], *, remedies: bool = True) -> str:
    if not findings:
        return ""
    shown = sorted(_most_urgent(findings), key=lambda finding: (finding.path, finding.rule, finding.line))
    lines, said = [opening], set()
    for finding in shown:
        lines.append(f"- {finding.path}:{finding.line}: {finding.message} ({finding.rule})")
        if remedies and finding.remedy not in said:
            said.add(finding.remedy)
            lines.append(f"  {finding.remedy}")
    if len(findings) > len(shown):
        lines.append(f"- and {len(findings) - len(shown):,} more, which `sessionlint check` lists")
    return _safe(lines)


def how_to_undo(losses: "list[Loss]") -> str:
    if not losses:
        return ""
    lines = ["sessionlint saved text that git does not have. If its removal was not intended, restore it:"]
    for path, had, left, discarded in losses[:_MOST_LISTED]:
        change = f"was deleted with its {counted(had, 'line')}"
        change = change if left is None else f"went from {counted(had, 'line')} to {left:,}"
        command = restore_command(path)
        if discarded:
            change, command = (
                f"lost {counted(had, 'uncommitted line')}",
                f"{command} --copy {discarded[:SHORT_COPY_ID]}",
            )
        lines.append(f"- {path} {change}: `{command}`")
    if len(losses) > _MOST_LISTED:
        lines.append(f"- and {len(losses) - _MOST_LISTED:,} more; `sessionlint restore PATH --list` shows their copies")
    return _safe(lines)


def emptied(ways_back: dict[str, str]) -> str:
    """Each file with the command that restores it, if there is one."""
    if not ways_back:
        return ""
    lines = ["sessionlint: these state files are empty now. If that was not intended, restore them:"]
    for path, command in list(ways_back.items())[:_MOST_LISTED]:
        lines.append(f"- {path}: `{command}`" if command else f"- {path}: git does not have it, so write it again")
    if len(ways_back) > _MOST_LISTED:
        lines.append(f"- and {len(ways_back) - _MOST_LISTED:,} more")
    return _safe(lines)


def for_user(findings: list[Finding], when: str = "from before this turn") -> str:
    """One line."""
    if not findings:
        return ""
    first = _most_urgent(findings)[0]
    line = f"sessionlint, {when}: {first.path}:{first.line}: {first.message} ({first.rule})"
    return _safe([line + (f", and {len(findings) - 1:,} more" if findings[1:] else "") + ". Run `sessionlint check`."])


def in_folder(root: str, text: str) -> str:
    return text and joined(text, _safe([f"These paths and commands start from {root}"]))


def joined(*texts: str) -> str:
    return "\n".join(filter(None, texts))


def _safe(lines: list[str]) -> str:
    from sessionlint.report.safety import inert, without_tokens

    return "\n".join(inert(without_tokens(line)) for line in lines)[:_MOST_CHARACTERS]


def _most_urgent(findings: list[Finding]) -> list[Finding]:
    """Errors first, and one finding of each file before a second of any, so that no file goes unnamed."""
    errors_first = sorted(findings, key=lambda finding: finding.level != "error")
    seen: Counter[str] = Counter()
    turns = {}
    for finding in errors_first:
        turns[finding] = seen[finding.path]
        seen[finding.path] += 1
    return sorted(errors_first, key=turns.__getitem__)[:_MOST_LISTED]
