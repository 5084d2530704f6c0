"""No two items have the same id, here, on the target branch or, for a numbered file or folder, on a sibling.

Each write to a log is scanned, so what only the other functions need is imported late.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from sessionlint.document.document import Document
from sessionlint.items.definitions import Use
from sessionlint.items.in_text import may_lie_in
from sessionlint.model.context import Context
from sessionlint.model.issue import Issue, Options
from sessionlint.model.kind import Kind

if TYPE_CHECKING:
    from sessionlint.numbers.names import Numbered

REMEDY = "Give the newer item an unused id, and update the references to it."
STRICTER_WITHOUT = ("message", "where", "unless_same")


def normalise(options: Options, files: list[str]) -> Options:
    from sessionlint.items import asserting

    return asserting.with_lists(options)


def describe(options: Options) -> Kind:
    from sessionlint.items import asserting

    return asserting.about_items(options)._replace(runs=["scan", "check if scanned"])


def uses(options: Options) -> Iterator[Use]:
    from sessionlint.items import asserting

    yield from asserting.selecting(options)
    yield from asserting.in_fields({"by": "id"} | options, options["of"], "by", "unless_same")
    yield from asserting.in_message(options, options["of"], ["value", "count", "place"], options["of"])


def is_stricter(option: str, old: Any, new: Any) -> bool:
    return option == "message"


def scan(options: Options, document: Document) -> list[tuple[str]]:
    """The types of which it may hold an item. Most logs have none, and then there is nothing to compare."""
    return [(name,) for name in options["of"] if may_lie_in(options["items"], name, document)]


def check(options: Options, context: Context) -> list[Issue]:
    from sessionlint.kinds.unique import comparing

    return comparing.check(options, context)


def numbered(options: Options, context: Context, path: str) -> "Numbered | None":
    from sessionlint.kinds.unique import comparing

    return comparing.numbered(options, context, path)
