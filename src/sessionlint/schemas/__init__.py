"""The published JSON Schemas, and validation against them or against a rule's own."""

import os
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from jsonschema import ValidationError

NAMES = ("config", "rule", "pack")
Path = list[str | int]


def text_of(name: str) -> str:
    with open(os.path.join(os.path.dirname(__file__), f"{name}.schema.json"), encoding="utf-8") as file:
        return file.read()


@cache
def load(name: str) -> dict[str, Any]:
    import json

    schema: dict[str, Any] = json.loads(text_of(name))
    return schema


def faults(value: Any, schema: dict[str, Any]) -> list[tuple[Path, str]]:
    """Where `value` breaks `schema`, and how."""
    from sessionlint.schemas.validation import errors

    return [fault for error in errors(value, schema) for fault in _explained(error)]


def _explained(error: "ValidationError") -> Iterator[tuple[Path, str]]:
    from jsonschema.exceptions import best_match

    from sessionlint.wording import quoted, suggestion

    # Of several alternatives, the one that at least has the right type was probably meant.
    meant = [inner for inner in error.context or () if inner.validator != "type" or inner.relative_path]
    if meant and error.validator == "anyOf":
        yield from _explained(best_match(meant))
        return
    path: Path = list(error.absolute_path)
    where = f"'{path[-1]}': " if path and isinstance(path[-1], str) else ""
    schema: Any = error.schema
    value: Any = error.instance
    if error.validator == "additionalProperties" and "properties" in schema:
        for key in (key for key in value if key not in schema["properties"]):
            yield [*path, key], f"unknown key {quoted(str(key))}{suggestion(str(key), schema['properties'])}"
    elif error.validator == "enum":
        yield path, f"{where}unknown value {quoted(str(value))}{suggestion(str(value), map(str, schema['enum']))}"
    elif error.validator == "format" and error.cause:
        yield path, f"{where}{quoted(str(value))} is not a valid {schema['format']}: {error.cause}"
    else:
        yield path, where + (error.message if len(error.message) < 200 else "..." + error.message[-150:])
