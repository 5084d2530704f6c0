"""What a run returns."""

from typing import NamedTuple

LEVELS = ("note", "warning", "error")

# path, start line, start column, end line, end column, replacement. A line past the end appends.
Edit = tuple[str, int, int, int, int, str]


class Finding(NamedTuple):
    """Lines and columns start at 1 and count code points; `end_column` is exclusive."""

    rule: str
    kind: str
    level: str
    path: str
    line: int
    column: int
    end_line: int
    end_column: int
    message: str
    remedy: str
    fingerprint: str
    commit: str | None = None
    # The fields below serve the reporters and the engine, and are not part of the stable API.
    source: str = ""  # The line, with secrets masked, clipped to start at `source_column`.
    source_column: int = 1
    real_path: str = ""  # `path` with symbolic links resolved.
    binding: bool = False  # No comment or baseline suppresses it.
    fix: Edit | None = None
    is_secret: bool = False
    can_baseline: bool = True
    protects: str = ""  # What its rule keeps from being lost.
    harmless: bool = False
    cause: str = ""
    weight: int = 0
    identity: tuple[str, ...] = ()  # What the fingerprint is made of, besides the path. Only within the pipeline.
    others: tuple["Finding", ...] = ()  # The findings of the same cause that this one stands for.


class Skipped(NamedTuple):
    """Something that could not be checked."""

    rule: str
    path: str
    reason: str


class Workspace(NamedTuple):
    pack: str
    root: str


class RuleInfo(NamedTuple):
    """What a reporter says about a rule that has findings."""

    id: str
    kind: str
    level: str
    summary: str
    why: str
    remedy: str
    is_secret: bool = False


class Report:
    """The result of a run."""

    def __init__(self) -> None:
        self.findings: list[Finding] = []
        self.skipped: list[Skipped] = []
        self.workspaces: list[Workspace] = []
        self.rules: dict[str, RuleInfo] = {}
        self.notices: list[str] = []
        self.files = 0
        self.suppressed = 0
        self.commits: int | None = None
        self.why_idle = ""  # Set if there was nothing to look for workspaces in.
        self.was_fixed = False  # What `--fix` has left, it cannot help with.

    def count(self, level: str) -> int:
        return sum(finding.level == level for finding in self.findings)

    def fails(self, level: str = "error") -> bool:
        """Whether any finding is at `level` or above."""
        return any(self.count(failing) for failing in LEVELS[LEVELS.index(level) :])

    def proposes_fixes(self) -> bool:
        parts = (part for finding in self.findings for part in (finding, *finding.others))
        return not self.was_fixed and any(part.fix for part in parts)

    def absorb(self, other: "Report") -> None:
        self.findings += other.findings
        self.skipped = sorted({*self.skipped, *other.skipped})
        self.workspaces = sorted({*self.workspaces, *other.workspaces})
        self.rules.update(other.rules)
        self.notices += other.notices
        self.files += other.files
        self.suppressed += other.suppressed
