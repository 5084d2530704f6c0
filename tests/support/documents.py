"""Documents made straight from text."""

from sessionlint.detectors import secrets
from sessionlint.document.document import Document


def document(text):
    return Document("notes.md", "", {}, lambda _: text.encode(), secrets.find)
