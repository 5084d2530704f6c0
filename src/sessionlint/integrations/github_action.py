"""What the GitHub Action does: fetch the history, check, annotate, summarise, and set the outputs."""

import os
import sys

from sessionlint import report as reporting
from sessionlint.engine import checking
from sessionlint.engine.project import Project
from sessionlint.engine.request import Request
from sessionlint.errors import HistoryError, SessionlintError
from sessionlint.findings import Report
from sessionlint.integrations import ci
from sessionlint.report import github
from sessionlint.snapshot import fetching
from sessionlint.storage import write_atomically


def _input(name: str, default: str = "", valid: tuple[str, ...] = ()) -> str:
    value = os.environ.get("INPUT_" + name.upper().replace("-", "_"), "").strip() or default
    if valid and value not in valid:
        raise SessionlintError(f"the input '{name}' is '{value}'; it must be {' or '.join(valid)}")
    return value


def run() -> int:
    fail_on = _input("fail-on", "error", ("error", "warning"))
    _input("upload-sarif", "false", ("true", "false"))
    sarif_file = _input("sarif-file", "sessionlint.sarif")
    if len(sarif_file.splitlines()) > 1:
        raise SessionlintError("the input 'sarif-file' must be one line")
    [(root, paths)] = checking.by_root([_input("path", ".")]).items()
    report = _check(root, Request(paths, base=_input("base") or None, config=_input("config") or None))
    sys.stdout.write(reporting.render(report, "github"))
    write_atomically(sarif_file, reporting.render(report, "sarif").encode())
    _append("GITHUB_STEP_SUMMARY", github.job_summary(report))
    outputs = {f"{level}s": report.count(level) for level in ("error", "warning", "note")} | {"sarif-file": sarif_file}
    _append("GITHUB_OUTPUT", "".join(f"{name}={value}\n" for name, value in outputs.items()))
    return int(report.fails(fail_on))


def _append(variable: str, text: str) -> None:
    if path := os.environ.get(variable):
        with open(path, "a", encoding="utf-8") as file:
            file.write(text)


def _check(root: str, request: Request) -> Report:
    with Project(root) as project:
        repository = project.require_repository("the action (is there an actions/checkout step before it?)")
        event = ci.event_for(project) or ci.Event()
        names = [event.default_branch, event.target_branch]
        failure = fetching.complete(repository, [*filter(None, names)], [*filter(None, [event.base, request.base])])
    with checking.opened(root, request.paths) as project:  # Anew, since the fetch changed what git has.
        try:
            repository = project.require_repository("the action")
            if (
                request.base
                and not repository.find_commit(request.base)
                and repository.find_commit(f"origin/{request.base}")
            ):
                request = request._replace(base=f"origin/{request.base}")
            request, notices = ci.adapt(project, event, request)
            report = checking.check(project, request)
        except HistoryError as error:
            tried = f" Fetching it failed ({failure})." if failure else ""
            raise HistoryError(f"{error}.{tried} In the workflow, set `fetch-depth: 0` on actions/checkout.") from None
    report.notices += notices
    return report
