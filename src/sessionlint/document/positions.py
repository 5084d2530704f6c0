"""Offsets, lines and columns in a text that may have millions of lines, or one of millions of characters."""

from bisect import bisect_right

_BLOCK_CHARACTERS = 16_000


class Positions:
    """Cuts the text into blocks of whole lines, and splits only the block that was last asked about."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._offsets, self._first_lines = [0], [1]
        while end := text.find("\n", self._offsets[-1] + _BLOCK_CHARACTERS) + 1:
            self._first_lines.append(self._first_lines[-1] + text.count("\n", self._offsets[-1], end))
            self._offsets.append(end)
        self.line_count = text.count("\n") + bool(text and not text.endswith("\n"))
        self._block, self._lines, self._starts = -1, [""], [0]

    def _split(self, block: int) -> None:
        if block != self._block:
            start, *end = self._offsets[block : block + 2]
            self._block, self._lines = block, self._text[start : end[0] if end else None].split("\n")
            self._starts = [start]
            for line in self._lines[:-1]:
                self._starts.append(self._starts[-1] + len(line) + 1)

    def line(self, number: int) -> str:
        if not 0 < number <= self.line_count:
            return ""
        self._split(bisect_right(self._first_lines, number) - 1)
        return self._lines[number - self._first_lines[self._block]]

    def of_offset(self, offset: int) -> tuple[int, int]:
        self._split(bisect_right(self._offsets, offset) - 1)
        inner = bisect_right(self._starts, offset) - 1
        return self._first_lines[self._block] + inner, offset - self._starts[inner] + 1
