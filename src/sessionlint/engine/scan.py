"""Running the part of a check that depends on content alone: once for each content, and on all cores."""

import os
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import Any

from sessionlint.config.packs import Rule
from sessionlint.document import allowances
from sessionlint.document.document import Document, Results
from sessionlint.kinds import module_of
from sessionlint.model.issue import Options
from sessionlint.patterns import RunawayPattern

MOST_ISSUES = 1000  # Of one rule in one file.
_FILES_WORTH_FORKING = 150
_MOST_WORKERS = 4


class Scan:
    """A rule's options, made concrete for one workspace."""

    def __init__(self, rule: Rule, options: Options) -> None:
        self.rule, self.options = rule, options
        self.runaway = ""  # A pattern that ran out of time, after which the rule is not tried again.

    @cached_property
    def name(self) -> str:
        return f"{self.rule.kind} {self.options}"

    def accepts(self, document: Document) -> bool:
        return not document.problem or (document.has_text and self.rule.traits.depends_on == "lines")

    def rows(self, document: Document) -> list[tuple[Any, ...]]:
        if self.name not in document.results:
            if self.runaway or not self.accepts(document):
                return []
            most = None if self.rule.traits.checks else MOST_ISSUES + 1
            try:
                found = [tuple(row) for row in islice(module_of(self.rule.kind).scan(self.options, document), most)]
            except RunawayPattern as error:
                self.runaway = str(error)
                raise
            document.results[self.name] = found
        rows: list[tuple[Any, ...]] = document.results[self.name]
        return rows


class Job:
    """Everything that a run will ask of one file, to be worked out while its text is in memory."""

    def __init__(self, document: Document, scans: list[Scan], form: bool) -> None:
        self.document, self.scans = document, scans
        self.form = form  # Whether findings about form are wanted too.

    @property
    def is_done(self) -> bool:
        results = self.document.results
        return (
            "allowances" in results
            and ("unclosed" in results or not self.form)
            and results.keys() >= {scan.name for scan in self.scans}
        )

    def do(self) -> None:
        document = self.document
        for scan in self.scans:
            with suppress(RunawayPattern):  # The run reports it from `scan.runaway`.
                scan.rows(document)
        if document.has_text:
            _ = document.secrets, allowances.read(document), self.form and document.unclosed


_inherited: list[Job] = []  # How forked workers get their jobs, which cannot be pickled.


def run_all(jobs: Iterable[Job]) -> None:
    pending = [job for job in jobs if not job.is_done]
    contents = {job.document.key for job in pending}
    if len(contents) >= _FILES_WORTH_FORKING and (workers := _workers()) > 1:
        _run_forked(pending, workers)
    for job in pending:
        if not job.is_done:
            job.do()


def _workers() -> int:
    import threading

    if not hasattr(os, "fork") or threading.active_count() > 1:
        return 1
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _MOST_WORKERS)


def _run_forked(jobs: list[Job], workers: int) -> None:
    """Whatever the workers fail to deliver is left for the caller to do."""
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    for job in jobs[:3]:
        job.do()  # So that the workers inherit the imports and compiled patterns.
    _inherited[:] = jobs
    try:
        pool = ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _start_worker)
        try:
            for job, results in zip(jobs, pool.map(_do_inherited, range(len(jobs)), chunksize=20), strict=True):
                job.document.results.update(results)
        finally:
            pool.shutdown(cancel_futures=True)
    except (OSError, BrokenExecutor, NotImplementedError):
        return
    finally:
        _inherited.clear()


def _start_worker() -> None:
    """The parent answers Ctrl-C. However it ends, the worker follows."""
    import multiprocessing
    import signal
    import threading

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()


def _do_inherited(position: int) -> Results:
    job = _inherited[position]
    results = job.document.results
    job.do()
    return results if job.document.results is results else {}  # Otherwise the file changed under us.
