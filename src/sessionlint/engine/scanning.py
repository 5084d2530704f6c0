"""Running the part of a check that depends on content alone: once for each content, and on all cores."""

import os
from itertools import islice
from typing import Any

from sessionlint.checks import KINDS, module_of
from sessionlint.checks.issue import Options
from sessionlint.document.document import Document, Facts
from sessionlint.engine.packs import Rule
from sessionlint.patterns import RunawayPattern

MOST_ISSUES = 1000  # Of one rule in one file.
_FILES_WORTH_FORKING = 150
_MOST_WORKERS = 4


class Scan:
    """A rule's options, made concrete for one workspace."""

    def __init__(self, rule: Rule, options: Options) -> None:
        self.rule, self.options = rule, options
        self.name = f"{rule.kind} {options}"
        self.runaway = ""  # A pattern that ran out of time, after which the rule is not tried again.

    def accepts(self, document: Document) -> bool:
        return not document.problem or (document.has_text and KINDS[self.rule.kind].by_line)

    def rows(self, document: Document) -> list[tuple[Any, ...]]:
        if self.name not in document.facts:
            if self.runaway or not self.accepts(document):
                return []
            most = None if KINDS[self.rule.kind].checks else MOST_ISSUES + 1
            try:
                found = [tuple(row) for row in islice(module_of(self.rule.kind).scan(self.options, document), most)]
            except RunawayPattern as error:
                self.runaway = str(error)
                raise
            document.facts[self.name] = found
        rows: list[tuple[Any, ...]] = document.facts[self.name]
        return rows


Work = list[tuple[Document, list[Scan]]]
_inherited: Work = []


def learn(document: Document, scans: list[Scan]) -> None:
    """Everything that a run will ask of a file, while its text is in memory."""
    from sessionlint.document import allowances

    for scan in scans:
        try:
            scan.rows(document)
        except RunawayPattern:
            continue  # The run reports it from `scan.runaway`.
    if document.has_text:
        _ = document.secrets, document.unclosed, allowances.read(document)


def run_all(work: Work) -> None:
    pending = [
        job for job in work if "allowances" not in job[0].facts or any(scan.name not in job[0].facts for scan in job[1])
    ]
    if len(pending) >= _FILES_WORTH_FORKING and (workers := _workers()) > 1:
        _run_forked(pending, workers)
    for document, scans in pending:
        learn(document, scans)


def _workers() -> int:
    import threading

    if not hasattr(os, "fork") or threading.active_count() > 1:
        return 1
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _MOST_WORKERS)


def _run_forked(pending: Work, workers: int) -> None:
    """Whatever the workers fail to deliver is left for the caller to do."""
    import multiprocessing
    import signal
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    for document, scans in pending[:3]:
        learn(document, scans)  # So that the workers inherit the imports and compiled patterns.
    _inherited[:] = pending
    try:
        ignore_interrupt = (signal.SIGINT, signal.SIG_IGN)
        pool = ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), signal.signal, ignore_interrupt)
        try:
            for (document, _), facts in zip(
                pending, pool.map(_learn_one, range(len(pending)), chunksize=20), strict=True
            ):
                document.facts.update(facts)
        finally:
            pool.shutdown(cancel_futures=True)
    except (OSError, BrokenExecutor, NotImplementedError):
        return
    finally:
        _inherited.clear()


def _learn_one(position: int) -> Facts:
    document, scans = _inherited[position]
    facts = document.facts
    learn(document, scans)
    return facts if document.facts is facts else {}
