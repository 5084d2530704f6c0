"""What `status` shows: each workspace's files against their budgets, its records and its gates."""

from typing import Any

from sessionlint import globs
from sessionlint.checks import gates, records, size
from sessionlint.engine.approvals import ledger_rules
from sessionlint.engine.run import Run
from sessionlint.engine.workspaces import Space

_BYTES_PER_TOKEN = 4


def of(run: Run) -> list[dict[str, Any]]:
    return [_workspace(run, space) for space in run.spaces if space.is_present]


def _workspace(run: Run, space: Space) -> dict[str, Any]:
    subject = run.scene.subject
    files: dict[str, dict[str, Any]] = {}
    for path in space.files(subject):
        document = run.open(path)
        files[path] = {"path": path, "lines": len(document.lines), "bytes": len(document.raw.encode())}
        if document.problem:
            files[path]["problem"] = document.problem[1]
    for rule in run.rules(space, "size"):
        for path in space.files(subject, rule.files) if not {"per", "section"} & set(rule.options) else ():
            own, document = run.policy.rule(rule.id, path), run.open(path)
            used = {
                "max_lines": len(size.counted_lines(own.options, document, document.whole)),
                "max_bytes": len(document.raw.encode()),
            }
            for limit in (name for name in used if name in own.options and own.level != "off" and path in files):
                budget = {
                    "rule": rule.id,
                    "unit": limit.removeprefix("max_"),
                    "used": used[limit],
                    "limit": own.options[limit],
                }
                files[path].setdefault("budgets", []).append(budget)
    for rule in run.rules(space, "lifecycle")[:1]:
        for record in records.read_all(run.context(space, rule), rule.options):
            files[record.path]["status"] = record.status
    ledgers = [rule for owner, rule in ledger_rules(run) if owner is space]
    return {
        "pack": space.pack.name,
        "root": space.root or ".",
        "resume_tokens": _resume_bytes(run, space) // _BYTES_PER_TOKEN,
        "files": list(files.values()),
        "gates": [
            {key: getattr(gate, key) for key in ("path", "name", "verdict", "state", "reason")}
            for rule in ledgers
            for gate in gates.states(rule.options, run.context(space, rule))
        ],
    }


def _resume_bytes(run: Run, space: Space) -> int:
    settings = space.pack.settings
    tails = settings.get("resume_tail", {})
    total = 0
    for path in space.files(run.scene.subject, [*settings.get("resume", ()), *tails]):
        lines = run.open(path).lines[-tails.get(globs.relative(path, space.root), 0) :]
        total += sum(len(line.encode()) + 1 for line in lines)
    return total
