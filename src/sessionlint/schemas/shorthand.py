"""The short spellings that the schemas accept, written out so that the engine and the kinds meet one form."""

from typing import Any

from sessionlint import schemas

Data = dict[str, Any]


def expand(data: Data, schema_name: str) -> Data:
    """`data` must be valid against the schema."""
    schema = schemas.load(schema_name)
    expanded: Data = _expand(data, schema, schema["$defs"])
    if schema_name != "rule":
        return expanded
    expanded["files"] = [glob + "**" if glob.endswith("/") else glob for glob in expanded["files"]]
    expanded["with"] = expand_options(expanded["kind"], expanded["files"], expanded.get("with", {}))
    if "examples" in expanded:  # Stays the last key.
        by_outcome = expanded.pop("examples")
        expanded["examples"] = {outcome: [*map(_example, examples)] for outcome, examples in by_outcome.items()}
    return expanded


def expand_options(kind: str, files: list[str], options: Data) -> Data:
    definitions = schemas.load("rule")["$defs"]
    expanded: Data = _expand(options, definitions.get(kind, {}), definitions)
    if kind == "sections":
        if isinstance(expanded.get("non_empty"), bool):
            expanded["non_empty"] = expanded.get("required", []) if expanded["non_empty"] else []
        for option in expanded.keys() & {"required", "non_empty"}:
            expanded[option] = [_without_hashes(name) for name in expanded[option]]
    elif kind == "files":
        if expanded.get("required") is True:
            expanded["required"] = [glob for glob in files if not glob.startswith("!")]
        if expanded.get("forbidden") is True:
            expanded["forbidden"] = files
    elif kind == "pattern" and isinstance(expanded.get("forbid"), list):
        # A branch reset keeps each alternative's own group numbers.
        expanded["forbid"] = "(?|" + "|".join(f"(?:{source})" for source in expanded["forbid"]) + ")"
    elif kind == "secrets" and isinstance(expanded.get("patterns"), list):
        expanded["patterns"] = {_label(source): source for source in expanded["patterns"]}
    return expanded


def _expand(value: Any, schema: Data, definitions: Data) -> Any:
    """One string stands for a list of it, a key with no value is left out, and `./` means nothing in a glob."""
    if "$ref" in schema:
        schema = definitions[schema["$ref"].rpartition("/")[2]]
    if isinstance(value, str) and "items" in schema:
        value = [value]
    if isinstance(value, list):
        return [_expand(item, schema.get("items", {}), definitions) for item in value]
    if isinstance(value, dict) and "properties" in schema:
        known = schema["properties"]
        defaults = {key: inner["default"] for key, inner in known.items() if "default" in inner}
        given = {key: inner for key, inner in value.items() if inner is not None or key not in known}
        return defaults | {key: _expand(inner, known.get(key, {}), definitions) for key, inner in given.items()}
    if isinstance(value, dict) and isinstance(schema.get("additionalProperties"), dict):
        return {key: _expand(inner, schema["additionalProperties"], definitions) for key, inner in value.items()}
    if isinstance(value, float) and schema.get("type") == "integer":
        return int(value)
    if isinstance(value, str) and schema.get("format") == "glob":
        return "!" + value.removeprefix("!./") if value.startswith("!./") else value.removeprefix("./") or "**"
    return value


def _without_hashes(name: str | list[str]) -> str | list[str]:
    return name.lstrip("# ") if isinstance(name, str) else [spelling.lstrip("# ") for spelling in name]


def _label(source: str) -> str:
    """Labels must differ across rules, and may not show a pattern, which can be the secret itself."""
    import zlib

    return f"a project secret (pattern {zlib.crc32(source.encode()) % 0x10000:04x})"


def _example(example: Data) -> Data:
    """A key with a dot or a slash is a file."""
    tree = {key: text for key, text in example.items() if "." in key or "/" in key}
    if not tree:
        return example
    settings = {key: value for key, value in example.items() if key not in tree}
    return settings | {"files": settings.get("files", {}) | tree}
