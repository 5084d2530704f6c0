kind: sections
level: warning
files: [STATE.md]
with: {required: [Project Reference, Current Position, Accumulated Context, Session Continuity]}
summary: STATE.md has Project Reference, Current Position, Accumulated Context and Session Continuity.
why: GSD's commands update these sections by name.
remedy: Add the heading, and under it what is true now.
examples:
  pass:
    - edit: {.planning/STATE.md: ["## Current Position", "## 📍 Current position (phase 2)"]}
  fail:
    - edit: {.planning/STATE.md: ["## Current Position", "## Position"]}
