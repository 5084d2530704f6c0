kind: tracking
level: warning
files: [WORKING_NOTES.md]
with: {tracked: false}
summary: git does not track the notes.
why: They belong to one task, unless the user asked to keep them.
remedy: Unless the user wants them committed, run `git rm --cached` on the file and add it to .gitignore.
examples:
  pass:
    - git: untracked
  fail:
    - before: {}
      fixed: {git: untracked}
