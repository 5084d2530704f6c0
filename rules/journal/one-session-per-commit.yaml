kind: tracking
level: warning
files: ["**"]
with: {one_folder_per_commit: ["{,[1-9]}[0-9][0-9][0-9]"]}
summary: A commit changes at most one existing session's folder.
why: Sessions share the worktree, so such a commit has probably taken another session's unfinished notes.
remedy: Commit only your own session, with `git commit --only -- .journal/<ID>`.
examples:
  pass:
    - name: the other folder is new
      before: {}
      git: committed
      files: {.journal/001/PLAN.md: "# Plan", .journal/002/NOTES.md: "# Notes"}
  fail:
    - before: {.journal/002/NOTES.md: "# Notes"}
      git: committed
      files: {.journal/001/PLAN.md: "# Plan", .journal/002/PLAN.md: "# Plan"}
      fixed:
        edit: {.journal/001/PLAN.md: ["", "\nOne step."]}
