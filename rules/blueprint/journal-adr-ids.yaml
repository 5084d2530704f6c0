kind: references
level: warning
files: [journal.md]
with:
  forms: [id]
  records: {prefix: ADR, files: ["decisions/*[0-9]*.md"]}
summary: The records that the journal cites exist.
why: A decision that is only in the journal never reaches the index.
remedy: Write the record, or correct the number in the new entry.
examples:
  pass:
    - edit: {blueprint/journal.md: ["", "- Wrote ADR-001; next, draft ADR-002\n"]}
  fail:
    - edit: {blueprint/journal.md: ["", "- Wrote ADR-002\n"]}
      at: blueprint/journal.md:10
