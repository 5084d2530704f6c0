"""Required files, name patterns and forbidden places."""

from collections.abc import Iterator
from typing import Any

from sessionlint import globs
from sessionlint.document.document import Document
from sessionlint.model.context import Context
from sessionlint.model.issue import Issue, Options
from sessionlint.model.kind import Kind, lacking, unless_any
from sessionlint.patterns import Pattern
from sessionlint.snapshot.base import FOLDER


def describe(options: Options) -> Kind:
    no_effect = unless_any(options, "required", "forbidden", "names", "folder_names", "forbidden_in_name")
    no_effect += lacking(options, "required", "with_content", "if_files", "if_folder", "if_entries")
    if options.get("with_content") and not all(map(globs.is_literal, options.get("required", ()))):
        no_effect.append("`with_content` has no effect on a wildcard in `required`")
    return Kind(
        runs=["check"],
        about="files",
        depends_on="project",
        other_files=[options["if_entries"]["file"]] if "if_entries" in options else [],
        needs=[],
        history=False,
        protects="",
        can_baseline=True,
        tell_agent={"stop": "error", "start": "error"},
        instead="",
        no_effect=no_effect + lacking(options, "forbidden", "matching"),
    )


def normalise(options: Options, files: list[str]) -> Options:
    meant = {"required": [glob for glob in files if not glob.startswith("!")], "forbidden": files}
    return {option: names for option, names in meant.items() if options.get(option) is True}


def is_stricter(option: str, old: Any, new: Any) -> bool:
    if option == "required":
        return set(old or ()) <= set(new)
    return option == "forbidden" and globs.selects_no_less(old or (), new)


def check(options: Options, context: Context) -> Iterator[Issue]:
    if "required" in options and _applies(options, context):
        yield from _required(options, context)
    for path in context.workspace.glob(context.subject, options.get("forbidden", ())):
        if "matching" not in options or Pattern(options["matching"]).search(context.document(path).text):
            yield Issue(f"{path} {options.get('message', 'must not be here')}", path=path)
    if "names" in options:
        for path in context.paths:
            if not globs.matches(options["names"], globs.basename(path)):
                yield Issue(
                    f"'{globs.basename(path)}' is not named {options.get('form', options['names'][0])}", path=path
                )
    folders = _folders(options, context) if {"folder_names", "forbidden_in_name"} & set(options) else []
    well_named = set(globs.select(options.get("folder_names", ["**"]), [*map(globs.basename, folders)]))
    for folder in folders:
        name = globs.basename(folder)
        has_forbidden = "forbidden_in_name" in options and Pattern(options["forbidden_in_name"]).search(name)
        if has_forbidden or name not in well_named:
            message = f"folder '{name}' is not named {options.get('form', 'as the rule asks')}"
            yield Issue(message, path=_anchor(context, folder))


def _applies(options: Options, context: Context) -> bool:
    place, subject = context.workspace, context.subject
    if "if_folder" in options and not subject.is_folder(place.path(options["if_folder"])):
        return False
    if "if_files" in options and not place.glob(subject, options["if_files"]):
        return False
    if "if_entries" in options:
        logs = context.documents([options["if_entries"]["file"]])
        return any(len(log.entries) >= options["if_entries"]["at_least"] for log in logs)
    return True


def _folders(options: Options, context: Context) -> list[str]:
    """The workspace itself, or its subfolders that match `in_folders`. git cannot hold an empty one."""
    root = context.workspace.root
    if "in_folders" not in options:
        return [root]
    subfolders = [name for name, entry in context.subject.children(root).items() if entry[0] == FOLDER]
    paths = [globs.join(root, name) for name in globs.select(options["in_folders"], subfolders)]
    return [path for path in paths if next(context.subject.walk(path), None)]


def _required(options: Options, context: Context) -> Iterator[Issue]:
    for folder in _folders(options, context):
        cause = f"missing from {folder}"
        for name in options["required"]:
            path = context.workspace.path(name) if name.startswith("/") else globs.join(folder, name)
            if not globs.is_literal(name):
                if not context.workspace._replace(root=folder).glob(context.subject, [name]):
                    yield Issue(f"no file matches {path}", path=_anchor(context, folder), cause=cause)
            elif options.get("with_content"):
                if context.subject.is_file(path) and _is_blank(context.document(path)):
                    yield Issue(f"{path} {options.get('message', 'is empty')}", path=path)
            elif not context.subject.has(path):
                yield Issue(f"{path} is missing", path=path, cause=cause)


def _is_blank(document: Document) -> bool:
    from sessionlint.document import fields

    return not document.problem and not fields.is_filled_in(document, document.whole)


def _anchor(context: Context, folder: str) -> str:
    """Every finding has a file."""
    return min(context.subject.walk(folder, 1), default=None) or min(
        context.subject.walk(folder), default=folder or "."
    )
