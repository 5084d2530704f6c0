"""Reading configuration, rule and pack files, with the line of any mistake."""

import os
from typing import Any

from sessionlint import schemas
from sessionlint.errors import ConfigError
from sessionlint.snapshot.base import Snapshot, Unreadable

MAX_BYTES = 20_000_000


def decode(path: str, data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise ConfigError(path, data.count(b"\n", 0, error.start) + 1, "the file is not UTF-8") from None


def text_in(snapshot: Snapshot, path: str) -> str:
    try:
        return decode(path, snapshot.read(path, MAX_BYTES))
    except Unreadable as error:
        raise ConfigError(path, 1, f"cannot be read: {error}") from None


def text_at(path: str) -> str:
    """A file that the user named, which may lie anywhere."""
    if not os.path.isfile(path):
        raise ConfigError(path, 1, "there is no such file")
    try:
        with open(path, "rb") as file:
            return decode(path, file.read(MAX_BYTES))
    except OSError as error:
        raise ConfigError(path, 1, f"cannot be read: {error.strerror}") from None


def parse(path: str, text: str, schema: str | None) -> dict[str, Any]:
    from sessionlint.document import yaml_text

    try:
        data = yaml_text.load(text)
    except yaml_text.BadYaml as error:
        raise ConfigError(path, error.line, f"not valid YAML: {error.cause}") from None
    data = {} if data is None else data
    if schema:
        if (
            schema == "config"
            and isinstance(data, dict)
            and isinstance(data.get("version"), int)
            and data["version"] > 1
        ):
            raise mistake(path, text, ["version"], f"version {data['version']} needs a newer sessionlint")
        _require_text_keys(path, text, data, [])
        if faults := schemas.faults(data, schemas.load(schema)):
            # A misspelt key also makes a required one seem missing; the misspelling is the cause.
            raise mistake(path, text, *min(faults, key=lambda fault: not fault[1].startswith("unknown")))
    parsed: dict[str, Any] = data
    return parsed


def _require_text_keys(path: str, text: str, value: Any, place: schemas.Path) -> None:
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        if isinstance(value, dict) and not isinstance(key, str):
            raise mistake(path, text, [*place, key], f"the key {key} must be text; put it in quotes")
        _require_text_keys(path, text, inner, [*place, key])


def mistake(path: str, text: str, place: schemas.Path, cause: str) -> ConfigError:
    from sessionlint.document.yaml_text import line_of

    return ConfigError(path, line_of(text, place), cause)
