"""One cause, one finding. The last step before a report: comments, the baseline and fixes see the single findings."""

from collections import Counter
from collections.abc import Iterator

from sessionlint.config.packs import SHARED
from sessionlint.engine import old_findings
from sessionlint.engine.runner import Runner
from sessionlint.findings import LEVELS, Finding
from sessionlint.model.issue import NO_TEMPLATE, THIS_FILE
from sessionlint.wording import counted, listed

_MOST_NAMED = 3
_MOST_ACCIDENTS = 10  # Commits with the same warning.
_FEWEST_JOINED_IN_HISTORY = 3
_FEWEST_FILES_OF_A_HABIT = 4


def grouped(runner: Runner, findings: list[Finding]) -> list[Finding]:
    """Keeps the order. What the change at hand adds is joined only with what it adds in the same place."""
    findings = _without_echoes(findings)
    shared = [group for group in _by_cause(runner, findings) if len(group) > 1]
    if not shared:
        return findings
    members = [finding for group in shared for finding in group]
    added = _added(runner, members)
    read_first = _read_on_resume(runner)

    def rank(finding: Finding) -> tuple[int, ...]:
        position = read_first.get(finding.path, len(read_first))
        worst = -LEVELS.index(finding.level), -finding.weight
        return finding.cause != NO_TEMPLATE, *worst, position, finding.path.count("/")

    replaced: dict[Finding, Finding | None] = dict.fromkeys(members)
    for group in shared:
        by_place: dict[tuple[str, int] | None, list[Finding]] = {}
        for finding in sorted(group, key=rank):
            by_place.setdefault(added.get(finding), []).append(finding)
        replaced |= {first: _joined(first, others) for first, *others in by_place.values()}
    return [kept for finding in findings if (kept := replaced.get(finding, finding))]


def grouped_in_history(findings: list[Finding]) -> list[Finding]:
    """For `audit`. Each group is reported at its worst finding, or the newest of those."""
    warned = {(finding.rule, finding.commit) for finding in findings if finding.level == "warning"}
    # What commit after commit is warned of is how the project works.
    habits = {rule for rule, commits in Counter(rule for rule, _ in warned).items() if commits > _MOST_ACCIDENTS}
    groups: dict[tuple[str, str], list[Finding]] = {}
    for finding in findings:
        if finding.cause not in ("", THIS_FILE):
            groups.setdefault((finding.rule, finding.cause), []).append(finding)
        elif finding.rule in habits and finding.level == "warning" and not finding.is_secret:
            groups.setdefault((finding.rule, ""), []).append(finding)
    replaced: dict[Finding, Finding | None] = {}
    for (rule, _), group in groups.items():
        worst = max(reversed(group), key=lambda finding: (LEVELS.index(finding.level), finding.weight))
        notes = [finding for finding in group if finding.level == "note"]
        if len(group) - len(notes) < _FEWEST_JOINED_IN_HISTORY:
            group = [*dict.fromkeys([worst, *notes])] if len(notes) >= _FEWEST_JOINED_IN_HISTORY else []
        if group:
            others = tuple(finding for finding in group if finding is not worst)
            commits = len({finding.commit for finding in group})
            spread = f", over {commits:,} commits" if commits > 1 else ""
            message = f"{worst.message} (also in {counted(len(others), 'other place')}{spread})"
            is_habit = rule in habits and worst.level == "warning"
            remedy = f"If this is how the project works, turn {rule} off." if is_habit else worst.remedy
            replaced |= dict.fromkeys(others)
            replaced[worst] = worst._replace(
                message=message, remedy=f"{remedy} `--verbose` lists the other places.", others=others
            )
    return [kept for finding in findings if (kept := replaced.get(finding, finding))]


def _without_echoes(findings: list[Finding]) -> list[Finding]:
    """A pack's own rule may say in the same words what a shared rule says."""
    shared = {finding for finding in findings if finding.rule.startswith(SHARED + "/")}
    said = {(own.path, own.line, own.message): LEVELS.index(own.level) for own in findings if own not in shared}
    return [
        finding
        for finding in findings
        if finding not in shared
        or said.get((finding.path, finding.line, finding.message), -1) < LEVELS.index(finding.level)
    ]


