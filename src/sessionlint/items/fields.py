"""Working out the fields that an item type defines."""

import re
from collections.abc import Iterator
from itertools import islice, product

from sessionlint.document import fields as labels
from sessionlint.document import names
from sessionlint.document.outline import Part
from sessionlint.items import jsonpath
from sessionlint.items.item import BLANK, Item, Spellings, Value, as_list, as_text
from sessionlint.items.sources import Candidate, Source, given, plain, scalars
from sessionlint.model.issue import Options
from sessionlint.patterns import Pattern

_MOST_COMBINATIONS = 10_000


class Reader:
    """One definition of a field, for one file."""

    def __init__(self, definition: Options, source: Source) -> None:
        self._definition, self._source = definition, source
        size = len(source.document.text)
        self._pattern = Pattern(definition["match"], 4 * size) if "match" in definition else None
        self._spellings = Spellings(_meanings(definition["spellings"])) if "spellings" in definition else None

    def values(self, item: Item, candidate: Candidate) -> list[Value]:
        definition, found = self._definition, self._read(item, candidate)
        if found is None:
            text = self._source.visible[item.start : item.own_end]
            found = [*self._matches(text, item.start, moves=True)] if self._pattern else []
        elif self._pattern:
            found = [match for text, offset in found for match in self._matches(text, offset, moves=False)]
        if spellings := self._spellings:
            found = [(spellings.meaning(text) or text, offset) for text, offset in found]
        if found and "as" in definition:
            return [(as_text(definition["as"]), found[0][1])]
        return found or given(as_text(definition.get("default", "")), item.at)

    def _read(self, item: Item, candidate: Candidate) -> list[Value] | None:
        definition = self._definition
        if "template" in definition:
            return [*_filled(definition["template"], item)]
        if "label" in definition:
            return self._labelled(item, definition["label"])
        if "column" in definition:
            named = [(names.identify(heading, [definition["column"]]), value) for heading, value in candidate.cells]
            cells = sorted((not found.is_exact, value[1], value[0]) for found, value in named if found)
            return given(cells[0][2], cells[0][1]) if cells else []
        if "key" in definition:
            key, node = definition["key"], candidate.node or self._source.tree
            if key.startswith("$"):
                return [value for found in jsonpath.find(key, node) for value in scalars(found)]
            return [value for child in node.children or () if child.key == key for value in scalars(child)]
        return None

    def _labelled(self, item: Item, label: names.Name) -> list[Value]:
        document = self._source.document
        if item.start >= item.own_end or document.problem:
            return []
        first, last = (document.position(min(at, len(document.text) - 1))[0] for at in (item.start, item.own_end - 1))
        found = labels.by_name(labels.read(document, Part(first, last)), [label]).get(names.shown(label), [])
        return next((given(plain(field.value), self._source.starts[field.line]) for field in found), [])

    def _matches(self, text: str, offset: int, *, moves: bool) -> Iterator[Value]:
        assert self._pattern
        for match in self._pattern.finditer(text):
            group = next((number for number, found in enumerate(match.groups(), 1) if found is not None), 0)
            yield from given(match[group].strip(), offset + match.start(group) * moves)


def _meanings(spellings: Options) -> dict[str, str]:
    return {
        as_text(spelling): as_text(word) for word, others in spellings.items() for spelling in (word, *as_list(others))
    }


def _filled(template: str, item: Item) -> Iterator[Value]:
    """One value for each combination of its fields' values, so none if one of them is missing."""
    pieces = re.split(BLANK, template)
    choices = [item.values(piece) if position % 2 else [(piece, -1)] for position, piece in enumerate(pieces)]
    for chosen in islice(product(*choices), _MOST_COMBINATIONS):
        offsets = [offset for _, offset in chosen if offset >= 0]
        yield from given("".join(text for text, _ in chosen), offsets[-1] if offsets else item.at)
