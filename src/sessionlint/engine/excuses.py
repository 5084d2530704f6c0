"""Findings that a run lets pass on purpose: those in the baseline, and those that a commit owns up to."""

from sessionlint.checks.issue import Issue
from sessionlint.checks.scene import Scene
from sessionlint.engine import baseline, suppression
from sessionlint.engine.run import Raised, Run
from sessionlint.findings import Finding
from sessionlint.wording import counted


def by_baseline(run: Run, findings: list[Finding]) -> tuple[list[Finding], set[baseline.Known]]:
    """The findings that remain, and the entries that matched none."""
    known = baseline.parse(run.policy.text(baseline.FILE))
    recorded = {entry.fingerprint for entry in known}
    matched = {one.fingerprint for one in findings if one.fingerprint in recorded and baseline.can_hold(one)}
    unmatched = {entry for entry in known if entry.fingerprint not in matched}
    return [finding for finding in findings if finding.fingerprint not in matched], unmatched


def surely_mended(run: Run, unmatched: set[baseline.Known]) -> set[baseline.Known]:
    """Nothing is known of a rule that was skipped, or of a workspace on another branch or another machine."""
    scene = run.scene
    skipped = {(one.rule, one.path) for one in run.skipped}
    unseen = sorted({one.path for one in unmatched if not scene.subject.has(one.path) and not run.is_claimed(one.path)})
    elsewhere = {path for path in unseen if not scene.commits_that_changed(path, unseen)}
    return {one for one in unmatched if (one.rule, one.path) not in skipped and one.path not in elsewhere}


def stale_baseline(run: Run, stale: set[baseline.Known]) -> list[Raised]:
    if not stale:
        return []
    first = min(stale)
    message = f"{counted(len(stale), 'baseline entry')} no longer matched, such as {first.rule} in {first.path}"
    return [(run.policy.rule("core/stale-baseline"), Issue(message, path=baseline.FILE, key="stale"))]


def by_trailers(run: Run, findings: list[Finding]) -> tuple[list[Finding], list[Raised]]:
    """The findings that remain, and a warning for each that does not, so that a reviewer sees it."""
    excusable = [one for one in findings if one.binding and one.kind != "core"]
    owned_up = suppression.trailers(run, _messages(run.scene)) if excusable else set()
    excused = [one for one in excusable if (one.rule, one.path) in owned_up]
    warnings = [
        Issue(f"a commit trailer allows {one.rule}: {one.message}", one.line, path=one.path, binding=True)
        for one in excused
    ]
    raised = [(run.policy.rule("core/policy-changed", issue.path), issue) for issue in warnings]
    return [finding for finding in findings if finding not in excused], raised


def _messages(scene: Scene) -> list[str]:
    """Of the commits whose changes are being judged."""
    repository = scene.repository
    if repository is None or scene.tip is None:
        return []
    if scene.target is None:
        return [scene.tip.info.message] if scene.subject is scene.tip else []
    from sessionlint.snapshot.history import commit_ids

    commits = map(repository.commit_by_id, commit_ids(repository, [scene.tip.info.id, "^" + scene.target.info.id]))
    return [commit.info.message for commit in commits if commit]
