kind: sections
level: warning
files: ["decisions/ADR-[0-9]*.md", "!decisions/ADR-000-*template.md"]
with: {required: [Sources], unless_empty: true}
summary: A record has a Sources section.
why: It lets a later session check whether the grounds still hold.
remedy: Add the section, with the research that the decision rests on. A decided record accepts that.
examples:
  pass:
    - edit: {blueprint/decisions/ADR-001-keep-state-in-files.md: ["## Sources", "### Sources and links"]}
  fail:
    - edit: {blueprint/decisions/ADR-001-keep-state-in-files.md: ["## Sources", "## Notes"]}
