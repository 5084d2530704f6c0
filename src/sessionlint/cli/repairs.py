"""`check --fix` and `check --diff`."""

import difflib
from collections.abc import Iterator, Sequence

from sessionlint.cli.options import say
from sessionlint.engine import checking, fixing
from sessionlint.engine.project import Project
from sessionlint.engine.request import Request
from sessionlint.snapshot.overlay import Overlay
from sessionlint.wording import counted


def _planned(paths: Sequence[str], request: Request) -> Iterator[tuple[Project, fixing.Repairs]]:
    for root, inner in checking.by_root(paths).items():
        with checking.opened(root, inner) as project:
            yield project, fixing.plan(checking.prepare(project, request._replace(paths=inner)))


def make(paths: Sequence[str], request: Request) -> None:
    for project, repairs in _planned(paths, request):
        fixing.write(project, repairs)
        if repairs.after:
            say(
                f"Fixed {counted(len(repairs.mended), 'finding')} in {counted(len(repairs.after), 'file')}.", aside=True
            )
        for finding in repairs.mended:
            if finding.kind == "secrets":
                what = finding.message.removesuffix(" is written here")
                say(
                    f"{finding.path}:{finding.line}: redacted {what}. Rotate it: it may have been read or committed.",
                    aside=True,
                )


def show(paths: Sequence[str], request: Request) -> int:
    count = 0
    for project, repairs in _planned(paths, request):
        count += len(repairs.mended)
        for path in repairs.after:
            # From the masked texts, so that a removed line shows no secret.
            old, new = (project.library.open(Overlay(project.root, None, side), path).lines for side in repairs[:2])
            for line in difflib.unified_diff(old, new, f"a/{path}", f"b/{path}", lineterm=""):
                say(line)
    say(f"`sessionlint check --fix` would mend {counted(count, 'finding')}.", aside=True)
    return int(count > 0)
