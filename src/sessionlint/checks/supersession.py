"""Whether each superseded record leads to a successor."""

import re
from collections.abc import Iterator

from sessionlint import globs
from sessionlint.checks import records
from sessionlint.checks.context import Context, resolve
from sessionlint.checks.issue import Issue, Options
from sessionlint.checks.records import Record
from sessionlint.document import fields, references
from sessionlint.wording import quoted


def _named(text: str, source: Record, found: list[Record], context: Context) -> tuple[list[Record], list[str], bool]:
    """The records that `text` names, the names that lead nowhere, and whether it points at something else."""
    by_path = {record.path: record for record in found}
    hits, dead, elsewhere = [], [], "://" in text
    for link in references.on_line(text, words=True):
        paths = [
            path for folder in (globs.parent(source.path), "") if (path := resolve(folder, link.target.lstrip("/")))
        ]
        named = [by_path[path] for path in paths if path in by_path]
        named = named or [
            record
            for record in found
            if record.name.rpartition(".")[0] == globs.basename(link.target).removesuffix(".md").removesuffix(".html")
        ]
        hits += named[:1]
        if not named and link.target.endswith(".md") and not any(map(context.subject.may_hold, paths)) and paths:
            dead.append(link.target)
        elif not named:
            elsewhere = True
    label = re.sub(r"\]\([^)]*\)|\w+://\S+", "", text)
    series = re.escape(source.series or "adr")
    ids = re.finditer(
        rf"(?i)(?<![\w/])(?:adr|{series})s?[- _#]{{0,2}}(\d{{1,5}})(?!\d)|^[\W_]*(?<!#)(\d{{1,5}})(?!\d|[-/]\d\d[-/])",
        label,
    )
    for match in [] if hits or elsewhere else list(ids)[:10]:
        number = int(match[1] or match[2])
        same = [record for record in found if record.number == number]
        near = [record for record in same if globs.parent(record.path) == globs.parent(source.path)]
        hits += (near or same)[:1]
        if not same:
            listed = (records.number_in_name(path) for path in context.paths)  # Also those that cannot be read.
            elsewhere = elsewhere or number in listed
            dead.append(match[0].strip(" *[(:`"))
    return hits, [] if hits or elsewhere else dead, elsewhere


def faults(options: Options, context: Context, found: list[Record]) -> Iterator[Issue]:
    claimed = {
        old.path
        for record in found
        for text in record.head.replaces
        for old in _named(text, record, found, context)[0]
        if old is not record
    }
    following: dict[str, str] = {}
    for record in (record for record in found if record.stage == "superseded"):
        readings = [(_named(text, record, found, context), text, line) for text, line in record.head.replaced_by]
        hits = [hit for (named, _, _), _, _ in readings for hit in named]
        dead = [(name, line) for (_, names, _), _, line in readings for name in names]
        described = any(
            elsewhere
            or (not options.get("successor_by_id") and re.search(r"\w{3}", text) and not _is_placeholder(text))
            for (_, _, elsewhere), text, _ in readings
        )
        line = record.head.status_line
        if others := [hit for hit in hits if hit is not record]:
            following[record.path] = others[0].path
        elif hits:
            yield Issue("the record is superseded by itself", line, path=record.path)
        elif dead:
            yield Issue(f"the successor {quoted(dead[0][0])} does not exist", dead[0][1], path=record.path)
        elif not described and record.path not in claimed:
            yield Issue("the record is superseded, but names no successor", line, path=record.path)
    lines = {record.path: record.head.status_line for record in found}
    while following:
        trail = [min(following)]
        while trail[-1] in following:
            trail.append(following.pop(trail[-1]))
        if trail[-1] in trail[:-1]:
            cycle = trail[trail.index(trail[-1]) :]
            message = "the records supersede each other in a cycle: " + " -> ".join(map(globs.basename, cycle[:10]))
            yield Issue(message, lines[cycle[0]], path=cycle[0])


def _is_placeholder(text: str) -> bool:
    return fields.is_placeholder(text.strip(" :.")) or bool(
        re.search(r"(?i)\b(?:n{3,}|x{3,}|tbd|todo|none|null)\b", text)
    )
