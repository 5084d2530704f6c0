"""A workspace of each protocol, filled in as an agent would in the middle of a task."""

from datetime import UTC, datetime, timedelta

NOW = datetime.now(UTC)
ISO = NOW.strftime("%Y-%m-%dT%H:%MZ")
TODAY = NOW.strftime("%Y-%m-%d")
LOCAL = NOW.strftime("%Y-%m-%d %H:%M")
EARLIER = (NOW - timedelta(hours=3)).strftime("%Y-%m-%d %H:%M")


def record(number, title, status):
    return f"""# ADR-{number}: {title}

**Status**: {status}
**Date**: {TODAY}
**Deciders**: the user and the agent
**Phase**: Phase 2 - design

## Context

Tide tables arrive once a day, and `research/feeds.md` shows that the feed is often late.

## Decision

{title}, under `~/.tides/`.

## Alternatives considered

- **Asking the feed each time**: fails at sea

## Consequences

**Positive**:
- Works offline

**Negative**:
- Can be a day old

## Sources

- `@research/feeds.md`
- <https://example.com/tides>
"""


BLUEPRINT = {
    "blueprint/SESSION.md": f"""# SESSION - tides

> Last updated: {ISO}
> Current phase: 2 - design
> Status: awaiting-user

## What was just done

- Compared three feeds in `research/feeds.md`
- Recorded ADR-002, which replaces ADR-001

## What is blocked or waiting

- The user has to choose a harbour (bears on ADR-002)

## Open questions for the user

## Where to read first on resume

1. `NEXT.md` - what to do
2. `plan/01-design.md` - the shape so far, before `plan/02-alerts.md` is written
3. `decisions/README.md` - all decisions

## Pointer to next action

→ See `NEXT.md`
""",
    "blueprint/NEXT.md": f"""# NEXT - tides

> Updated: {ISO}
> Work from the top.

## Immediate next steps

1. Write `plan/02-alerts.md`, covering: spring tides, storm surges
2. Draft ADR-003 on how alerts are sent

## Blocked / cannot proceed without

- The choice of harbour

## Already done (do not redo)

- Feed research (`research/feeds.md`, ...)
""",
    "blueprint/journal.md": f"""# Journal

## Session 2026-01-05T09:00Z

**Goal**: Find a feed
**Outcome**: Found three

**Did**:
- Read their terms: all allow caching

## Session {ISO}

**Goal**: Phase 2 - storage
**Outcome**: Decided

**Did**:
- Wrote ADR-001 through ADR-002

**Did not do** (deferred):
- `plan/02-alerts.md`

**Notes for next session**:
- The feed wants a Bearer token, which is read from `$TIDE_TOKEN`
""",
    "blueprint/index.md": "# Index\n\n- `plan/01-design.md` [H] the design\n- [Feeds](research/feeds.md) [L]\n",
    "blueprint/plan/01-design.md": "# Design\n\nTables are cached (ADR-002); see @research/feeds.md.\n",
    "blueprint/research/feeds.md": "# Feeds\n\nThree exist.\n",
    "blueprint/decisions/README.md": f"""# Decision log - tides

| #   | Title                  | Status                | Date       |
|-----|------------------------|-----------------------|------------|
| 001 | Cache tables as text   | Superseded by ADR-002 | {TODAY} |
| 002 | Cache tables in SQLite | Accepted              | {TODAY} |

## Status legend

- **Accepted** - in force
- **Superseded by ADR-NNN** - see the later one
""",
    "blueprint/decisions/ADR-001-text-cache.md": record("001", "Cache tables as text", "Superseded by ADR-002"),
    "blueprint/decisions/ADR-002-sqlite-cache.md": record("002", "Cache tables in SQLite", "Accepted"),
    "blueprint/decisions/templates/ADR-000-blank.md": "# ADR-NNN: <title>\n\n**Status**: <status>\n",
}


def instance(tag):
    return f"""## {tag}Harbour picker
Last: {LOCAL}

### Right Now
Sorting harbours by distance in web/src/routes/+page.svelte

### Last 5 Done
1. ✅ Added the /harbours route
2. ✅ Seeded the list

### In Progress
- Sorting

### Paused

### Tests
**pytest**: 11 pass / 1 fail
- ❌ test_nearest - ties are unordered

### Blockers
None

### Next 3
1. Break ties by name
2. Run the tests
3. Update the help page

---
"""


