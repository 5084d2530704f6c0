"""What a check says. The engine adds the rule, and makes it a finding."""

from typing import Any, NamedTuple

from sessionlint.findings import Edit

Options = dict[str, Any]

# Causes that hold within one file. The second also takes in what the other rules on form miss in that file.
THIS_FILE, NO_TEMPLATE = "(this file)", "(no template)"


class Issue(NamedTuple):
    message: str
    line: int = 1
    column: int = 0  # 0: the whole line.
    end_line: int = 0
    end_column: int = 0
    path: str = ""  # Left empty by `scan`, whose result holds for any file with that content.
    key: str = ""  # Its identity in baselines; the message by default. To reword a message, keep the old one here.
    remedy: str = ""  # More specific than the rule's.
    at_most: str = "error"  # A cap on the rule's level.
    absent: bool = False  # Something was not found, which an unclosed fence would explain.
    in_entry: bool = False  # A finding about form that cannot be fixed once a log has taken the entry.
    binding: bool = False  # Comes from comparing with the base: no comment or baseline suppresses it.
    fix: Edit | None = None
    harmless: bool = False  # Never reported, but a comment or a baseline entry for it is not called unused.
    cause: str = ""  # A rule's issues with the same cause, in whatever files, are reported as one finding.
    weight: int = 0  # Of those, the heaviest is shown.
    is_added: bool = False  # The change at hand brought it, so `audit` reports it, though it is not binding.


def syntax_issue(path: str, name: str, line: int, cause: str, column: int) -> Issue:
    """The same from every rule that reads the file, so that it is one finding. `name` is the format's."""
    at_most = "warning" if name == "YAML" else "error"  # Agents read YAML as text more often than a program parses it.
    message = f"the file is not valid {name}: {cause}"
    return Issue(message, line, column, path=path, key=name, at_most=at_most, in_entry=name == "JSON Lines")
