kind: fields
level: warning
files: [journal.md]
with: {per: entry, required: [Goal, Outcome, Did], others: [Did not do]}
summary: A journal entry has Goal, Outcome and Did.
why: Together they tell what was meant, what came of it and what changed.
remedy: Add the missing label to the new entry.
examples:
  pass:
    - edit: {blueprint/journal.md: ["**Did**:", "### Did"]}
  fail:
    - edit: {blueprint/journal.md: ["**Did**:", "**Did not do** (deferred):"]}
      at: blueprint/journal.md:3
