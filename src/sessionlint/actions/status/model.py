"""A briefing as plain data. Every text in it has its secrets masked."""

from typing import Any, NamedTuple

from sessionlint.findings import Finding

PARTS = ("state", "next", "blockers", "questions")
COMMITS_DATED = 300
COMMITS_AUDITED = 20
VERSIONS_AUDITED = 40  # Fewer commits are audited where they changed more state files than this.


class Age(NamedTuple):
    commits: int | None  # Since its last change. None if no commit has that change.
    time: float
    or_more: bool = False  # None of the commits that were looked at changed it.


class Quote(NamedTuple):
    text: str
    path: str
    line: int
    commits: int | None = None  # The age of its file.


class Progress(NamedTuple):
    done: int
    total: int
    path: str


class Changes(NamedTuple):
    entries: list[Quote]
    decisions: list[Quote]
    finished: list[Quote]


class Standing(NamedTuple):
    """Where the work of one workspace stands."""

    pack: str
    root: str
    work: str  # The piece of work that is described, if the workspace holds several.
    other_work: int  # How many more are unfinished.
    is_finished: bool
    age: Age | None
    said: dict[str, list[Quote]]  # For each of PARTS.
    progress: Progress | None
    gates: list[dict[str, Any]]
    findings: list[Finding]  # Errors, committed damage and warnings, in that order.
    changes: Changes | None

    @property
    def verdict(self) -> str:
        return verdict_on(self.findings)

    @property
    def has_news(self) -> bool:
        return bool(self.changes and any(self.changes))

    @property
    def is_active(self) -> bool:
        return not self.is_finished and bool(any(self.said.values()) or self.progress or self.gates or self.work)


class Worktree(NamedTuple):
    path: str  # From the one that was asked about, for which it is empty.
    branch: str | None
    workspaces: list[Standing]
    findings: list[Finding]  # Those of no workspace that is there.
    weakened: list[Finding]  # Since the commit that was asked for.
    commits_audited: int


class Briefing(NamedTuple):
    worktrees: list[Worktree]  # The one that was asked about comes first.
    since: str = ""
    notices: tuple[str, ...] = ()

    @property
    def findings(self) -> list[Finding]:
        unowned = [finding for tree in self.worktrees for finding in tree.findings]
        return unowned + [finding for _, standing in self.by_activity for finding in standing.findings]

    @property
    def by_activity(self) -> list[tuple[Worktree, Standing]]:
        def recency(pair: tuple[Worktree, Standing]) -> tuple[float, int]:
            age = pair[1].age
            return (-age.time, age.commits or 0) if age else (0, 0)

        return sorted(((tree, standing) for tree in self.worktrees for standing in tree.workspaces), key=recency)


def verdict_on(findings: list[Finding]) -> str:
    """A secret that only a past commit has must be rotated, but makes no file wrong."""
    if any(finding.level == "error" and not (finding.is_secret and finding.commit) for finding in findings):
        return "distrust"
    return "caution" if findings else "ok"