def _by_cause(runner: Runner, findings: list[Finding]) -> Iterator[list[Finding]]:
    free_form = {finding.path for finding in findings if finding.cause == NO_TEMPLATE}
    # A tool that leaves the same debris in file after file is one cause.
    debris = [
        each for each in findings if each.level != "error" and runner.policy.rule(each.rule).traits.about == "debris"
    ]
    files = Counter(said for said, _ in {((each.rule, each.message), each.path) for each in debris})
    habitual = {each for each in debris if files[each.rule, each.message] >= _FEWEST_FILES_OF_A_HABIT}
    groups: dict[tuple[str, ...], list[Finding]] = {}
    for finding in findings:
        is_in_file = finding.cause in (THIS_FILE, NO_TEMPLATE)
        if is_in_file and finding.path in free_form and runner.policy.rule(finding.rule).traits.about == "form":
            groups.setdefault((finding.path,), []).append(finding)
        elif finding in habitual:
            groups.setdefault((finding.rule, finding.level, finding.message), []).append(finding)
        elif finding.cause:
            key = (finding.rule, finding.level, finding.cause, finding.path if is_in_file else "")
            groups.setdefault(key, []).append(finding)
    yield from groups.values()


def _read_on_resume(runner: Runner) -> dict[str, int]:
    """Each file's position in the order in which its pack lists them."""
    paths = (
        path
        for workspace in runner.workspaces
        for glob in workspace.pack.settings.get("resume", ())
        for path in workspace.files(runner.comparison.subject, [glob])
    )
    return {path: position for position, path in enumerate(dict.fromkeys(paths))}


def _added(runner: Runner, findings: list[Finding]) -> dict[Finding, tuple[str, int]]:
    """The place of each finding that the change brought about. A file that git does not track yet is one place."""
    comparison, subject = runner.comparison, runner.comparison.subject
    changed = comparison.touched | comparison.uncommitted if comparison.bases else set()
    if not changed:
        return {}
    base, added, unsure = comparison.bases[0], {}, []
    lines_left: dict[str, Counter[str]] = {}
    is_new_line: dict[tuple[str, int], bool] = {}
    for finding in findings:
        path, real_path, place = finding.path, finding.real_path, (finding.path, finding.line)
        if subject.is_file(path) and not base.is_file(path):
            if real_path in changed:  # Otherwise git ignores it, and nothing tells what is new in it.
                added[finding] = (path, 0) if comparison.is_on_disk and not subject.is_tracked(path) else place
        elif finding.binding:
            added[finding] = place
        elif real_path in changed and finding.source and finding.cause not in (THIS_FILE, NO_TEMPLATE):
            # Fingerprints count repeats from the top, so they cannot tell which of two equal findings is the new one.
            if path not in lines_left:
                lines_left[path] = Counter(runner.store.open(base, path).lines)
            if place not in is_new_line:
                text = runner.open(path).line(finding.line)
                lines_left[path][text] -= 1
                is_new_line[place] = lines_left[path][text] < 0
            if is_new_line[place]:
                added[finding] = place
        else:
            unsure.append(finding)
    old = old_findings.already_in(comparison.at(base), runner, unsure)
    return added | {finding: (finding.path, finding.line) for finding in unsure if finding.fingerprint not in old}


def _what_differs(said: str, message: str) -> str:
    """Just the quoted name, where the words around it have been said."""
    before, *names, after = message.split("'") if message.count("'") == 2 else ("", "")
    return f"'{names[0]}'" if names and said.startswith(before + "'") and said.endswith("'" + after) else message


def _joined(first: Finding, others: list[Finding]) -> Finding:
    if not others:
        return first
    places = [f"{other.path}:{other.line}" for other in others]
    if set(places) == {f"{first.path}:{first.line}"}:
        rest = listed([*dict.fromkeys(_what_differs(first.message, other.message) for other in others)], _MOST_NAMED)
        message = f"{first.message} ({len(others):,} more here: {rest})"
    else:
        places = [*dict.fromkeys(places)]
        message = f"{first.message} (also in {counted(len(others), 'other place')}: {listed(places, _MOST_NAMED)})"
    level = max((finding.level for finding in (first, *others)), key=LEVELS.index)
    return first._replace(message=message, level=level, others=tuple(others))
