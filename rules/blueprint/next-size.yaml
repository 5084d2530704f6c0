kind: size
level: warning
files: [NEXT.md]
with: {max_items: 20}
summary: NEXT.md has at most 20 items.
why: A longer list is a backlog, and hides what to do first.
remedy: Move later work into the plan, and sum up what is already done.
examples:
  pass:
    - edit: {blueprint/NEXT.md: ["", "{{repeat 18: - Step {n}}}"]}
  fail:
    - edit: {blueprint/NEXT.md: ["", "{{repeat 19: - Step {n}}}"]}
