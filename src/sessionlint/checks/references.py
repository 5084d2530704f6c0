"""Links, paths and record ids that must lead somewhere."""

import re
from collections.abc import Iterator

from sessionlint import globs
from sessionlint.checks import scope
from sessionlint.checks.context import Context, resolve
from sessionlint.checks.issue import Issue, Options
from sessionlint.document import fields, lists, references
from sessionlint.document.document import Document
from sessionlint.document.references import Reference
from sessionlint.snapshot.base import Snapshot
from sessionlint.wording import quoted


def scan(options: Options, document: Document) -> Iterator[Reference]:
    forms = options.get("forms", ["link"])
    if forms == ["link"] and "field" not in options and "](" not in document.raw and "]:" not in document.raw:
        return
    for part in scope.parts(options, document):
        if "field" in options:
            for found in fields.by_name(fields.read(document, part), [options["field"]]).values():
                listed = references.on_line(document.line(found[0].line), found[0].line, words=True)
                yield from (first._replace(form="item") for first in listed[:1] if first.target in found[0].value)
            continue
        leading = {}
        if "item" in forms:
            for item in lists.read(document, part.body):
                line = document.line(item.line)
                for first in references.on_line(line, item.line, words=True)[:1]:
                    if first.form == "link" or not re.search(r"[^\W\d_]", line[: first.column - 1]):
                        leading[first.line, first.column] = first._replace(form="item")
        yield from leading.values()
        for reference in references.read(document, part.body):
            if reference.form in forms and (reference.line, reference.column) not in leading:
                yield reference
        if "id" in forms:
            yield from _ids(options["records"]["prefix"], document, part.body)


def _ids(prefix: str, document: Document, lines: range) -> Iterator[Reference]:
    for number, line in document.prose(lines):
        for match in re.finditer(rf"(?<![\w/-]){re.escape(prefix)}[- ](\d{{1,5}})(?!\w)", line):
            yield Reference("id", match[1], number, match.start() + 1, match.end() + 1)


def check(options: Options, context: Context) -> Iterator[Issue]:
    for document in context.documents():
        found = [Reference(*row) for row in context.engine.scanned(document)]
        if ids := [reference for reference in found if reference.form == "id"]:
            yield from _check_ids(options["records"], context, document, ids)
        for reference in found:
            if reference.form != "id" and _is_dead(options, context, document.path, reference):
                yield _issue(f"{quoted(reference.target, 120)} does not exist", document, reference)


def _issue(message: str, document: Document, at: Reference) -> Issue:
    return Issue(message, at.line, at.column, at.line, at.end_column, path=document.path, in_entry=True)


def _is_dead(options: Options, context: Context, source: str, reference: Reference) -> bool:
    target = reference.target.lstrip("/")
    if re.search(context.vocabulary["references"]["never"], reference.target):
        return False
    top, slash, _ = target.removeprefix("./").partition("/")
    is_beside = target.endswith(".md") and (not slash or context.subject.is_folder(context.place.path(top)))
    if options.get("only_beside") and (not is_beside or reference.target.startswith(("/", "../"))):
        return False
    folders = dict.fromkeys([globs.parent(source), context.place.root, context.place.home, ""])
    paths = [path for folder in folders if (path := resolve(folder, target)) is not None]
    if resolve(globs.parent(source), target) is None:
        return False  # What lies outside the repository cannot be seen.

    def exists(snapshot: Snapshot | None) -> bool:
        # Site generators let a link leave out the suffix, or name the page that they will build.
        pages = [re.sub(r"(?:\.html)?$", ".md", path, count=1) for path in paths]
        return snapshot is not None and any(map(snapshot.may_hold, paths + pages))

    scene = context.scene
    if exists(context.subject) or (
        scene.is_staged and exists(scene.disk) and not any(p in scene.touched for p in paths)
    ):
        return False
    snapshots: list[Snapshot] = [context.subject]
    if options.get("also_default_branch") and scene.repository and scene.repository.default_tip:
        snapshots.append(scene.repository.default_tip)
    return not exists(snapshots[-1]) and _promises_a_file(context, reference, snapshots, list(folders))


def _promises_a_file(context: Context, reference: Reference, snapshots: list[Snapshot], folders: list[str]) -> bool:
    target = reference.target
    has_known_suffix = target.rpartition(".")[2].lower() in context.vocabulary["references"]["suffixes"]
    if reference.form == "link":
        # Without a suffix, "/guide" or "../guide/" is a route of a site.
        return has_known_suffix or "/" not in target or not (target.startswith(("/", "../")) or "." in target[2:])
    if reference.form == "item" or (reference.form == "mention" and "/" in target):
        return has_known_suffix
    top, slash, _ = target.removeprefix("./").partition("/")
    under_known_folder = any(
        snapshot.is_folder(globs.join(folder, top)) for snapshot in snapshots for folder in folders
    )
    return has_known_suffix and bool(slash and top) and under_known_folder


def _check_ids(settings: Options, context: Context, document: Document, ids: list[Reference]) -> Iterator[Issue]:
    from sessionlint.checks import records

    known = {records.number_in_name(path) for path in context.engine.files_in(context.subject, settings["files"])}
    by_number = {record.number: record for record in records.read_all(context, {}, settings["files"])}
    past = context.vocabulary["references"]["past"]
    for reference in ids:
        name, record = f"{settings['prefix']}-{reference.target}", by_number.get(int(reference.target))
        line = document.line(reference.line)
        if int(reference.target) not in known:
            if not re.search(context.vocabulary["references"]["planned"], line[: reference.column - 1]):
                yield _issue(f"{name} does not exist", document, reference)
        elif settings.get("current") and record and record.stage == "superseded" and not re.search(past, line):
            yield _issue(f"{name} is cited as current, but it is superseded", document, reference)
