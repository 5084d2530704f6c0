"""Putting a log's lost text back while keeping what is new."""

import os

from sessionlint import globs
from sessionlint.checks import log_diff, logs
from sessionlint.engine.judging import Judgement
from sessionlint.errors import SessionlintError
from sessionlint.snapshot.base import Snapshot
from sessionlint.storage import write_atomically


def _source(judgement: Judgement, path: str, revision: str | None) -> Snapshot | None:
    repository = judgement.project.require_repository("restore")
    sources = [repository.require_commit(revision)] if revision else [repository.head, judgement.scene.saved]
    return next((one for one in sources if one and one.is_file(path)), None)


def known_as(judgement: Judgement, spellings: list[str], revision: str | None) -> str:
    return next((path for path in spellings if _source(judgement, path, revision)), spellings[0])


def restore(judgement: Judgement, path: str, revision: str | None) -> bool:
    """From `revision`, else from HEAD, else from the saved copy. False if nothing was lost."""
    run, scene = judgement.run, judgement.scene
    source = _source(judgement, path, revision)
    if source is None:
        where = f"'{revision}' does not have it" if revision else "it is neither in HEAD nor saved; try --from REV"
        raise SessionlintError(f"there is no earlier {path}: {where}")
    rules = [
        rule
        for space in run.spaces
        for rule in run.rules(space, "append-only")
        if space.claims(path) and globs.matches(rule.files, globs.relative(path, space.root))
    ]
    if scene.subject.has(path) and (not rules or "only" in rules[0].options):
        raise SessionlintError(f"{path} is not an append-only log")
    old, new = run.library.open(source, path), run.open(path)
    for version in (old, new) if scene.subject.has(path) else (old,):
        if version.problem and not version.has_text:
            raise SessionlintError(f"{path} was left as it is: {version.problem[1]}")
    data = source.read(path, 1 << 30)
    if scene.subject.has(path):
        options, root = rules[0].options, scene.subject.root
        if not log_diff.compare(*logs.both_versions(options, old, new, root)):
            return False
        current = scene.subject.read(path, 1 << 30)
        text = logs.restored(options, old, new, root)
        data = text.replace("\n", "\r\n" if b"\r\n" in (current or data) else "\n").encode()
    write_atomically(os.path.join(scene.subject.root, path), data)
    return True
