kind: references
level: warning
files: ["decisions/ADR-[0-9]*.md", "!decisions/ADR-000-*template.md"]
with: {section: Sources, forms: [item, link, mention]}
summary: The files under a record's Sources exist.
why: A source that cannot be opened supports nothing.
remedy: Put the file back at that path, or correct the link's target.
examples:
  pass:
    - edit: {blueprint/decisions/ADR-001-keep-state-in-files.md: ["", "- <https://example.com/wal.html>\n"]}
  fail:
    - edit: {blueprint/decisions/ADR-001-keep-state-in-files.md: ["", "- `@research/queues.md`\n"]}
