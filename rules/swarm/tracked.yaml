kind: tracking
level: warning
files: ["**"]
with: {tracked: false}
summary: git does not track a task's files.
why: They are working state, not deliverables, unless the user asked to keep them.
remedy: Unless the user wants them committed, run `git rm -r --cached` on the folder and add it to .gitignore.
examples:
  pass:
    - git: untracked
  fail:
    - before: {}
      fixed: {git: untracked}
