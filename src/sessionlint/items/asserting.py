"""What the kinds about items share: their description, their common options, and the making of an issue."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice

from sessionlint.items.conditions import Miss
from sessionlint.items.definitions import PLACES, Use, in_condition
from sessionlint.items.item import BLANK, Item, as_list
from sessionlint.items.select import Selector
from sessionlint.model.issue import Issue, Options
from sessionlint.model.kind import Kind
from sessionlint.wording import listed, quoted

MOST_TOLD_APART = 3  # More findings than this, of one rule in one workspace, are taken to have one cause.
_MOST_ISSUES = 1000


def about_items(options: Options, no_effect: Sequence[str] = ()) -> Kind:
    return Kind(
        runs=["check"],
        about="content",
        depends_on="project" if "'exists'" in repr(options) else "workspace",
        other_files=[],
        needs=["items"],
        history=False,
        protects="",
        can_baseline=True,
        tell_agent={"after write": "warning", "stop": "error", "start": "warning"},
        instead="",
        no_effect=no_effect,
    )


def with_lists(options: Options) -> Options:
    return options | {key: as_list(options[key]) for key in ("of", "per", "to") if key in options}


def selecting(options: Options) -> Iterator[Use]:
    """What `of`, `where` and `per` name."""
    yield Use(["of"], options["of"])
    yield Use(["per"], options.get("per", []), also=PLACES if len(options.get("per", ())) == 1 else ())
    yield from in_condition(["where"], options["of"], options.get("where"))


def in_fields(options: Options, types: list[str], *names: str) -> Iterator[Use]:
    return (Use([name], types, field) for name in names for field in as_list(options.get(name, [])))


def in_message(options: Options, types: list[str], blanks: Collection[str], others: list[str]) -> Iterator[Use]:
    for blank in re.findall(BLANK, options.get("message", "")):
        if others and blank.startswith("other."):
            yield Use(["message"], others, blank.removeprefix("other."))
        else:
            yield Use(["message"], types, blank, ["item", *blanks, *["other"] * bool(others)])


def note_misspelt_keys(selector: Selector, uses: Iterable[Use]) -> None:
    """Any name may be a key of data, so a slip shows only beside the keys that are there."""
    context = selector.context
    for use in uses:
        is_open = any(selector.types.get(name, {}).get("from") == "data" for name in use.types)
        if not (is_open and use.field) or use.field in (*use.also, "text", "path") or "." in use.field:
            continue
        items = selector.select(use.types)
        if not any(use.field in item.fields for item in items):
            from difflib import get_close_matches

            for key in get_close_matches(use.field, {key for item in items for key in item.fields}, 1, 0.8):
                reason = f"no {items[0].noun} has the key {quoted(use.field)}; did you mean {quoted(key)}?"
                context.engine.skip(context.workspace.root, reason)


def subjects(options: Options, selector: Selector) -> list[Item]:
    """The items of `of` and `where` that lie in the rule's files, and in something that `per` names."""
    paths = set(selector.context.engine.files_in(selector.snapshot, None))
    items = (item for item in selector.select(options["of"], options.get("where")) if item.folder or item.path in paths)
    return [item for item in items if selector.scope(options.get("per"), item) is not None]


def issue_at(
    options: Options,
    item: Item,
    default: str,
    key: str,
    *,
    offset: int | None = None,
    other: Item | None = None,
    **blanks: str,
) -> Issue:
    """`key` tells it from the rule's other findings about the same item."""

    def filled(blank: re.Match[str]) -> str:
        name = blank[1]
        if name in ("item", "other"):
            return str(item if name == "item" else other or "")
        owner = other if name.startswith("other.") else item
        text = blanks[name] if name in blanks else owner.text(name.removeprefix("other.")) if owner else ""
        return quoted(text, 200)[1:-1]

    message = re.sub(BLANK, filled, options["message"].strip()) if "message" in options else default
    at = item.at if offset is None else offset
    line, column = item.document.position(at) if at else (1, 0)
    is_whole_file = not at and (item.folder or item.end >= len(item.document.text))
    key = "\0".join([item.type, *item.lineage, key])
    return Issue(message, line, column if is_whole_file else max(column, 1), path=item.path, key=key)


def reported(selector: Selector, issues: Iterable[Issue]) -> list[Issue]:
    """Many findings of one rule are shown as one, with the other places."""
    context, kept = selector.context, list(islice(issues, _MOST_ISSUES + 1))
    if len(kept) > _MOST_ISSUES:
        context.engine.skip(context.workspace.root, f"only the first {_MOST_ISSUES:,} findings are reported")
    if len({issue.cause or issue.key for issue in kept}) > MOST_TOLD_APART:
        return [issue._replace(cause=f"in {context.workspace.root}") for issue in kept[:_MOST_ISSUES]]
    return kept[:_MOST_ISSUES]


def place_of(other: Item, seen_from: Item) -> str:
    if other.folder:
        return other.shown_path
    line = other.document.position(other.at)[0]
    return f"line {line}" if other.path == seen_from.path else f"{other.shown_path}:{line}"


def labels(items: Sequence[Item]) -> str:
    return listed([item.label for item in items[:3]] + [""] * (len(items) - 3), 3)


def described(miss: Miss) -> str:
    """What follows the item in a sentence."""
    if miss.field == "checked" and miss.value:
        return "is ticked" if miss.value[0] == "true" else "is not ticked"
    if miss.value is None:
        return f"has no {miss.field}"
    if miss.demand == "exist":
        return f"has {miss.field} {quoted(miss.value[0])}, which does not exist"
    return f"has {miss.field} {quoted(miss.value[0])}, which must {miss.demand}"
