kind: files
level: warning
files: ["**"]
with: {required: [PROJECT.md, ROADMAP.md]}
summary: PROJECT.md and ROADMAP.md lie beside STATE.md.
why: The state only points into them.
remedy: Create the file, or bring it back with `git restore`.
examples:
  pass:
    - name: another tool's folder
      files: {.planning: null, .planning/ideas.md: "# Ideas"}
  fail:
    - files: {.planning/ROADMAP.md: null}
