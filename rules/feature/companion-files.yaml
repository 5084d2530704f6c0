kind: files
level: warning
files: ["**"]
with: {required: [STATUS.md, LESSONS.md]}
summary: A feature has STATUS.md and LESSONS.md.
why: They keep the history and the lessons that CURRENT.md has no room for.
remedy: Create the file; a title is enough.
examples:
  pass:
    - files: {.session/feature/demo/LESSONS.md: ""}
  fail:
    - files: {.session/feature/demo/LESSONS.md: null}
