kind: freshness
level: warning
files: ["**"]
with: {max_commits: 20}
summary: At most 20 commits have come since the note was last updated.
why: The next agent takes it for the present state, however old it is.
remedy: Rewrite the note to say where things stand now, or delete it if the work is over.
examples:
  pass:
    - before: {}
      later_commits: 20
  fail:
    - before: {}
      later_commits: 21
      fixed:
        edit: {HANDOFF.md: ["", "The importer is done.\n"]}
