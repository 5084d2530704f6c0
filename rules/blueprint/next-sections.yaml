kind: sections
level: error
files: [NEXT.md]
with: {required: [Immediate next steps, [Blocked / cannot proceed without, Blocked], Already done]}
summary: NEXT.md has its three sections.
why: Without "Already done" above all, the next agent does finished work again.
remedy: Add the heading, and under it what is true now.
examples:
  pass:
    - edit: {blueprint/NEXT.md: ["## Already done (do not redo)", "## Already Done"]}
  fail:
    - edit: {blueprint/NEXT.md: ["## Already done (do not redo)", "Already done:"]}
