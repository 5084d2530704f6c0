"""Allow comments, and the trailer by which a commit owns up to a deliberate rewrite."""

import re
from collections.abc import Iterable

from sessionlint.checks import KINDS
from sessionlint.checks.issue import Issue
from sessionlint.document import allowances
from sessionlint.document.allowances import Allowance
from sessionlint.engine.run import Raised, Run
from sessionlint.findings import Finding
from sessionlint.snapshot.base import Snapshot

_TRAILER = r"(?im)^[ \t]*Sessionlint-Allow:[ \t]*(\S+)[ \t]+(.+?):[ \t]+\S"


def comments_in(run: Run, path: str, snapshot: Snapshot) -> list[Allowance]:
    document = run.library.open(snapshot, path) if snapshot.is_file(path) else None
    return allowances.read(document) if document and document.has_text else []


def by_comments(run: Run, findings: list[Finding], trusted: Snapshot | None) -> tuple[list[Finding], list[Raised]]:
    """The findings that remain, and the faults of the comments. With `trusted`, only the comments in it count."""
    paths = {path for path, document in run.documents.items() if document.facts.get("allowances")}
    paths |= {finding.path for finding in findings if finding.path not in run.documents}
    by_path: dict[str, list[Finding]] = {}
    for finding in findings:
        by_path.setdefault(finding.path, []).append(finding)
    silenced: set[str] = set()
    faults: list[Raised] = []
    for path in sorted(paths):
        honoured = None if trusted is None else [comment[:3] for comment in comments_in(run, path, trusted)]
        for comment in comments_in(run, path, run.scene.subject)[:1000]:
            if honoured is not None:
                if comment[:3] not in honoured:
                    continue
                honoured.remove(comment[:3])
            ids = run.policy.ids_for(comment.rule) if re.fullmatch(r"[\w-]+/[\w.-]+", comment.rule) else []
            covered = [one for one in by_path.get(path, ()) if one.rule in ids and _covers(run, path, comment, one)]
            name, cause = _fault(run, comment, ids, covered)
            if not name:
                silenced.update(one.fingerprint for one in covered if not one.binding)
            elif cause and path in run.documents:
                place = (comment.line, comment.column, comment.line, comment.end_column)
                faults.append((run.policy.rule(name, path), Issue(cause, *place, path=path)))
    return [finding for finding in findings if finding.fingerprint not in silenced], faults


def _covers(run: Run, path: str, comment: Allowance, finding: Finding) -> bool:
    if comment.whole_file or finding.line in (comment.line, comment.line + 1):
        return True
    # Formatters put a blank line after a comment, and several comments may be stacked.
    between = run.open(path).lines[comment.line : finding.line - 1] if 0 < finding.line - comment.line < 6 else ["x"]
    return not any(re.sub(allowances.COMMENT, "", line).strip() for line in between)


def _fault(run: Run, comment: Allowance, ids: list[str], covered: list[Finding]) -> tuple[str, str]:
    if not ids:
        return "core/invalid-allow", f"the allow comment names an {run.policy.unknown_rule(comment.rule[:80])}"
    if not comment.reason:
        return "core/invalid-allow", f"the allow comment for {comment.rule} gives no reason"
    if any(not finding.binding for finding in covered):
        return "", ""
    if covered or run.policy.written(ids[0]).kind in ("append-only", "immutable"):
        return "core/invalid-allow", f"{comment.rule} compares with the base, so no comment can silence it"
    # A rule that did not run, or that depends on the moment, proves nothing about the comment.
    kind = run.policy.written(ids[0]).kind
    is_sure = not run.only_history and not KINDS[kind].repository_wide and kind != "freshness"
    is_sure = is_sure and run.wants(run.policy.rule(ids[0])) and not any(one.rule == ids[0] for one in run.skipped)
    return "core/unused-allow", f"the allow comment for {comment.rule} silences nothing" if is_sure else ""


def trailers(run: Run, messages: Iterable[str]) -> set[tuple[str, str]]:
    """The rules and paths that `Sessionlint-Allow: RULE PATH: reason` lines name."""
    named = (match for message in messages for match in re.finditer(_TRAILER, message))
    return {
        (rule_id, match[2].strip("`\"' ").removeprefix("./"))
        for match in named
        if re.fullmatch(r"[\w-]+/[\w.-]+", match[1])
        for rule_id in run.policy.ids_for(match[1])
    }
