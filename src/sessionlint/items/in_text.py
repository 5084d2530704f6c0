"""The candidates for items in a text that is not read as data."""

from collections.abc import Callable, Iterator
from typing import Any

from sessionlint.document.document import Document
from sessionlint.items import definitions
from sessionlint.items.sources import Candidate, Source, given
from sessionlint.model.issue import Options
from sessionlint.patterns import Pattern


def may_lie_in(types: Options, name: str, document: Document) -> bool:
    """False if the text alone shows that it has no item of this type."""
    definition, source = types[name], Source(document)
    is_in_data = any(outer["from"] == "data" for outer in definitions.chain(types, name))
    if is_in_data or definition["from"] in definitions.PLACES:
        return True
    found = candidates(definition, source)
    if definition["from"] == "match":  # The answer is kept for this text under any name, and only Markdown hides some.
        return any(found) or (source.visible != document.text and any(_matches(definition["match"], document.text)))
    if "match" not in definition:
        return any(found)
    pattern = Pattern(definition["match"], 4 * len(document.text))
    return any(takes_groups(pattern, candidate) for candidate in found)


def candidates(definition: Options, source: Source) -> Iterator[Candidate]:
    if definition["from"] == "match":
        return _matches(definition["match"], source.visible)
    read = {"section": source.sections, "list-item": source.list_items, "table-row": source.table_rows}
    return read[definition["from"]]()


def _matches(source: str, text: str) -> Iterator[Candidate]:
    for match in Pattern(source, 4 * len(text)).finditer(text):
        fields = {"name": given(match[0].strip(), match.start())} | _groups(match, match.start)
        yield Candidate(*match.span(), match.start() + len(match[0]) - len(match[0].lstrip()), fields)


def _groups(match: Any, offset_of: Callable[[str], int]) -> dict[str, list[tuple[str, int]]]:
    return {group: given((text or "").strip(), offset_of(group)) for group, text in match.groupdict().items()}


def takes_groups(pattern: Pattern, candidate: Candidate) -> bool:
    """Whether its name matches."""
    name, offset = next(iter(candidate.fields["name"]), ("", candidate.at))
    if match := pattern.search(name):
        candidate.fields.update(_groups(match, lambda _: offset))
    return match is not None
