"""An approval still covers the code."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sessionlint.checks import ledger
from sessionlint.checks.approved_code import DIGEST_VERSION, Code
from sessionlint.checks.context import Context
from sessionlint.checks.issue import Issue, Options
from sessionlint.checks.ledger import BRANCH, DIFF, HEAD, ITEMS, TREE, Verdict
from sessionlint.document import names
from sessionlint.wording import listed, quoted

FRESH, STALE, MALFORMED, OPEN, HISTORY, UNKNOWN = "fresh", "stale", "malformed", "open", "history", "unknown"


class Gate(NamedTuple):
    path: str
    name: str
    verdict: str
    line: int
    state: str
    reason: str = ""
    is_behind: bool = False  # Commits have come since.


def check(options: Options, context: Context) -> Iterator[Issue]:
    scene = context.scene
    for gate in states(options, context):
        if gate.state == UNKNOWN:
            context.engine.skip(gate.path, gate.reason)
        elif gate.state in options.get("report", (STALE, MALFORMED, OPEN)):
            # Finished work must not block every later commit.
            is_finished = gate.is_behind and scene.is_staged and gate.path not in scene.touched
            level = "warning" if is_finished or gate.state == OPEN else "error"
            key = f"{ledger.gate_key(gate.name)} {gate.state} {gate.line}"  # A ledger only grows, so lines stay.
            yield Issue(f"gate {quoted(gate.name)} {gate.reason}", gate.line, path=gate.path, key=key, at_most=level)


def code_of(context: Context) -> Code | None:
    scene = context.scene
    if scene.repository and "code" not in scene.shared:
        scene.shared["code"] = Code(scene, scene.repository, context.engine.is_state, context.vocabulary["digest_v1"])
    code: Code | None = scene.shared.get("code")
    return code


def states(options: Options, context: Context) -> Iterator[Gate]:
    """The latest entry of each gate, judged."""
    scene = context.scene
    documents = context.documents()
    if scene.is_staged:
        documents += [one for one in context.documents(None, scene.disk) if not scene.subject.is_tracked(one.path)]
    for document in documents:
        entries = ledger.read(options, document)
        branch = names.plain(entries[-1].values.get(BRANCH, "")) if entries else ""
        for entry in ledger.latest(entries):
            place = (document.path, entry.gate, entry.verdict, entry.line)
            if ledger.is_closed(entries):
                yield Gate(*place, HISTORY, "is in a closed ledger")
            elif branch and scene.branch and branch != names.plain(scene.branch):
                yield Gate(*place, HISTORY, f"belongs to branch {quoted(branch)}")
            else:
                yield Gate(*place, *_judge(options, context, entry))


def _judge(options: Options, context: Context, entry: Verdict) -> tuple[str, str, bool]:
    verdicts = [options["approve"], *options["refuse"]]
    if entry.verdict not in verdicts:
        stated = f"the unknown verdict {quoted(entry.verdict)}" if entry.verdict else "no verdict"
        return MALFORMED, f"has {stated}; the verdicts are {listed(verdicts)}", False
    if missing := [f"'{name}:'" for name in options.get("required", ()) if name not in entry.values]:
        return MALFORMED, f"lacks {listed(missing)}", False
    items = entry.values.get(ITEMS, "")
    if entry.verdict != options["approve"]:
        return OPEN, f"stands at {entry.verdict}" + ("" if ledger.is_nothing(items) else f": {quoted(items)}"), False
    state, reason, is_behind = _freshness(context, entry)
    if state in (FRESH, UNKNOWN) and not ledger.is_nothing(items):
        return OPEN, f"is approved with blocking items: {quoted(items)}", False
    return state, reason, is_behind


def _freshness(context: Context, entry: Verdict) -> tuple[str, str, bool]:
    head = re.match(r"[`*_\"' ]*([0-9a-f]{4,64})(?![\w-])", entry.values.get(HEAD, "").lower())
    tree = names.plain(entry.values.get(TREE, ""))
    recorded = ledger.summary_in(entry.values.get(DIFF, ""))
    if tree and not re.fullmatch(DIGEST_VERSION + r":[0-9a-f]{64}", tree):
        return MALFORMED, f"has 'tree:' {quoted(tree, 30)}, which is not a {DIGEST_VERSION} digest", False
    if not tree and head is None:
        return MALFORMED, f"is approved, but 'head:' {quoted(entry.values.get(HEAD, ''), 30)} is not a commit id", False
    if not tree and recorded is None:
        return (
            MALFORMED,
            f"is approved, but 'diff:' {quoted(entry.values.get(DIFF, ''), 30)} is not git's summary or 'none'",
            False,
        )
    if (code := code_of(context)) is None:
        return UNKNOWN, context.scene.no_history, False
    approved = code.find(head[1]) if head else None
    is_behind = code.tip is not None and head is not None and (approved is None or code.moved_since(approved))
    if tree:
        reason = f"is stale: it approved the content {tree[:15]}, and the content is now {code.digest[:15]}"
        return (FRESH, "", False) if tree == code.digest else (STALE, reason, is_behind)
    assert head and recorded is not None
    if approved is None and context.scene.repository and context.scene.repository.is_shallow:
        return STALE, f"is stale: it approved head {head[1][:12]}, which is not HEAD, nor in this shallow clone", True
    if is_behind or code.tip is None:
        now = code.tip.info.id[:12] if code.tip else "unborn"
        return STALE, f"is stale: it approved head {head[1][:12]}, and HEAD is now {now}", True
    if recorded != code.changes and recorded not in code.other_readings:
        was, now = ledger.summary_text(recorded), ledger.summary_text(code.changes)
        return STALE, f"is stale: it approved the diff '{was}', and the diff is now '{now}'", False
    return FRESH, "", False
