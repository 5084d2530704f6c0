kind: files
level: error
files: ["**"]
with: {required: [SESSION.md, NEXT.md, journal.md, index.md]}
summary: SESSION.md, NEXT.md, journal.md and index.md exist.
why: A resuming agent reads these four in a fixed order, and explores nothing else.
remedy: Create the file, or bring it back with `git restore`.
examples:
  pass:
    - name: an unrelated folder of that name
      files: {blueprint: null, blueprint/README.md: "# Floor plans"}
  fail:
    - files: {blueprint/NEXT.md: null}
      at: blueprint/NEXT.md
