"""Changes that make the policy more lenient, so that a reviewer sees them."""

import os
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import lru_cache

from sessionlint import globs
from sessionlint.config import roles
from sessionlint.config.packs import LOCAL, Rule
from sessionlint.config.policy import BASELINE_FILE, CONFIG_FILE, PROJECT_FOLDER, Policy
from sessionlint.engine.runner import Raised, Runner
from sessionlint.engine.workspaces import Workspace
from sessionlint.errors import ConfigError
from sessionlint.findings import Skipped
from sessionlint.model.comparison import Comparison
from sessionlint.model.issue import Issue
from sessionlint.snapshot.base import Snapshot
from sessionlint.wording import counted, listed

RULE = "core/policy-changed"
_FIRST_BASELINE = "If a person asked for a baseline, nothing needs fixing, and it is reported only while it is new."
# Fingerprints are made from the released words, on the right.
_RELEASED_WORDING = {
    "the policy was weakened": "the policy was loosened",
    "changed how it finds or classifies files": "has another signature",
    "changed its kind": "is of another kind",
    "changed which files it covers": "covers other files",
    "now replaces or yields to another rule": "stands in for another rule, or yields to one",
    "changed its option": "has another",
}


def raised_by(runner: Runner) -> Iterator[Raised]:
    """In a merge, only what is new to every parent."""
    bases = runner.comparison.bases
    per_base = [set(_added_comments(runner, base)) for base in bases]
    issues = [*set.intersection(*per_base)] if per_base else []
    subject, places = runner.comparison.subject, _places(runner.policy)
    if bases and all(
        any(_contents(runner, subject, top) != _contents(runner, base, top) for top in places) for base in bases
    ):
        with suppress(ConfigError):  # A policy that does not load cannot be weakened.
            issues += _weakenings(runner, [_policy_in(runner, base) for base in bases], _policy_in(runner, subject))
    return ((_rule_for(runner, issue.path), issue) for issue in issues)


def raised_in_history(runner: Runner, touched: Collection[str], skipped: set[Skipped]) -> list[Raised]:
    """For one commit of an audit. Allow comments and the setting up of a policy are everyday work, and left out."""
    comparison, places = runner.comparison, _places(runner.policy)
    if not comparison.bases or not any(globs.is_within(path, top) for top in places for path in touched):
        return []
    try:
        earlier, after = [_policy_in(runner, base) for base in comparison.bases], _policy_in(runner, comparison.subject)
        then = Runner(comparison, after, runner.store)
        issues = _weakenings(then, earlier, after)
    except ConfigError as error:
        commit = comparison.tip.info.id[:12] if comparison.tip else ""
        skipped.add(Skipped(RULE, error.path, f"the policy before or after {commit} does not load"))
        return []
    new_files = {issue.path for issue in issues if not any(base.has(issue.path) for base in comparison.bases)}
    if new_files - {BASELINE_FILE} and _drops_protection(runner, earlier[0], after):
        new_files &= {BASELINE_FILE}
    return [(_rule_for(runner, issue.path), issue) for issue in issues if issue.path not in new_files]


def _drops_protection(runner: Runner, before: Policy, after: Policy) -> bool:
    """Whether a file that the parent had is no longer held to a rule on its history or its secrets."""
    from sessionlint.config import diff

    base = runner.comparison.bases[0]
    parent = Comparison(base, runner.comparison.disk, runner.comparison.repository, tip=base, committed=True)

    def guards(policy: Policy) -> dict[tuple[str, str], Rule]:
        past = Runner(parent, policy, runner.store)
        return {
            (rule.id, path): policy.rule(rule.id, path)
            for workspace in past.workspaces
            for rule in past.rules(workspace)
            if rule.traits.history or rule.traits.about == "secrets"
            for path in workspace.files(base, rule.files)
        }

    left = guards(after)
    return any(key not in left or diff.weaker(rule, left[key]) for key, rule in guards(before).items())


def _rule_for(runner: Runner, path: str) -> Rule:
    """Switching this rule off is a weakening too, so that takes effect once it is in the base."""
    rule = runner.policy.rule(RULE, path)
    if rule.level == "off":
        with suppress(ConfigError):
            return _policy_in(runner, runner.comparison.bases[0]).rule(RULE, path)
    return rule


@lru_cache(maxsize=4)
def _places(policy: Policy) -> list[str]:
    """The files and folders that a policy is read from."""
    inside = [pack.folder for pack in policy.packs.values() if _is_in_project(pack.folder)]
    return [policy.config_in_project or CONFIG_FILE, PROJECT_FOLDER, *inside]


def _is_in_project(path: str) -> bool:
    return bool(path) and not os.path.isabs(path) and not path.startswith("../")


