kind: files
level: warning
files: ["**"]
with: {required: [SKILLS.md, TECH_NOTES.md]}
summary: SKILLS.md and TECH_NOTES.md exist.
why: Every session reads them as it starts.
remedy: Create the file; a title is enough.
examples:
  pass:
    - files: {.journal/TECH_NOTES.md: ""}
  fail:
    - files: {.journal/TECH_NOTES.md: null}
