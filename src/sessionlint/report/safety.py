"""Keeping users' text inert wherever it is shown."""

import re

from sessionlint.detectors import tokens

# Control characters, the marks that reverse the direction of text, and the bytes of a name that is not UTF-8.
_ACTIVE = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"


def inert(text: str) -> str:
    """One line that neither a terminal nor a CI runner reads as a command."""
    if not text.isprintable():
        text = re.sub(_ACTIVE, lambda match: " " if match[0] == "\t" else ascii(match[0])[1:-1], text)
    text = text.replace("##[", "##\\[").replace("##vso[", "##vso\\[")
    return "\\" + text.lstrip() if text.lstrip().startswith("::") else text


def without_tokens(text: str) -> str:
    """Content is masked when it is read. This catches a token in the name of a file or a branch."""
    for start, end, _ in list(tokens.find(text)):
        text = text[:start] + "*" * (end - start) + text[end:]
    return text
