kind: core
level: error
files: ["**"]
summary: Every code fence and comment is closed.
why: An unclosed block hides every heading below it. This is a warning (a note in a committed file that no session starts from, or below line 200), or an error if it hides something that an error-level rule requires.
remedy: Close the block. In an old entry of an append-only log, append the closing line at the end of the file.
examples:
  pass:
    - edit: {HANDOFF.md: ["", "````\n```\n````\n"]}
    - name: right below a tag
      edit: {HANDOFF.md: ["", "\n<verify>\n```sh\nmake\n\nmake test\n```\n</verify>\n"]}
    - name: a closing tag ends it
      edit: {HANDOFF.md: ["", "\n<verify>\n```sh\nmake\n</verify>\n"]}
  fail:
    - name: right below a tag that stays open too
      edit: {HANDOFF.md: ["", "\n<verify>\n```sh\nmake\n"]}
    - edit: {HANDOFF.md: ["", "```sh\nmake\n\n## Next\n"]}
      at: HANDOFF.md:4
      fixed:
        edit: {HANDOFF.md: ["make\n", "make\n```\n"]}
    - edit: {HANDOFF.md: ["", "<!-- draft\n"]}
