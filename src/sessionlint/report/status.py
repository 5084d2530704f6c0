"""`status` on one screen."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from sessionlint import globs
from sessionlint.report.safety import inert
from sessionlint.wording import counted

_MOST_ROWS = 12
_MOST_WORKSPACES = 8


def render(workspaces: list[dict[str, Any]], verbose: bool) -> str:
    if not workspaces:
        return "No workspace found: none of these files is agent state that sessionlint knows.\n"
    most_rows = None if verbose else _MOST_ROWS if len(workspaces) <= _MOST_WORKSPACES else 0
    return "\n".join(inert(line) for workspace in workspaces for line in _workspace(workspace, most_rows)) + "\n"


def _workspace(workspace: dict[str, Any], most_rows: int | None) -> Iterator[str]:
    files, root = workspace["files"], workspace["root"]
    tokens = f"; a resume reads about {workspace['resume_tokens']:,} tokens" if workspace["resume_tokens"] else ""
    yield f"{workspace['pack']} at {root}: {counted(len(files), 'file')}{tokens}"
    # What has a budget or a problem comes first, then the records, then the files nearest the top.
    ranked = sorted(
        files, key=lambda one: (not {"budgets", "problem"} & set(one), "status" not in one, one["path"].count("/"))
    )
    shown = ranked[:most_rows]
    names = [globs.relative(one["path"], "" if root == "." else root) for one in shown]
    for name, one in zip(names, shown, strict=True):
        yield f"  {name:<{max(map(len, names))}}  {_described(one)}"
    if shown and len(shown) < len(files):
        yield f"  ... and {len(files) - len(shown):,} more; --verbose lists them"
    if statuses := Counter(one["status"] or "without a status" for one in files if "status" in one):
        yield "  records: " + ", ".join(f"{count} {status}" for status, count in statuses.most_common())
    for gate in workspace["gates"]:
        yield f"  gate {gate['name']}: {gate['verdict']}, {gate['state']}" + (
            f" ({gate['reason']})" if gate["reason"] else ""
        )


def _described(file: dict[str, Any]) -> str:
    budgets = [
        f"{one['used']:,} of {one['limit']:,} {one['unit']}" + (" (over)" if one["used"] > one["limit"] else "")
        for one in file.get("budgets", ())
    ]
    status = [file["status"] or "no status"] if "status" in file else []
    return ", ".join([*(budgets or [counted(file["lines"], "line")]), *status, *filter(None, [file.get("problem")])])
