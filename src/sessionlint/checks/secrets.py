"""Credentials and personal data."""

from collections.abc import Iterator

from sessionlint.checks.issue import Issue, Options
from sessionlint.detectors.secrets import PLACEHOLDER
from sessionlint.document.document import Document, Span
from sessionlint.patterns import Pattern


def own_patterns(patterns: dict[str, str], text: str) -> Iterator[Span]:
    """Matches of a project's own patterns. A group named `value` narrows the secret to that part."""
    for label, source in patterns.items():
        for match in Pattern(source).finditer(text):
            start, end = match.span("value" if "value" in match.re.groupindex else 0)
            if start < end:
                yield start, end, label


def scan(options: Options, document: Document) -> Iterator[Issue]:
    spans = document.secrets if options.get("built_in", True) else []
    own = {span[0]: span for span in own_patterns(options.get("patterns", {}), document.raw)}
    others = options["all_patterns"]
    for start, end, label in sorted((own | {span[0]: span for span in spans if span[2] not in others}).values()):
        (line, column), (end_line, end_column) = document.position(start), document.position(end)
        place = (line, column, end_line, end_column)
        key = f"{label} {document.line(line)[max(0, column - 60) : column]}"
        yield Issue(f"{label} is written here", *place, key=key, fix=("", *place, PLACEHOLDER))
