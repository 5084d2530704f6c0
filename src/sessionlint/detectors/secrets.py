"""All the secret detectors together, and hiding what they find."""

import re
from collections.abc import Iterable

from sessionlint.detectors import labelled, personal, tokens
from sessionlint.detectors.tokens import Span

PLACEHOLDER = "[REDACTED]"


def find(text: str, extra: Iterable[Span] = ()) -> list[Span]:
    """Sorted spans that do not overlap. Where two detectors agree, the more specific one names the secret."""
    found = [*tokens.find(text), *labelled.find(text), *personal.find(text), *extra]
    merged: list[Span] = []
    for start, end, label in sorted(found, key=lambda span: span[0]):
        if merged and start < merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]), merged[-1][2])
        else:
            merged.append((start, end, label))
    return merged


def mask(text: str, spans: Iterable[Span] | None = None) -> str:
    """Hide secrets while every line and column stays where it is."""
    return _replace(text, find(text) if spans is None else spans, keep_shape=True)


def redact(text: str, spans: Iterable[Span] | None = None) -> str:
    return _replace(text, find(text) if spans is None else spans, keep_shape=False)


def _replace(text: str, spans: Iterable[Span], *, keep_shape: bool) -> str:
    pieces, position = [], 0
    for start, end, _ in spans:
        pieces += [text[position:start], re.sub(r"[^\n]", "•", text[start:end]) if keep_shape else PLACEHOLDER]
        position = end
    return "".join([*pieces, text[position:]])
