"""A log as its rule sees it: protected lines, grouped into entries."""

import re
from collections import Counter
from collections.abc import Callable

from sessionlint.checks import kept_text, log_diff
from sessionlint.checks.issue import Options
from sessionlint.checks.kept_text import Line
from sessionlint.checks.log_diff import Entry
from sessionlint.detectors.secrets import redact
from sessionlint.document import names, outline
from sessionlint.document.document import Document
from sessionlint.patterns import Pattern


def protected_lines(options: Options, document: Document) -> list[Line]:
    lines = kept_text.read(document)
    if "only" in options:
        sections = names.find_sections(document, [options["only"]]).values()
        lines = [line for line in lines if any(line.number in section.body for section in sections)]
    if "editable" in options:
        editable = [
            range(part.first, _end_of(options, document, part))
            for part in document.sections
            if part.heading and names.identify(part.heading.text, options["editable"])
        ]
        lines = [line for line in lines if not any(line.number in numbers for numbers in editable)]
    if "editable_lines" in options:
        numbers = _matching_lines(options["editable_lines"], document)
        lines = [line for line in lines if line.number not in numbers]
    return lines


def _end_of(options: Options, document: Document, part: outline.Part) -> int:
    starts = _matching_lines(options["entry"], document) if "entry" in options else ()
    return min([part.last + 1, *(number for number in starts if number > part.first)])


def _matching_lines(source: str, document: Document) -> set[int]:
    return {document.position(match.start())[0] for match in Pattern(source).finditer(document.text)}


def entry_test(options: Options, document: Document, like: Document | None = None) -> Callable[[Line], bool]:
    """Whether a line starts an entry. `like` is the earlier version, whose heading level holds."""
    if "only" in options:
        return lambda line: False
    if "entry" in options:
        starts = _matching_lines(options["entry"], document)
    elif document.problem or (like and like.problem):
        return lambda line: line.text.startswith("## ")
    else:
        level = outline.entry_level((like if like and like.entries else document).outline.headings)
        headings = [heading for heading in document.outline.headings if heading.level == level]
        # Among `##` entries, an underlined heading is just a line that a `---` rule happens to follow.
        with_hashes = [heading for heading in headings if heading.line == heading.last_line]
        starts = {heading.line for heading in with_hashes or headings}
    return lambda line: line.number in starts


def entries(options: Options, document: Document) -> list[Entry]:
    return log_diff.split(protected_lines(options, document), entry_test(options, document))


def both_versions(options: Options, old: Document, new: Document, root: str) -> tuple[list[Entry], list[Entry]]:
    before = entries(options, old)
    lines = protected_lines(options, new)
    lines = kept_text.undo_redactions([line for entry in before for line in entry.lines], lines, root)
    return before, log_diff.split(lines, entry_test(options, new, old))


def name_of(heading: str) -> str:
    return names.plain(re.sub(r"^\s*#+", "", heading[:500]))


def restored(options: Options, old: Document, new: Document, root: str) -> str:
    """The old text, followed by everything that only the new version has."""
    before, after = both_versions(options, old, new, root)
    old_source, source = old.raw.split("\n"), new.raw.split("\n")
    pairs = {counterpart: position for position, counterpart in log_diff.pair_up(before, after).items()}
    front = new.front_matter_lines
    head = source[:front] or old_source[: old.front_matter_lines]
    # Old secrets stay out: the log may have been redacted since.
    text = (
        "".join(line + "\n" for line in head)
        + redact("\n".join(old_source[old.front_matter_lines :])).rstrip("\n")
        + "\n"
    )
    known = Counter(log_diff.texts_of(before))
    for position, entry in enumerate(after):
        if position not in pairs:
            end = after[position + 1].lines[0].number - 1 if position + 1 < len(after) else len(source)
            text += "\n" + "\n".join(source[entry.lines[0].number - 1 : end]).rstrip("\n") + "\n"
        elif added := log_diff.take(entry.lines, Counter(before[pairs[position]].texts) if position else known.copy()):
            if before[pairs[position]] is not before[-1]:
                text += f"\nLater wording for {name_of(entry.heading) or 'the top of this log'}:\n"
            text += "".join(source[line.number - 1] + "\n" for line in added)
    return text
