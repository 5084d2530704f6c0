"""Paths that hold on one machine only."""

import re
from collections.abc import Iterator

from sessionlint.detectors.tokens import Span

_START = r"(?<![\w./~}>$%\\-])(?<!\w\))(?<!GET )(?<!PUT )(?<!POST )(?<!PATCH )(?<!DELETE )"
_TAIL = r"""[^\s"'`<>|*()\[\],;]*"""
_USER = r"[^\W\d][\w.-]*"
_SYSTEM_ROOTS = "etc|usr|var|opt|tmp|srv|mnt|proc|sys|private|Volumes|Library|Applications|System"

# What it is, words of which one must occur, and the pattern.
_PERSONAL = (
    ("a file URL", ("file://",), r"file://(?:localhost)?/\w"),
    (
        "a home folder",
        ("/Users/", "/home/", "/root/", "/mnt/"),
        rf"(?:/(?:c/)?Users/(?!Shared\b){_USER}|/home/(?!linuxbrew\b){_USER}/|/root/|/mnt/[a-z]/\w)",
    ),
    ("a home folder", ("Users", "users"), rf"[A-Za-z]:[\\/]+[Uu]sers[\\/]+{_USER}"),
)
_ANY_ABSOLUTE = (
    ("a drive", (":\\", ":/"), r"[A-Za-z]:(?:\\\\?(?![nrt]\b)|/)\w"),
    ("a network share", ("\\\\",), r"\\\\[A-Za-z][\w.$-]+\\[\w$]{2}"),
    ("a system folder", ("/",), rf"(?<!#!)/(?:{_SYSTEM_ROOTS})/[\w.]"),
)


def find(text: str, root: str = "", *, strict: bool = False) -> list[Span]:
    """Sorted spans. `root` is the repository's own location; `strict` adds drives, shares and system folders."""
    found: list[Span] = []
    for start, end, label in sorted(_candidates(text, root, strict), key=lambda span: span[0]):
        if not found or start >= found[-1][1]:
            found.append((start, start + len(text[start:end].rstrip(".:!?")), label))
    return found


def _candidates(text: str, root: str, strict: bool) -> Iterator[Span]:
    # A location such as /app is as likely to be a route, or a path in a container.
    own = [("this repository's location", (root,), re.escape(root) + r"(?![\w-]|\.\w)")] if root.count("/") > 1 else []
    for label, words, pattern in (*own, *_PERSONAL, *(_ANY_ABSOLUTE if strict else ())):
        if any(word in text for word in words):
            for match in re.finditer(_START + pattern + _TAIL, text):
                yield *match.span(), label
