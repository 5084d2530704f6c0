"""What item types say before any file is read: their fields, their files, and their mistakes."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from sessionlint.items.item import BLANK, as_list
from sessionlint.model.issue import Options
from sessionlint.schemas import Invalid, Path
from sessionlint.wording import quoted, suggestion

PLACES = ("file", "folder")  # `per` knows these without a definition.
_BUILT_IN = {
    "section": ["level"],
    "list-item": ["checked", "mark", "number", "depth"],
    "table-row": ["number"],
    "data": ["value", "key", "number"],
}
_READERS = ("label", "column", "key", "template")


class Use(NamedTuple):
    """An option names item types, or a field that one of them must have."""

    place: Path
    types: list[str]
    field: str = ""
    also: Collection[str] = ()  # Other names that may stand here.


def chain(types: Options, name: str) -> list[Options]:
    """A type and those that it lies in, innermost first."""
    return [types[name], *(chain(types, types[name]["in"]) if "in" in types[name] else ())]


def closure(types: Options, wanted: Iterable[str]) -> Options:
    names = [name for name in wanted if name in types]
    for name in names:
        if "in" in types[name]:
            names.append(types[name]["in"])
    return {name: types[name] for name in sorted(names)}


def globs_of(types: Options, name: str) -> list[str]:
    """Of the files that its items lie in."""
    definition = types[name]
    if definition["from"] == "folder":
        return [glob + "/**" for glob in places_of(types, name)]
    if "files" in definition:
        return places_of(types, name)
    return globs_of(types, definition["in"])


def places_of(types: Options, name: str) -> list[str]:
    """Its own `files`, from the workspace."""
    own = [glob.rstrip("/") if types[name]["from"] == "folder" else glob for glob in types[name]["files"]]
    own = [glob + "**" if glob.endswith("/") else glob for glob in own]
    if "in" not in types[name]:
        return own
    folders = [glob for glob in places_of(types, types[name]["in"]) if not glob.startswith("!")]
    return [f"{'!' * glob.startswith('!')}{folder}/{glob.removeprefix('!')}" for glob in own for folder in folders]


def fields_of(definition: Options) -> list[str]:
    groups = re.findall(r"\(\?P?<(\w+)>", definition.get("match", ""))
    return ["name", "text", "path", *_BUILT_IN.get(definition["from"], ()), *groups, *definition.get("fields", ())]


def in_condition(place: Path, types: list[str], condition: Any) -> Iterator[Use]:
    for position, tests in enumerate(as_list(condition or [])):
        at: Path = [*place, position] if isinstance(condition, list) else place
        yield from (Use([*at, field], types, field) for field in tests)


def check_use(types: Options, use: Use) -> None:
    for name in use.types:
        if name not in types and name not in use.also:
            hint = suggestion(name, [*types, *use.also]) or "; define it under `items`"
            raise Invalid(use.place, f"unknown item type {quoted(name)}{hint}")
    if use.field and use.field not in use.also:
        causes = [_unknown_field(types, name, use.field, use.also) for name in use.types]
        if all(causes):
            raise Invalid(use.place, causes[0] if causes else f"unknown field {quoted(use.field)}")


def _unknown_field(types: Options, name: str, field: str, also: Collection[str] = ()) -> str:
    definition = types[name]
    if field.startswith("parent."):
        if "in" not in definition:
            return f"'{name}' has no parent, since it has no `in`"
        return _unknown_field(types, definition["in"], field.removeprefix("parent."))
    known = fields_of(definition)
    if field in known or definition["from"] == "data":  # Data brings its own keys.
        return ""
    return f"'{name}' has no field {quoted(field)}{suggestion(field, {*known, *also})}"


def check_types(types: Options, places: dict[str, Path]) -> None:
    """Those that `places` has, with where each is written."""
    for name, place in places.items():
        seen = [name]
        while "in" in types[seen[-1]]:
            check_use(types, Use([*places.get(seen[-1], place), "in"], [types[seen[-1]]["in"]]))
            seen.append(types[seen[-1]]["in"])
            if seen[-1] in seen[:-1] or len(seen) > 20:
                raise Invalid(
                    [*place, "in"], f"item types are nested in a cycle: {' in '.join(seen)}; give one `files`"
                )
    for name, place in places.items():
        _check_source(types, name, place)
        _check_fields(types, name, place)
        for use in in_condition([*place, "where"], [name], types[name].get("where")):
            check_use(types, use)


def _check_source(types: Options, name: str, place: Path) -> None:
    definition = types[name]
    source, outer = definition["from"], types[definition["in"]]["from"] if "in" in definition else None
    if "." in name:
        raise Invalid(place, f"the name of an item type may not hold a dot; call it '{name.replace('.', '-')}'")
    if "files" not in definition and (outer is None or source == "folder"):
        raise Invalid(place, f"'{name}' needs `files`" + ("" if outer else ", or `in` to nest it in another item type"))
    if outer not in (None, "folder") and ("files" in definition or source in PLACES):
        raise Invalid([*place, "in"], "only a folder holds files; leave out `in`, or `files`")
    if source == "data" and outer not in (None, "data", *PLACES):
        raise Invalid([*place, "in"], f"data cannot be nested in a {outer}; give it `files`")
    if source == "match" and "match" not in definition:
        raise Invalid(place, f"'{name}' needs `match`, the pattern to look for")
    if "at" in definition and source not in ("data", "folder"):
        raise Invalid([*place, "at"], "`at` is for `from: data` and `from: folder`; did you mean `match`?")
    for path in definition.get("at", ()) if source == "data" else ():
        _check_path([*place, "at"], path)


def _check_path(place: Path, path: str) -> None:
    from sessionlint.items import jsonpath

    try:
        jsonpath.steps(path)
    except ValueError as error:
        raise Invalid(place, f"{quoted(path)} is not a JSONPath of names and wildcards: {error}") from None


def _check_fields(types: Options, name: str, place: Path) -> None:
    definition, so_far = types[name], dict[str, Any]()
    for field, readers in definition.get("fields", {}).items():
        at: Path = [*place, "fields", field]
        for reader in as_list(readers):
            if len(given := [key for key in _READERS if key in reader]) > 1:
                raise Invalid(at, f"a field takes `{given[0]}` or `{given[1]}`; for both, write a list of two")
            if not given and not reader.keys() & {"match", "default"}:
                raise Invalid(at, "a field needs `match`, `label`, `column`, `key` or `template`")
            if "column" in reader and definition["from"] != "table-row":
                raise Invalid(at, "`column` is for `from: table-row`; did you mean `label`?")
            if "key" in reader and definition["from"] not in ("data", "file"):
                raise Invalid(at, "`key` is for `from: data` and `from: file`; did you mean `label`?")
            if reader.get("key", "").startswith("$"):
                _check_path(at, reader["key"])
            for blank in re.findall(BLANK, reader.get("template", "")):
                is_ahead = blank in definition["fields"] and blank not in fields_of(definition | {"fields": so_far})
                if is_ahead and definition["from"] != "data":
                    raise Invalid(at, f"'{blank}' is used before it is defined; define it above '{field}'")
                check_use(types, Use(at, [name], blank))
        so_far[field] = readers
