"""The project that a command without paths works on."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from sessionlint.engine import checking
from sessionlint.engine.judging import Judgement
from sessionlint.engine.location import locate
from sessionlint.engine.policy import Policy
from sessionlint.engine.project import Project
from sessionlint.engine.request import Request


@contextmanager
def judged(request: Request, path: str | None = None) -> Iterator[Judgement]:
    [(root, inner)] = checking.by_root([path] if path else []).items()
    with checking.opened(root, inner) as project:
        yield checking.prepare(project, request._replace(paths=inner))


@contextmanager
def policy(config_file: str | None = None) -> Iterator[Policy]:
    with Project(locate(os.curdir)[0]) as project:
        yield project.load_policy(None, config_file, cache_facts=False)
