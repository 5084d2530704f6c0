"""Content that has made Markdown parsers and pattern matchers hang or run out of memory."""

MEGABYTE = 1_000_000


def lines_of(piece, size=MEGABYTE, width=15_000):
    """Just within the limits up to which a file is parsed."""
    return (piece * (width // len(piece)) + "\n") * (size // width)


CONTENTS = {
    "heading with 40 KB of spaces": lambda: "\n## a" + " " * 40_000 + "b",
    "headings with 15 KB of spaces": lambda: ("\n## a" + " " * 15_000 + "b") * 60,
    "500 KB of link definitions": lambda: "\n" + "[a]: <\n" * 70_000,
    "link definitions within the limits": lambda: "\n" + "[a]: <\n" * 45_000,
    "1 MB of brackets": lambda: "[" * MEGABYTE,
    "brackets within the limits": lambda: lines_of("["),
    "open links": lambda: lines_of("[a]("),
    "backticks": lambda: lines_of("` ``"),
    "emphasis": lambda: lines_of("**a_"),
    "open comments": lambda: lines_of("a <!--"),
    "table cells": lambda: "\n| a |\n|---|\n" + lines_of("|"),
    "nested quotes": lambda: "\n" + lines_of("> "),
    "nested lists": lambda: "\n" + "".join(" " * (2 * depth) + "- a\n" for depth in range(1000)),
    "nested markers": lambda: "\n" + lines_of("- > "),
    "45,000 entries": lambda: "\n" + "## Later\n" * 45_000,
    "20 MB of prose": lambda: "Ran the tests again, and the token refresh in `src/auth.py` held.\n" * 300_000,
    "20 MB of line ends": lambda: "\n" * 20 * MEGABYTE,
    "one line of 20 MB": lambda: "word " * 4 * MEGABYTE,
}
