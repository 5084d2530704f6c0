"""Files that a run passes over, so that partial coverage does not read as a pass."""

from collections.abc import Iterator, Sequence

from sessionlint import globs
from sessionlint.config import roles
from sessionlint.config.policy import CONFIG_FILE, PROJECT_FOLDER
from sessionlint.engine.runner import Runner
from sessionlint.findings import Report, Skipped


def among(runner: Runner, named: Sequence[str], report: Report) -> Iterator[Skipped]:
    """The paths that were asked for, and of which the report would otherwise say nothing."""
    subject, policy = runner.comparison.subject, runner.policy
    seen = {*runner.documents, *(finding.path for finding in report.findings), *(skip.path for skip in report.skipped)}
    seen |= set(map(subject.real_path, seen))
    seen |= globs.ancestors(seen)
    state = {*runner.state_files, *globs.ancestors(runner.state_files)}
    for path in dict.fromkeys(named):
        is_policy = path == (policy.config_in_project or CONFIG_FILE) or globs.is_within(path, PROJECT_FOLDER)
        if is_policy or path in seen or subject.real_path(path) in seen:
            continue
        if not subject.has(path):
            if not runner.comparison.disk.has(path):
                continue  # Deleted, which the rules on history have looked at.
            reason = "not in the index or commit that is checked"
        elif path in state:
            reason = "unchanged, so not checked again" if runner.scope.is_changed_only else "no rule applies"
        elif not policy.without_excluded([path]):
            reason = "excluded by the configuration, so not checked"
        else:
            reason = f"not recognised as a state file, so not checked (`roles` in {CONFIG_FILE} adds files)"
        yield Skipped("*", path, reason)


def likely_state(runner: Runner) -> dict[str, str]:
    """Files that no pack took though their names suggest it, each with its likely role."""
    policy, plain = runner.policy, runner.policy.fallback.settings
    never = [glob for glob in plain["owns"] if glob.startswith("!")]
    taken = set(runner.state_files)
    likely: dict[str, str] = {}
    for names in (plain["suggest"], plain["roles"]):
        paths = runner.comparison.subject.glob("", roles.written_out(["role:*", *never], names))
        likely |= roles.assign(names, [path for path in policy.without_excluded(paths) if path not in taken])
    return likely
