kind: size
level: warning
files: [WORKING_NOTES.md]
with: {section: Decisions, max_item_lines: 1}
summary: A decision takes one line.
why: The list is read again before every step.
remedy: Shorten it to what was decided and why.
examples:
  pass:
    - edit: {WORKING_NOTES.md: ["## Decisions\n", "## Decisions\n- ULIDs: they sort\n- UTC: no surprises\n"]}
  fail:
    - edit: {WORKING_NOTES.md: ["## Decisions\n", "## Decisions\n- ULIDs\n  - they sort\n  - they are short\n"]}
