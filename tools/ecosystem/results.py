"""What one command of one build says about one repository, and the cache of that."""

import hashlib
import json
import os
import time
from pathlib import Path
from typing import Any, NamedTuple

from builds import Build
from processes import RunError, run
from tables import Repository

LEVELS = ("error", "warning", "note")


class Finding(NamedTuple):
    rule: str
    level: str
    commit: str | None
    path: str
    line: int
    column: int
    message: str
    fingerprint: str


class Result(NamedTuple):
    report: dict[str, Any]
    seconds: float
    failure: str | None = None

    @property
    def findings(self) -> list[Finding]:
        return [Finding(*(finding[field] for field in Finding._fields)) for finding in self.report["findings"]]

    @property
    def joined(self) -> list[Finding]:
        """Those that an error or a warning stands for."""
        shown = [finding for finding in self.report["findings"] if finding["level"] != "note"]
        others = [other for finding in shown for other in finding.get("others", ())]
        return self._replace(report={"findings": others}).findings


class Run(NamedTuple):
    repository: Repository
    command: str
    base: Result
    head: Result


def measure(build: Build, command: str, checkout: Path, timeout: float) -> Result:
    words = [*build.words(), command, "--format", "json"]
    started = time.monotonic()
    try:
        report, failure = _parse(*run(words, checkout, timeout, allowed=(0, 1))), None
    except RunError as error:
        report, failure = {}, str(error)
    return Result(report, round(time.monotonic() - started, 2), failure)


def _parse(output: str, cause: str) -> dict[str, Any]:
    """An uncaught exception exits with 1, as findings do."""
    try:
        report = json.loads(output)
    except ValueError:
        report = None
    if not isinstance(report, dict) or "workspaces" not in report:
        raise RunError(f"printed no report: {cause}")
    return report


def measure_once(build: Build, command: str, checkout: Path, timeout: float, work: Path, refresh: bool) -> Result:
    """A failure is not kept, since it may be the machine's."""
    key = hashlib.sha256(build.name.encode()).hexdigest()[:16]
    file = work / "results" / key / f"{checkout.name}.{checkout.parent.name}.{command}.json"
    if file.exists() and not refresh:
        return Result(**json.loads(file.read_bytes()))
    result = measure(build, command, checkout, timeout)
    if not result.failure:
        file.parent.mkdir(parents=True, exist_ok=True)
        partial = file.with_suffix(f".{os.getpid()}")
        partial.write_text(json.dumps(result._asdict()))
        partial.replace(file)
    return result
