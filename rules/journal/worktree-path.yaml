kind: pattern
level: warning
files: [/.config/wt.toml]
with:
  forbid: '^[ \t]*worktree-path[ \t]*=[ \t]*["''](?!(?:\{\{ *repo_path *\}\}/|\./)?\.wt/).*'
  message: puts worktrees outside .wt/
summary: Worktrunk keeps worktrees under .wt/.
why: The protocol looks for the journal's worktree there.
remedy: 'Set `worktree-path = "{{ repo_path }}/.wt/{{ branch | sanitize }}"`.'
examples:
  pass:
    - files: {.config/wt.toml: 'worktree-path = "{{ repo_path }}/.wt/{{ branch | sanitize }}"'}
  fail:
    - files: {.config/wt.toml: 'worktree-path = "../{{ branch }}"'}