def _weakenings(runner: Runner, earlier: list[Policy], after: Policy) -> list[Issue]:
    """How `after` is more lenient than each of the `earlier` policies."""
    from sessionlint.config import diff
    from sessionlint.engine.suppress import baseline

    added = baseline.parse(after.text(BASELINE_FILE))
    for before in earlier:
        added = added - baseline.parse(before.text(BASELINE_FILE))
    first, *others = [[*diff.changes(before, after), *_in_files(runner, before)] for before in earlier]
    by_file: dict[str, list[str]] = {}
    for path, change in first:
        if all((path, change) in changes for changes in others):
            shown = path if _is_in_project(path) else runner.policy.config_in_project or CONFIG_FILE
            by_file.setdefault(shown, []).append(change)
    issues = [_weakened(path, changes) for path, changes in by_file.items()]
    if added:
        issues.append(_baseline_grew(len(added), is_first=all(old.text(BASELINE_FILE) is None for old in earlier)))
    return issues


def _weakened(path: str, changes: list[str]) -> Issue:
    key = message = f"the policy was weakened: {listed(changes)}"
    for words, released in _RELEASED_WORDING.items():
        key = key.replace(words, released)
    return Issue(message, path=path, key=key, binding=True)


def _baseline_grew(count: int, *, is_first: bool) -> Issue:
    gained = f"the baseline gained {counted(count, 'entry')}"
    if not is_first:
        return Issue(gained, path=BASELINE_FILE, binding=True)
    message = f"a new baseline suppresses {counted(count, 'finding')}"
    return Issue(message, path=BASELINE_FILE, key=gained, remedy=_FIRST_BASELINE, binding=True)


def _added_comments(runner: Runner, base: Snapshot) -> Iterator[Issue]:
    subject = runner.comparison.subject
    for path, document in runner.documents.items():
        if not document.results.get("allowances") or not subject.is_tracked(path):
            continue
        from sessionlint.engine.suppress import comments

        unmatched = Counter((comment.rule, comment.whole_file) for comment in comments.comments_in(runner, path, base))
        for comment in comments.comments_in(runner, path, subject):
            if unmatched[comment.rule, comment.whole_file]:
                unmatched[comment.rule, comment.whole_file] -= 1
            else:
                message = f"an allow comment for {comment.rule[:80]} was added"
                yield Issue(message, comment.line, path=path, binding=True)


def _contents(runner: Runner, snapshot: Snapshot, top: str) -> dict[str, str]:
    paths = [top] if snapshot.is_file(top) else snapshot.walk(top)
    return {path: runner.store.open(snapshot, path).key for path in paths}


def _policy_in(runner: Runner, snapshot: Snapshot) -> Policy:
    path = runner.policy.config_in_project
    return Policy([snapshot], runner.policy.config_file if path and snapshot.is_file(path) else None)


def _in_files(runner: Runner, before: Policy) -> list[tuple[str, str]]:
    """What shows only in the files that the two policies apply to."""
    earlier = Runner(runner.comparison, before, runner.store)
    return [*_taken_over(runner, earlier), *_more_lenient_roles(runner, earlier)]


def _more_lenient_roles(runner: Runner, earlier: Runner) -> Iterator[tuple[str, str]]:
    if [*runner.policy.roles.items()] == [*earlier.policy.roles.items()]:
        return
    now = {workspace.identity: workspace for workspace in runner.workspaces}
    # The change may have deleted the file as well.
    snapshots = (runner.comparison.subject, *runner.comparison.bases)
    for old in earlier.workspaces:
        new = now.get(old.identity)
        for path in sorted({path for snapshot in snapshots for path in old.files(snapshot)}):
            if new and (role := new.role_of(path)) and role != old.role_of(path):
                rules = [earlier.policy.rule(rule_id, path) for rule_id in old.rule_ids]
                if eased := _eased([rule for rule in rules if rule.level != "off"], old, new, path):
                    yield "", f"{path} has the role {role}, which weakens {listed(eased)}"


def _eased(rules: list[Rule], old: Workspace, new: Workspace, path: str) -> list[str]:
    """The rules that a file leaves for none of their kind and level, or whose options tell its two roles apart."""

    def is_eased(rule: Rule) -> bool:
        if not new.is_among(rule.files, path):
            peers = (other for other in rules if (other.kind, other.level) == (rule.kind, rule.level))
            return not any(new.is_among(peer.files, path) and not old.is_among(peer.files, path) for peer in peers)
        named = [value for value in rule.options.values() if isinstance(value, list)]
        return any(f"{roles.PREFIX}{new.role_of(path)}" in value and not old.is_among(value, path) for value in named)

    return [rule.id for rule in rules if old.is_among(rule.files, path) and is_eased(rule)]


def _taken_over(runner: Runner, earlier: Runner) -> Iterator[tuple[str, str]]:
    """A new workspace may have the first claim on its files, so that the rules that guarded them no longer do."""
    known = {workspace.identity for workspace in earlier.workspaces}
    for workspace in runner.workspaces:
        if workspace.identity not in known and workspace.pack.name != LOCAL:
            taken = [path for path in workspace.files(runner.comparison.subject) if earlier.is_state(path)]
            yield from (("", f"pack {workspace.pack.name} takes {path} from another pack") for path in taken[:1])
