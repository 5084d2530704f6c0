"""What an agent is told around its writes, whichever host it runs in. An empty answer means: say nothing."""

import os
from collections.abc import Callable

from sessionlint.checks import KINDS
from sessionlint.checks.scene import Scene
from sessionlint.engine.auditing import brought_in
from sessionlint.engine.cache import Cache
from sessionlint.engine.judging import Judgement
from sessionlint.engine.packs import Rule
from sessionlint.engine.project import Project
from sessionlint.engine.request import Request, scene_for
from sessionlint.findings import Finding
from sessionlint.report.safety import inert, without_tokens
from sessionlint.snapshot.overlay import Overlay

_MOST_LISTED = 8
_MOST_CHARACTERS = 6000
_FORM = ("entries", "fields", "pattern", "relative-paths", "secrets", "sections", "size", "append-only")
_BETWEEN_FILES = ("files", "freshness", "gates", "index", "lifecycle", "numbering")
_MISLEADING = ("append-only", "freshness", "gates", "immutable", "index", "lifecycle", "numbering", "references")
_INSTEAD = {
    "secrets": "Write it again without the value: say where the secret is kept, such as the name of a variable.",
    "append-only": "Keep every existing line, and add a new entry at the end; a correction is a new entry too.",
    "immutable": "Leave the record's text as it is. To change the decision, write a new record that supersedes it.",
    "lifecycle": "Leave the status as it is. To reopen the question, write a new record.",
}


class Guard:
    def __init__(self, project: Project, session: str) -> None:
        self._project, self._session = project, session
        self._request = Request(allow=os.environ.get("SESSIONLINT_ALLOW", "").replace(",", " ").split())
        self._policy = project.load_policy()

    def _judgement(
        self, wants: Callable[[Rule], bool], path: str | None = None, content: bytes | None = None
    ) -> Judgement:
        project = self._project
        request = self._request._replace(paths=[path] if path else [])
        scene = scene_for(project, request)
        if path and content is not None:
            scene.subject = Overlay(project.root, project.disk, {project.disk.real_path(path): content})
            scene.before_write = project.disk
        near = [path, project.disk.real_path(path)] if path else None
        return Judgement(project, self._policy, scene, request, near=near, wants=wants)

    def before_write(self, path: str, content: bytes) -> str:
        """Why the write must be refused: only for what it brings about and cannot be taken back."""
        disk = self._project.disk
        judgement = self._judgement(lambda rule: KINDS[rule.kind].history or rule.kind == "secrets", path, content)
        judgement.run.only_history, judgement.trusted = True, disk
        found = brought_in(judgement.run, judgement.report(save_copies=False).findings, [disk], [path])
        is_log = any(log == path for _, _, log in judgement.run.protected_logs())
        ends_log = is_log and not judgement.run.open(path).has_text and self._project.library.open(disk, path).has_text
        grave = [
            finding._replace(remedy=_INSTEAD.get(finding.kind, finding.remedy))
            for finding in found
            if finding.level == "error" and (finding.kind in _INSTEAD or (ends_log and finding.kind == "core"))
        ]
        return _briefing("sessionlint refused this write; the file is unchanged.", grave)

    def after_write(self, path: str, previous: bytes | None) -> str:
        """`previous` is the content before the write, where the host tells it."""
        judgement = self._judgement(lambda rule: rule.kind in _FORM, path)
        found = [one for one in judgement.report().findings if one.level != "note"]
        disk, head = self._project.disk, judgement.scene.tip
        before = head if previous is None else Overlay(disk.root, disk, {disk.real_path(path): previous})
        if found and before and before.is_file(path):
            earlier = Scene(before, disk, self._project.repository)
            earlier.branch = judgement.scene.branch
            old = judgement.fingerprints_in(earlier, {one.rule for one in found if not one.binding}, [path])
            found = [one for one in found if one.fingerprint not in old]
        return _briefing(f"sessionlint found faults in {path}:", self._untold(f"write {path}", found))

    def after_command(self) -> str:
        found = self._judgement(lambda rule: rule.kind == "append-only").report().findings
        lost = [one for one in found if one.kind == "append-only" and one.level != "note"]
        return _briefing("sessionlint: an append-only log no longer has what it had.", self._untold("command", lost))

    def before_stop(self) -> str:
        found = (
            self._judgement(lambda rule: rule.kind in _BETWEEN_FILES or rule.kind == "append-only").report().findings
        )
        # A gate that waits for its reviewer is a good reason to stop.
        urgent = [one for one in found if one.level == "error" or (one.level == "warning" and one.kind == "freshness")]
        return _briefing(
            "sessionlint: the next agent would be misled. Mend these, or tell the user:", self._untold("stop", urgent)
        )

    def at_start(self) -> str:
        found = self._judgement(lambda rule: True).report().findings
        doubtful = [
            one for one in found if one.level == "error" or (one.level == "warning" and one.kind in _MISLEADING)
        ]
        return _briefing("sessionlint: do not take these state files at their word.", doubtful, remedies=False)

    def _untold(self, topic: str, findings: list[Finding]) -> list[Finding]:
        """Each thing is said once in a session, unless it goes away and comes back."""
        told, key = Cache("told", self._project.root), f"{self._session}\n{topic}"
        old, current = told.data.pop(key, []), [finding.fingerprint for finding in findings]
        if current != old:
            told.save(dict([*told.data.items()][-500:]) | {key: current})
        return [finding for finding in findings if finding.fingerprint not in old]


def _briefing(opening: str, findings: list[Finding], *, remedies: bool = True) -> str:
    if not findings:
        return ""
    # One finding of each file before a second of any, so that no file goes unnamed.
    ranks: dict[str, int] = {}
    ordered = []
    for finding in sorted(findings, key=lambda one: one.level != "error"):
        ranks[finding.path] = ranks.get(finding.path, 0) + 1
        ordered.append((ranks[finding.path], finding))
    shown = sorted(
        (one for _, one in sorted(ordered, key=lambda pair: pair[0])[:_MOST_LISTED]),
        key=lambda one: (one.path, one.rule),
    )
    lines, said = [opening], set()
    for finding in shown:
        lines.append(f"- {finding.path}:{finding.line}: {finding.message} ({finding.rule})")
        if remedies and finding.remedy not in said:
            said.add(finding.remedy)
            lines.append(f"  {finding.remedy}")
    if len(findings) > len(shown):
        lines.append(f"- and {len(findings) - len(shown):,} more, which `sessionlint check` lists")
    return without_tokens("\n".join(map(inert, lines)))[:_MOST_CHARACTERS]
