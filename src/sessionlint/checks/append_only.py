"""A log keeps what the base had."""

from collections.abc import Iterator

from sessionlint.checks.context import Context
from sessionlint.checks.issue import Issue, Options
from sessionlint.snapshot.base import Snapshot


def check(options: Options, context: Context) -> Iterator[Issue]:
    bases: dict[str, list[Snapshot]] = {}
    scene = context.scene
    for base in context.bases:
        for path in context.engine.files_in(base, None):
            bases.setdefault(path, []).append(base)
    if scene.saved and not scene.before_write:
        for path in context.engine.files_in(scene.saved, None):
            bases.setdefault(path, [scene.saved])
    for path in context.paths:
        if path not in bases and not scene.before_write and (scene.no_history or not scene.subject.is_tracked(path)):
            context.engine.skip(path, scene.no_history or "git does not track it, and no earlier copy is saved yet")
    for path, holders in bases.items():
        key = context.document(path).key if context.subject.is_file(path) else None
        changed = [base for base in holders if context.document(path, base).key != key]
        if changed:
            from sessionlint.checks.log_history import judge

            yield from next(filter(None, (judge(options, context, base, path) for base in changed)), [])