OVERVIEW = """# Harbours - Current State

## Feature Overview
**Goal**: Sailors choose their harbour

**Key Requirements**:
- Works offline

**Design Decisions**:
- A fixed list: it seldom changes

---

"""
FEATURE_FOLDER = ".session/feature/harbours/"
FEATURE = {
    ".gitignore": ".session/\n",
    FEATURE_FOLDER + "CURRENT.md": (
        OVERVIEW + instance("[1a2b3c4d:5e6f7a8b] ") + "\n" + instance("[unknown:9c0d1e2f] ") + "More → STATUS.md\n"
    ),
    FEATURE_FOLDER + "STATUS.md": f"""# Status Log

[Oldest first]

---

## [1a2b:5e6f] {EARLIER} - Harbour list
**User Request**: Let people choose a harbour
**Discussion**: A fixed list beats a search for forty names
**Outcomes**:
✅ The list renders
❌ Not sorted yet
**Next**: Sort it

---

## [1a2b:5e6f] {LOCAL} - Sorting
**User Request**: Nearest first
**Outcomes**:
✅ Sorted by distance
**Next**: Break ties
""",
    FEATURE_FOLDER + "LESSONS.md": """# Lessons Learned

## Sorting

### Pattern: Stable keys
- Solution: Add the name to the key → [api/harbours.py:41]
""",
}

WORKING_NOTES = {
    ".gitignore": "WORKING_NOTES.md\n",
    "WORKING_NOTES.md": """# WORKING NOTES — tide alerts

## Task (verbatim requirements)
> Send an alert an hour before high water.

## Plan
1. [x] Read the tables
2. [ ] Schedule alerts

## Decisions
- Times are stored in UTC: harbours span zones

## Status
Step 1 done; step 2 in progress

## Next action
```
pytest tests/test_alerts.py
```

## Assumptions & open questions
""",
}

JOURNAL = {
    ".gitignore": ".journal/\n",
    ".session.md": "# Session Protocol\n\nHow sessions work here.\n",
    ".config/wt.toml": 'worktree-path = "{{ repo_path }}/.wt/{{ branch | sanitize }}"\n',
    ".agents/skills/git/SKILL.md": "# git\n",
    ".agents/skills/worktrunk/SKILL.md": "# worktrunk\n",
    ".journal/INDEX.md": f"""# Session Journal

| ID  | Date | Title | Status | Summary |
|-----|------|-------|--------|---------|
| 001 | {TODAY} | Read the tables | complete | The parser is merged. |
| 002 | {TODAY} | Alerts | in-progress | Scheduling. |
""",
    ".journal/SKILLS.md": "# Skills\n\n- `git`\n",
    ".journal/TECH_NOTES.md": "# Technical notes\n\n- Times are UTC; see [001](001/SUMMARY.md).\n",
    ".journal/001/NOTES.md": f"""---
id: 001
title: Read the tables
started: {TODAY}
---

## {EARLIER} — Kickoff
Goal: parse the feed.

### Findings
It is CSV.

## {LOCAL} — Close
Merged.
""",
    ".journal/001/SUMMARY.md": f"""---
id: 001
title: "Tables: read them"
date: {TODAY}
status: complete
related_sessions: []
---

## Goal
Parse the feed.

## Outcome
Met.

## Key Decisions
- UTC throughout

## Changes
- `tides/parse.py`

## Open Threads

## References
- [Notes](NOTES.md)
""",
    ".journal/002/NOTES.md": f"---\nid: 002\ntitle: Alerts\nstarted: {TODAY}\n---\n\n## {LOCAL} — Kickoff\nBegun.\n",
}

TASK_FOLDER = ".claude/session/tasks/tide-alerts/"
SWARM = {
    ".gitignore": ".claude/session/\n",
    TASK_FOLDER + "plan.md": "# Plan\n\n## Scope\nAlerts only.\n\n## Success criteria\n- One alert a tide\n",
    TASK_FOLDER + "decisions.md": "# Decisions\n\n- Store UTC, because harbours span zones\n",
    TASK_FOLDER + "evidence.md": "# Evidence\n\n- `pytest -q`: 12 passed\n",
    TASK_FOLDER + "gates.md": "# Gates\n",
}

WORKSPACES = {
    "blueprint": BLUEPRINT,
    "feature": FEATURE,
    "working-notes": WORKING_NOTES,
    "journal": JOURNAL,
    "swarm": SWARM,
}


def set_up(repo, pack, save=lambda text: text):
    """Commits what the protocol commits. `save` changes each Markdown file as an editor might."""
    if pack == "journal":
        repo.git("switch", "-qc", "journal/dev")
    for path, text in WORKSPACES[pack].items():
        repo.write(path, save(text) if path.endswith(".md") else text)
    repo.commit(force=pack == "journal")
