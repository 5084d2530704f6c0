"""Reading an approval ledger: one entry for each verdict on a gate."""

import re
from typing import NamedTuple

from sessionlint.checks.issue import Options
from sessionlint.document import fields, names
from sessionlint.document.document import Document
from sessionlint.document.outline import Part

# The fields that the kind gives a meaning to.
WHEN, HEAD, DIFF, ITEMS, BRANCH, TREE, CLOSED = _FIELDS = ("when", "head", "diff", "items", "branch", "tree", "closed")

Summary = tuple[int, int, int]  # Files, insertions and deletions.


class Verdict(NamedTuple):
    gate: str
    verdict: str
    line: int
    values: dict[str, str]


def gate_key(name: str) -> str:
    """Later rounds, as in "review (round 2)", are the same gate."""
    return " ".join(
        re.findall(
            r"[^\W_]+", re.sub(r"(?i)\((?:re-?\w+|(?:round|attempt|pass) ?\d+)\)|\bround \d+", "", name).casefold()
        )
    )


def read(options: Options, document: Document) -> list[Verdict]:
    verdicts = [options["approve"], *options["refuse"]]
    return document.rows(f"ledger {verdicts}", Verdict, lambda: _read(verdicts, document))


def latest(entries: list[Verdict]) -> list[Verdict]:
    return list({gate_key(entry.gate): entry for entry in entries}.values())


def is_closed(entries: list[Verdict]) -> bool:
    return bool(entries) and CLOSED in entries[-1].values


def _read(verdicts: list[str], document: Document) -> list[Verdict]:
    entries: list[Verdict] = []
    sections = document.sections
    for position, part in enumerate(sections):
        assert part.heading
        last = sections[position + 1].first - 1 if position + 1 < len(sections) else part.last
        values = _values(document, Part(part.first, last, part.heading))
        gate, verdict = _split(names.plain(part.heading.text[:400]), verdicts)
        if verdict in verdicts or (HEAD in values and part.heading is not document.title):
            entries.append(Verdict(gate, verdict, part.first, values))
        elif entries and CLOSED in values:
            entries[-1].values[CLOSED] = values[CLOSED]
    return entries


def _split(heading: str, verdicts: list[str]) -> tuple[str, str]:
    separators = list(re.finditer(r" ?[—–―−] ?| -{1,3} |--|: ", heading))
    for separator in separators:
        rest = heading[separator.end() :]
        if found := names.identify(rest, verdicts):
            return heading[: separator.start()].strip(), found[0]
    if not separators:
        return heading, ""
    return heading[: separators[-1].start()].strip(), heading[separators[-1].end() :].strip()


def _values(document: Document, part: Part) -> dict[str, str]:
    """Each field with the lines that follow it, since `diff:` may be a whole `--stat` in a code block."""
    found = fields.by_name([field._replace(exact_only=True) for field in fields.read(document, part)], _FIELDS)
    starts = sorted(matches[0].line for matches in found.values())
    values = {name: matches[0].value for name, matches in found.items()}
    if DIFF in found:
        line = found[DIFF][0].line
        end = next((start for start in starts if start > line), part.last + 1)
        values[DIFF] = " ".join([values[DIFF], *document.lines[line : end - 1]]).strip()
    return {name: value for name, value in values.items() if not fields.is_placeholder(value)}


def is_nothing(value: str) -> bool:
    return bool(
        re.match(r"(?i)[\W_]*(?:$|(?:none|no|n/?a|nil|nothing|clean|empty|0)\b|working tree (?:is )?clean)", value)
    )


def summary_in(value: str) -> Summary | None:
    def number(pattern: str) -> int | None:
        found = re.findall(pattern, value[-2000:])
        return int(found[-1]) if found else None

    files = number(r"(\d{1,9}) files?\b")
    if files is None:
        return (0, 0, 0) if is_nothing(value) else None
    added = number(r"(\d{1,9}) insertion") or number(r"(?<![\w(])\+(\d{1,9})\b")
    removed = number(r"(\d{1,9}) deletion") or number(r"(?<![\w(])[-−](\d{1,9})\b")
    return files, added or 0, removed or 0


def summary_text(summary: Summary) -> str:
    """As git words it."""
    files, added, removed = summary
    if not files:
        return "none"
    clauses = [f"{files} file{'s' * (files != 1)} changed"]
    if added or not removed:
        clauses.append(f"{added} insertion{'s' * (added != 1)}(+)")
    if removed or not added:
        clauses.append(f"{removed} deletion{'s' * (removed != 1)}(-)")
    return ", ".join(clauses)
