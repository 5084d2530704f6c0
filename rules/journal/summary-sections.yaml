kind: sections
level: warning
files: ["{,[1-9]}[0-9][0-9][0-9]/SUMMARY.md"]
with: {required: [Goal, Outcome, Key Decisions, Changes, Open Threads, References]}
summary: SUMMARY.md has its six sections.
why: It is all that later sessions read of this one.
remedy: Add the heading, and under it what there is to say, or "None".
examples:
  pass:
    - files: {.journal/001/SUMMARY.md: "## Goal\n## Outcome (partial)\n## Key decisions\n## Changes\n## Open threads\n## References\n"}
  fail:
    - files: {.journal/001/SUMMARY.md: "## Goal\n## Key Decisions\n## Changes\n## Open Threads\n## References\n"}
