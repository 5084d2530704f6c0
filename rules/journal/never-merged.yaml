kind: tracking
level: error
files: ["**"]
with: {never_merge: [journal/**]}
summary: A journal branch is never the source of a pull request into another kind of branch.
why: The merge would bring the whole journal with it.
remedy: Close the pull request, and open one from a branch that starts at the default branch.
examples:
  pass:
    - before: {}
      target_branch: journal/other
  fail:
    - before: {}
      target_branch: main
      fixed:
        branch: feature/search
        files: {.journal: null}
