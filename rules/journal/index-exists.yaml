kind: files
level: error
files: ["**"]
with: {required: [INDEX.md]}
summary: INDEX.md exists.
why: It is the map of all sessions, and where the next id is taken from.
remedy: Create it, with the columns ID, Date, Title, Status and Summary, and a row for each folder.
examples:
  pass:
    - name: the protocol alone
      files: {.journal: null, .session.md: "# Session Protocol\n"}
  fail:
    - files: {.journal/INDEX.md: null}
