kind: files
level: error
files: ["**"]
with: {required: [decisions/README.md], if_files: ["decisions/ADR-[0-9]*.md"]}
summary: decisions/README.md exists once there are records.
why: It is where a resuming agent learns what has been decided.
remedy: Create it with the table header `| # | Title | Status | Date |`; `sessionlint check --fix` adds the rows.
examples:
  pass:
    - name: no records yet
      files: {blueprint/decisions: null}
  fail:
    - files: {blueprint/decisions/README.md: null}
