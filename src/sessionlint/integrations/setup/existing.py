"""Reading a file that `init` is about to add to."""

import os

from sessionlint.engine import sources


def text_of(path: str) -> str:
    return sources.text_at(path) if os.path.lexists(path) else ""


def encoded_like(text: str, original: str) -> bytes:
    return text.replace("\r\n", "\n").replace("\n", "\r\n" if "\r\n" in original else "\n").encode()
