"""Recording a verdict, closing a ledger, and requiring approvals."""

import os
import re
import time
from collections.abc import Iterator, Sequence

from sessionlint import globs
from sessionlint.checks import gates, ledger
from sessionlint.checks.issue import Issue
from sessionlint.checks.ledger import BRANCH, CLOSED, DIFF, HEAD, ITEMS, TREE, WHEN
from sessionlint.detectors import secrets
from sessionlint.engine.packs import Rule
from sessionlint.engine.run import Raised, Run
from sessionlint.engine.workspaces import Space
from sessionlint.errors import SessionlintError
from sessionlint.wording import listed, quoted, suggestion


def ledger_rules(run: Run) -> Iterator[tuple[Space, Rule]]:
    for space in run.spaces:
        for rule in run.rules(space, "gates")[:1]:
            yield space, rule


def all_gates(run: Run) -> list[gates.Gate]:
    return [gate for space, rule in ledger_rules(run) for gate in gates.states(rule.options, run.context(space, rule))]


def missing_approvals(run: Run, names: Sequence[str]) -> Iterator[Raised]:
    known = [gate for gate in all_gates(run) if gate.state != gates.HISTORY]
    ledgers = [gate.path for gate in known] or run.state_files or ["."]
    for name in names:
        own = [gate for gate in known if ledger.gate_key(gate.name) == ledger.gate_key(name)]
        rule = run.policy.rule("core/gate-required")
        if not own:
            yield (
                rule,
                Issue(f"gate {quoted(name)} is required, and no open ledger has it", path=ledgers[0], binding=True),
            )
        for gate in own:
            if gate.state != gates.FRESH:
                cause = f"cannot be judged: {gate.reason}" if gate.state == gates.UNKNOWN else gate.reason
                yield (
                    rule,
                    Issue(f"gate {quoted(name)} is required, but {cause}", gate.line, path=gate.path, binding=True),
                )


def _ledger(run: Run, task: str | None) -> tuple[Space, Rule, str]:
    found = [
        (space, rule, path)
        for space, rule in ledger_rules(run)
        if space.is_present
        for path in space.files(run.scene.subject, rule.files)
        or [space.place.path(one) for one in rule.files if globs.is_literal(one)][:1]
    ]
    slugs = [globs.basename(globs.parent(path)) for _, _, path in found]
    if task is not None:
        chosen = [
            one for one, slug in zip(found, slugs, strict=True) if task.rstrip("/") in (slug, globs.parent(one[2]))
        ]
        if not chosen:
            raise SessionlintError(f"there is no task '{task}'{suggestion(task, slugs)}")
    else:
        chosen = [one for one in found if not ledger.is_closed(ledger.read(one[1].options, run.open(one[2])))] or found
    if not chosen:
        raise SessionlintError(
            "there is no task with an approval ledger here; `sessionlint init --workspace PACK` starts one"
        )
    if len(chosen) > 1:
        raise SessionlintError(
            f"there are several tasks; choose one with --task: {listed([globs.parent(one[2]) for one in chosen], 10)}"
        )
    return chosen[0]


def _now() -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())


def _append(run: Run, path: str, lines: list[str]) -> None:
    """One write in append mode, so that concurrent verdicts cannot overwrite each other."""
    subject, ending, gap = run.scene.subject, "\n", ""
    if subject.has(path):
        document = run.open(path)
        if document.problem or document.unclosed:
            cause = document.problem[1] if document.problem else "it ends inside an unclosed code fence or comment"
            raise SessionlintError(f"nothing was added to {path}: {cause}")
        old = subject.read(path, 1 << 30)
        ending = "\r\n" if b"\r\n" in old else "\n"
        gap = "" if not document.raw else ending if old.endswith(b"\n") else ending * 2
    with open(os.path.join(subject.root, path), "ab", buffering=0) as file:
        file.write((gap + ending.join(lines) + ending).encode(errors="replace"))


def record(run: Run, name: str, verdict: str, items: str | None, task: str | None) -> str:
    """Returns the ledger's path."""
    space, rule, path = _ledger(run, task)
    verdicts = [rule.options["approve"], *rule.options["refuse"]]
    if (verdict := verdict.upper().replace("-", "_")) not in map(str.upper, verdicts):
        raise SessionlintError(f"unknown verdict '{verdict}'{suggestion(verdict, verdicts)}")
    if not re.fullmatch(r"\w[\w ./()-]{0,79}", name) or " - " in name or "--" in name:
        raise SessionlintError("a gate's name is up to 80 letters, digits, spaces and the characters _ - . / ( )")
    items = " ".join((items or "none").replace("<!--", "").split())
    if secrets.find(f"{name}\n{items}"):
        raise SessionlintError("nothing was recorded: the gate's name or items hold a secret")
    code = gates.code_of(run.context(space, rule))
    if code is None or code.tip is None:
        raise SessionlintError("a verdict is bound to a commit, and this repository has none yet")
    values = {WHEN: _now(), HEAD: code.tip.info.id, DIFF: ledger.summary_text(code.changes), ITEMS: items}
    values |= {BRANCH: run.scene.branch} if run.scene.branch else {}
    values[TREE] = code.digest
    _append(run, path, [f"## {name.strip()} — {verdict}", *(f"{key}: {value}" for key, value in values.items())])
    return path


def close(run: Run, task: str | None) -> tuple[str, bool]:
    """The ledger's path, and whether it was open."""
    _, rule, path = _ledger(run, task)
    entries = ledger.read(rule.options, run.open(path))
    if not entries:
        raise SessionlintError(f"{path} has no verdict yet, so there is nothing to close")
    if not ledger.is_closed(entries):
        _append(run, path, [f"{CLOSED}: {_now()}"])
    return path, not ledger.is_closed(entries)
