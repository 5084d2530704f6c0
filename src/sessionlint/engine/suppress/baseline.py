"""Findings that a project has recorded as known, so that only new ones fail."""

import os
from typing import NamedTuple

from sessionlint.config.policy import BASELINE_FILE
from sessionlint.document.document import MAX_READ_BYTES
from sessionlint.document.encoding import is_clean_utf8
from sessionlint.engine import old_findings
from sessionlint.engine.runner import Raised, Runner
from sessionlint.errors import ConfigError, SessionlintError
from sessionlint.findings import Finding, Skipped
from sessionlint.model.issue import Issue
from sessionlint.storage import overwrite
from sessionlint.wording import counted

VERSION = 1
_START_AGAIN = "fix it, or delete it and run `sessionlint baseline`"
_NEVER = ("core/stale-baseline", "core/policy-changed")


class Known(NamedTuple):
    path: str
    rule: str
    fingerprint: str


def entry_for(finding: Finding) -> Known:
    from sessionlint.detectors import secrets, tokens

    return Known(secrets.redact(finding.path, list(tokens.find(finding.path))[:1]), finding.rule, finding.fingerprint)


def can_hold(finding: Finding) -> bool:
    return finding.can_baseline and not finding.binding and finding.rule not in _NEVER


def parse(text: str | None) -> set[Known]:
    if text is None:
        return set()
    import json

    try:
        data = json.loads(text)
        if data["version"] != VERSION:
            raise ConfigError(BASELINE_FILE, 1, f"version {data['version']!r} is not one that this sessionlint reads")
        return {Known(*(str(entry[key]) for key in Known._fields)) for entry in data["findings"]}
    except json.JSONDecodeError as error:
        raise ConfigError(BASELINE_FILE, error.lineno, f"not valid JSON: {error.msg}; {_START_AGAIN}") from None
    except (KeyError, TypeError, RecursionError, ValueError):
        cause = "it needs `version`, and `findings` that each have `path`, `rule` and `fingerprint`"
        raise ConfigError(BASELINE_FILE, 1, f"{cause}; {_START_AGAIN}") from None


def write(root: str, entries: set[Known]) -> None:
    """One entry a line, sorted, so that it diffs and merges well."""
    import json

    path = os.path.join(root, BASELINE_FILE)
    if not os.path.realpath(path).startswith(os.path.join(root, "")):
        raise SessionlintError(f"{BASELINE_FILE} points outside {root}, so nothing was written")
    rows = ",\n".join("    " + json.dumps(entry._asdict()) for entry in sorted(entries))
    findings = f"[\n{rows}\n  ]" if rows else "[]"
    overwrite(path, f'{{\n  "version": {VERSION},\n  "findings": {findings}\n}}\n'.encode())


def by_baseline(runner: Runner, findings: list[Finding]) -> tuple[list[Finding], set[Known]]:
    """The findings that remain, and the entries that matched none."""
    known = parse(runner.policy.text(BASELINE_FILE))
    recorded = {entry.fingerprint for entry in known}
    matched = {finding.fingerprint for finding in findings if finding.fingerprint in recorded and can_hold(finding)}
    unmatched = {entry for entry in known if entry.fingerprint not in matched}
    gone = [entry for entry in unmatched if not runner.comparison.subject.has(entry.path)]
    rules = {rule_id for entry in gone for rule_id in runner.policy.ids_for(entry.rule)}
    if new := [each for each in findings if each.rule in rules and each.fingerprint not in matched and can_hold(each)]:
        from sessionlint.engine import moved_files

        moved = moved_files.followed(runner, new, [(entry.path, entry.fingerprint) for entry in gone])
        matched |= {*moved, *moved.values()}
        unmatched = {entry for entry in unmatched if entry.fingerprint not in matched}
    return [finding for finding in findings if finding.fingerprint not in matched], unmatched


def surely_fixed(runner: Runner, unmatched: set[Known], skips: set[Skipped]) -> set[Known]:
    """Nothing is known of a rule that was skipped, or of a workspace on another branch or another machine."""
    comparison = runner.comparison
    skipped = {(skip.rule, skip.path) for skip in skips}
    skipped |= {(entry.rule, entry.path) for entry in unmatched if _is_about_encoding(runner, entry)}
    here = [workspace for workspace in runner.workspaces if workspace.is_present and not workspace.pack.is_fallback]
    missing = {entry.path for entry in unmatched if not comparison.subject.has(entry.path)}
    unseen = sorted(path for path in missing if not any(workspace.claims(path) for workspace in here))
    elsewhere = {path for path in unseen if not comparison.commits_that_changed(path, unseen)}
    return {entry for entry in unmatched if (entry.rule, entry.path) not in skipped and entry.path not in elsewhere}


def _is_about_encoding(runner: Runner, entry: Known) -> bool:
    """Baselines hold entries for files that are not UTF-8. Those are no finding, but nobody has fixed them either."""
    document = runner.documents.get(entry.path)
    if entry.rule != "core/unreadable" or document is None or not document.has_text:
        return False
    return not is_clean_utf8(runner.comparison.subject.read(entry.path, MAX_READ_BYTES))


def stale_baseline(runner: Runner, stale: set[Known]) -> list[Raised]:
    if not stale:
        return []
    fixed = _fixed_by_a_change(runner, stale)
    first = min(fixed or stale)
    which = "no longer match, such as" if len(stale) > 1 else "no longer matches:"
    message = f"{counted(len(stale), 'baseline entry')} {which} {first.rule} in {first.path}"
    issue = Issue(message, path=BASELINE_FILE, key="stale", at_most="error" if fixed else "note")
    return [(runner.policy.rule("core/stale-baseline"), issue)]


def _fixed_by_a_change(runner: Runner, stale: set[Known]) -> set[Known]:
    """Leaves out the entries that today's rules would not have made in the first place: those cannot come back."""
    comparison = runner.comparison
    subject, written = comparison.subject, comparison.tip
    changed = comparison.uncommitted | (comparison.touched if comparison.is_staged else set())
    if written and comparison.repository and written.is_file(BASELINE_FILE) and BASELINE_FILE not in changed:
        from sessionlint.snapshot.history import commits_by_path

        commit_ids = commits_by_path(comparison.repository, written, [BASELINE_FILE]).get(BASELINE_FILE)
        written, changed = comparison.repository.commit_by_id(commit_ids[0]) if commit_ids else None, set()
    in_git = [
        entry
        for entry in stale
        if written and entry.path not in changed and (written.has(entry.path) or not subject.has(entry.path))
    ]
    made = old_findings.already_in(comparison.at(written), runner, in_git) if written else set()

    def may_have_changed(entry: Known) -> bool:
        rules = [runner.policy.rule(rule_id) for rule_id in runner.policy.ids_for(entry.rule)]
        if not rules or rules[0].traits.depends_on not in ("lines", "markdown"):
            return True
        edited = comparison.disk.modified(entry.path)
        return edited is None or edited >= (comparison.disk.modified(BASELINE_FILE) or 0)

    return {entry for entry in in_git if entry.fingerprint in made} | {*filter(may_have_changed, stale - {*in_git})}
