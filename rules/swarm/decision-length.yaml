kind: size
level: warning
files: [decisions.md]
with: {max_item_lines: 2}
summary: A decision takes one line, and its reason at most one more.
why: The list is read again after every compaction.
remedy: Shorten it to what was chosen, over what, and why.
examples:
  pass:
    - edit: {.claude/session/tasks/demo/decisions.md: ["", "- Chose CSV over JSON\n  because the bank sends CSV\n"]}
  fail:
    - edit: {.claude/session/tasks/demo/decisions.md: ["", "- Chose CSV because\n  the bank sends it,\n  and so does the shop\n"]}
