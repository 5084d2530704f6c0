"""jsonschema, set up to stay offline and to stop a runaway pattern."""

from collections.abc import Iterator
from typing import Any

from jsonschema import Draft202012Validator, FormatChecker, ValidationError, validators
from jsonschema.exceptions import SchemaError
from referencing import Registry
from referencing.exceptions import Unresolvable

from sessionlint import globs
from sessionlint.patterns import Pattern

_formats = FormatChecker(["date"])


@_formats.checks("regex", Exception)
def _is_regex(value: object) -> bool:
    return not isinstance(value, str) or bool(Pattern(value))


@_formats.checks("glob", Exception)
def _is_glob(value: object) -> bool:
    if isinstance(value, str) and ".." in value.split("/"):
        raise ValueError("it may not leave its folder")
    return not isinstance(value, str) or bool(globs.translate(value.lstrip("!/") or "*"))


@_formats.checks("json-schema", ValueError)
def _is_schema(value: Any) -> bool:
    try:
        Draft202012Validator.check_schema(value, format_checker=_formats)
    except SchemaError as error:
        raise ValueError(error.message) from None
    return True


def _pattern(validator: Any, source: str, value: object, schema: Any) -> Iterator[ValidationError]:
    if isinstance(value, str) and not Pattern(source).search(value):
        yield ValidationError(f"{value!r} does not match {source!r}")


_Validator = validators.extend(Draft202012Validator, {"pattern": _pattern})  # type: ignore[no-untyped-call]


def errors(value: Any, schema: dict[str, Any]) -> list[ValidationError]:
    try:
        return list(_Validator(schema, registry=Registry(), format_checker=_formats).iter_errors(value))
    except Unresolvable as error:
        return [ValidationError(f"the schema refers to {error.ref}, which is not inside it")]
    except RecursionError:
        return [ValidationError("the schema refers to itself without end")]
