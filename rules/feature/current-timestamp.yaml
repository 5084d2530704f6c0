kind: fields
level: warning
files: [CURRENT.md]
with:
  per: {heading: '^\W*\[[\w-]+:[\w-]+\]', holding: [Right Now, Last 5 Done, In Progress, Paused, Tests, Blockers, Next 3], marked_by: 3}
  required: [Last]
  values: {Last: {format: timestamp}}
  others: [Last 5 Done]
summary: Each instance's section says when it was last updated.
why: It tells a live instance from one that ended long ago.
remedy: "Below the section's heading, write `Last:` with the date and time."
examples:
  pass:
    - edit: {.session/feature/demo/CURRENT.md: ["Last:", "**Last updated**:"]}
  fail:
    - edit: {.session/feature/demo/CURRENT.md: ["Last:", "Seen:"]}
