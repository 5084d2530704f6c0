"""Repairs that have one right answer. They are tried in memory, and one that would add an error is dropped."""

import os
import re
from collections import Counter
from typing import NamedTuple

from sessionlint.document.document import MAX_READ_BYTES
from sessionlint.engine.judging import Judgement
from sessionlint.engine.project import Project
from sessionlint.engine.request import Request, scene_for
from sessionlint.errors import SessionlintError
from sessionlint.findings import Edit, Finding
from sessionlint.snapshot.overlay import Overlay
from sessionlint.storage import write_atomically

_MOST_PASSES = 20


class Repairs(NamedTuple):
    before: dict[str, bytes]
    after: dict[str, bytes]
    mended: list[Finding]


def apply_edits(data: bytes, edits: list[Edit]) -> tuple[bytes, list[Edit]]:
    """Keeps line ends, a byte order mark and all other bytes. Of edits that overlap, the rest wait for another pass."""
    text = data.decode()
    ending = match[0] if (match := re.search(r"\r\n|\r|\n", text)) else "\n"
    first = int(text.startswith("\ufeff"))
    starts = [first, *(line_end.end() for line_end in re.finditer(r"\r\n|\r|\n", text))]

    def offset(line: int, column: int) -> int:
        return starts[line - 1] + column - 1 if line <= len(starts) else len(text)

    pieces, position, done = [], 0, []
    is_line_open = text[first:] != "" and not text.endswith(("\n", "\r"))
    for edit in sorted(dict.fromkeys(edits), key=lambda one: one[1:3]):
        start, end = offset(*edit[1:3]), offset(*edit[3:5])
        if start >= position:
            pieces.append(text[position:start])
            if edit[1] > len(starts) and is_line_open:
                pieces.append(ending)
                is_line_open = False
            pieces.append(edit[5].replace("\n", ending))
            position = end
            done.append(edit)
    return "".join([*pieces, text[position:]]).encode(), done


def plan(first: Judgement) -> Repairs:
    project, request, disk = first.project, first.request, first.project.disk
    repairs = Repairs({}, {}, [])
    findings = first.report(save_copies=False).findings
    refused: set[str] = set()
    for _ in range(_MOST_PASSES):
        by_file: dict[str, list[Finding]] = {}
        for finding in findings:
            if finding.fix and "•" not in finding.fix[5] and _is_writable(project, finding.fix[0]):
                by_file.setdefault(disk.real_path(finding.fix[0]), []).append(finding)
        by_file = {path: fixable for path, fixable in by_file.items() if path not in refused}
        if not by_file:
            break
        trial, mended = dict(repairs.after), []
        for path, fixable in by_file.items():
            original = repairs.before.setdefault(path, disk.read(path, MAX_READ_BYTES) if disk.is_file(path) else b"")
            trial[path], done = apply_edits(trial.get(path, original), [one.fix for one in fixable if one.fix])
            mended += [one for one in fixable if one.fix in set(done)]
        result = _findings_with(first, project, request, trial)
        if worse := {disk.real_path(path) for path in _with_more_errors(findings, result)}:
            refused |= worse & by_file.keys() or set(by_file)
            continue
        repairs.after.update(trial)
        repairs.mended.extend(mended)
        findings = result
    return repairs


def _is_writable(project: Project, path: str) -> bool:
    """Not through a link that leaves the repository, and not a file that could not be read."""
    return not project.disk.has(path) or (
        project.disk.is_file(path) and project.library.open(project.disk, path).has_text
    )


def _with_more_errors(before: list[Finding], after: list[Finding]) -> set[str]:
    counts = [
        Counter((one.path, one.rule) for one in side if one.level == "error" or one.binding) for side in (before, after)
    ]
    return {path for path, _ in counts[1] - counts[0]}


def _findings_with(first: Judgement, project: Project, request: Request, files: dict[str, bytes]) -> list[Finding]:
    scene = scene_for(project, request)
    scene.subject = Overlay(project.root, project.disk, files)
    return Judgement(project, first.policy, scene, request).report(save_copies=False).findings


def write(project: Project, repairs: Repairs) -> None:
    disk = project.read_disk()
    for path, data in repairs.after.items():
        if (disk.read(path, MAX_READ_BYTES) if disk.is_file(path) else b"") != repairs.before[path]:
            raise SessionlintError(f"{path} changed while it was being checked, and was left as it is; run again")
        write_atomically(os.path.join(project.root, path), data)
