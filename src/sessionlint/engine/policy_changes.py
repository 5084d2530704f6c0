"""Changes that make the policy more lenient, so that a reviewer sees them."""

from collections import Counter
from collections.abc import Iterator

from sessionlint import globs
from sessionlint.checks.issue import Issue
from sessionlint.engine import baseline, suppression
from sessionlint.engine.packs import Rule
from sessionlint.engine.policy import CONFIG_FILE, Policy
from sessionlint.engine.run import Raised, Run
from sessionlint.errors import ConfigError
from sessionlint.findings import LEVELS
from sessionlint.snapshot.base import Snapshot
from sessionlint.wording import counted, listed

RULE = "core/policy-changed"
_ORDER = ("off", *LEVELS)


def raised_by(run: Run) -> Iterator[Raised]:
    """In a merge, only what is new to every parent."""
    per_base = [set(_issues(run, base)) for base in run.scene.bases]
    for issue in set.intersection(*per_base) if per_base else ():
        yield run.policy.rule(RULE, issue.path), issue


def _issues(run: Run, base: Snapshot) -> Iterator[Issue]:
    subject = run.scene.subject
    for path, document in run.documents.items():
        if document.facts.get("allowances") and subject.is_tracked(path):
            old = Counter((one.rule, one.whole_file) for one in suppression.comments_in(run, path, base))
            for comment in suppression.comments_in(run, path, subject):
                old[comment.rule, comment.whole_file] -= 1
                if old[comment.rule, comment.whole_file] < 0:
                    yield Issue(
                        f"an allow comment for {comment.rule[:80]} was added", comment.line, path=path, binding=True
                    )
    own = [pack.folder for pack in run.policy.packs.values() if not pack.is_built_in]
    tops = [CONFIG_FILE, globs.parent(baseline.FILE), *own]
    if all(_contents(run, subject, top) == _contents(run, base, top) for top in tops):
        return
    try:
        before, after = Policy([base]), Policy([subject])
        added = baseline.parse(after.text(baseline.FILE)) - baseline.parse(before.text(baseline.FILE))
    except ConfigError:
        return  # A policy that does not load cannot be loosened.
    if added:
        yield Issue(f"the baseline gained {counted(len(added), 'entry')}", path=baseline.FILE, binding=True)
    if changes := list(_loosened(before, after)):
        yield Issue(f"the policy was loosened: {listed(changes)}", path=CONFIG_FILE, binding=True)


def _contents(run: Run, snapshot: Snapshot, top: str) -> dict[str, str]:
    return {
        path: run.library.open(snapshot, path).key for path in ([top] if snapshot.is_file(top) else snapshot.walk(top))
    }


def _loosened(before: Policy, after: Policy) -> Iterator[str]:
    yield from (f"pack {name} is no longer used" for name in before.active if name not in after.active)
    yield from (
        f"{one} is excluded" for one in after.config.get("exclude", ()) if one not in before.config.get("exclude", ())
    )
    for name, roots in before.config.get("workspaces", {}).items():
        kept = after.config.get("workspaces", {}).get(name, ())
        yield from (f"workspace {root} was dropped" for root in roots if root not in kept)
    for name, pack in before.active.items():
        now = after.active[name].settings if name in after.active else pack.settings
        if any(now.get(key) != pack.settings.get(key) for key in ("detect", "owns")):
            yield f"pack {name} has another signature"
    overrides = [*before.config.get("overrides", ()), *after.config.get("overrides", ())]
    # A glob serves as a path that it matches itself.
    probes = [None, *dict.fromkeys(glob for override in overrides for glob in override["files"])]
    for rule_id in before.rule_ids:
        if rule_id not in after.rule_ids:
            yield f"{rule_id} was removed"
            continue
        for probe in probes:
            if change := _weaker(before.rule(rule_id, probe), after.rule(rule_id, probe)):
                yield f"{rule_id} {change}" + (f" for {probe}" if probe else "")
                break
    new_overrides = [one for one in after.config.get("overrides", ()) if one not in before.config.get("overrides", ())]
    for glob in (glob for override in new_overrides for glob in override["files"] if not globs.matches([glob], glob)):
        yield f"an override for {glob} was added"


def _weaker(old: Rule, new: Rule) -> str:
    if _ORDER.index(new.level) < _ORDER.index(old.level):
        return f"went from {old.level} to {new.level}"
    if old.level == "off":
        return ""
    if new.kind != old.kind or not set(old.files) <= set(new.files):
        return "covers other files"
    for name in {*old.options, *new.options}:
        was, now = old.options.get(name), new.options.get(name)
        if name.startswith("max_") and now is not None and (was is None or now <= was):
            continue
        if name in ("required", "patterns") and now and all(one in now for one in was or ()):
            continue
        if was != now:
            return f"has another '{name}'"
    return ""
