kind: fields
level: warning
files: ["decisions/ADR-[0-9]*.md", "!decisions/ADR-000-*template.md"]
with: {required: [Deciders, Phase], unless_empty: true}
summary: A record names its deciders and its phase.
why: They tell whom to ask before it is reopened, and what was known at the time.
remedy: "Below the title, write `**Deciders**:` and `**Phase**:`. A decided record accepts that."
examples:
  pass:
    - edit: {blueprint/decisions/ADR-001-keep-state-in-files.md: ["**Deciders**:", "**Deciders:**"]}
  fail:
    - edit: {blueprint/decisions/ADR-001-keep-state-in-files.md: [" user and agent", ""]}
