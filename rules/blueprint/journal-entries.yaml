kind: entries
level: warning
files: [journal.md]
with: {heading: '(?i)^\W*Session\W+\d{4}-\d\d-\d\d', form: Session <timestamp>}
summary: Journal entries are headed "Session" and a timestamp, oldest first.
why: A resuming agent reads the end of the file, and takes it for the latest session.
remedy: Head the new entry like `## Session 2026-04-08T14:30Z`, with the present time.
examples:
  pass:
    - files: {blueprint/journal.md: "## Session 2020-01-01T12:00+05:00\n\n## Session 2020-01-01 08:00:30Z - review\n"}
  fail:
    - name: out of order
      edit: {blueprint/journal.md: ["", "\n## Session 2020-01-01T10:00Z\n"]}
      at: blueprint/journal.md:11
    - edit: {blueprint/journal.md: ["", "\n## Tuesday\n"]}
