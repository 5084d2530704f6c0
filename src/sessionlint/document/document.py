"""One version of one file, read and parsed only as far as something asks."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from sessionlint.document import encoding
from sessionlint.document.positions import Positions
from sessionlint.snapshot.base import Oversized, Unreadable

if TYPE_CHECKING:  # Few runs parse anything.
    from sessionlint.document.outline import Heading, Outline, Part

MAX_READ_BYTES = 32_000_000
MAX_PARSED_CHARACTERS = 2_000_000
MAX_PARSED_LINES = 50_000
MAX_LINE_LENGTH = 20_000
HEAD_LINES = 15

Span = tuple[int, int, str]
Results = dict[str, Any]
T = TypeVar("T")

_FRONT_MATTER = (
    r"---[ \t]*\n(?=(?:[ \t]*(?:#.*)?\n){0,20}+(?:[\w\"'][\w \"'.-]{0,60}:|---))(?:.*\n){0,2000}?(?:---|\.\.\.)[ \t]*\n"
)
_BINARY_START = r"(?s).{0,100}?[\x01-\x07\x0e-\x1a]"
_HEAVY = ("raw", "text", "lines", "outline", "sections", "hidden_lines", "_positions")


def front_matter_of(text: str) -> str:
    """The block with its two rules, or nothing."""
    match = re.match(_FRONT_MATTER, text) if text.startswith("---") else None
    return match[0] if match else ""


class Document:
    """`text` and all that is parsed from it have secrets masked, so no message can quote one."""

    def __init__(
        self,
        path: str,
        key: str,
        results: Results,
        load: Callable[["Document"], bytes],
        scan: Callable[[str], list[Span]],
    ) -> None:
        self.path = path
        self.key = key  # Equal for equal content.
        self.results = results
        self._load, self._scan = load, scan

    def cached(self, name: str, compute: Callable[[], T]) -> T:
        """Something that depends on content alone and is made of built-in types, so that it can be cached."""
        if name not in self.results:
            self.results[name] = compute()
        value: T = self.results[name]
        return value

    def rows(self, name: str, row_type: Callable[..., T], compute: Callable[[], Iterable[tuple[Any, ...]]]) -> list[T]:
        """A cached result that is a list of named tuples."""
        return [row_type(*row) for row in self.cached(name, lambda: [tuple(row) for row in compute()])]

    def release(self) -> None:
        """Drop the text, and what was parsed from it, until it is asked for again."""
        for name in _HEAVY:
            self.__dict__.pop(name, None)

    @cached_property
    def raw(self) -> str:
        """The text with its secrets, and with plain line ends and spaces. Empty if it cannot be read."""
        text, problem = "", None
        try:
            text, name = encoding.decode(data := self._load(self))
            if line := encoding.first_line_in_utf8(data, name):
                self.results["first UTF-8"] = line
        except Oversized as error:
            problem = ("oversized", f"{error}, and nothing over {MAX_READ_BYTES:,} is read")
        except Unreadable as error:
            problem = ("unreadable", str(error))
        if "\0" in text and re.match(_BINARY_START, text):
            text, problem = "", ("not-text", "it is not text")
        elif "\0" in text:
            self.results["first NUL"] = text.count("\n", 0, text.index("\0")) + 1
        text = encoding.with_plain_lines(text)
        self.results["problem"] = problem or _over_limit(text)
        return text if text.isascii() else text.replace("\xa0", " ").replace("\u202f", " ").replace("\u2007", " ")

    @property
    def problem(self) -> tuple[str, str] | None:
        """Why it is not parsed, as a class and a cause. Only a "large" document still has its text."""
        if "problem" not in self.results:
            _ = self.raw
        problem: tuple[str, str] | None = self.results["problem"]
        return problem

    @property
    def first_line_with_nul(self) -> int | None:
        """NULs are left out of the text, but git and most other tools take such a file for binary."""
        return self.results.get("first NUL") if self.has_text else None

    @property
    def first_line_in_utf8(self) -> int | None:
        """In a file that begins in UTF-16."""
        return self.results.get("first UTF-8") if self.has_text else None

    @property
    def has_text(self) -> bool:
        return (problem := self.problem) is None or problem[0] == "large"

    @property
    def secrets(self) -> list[Span]:
        return self.cached("secrets", lambda: self._scan(self.raw))

    def follows(self, earlier: "Document") -> None:
        """A hint. If this only appends to a version without secrets, just the new end has to be searched."""
        if "secrets" not in self.results and earlier.results.get("secrets") == [] and self.raw.startswith(earlier.raw):
            last_paragraph = earlier.raw.rstrip().rfind("\n\n") + 1
            if not self._scan(self.raw[last_paragraph:]):
                self.results["secrets"] = []

    @cached_property
    def text(self) -> str:
        if not self.secrets:
            return self.raw
        from sessionlint.detectors.secrets import mask

        return mask(self.raw, self.secrets)

    @cached_property
    def lines(self) -> list[str]:
        return self.text.removesuffix("\n").split("\n") if self.text else []

    def line(self, number: int) -> str:
        if self.problem:
            return self._positions.line(number)
        return self.lines[number - 1] if 0 < number <= len(self.lines) else ""

    @cached_property
    def _positions(self) -> Positions:
        return Positions(self.text)

    def position(self, offset: int) -> tuple[int, int]:
        return self._positions.of_offset(offset)

    @property
    def front_matter_lines(self) -> int:
        return self.cached("front", lambda: front_matter_of(self.text + "\n").count("\n"))

    @property
    def head(self) -> str:
        """The front matter and the first lines below it, where a file says what it is."""
        return "\n".join(self.lines[: self.front_matter_lines + HEAD_LINES])

    @cached_property
    def outline(self) -> "Outline":
        from sessionlint.document import outline

        if self.problem:
            return outline.Outline([], [], None)
        skipped = self.front_matter_lines
        body = self.text[sum(map(len, self.lines[:skipped])) + skipped :].removesuffix("\n") + "\n"
        if found := outline.without_parser(body, skipped + 1):
            return found
        from sessionlint.document.markdown import parse

        return parse(body, skipped + 1)

    @property
    def unclosed(self) -> tuple[int, str] | None:
        def find() -> tuple[int, str] | None:
            return self.outline.unclosed if any(mark in self.raw for mark in ("```", "~~~", "<!--")) else None

        return self.cached("unclosed", find)

    @property
    def whole(self) -> "Part":
        from sessionlint.document.outline import Part

        return Part(1, self._positions.line_count)

    @cached_property
    def sections(self) -> "list[Part]":
        from sessionlint.document import outline

        return outline.sections(self.outline.headings, len(self.lines))

    def sections_in(self, part: "Part") -> "list[Part]":
        start = bisect_left(self.sections, part.body.start, key=lambda section: section.first)
        return self.sections[start : bisect_right(self.sections, part.last, key=lambda section: section.first)]

    @property
    def title(self) -> "Heading | None":
        headings = self.outline.headings
        return headings[0] if headings and headings[0].level == 1 else None

    @property
    def entries(self) -> "list[Part]":
        from sessionlint.document.outline import Part, entry_level

        level = entry_level(self.outline.headings)
        return [Part(*part[:3], True) for part in self.sections if part.heading and part.heading.level == level]

    @cached_property
    def hidden_lines(self) -> set[int]:
        """Front matter, code blocks and comments."""
        blocks = [(1, self.front_matter_lines, ""), *self.outline.opaque]
        return {number for first, last, _ in blocks for number in range(first, last + 1)}

    def prose(self, numbers: range | None = None) -> Iterator[tuple[int, str]]:
        """The lines that are not blank, code, comment or front matter."""
        hidden, lines = self.hidden_lines, self.lines
        for number in self.whole.body if numbers is None else numbers:
            line = lines[number - 1]
            if "<!--" in line and "-->" in line:
                line = re.sub(r"<!--.{0,500}?-->", lambda comment: " " * len(comment[0]), line)
            if number not in hidden and line and not line.isspace():
                yield number, line

    def has_content(self, part: "Part") -> bool:
        """Whether anything but headings, rules and comments lies under the part's heading."""
        first, last = part.body.start, part.last
        if any(not re.fullmatch(r"[\s*_=>-]*|#+(?: .*)?", line) for _, line in self.prose(part.body)):
            return True
        return any(kind == "code" and first <= start <= last for start, _, kind in self.outline.opaque)


def _over_limit(text: str) -> tuple[str, str] | None:
    if len(text) <= MAX_LINE_LENGTH:
        return None
    if len(text) > MAX_PARSED_CHARACTERS:
        return "large", f"it has {len(text):,} characters (limit {MAX_PARSED_CHARACTERS:,})"
    lines = text.removesuffix("\n").split("\n")
    if len(lines) > MAX_PARSED_LINES:
        return "large", f"it has {len(lines):,} lines (limit {MAX_PARSED_LINES:,})"
    longest = max(map(len, lines))
    if longest > MAX_LINE_LENGTH:
        return "large", f"it has a line of {longest:,} characters (limit {MAX_LINE_LENGTH:,})"
    return None
