kind: numbering
level: warning
files: ["decisions/*[0-9]*.md"]
with: {report: [gaps]}
summary: Record numbers have no gaps.
why: The protocol numbers in sequence and deletes nothing, so a gap suggests a lost record.
remedy: Bring the missing record back or merge the branch that has it; or give a new record the next free number.
examples:
  pass:
    - files: {blueprint/decisions/ADR-002-queue.md: "# ADR-002: Queue"}
  fail:
    - files: {blueprint/decisions/ADR-003-queue.md: "# ADR-003: Queue"}
