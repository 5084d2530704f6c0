kind: fields
level: warning
files: [STATUS.md]
with: {per: entry, required: [Next]}
summary: A status entry says what is next.
why: It links the entry to the one that follows.
remedy: "Add `**Next**:` to the new entry."
examples:
  pass:
    - edit: {.session/feature/demo/STATUS.md: ["**Next**:", "Next steps:"]}
  fail:
    - edit: {.session/feature/demo/STATUS.md: ["**Next**: Write down the goal", "**Next**: [Action]"]}
