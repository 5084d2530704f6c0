"""Reading configuration, rule and pack files, with the line of any mistake."""

import os
from typing import TYPE_CHECKING, Any

from sessionlint.errors import ConfigError
from sessionlint.snapshot.base import Snapshot, Unreadable

if TYPE_CHECKING:
    from sessionlint.schemas import Path

MAX_BYTES = 20_000_000


def text_in(snapshot: Snapshot, path: str) -> str:
    try:
        return _decoded(snapshot.read(path, MAX_BYTES))
    except Unreadable as error:
        raise ConfigError(path, 1, f"cannot be read: {error}") from None


def text_at(path: str) -> str:
    """A file that the user named, which may lie anywhere."""
    if not os.path.isfile(path):
        raise ConfigError(path, 1, "there is no such file")
    try:
        with open(path, "rb") as file:
            return _decoded(file.read(MAX_BYTES))
    except OSError as error:
        raise ConfigError(path, 1, f"cannot be read: {error.strerror}") from None


def _decoded(data: bytes) -> str:
    if data.isascii():
        return data.decode()  # Spares each write of an agent an import.
    from sessionlint.document.encoding import decode

    return decode(data).text


def parse(path: str, text: str, schema: str | None, items: dict[str, Any] | None = None) -> dict[str, Any]:
    """With the name of a schema, the data is validated and its short spellings are written out.

    `items` are the item types of a rule's pack.
    """
    from sessionlint.document import yaml_text

    try:
        data = yaml_text.load(text)
    except yaml_text.BadYaml as error:
        advice = _space_advice(text, error.line) or _quoting_advice(text, error.line)
        raise ConfigError(path, error.line, f"not valid YAML: {error.cause}{advice}") from None
    parsed: dict[str, Any] = {} if data is None else data
    if schema is None:
        return parsed
    from sessionlint import schemas
    from sessionlint.config.schema import is_option, schema_of, written_out

    version = parsed.get("version") if schema == "config" and isinstance(parsed, dict) else None
    if isinstance(version, int) and version > 1:
        raise mistake(path, text, ["version"], f"version {version} needs a newer sessionlint")
    if version == "1":  # Other tools' files have it in quotes.
        parsed["version"] = 1
    _require_text_keys(path, text, parsed, [])
    for problem in schemas.problems(parsed, schema_of(schema)):
        is_misplaced = "with" in problem.valid_keys and is_option(problem.path[-1])
        cause = f"unknown key '{problem.path[-1]}'; a kind's options go under `with`" if is_misplaced else problem.cause
        raise mistake(path, text, problem.path, cause)
    try:
        return written_out(parsed, schema, items or {})
    except schemas.Invalid as error:
        raise mistake(path, text, error.problem.path, error.problem.cause) from None


def _space_advice(text: str, number: int) -> str:
    """Text from a web page has no-break spaces, which look like spaces. YAML may stumble only on a later line."""
    import re

    for position, line in enumerate(text.split("\n")[:number], 1):
        if re.match(r"[ -]*(?:[^\s#:]+:)?\xa0", line):
            return f"; line {position} has a no-break space, so type a plain one"
    return ""


def _quoting_advice(text: str, number: int) -> str:
    """Globs and regular expressions are full of characters that YAML reads as its own."""
    import re

    line = "".join(text.split("\n")[number - 1 : number])
    if re.search(r'"[^"]*\\', line):
        return "; put a regular expression in single quotes"
    if re.search(r"(?:^|[\[,:-])\s*[*!]", line):
        return "; put a glob that starts with * or ! in quotes"
    return ""


def _require_text_keys(path: str, text: str, value: Any, place: "Path") -> None:
    if isinstance(value, list):
        for position, inner in enumerate(value):
            _require_text_keys(path, text, inner, [*place, position])
    elif isinstance(value, dict):
        are_values = "steps" in place[:-1] or "spellings" in place  # Such as `false`.
        for key, inner in value.items():
            if not isinstance(key, str | int | float if are_values else str):
                raise mistake(path, text, [*place, key], f"the key {key} must be text; put it in quotes")
            _require_text_keys(path, text, inner, [*place, key])


def mistake(path: str, text: str, place: "Path", cause: str) -> ConfigError:
    from sessionlint.detectors.secrets import redact
    from sessionlint.document.yaml_text import line_of

    line = line_of(text, place)
    return ConfigError(path, line, redact(cause) + _space_advice(text, line))
