- id: sessionlint
  name: sessionlint
  description: Checks the agent state files in what is being committed or pushed.
  entry: sessionlint hook pre-commit
  language: python
  # The hook finds its own files. It is given the top-level ones only because nothing else reveals --all-files.
  files: ^[^-/][^/]*$
  always_run: true  # A commit that only deletes has no files to pass.
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: sessionlint-worktree
  name: sessionlint (worktree)
  description: Checks all agent state files on disk, also those that git ignores.
  entry: sessionlint hook pre-commit --worktree
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0
