"""One selected item, and how values compare."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from sessionlint.document.document import Document
from sessionlint.wording import quoted

BLANK = r"\{([^{}\s]+)\}"  # In a template, the name of a field.

Value = tuple[str, int]  # Text, and its offset in the item's file.
Fields = dict[str, list[Value]]
# Start, end, where the next item of its type starts inside it, the offset that findings point at, and the fields.
Row = tuple[int, int, int, int, Fields]


class Item:
    __slots__ = ("at", "document", "end", "fields", "folder", "own_end", "parent", "shown_path", "start", "type")

    def __init__(
        self, type_name: str, document: Document, shown_path: str, row: Row, parent: "Item | None", folder: str = ""
    ) -> None:
        self.type, self.parent = type_name, parent
        self.document = document  # For a folder, the file that gets its findings.
        self.shown_path = shown_path  # Within the workspace.
        self.folder = folder  # Set if it is one.
        self.start, self.end, self.own_end, self.at, self.fields = row

    @property
    def path(self) -> str:
        return self.document.path

    def values(self, field: str) -> list[Value]:
        if field in self.fields:
            return self.fields[field]
        if field.startswith("parent.") and self.parent:
            return [(text, self.at) for text, _ in self.parent.values(field.removeprefix("parent."))]
        if field == "path":
            return [(self.shown_path, self.at)]
        if field == "text" and (text := self.document.text[self.start : self.own_end].strip()):
            return [(text, self.start)]
        return []

    def text(self, field: str) -> str:
        return ", ".join(text for text, _ in self.values(field))

    def compared(self, field: str) -> tuple[str, ...]:
        return tuple([normal(text) for text, _ in self.values(field)])

    def identity(self, fields: Iterable[str]) -> tuple[tuple[str, ...], ...] | None:
        """None unless it has all the fields."""
        values = tuple(map(self.compared, fields))
        return values if all(values) else None

    @property
    def noun(self) -> str:
        return noun([self.type])

    @property
    def label(self) -> str:
        """Its id, or else its name."""
        text = self.text("name" if self.folder else "id") or self.text("name") or self.text("number")
        return text if re.fullmatch(r"(?=.*\d)\S{1,60}", text) else quoted(text, 60)

    def __str__(self) -> str:
        return f"{self.noun} {self.label}"

    @property
    def lineage(self) -> tuple[str, ...]:
        """What it is known by from one version to the next, with the items above it."""
        own = self.shown_path if self.folder else ",".join(self.compared("id") or self.compared("name"))
        return (*(self.parent.lineage if self.parent else ()), own)


def noun(types: Iterable[str]) -> str:
    """What a message calls their items."""
    return " or ".join(name.replace("-", " ").replace("_", " ").strip() for name in types)


@lru_cache(maxsize=65536)
def normal(text: str) -> str:
    """Case, spacing and the zeros in front of a number do not count."""
    text = " ".join(text.casefold().split())
    return re.sub(r"(?<!\d)0+(?=\d)", "", text) if "0" in text else text


def as_text(value: Any) -> str:
    """Of a scalar in a rule."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def as_number(text: str) -> float | None:
    match = re.fullmatch(r"-?(?:\d{1,3}(?:,\d{3}){1,5}|\d{1,18})(?:\.\d+)?", text.strip())
    return float(match[0].replace(",", "")) if match else None


def words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", text.casefold())) or tuple(text.split())


class Spellings:
    """Knows a status by the words that it starts with, so `✅ Superseded by D-4` is `superseded`."""

    def __init__(self, meanings: Mapping[str, str]) -> None:
        self._meanings = {words(spelling): meaning for spelling, meaning in meanings.items()}
        self._longest = max(map(len, self._meanings), default=0)

    def meaning(self, text: str) -> str | None:
        have = words(text[:200])
        starts = (have[:length] for length in range(min(len(have), self._longest), 0, -1))
        return next((self._meanings[start] for start in starts if start in self._meanings), None)
