kind: fields
level: error
files: [SESSION.md]
with:
  required: [Last updated, Current phase, Status]
  values:
    Last updated: {format: timestamp}
    Status: {one_of: [in-progress, blocked, awaiting-user, complete]}
summary: SESSION.md states when it was updated, the phase, and one of the four statuses.
why: Without a time, nobody can tell whether the snapshot is current.
remedy: "Below the title, write `> Last updated:` with the time, `> Current phase:`, and `> Status:` with in-progress, blocked, awaiting-user or complete."
examples:
  pass:
    - edit: {blueprint/SESSION.md: ["> Status: in-progress", "**Status:** Awaiting user (since Monday)"]}
  fail:
    - edit: {blueprint/SESSION.md: [in-progress, nearly there]}
      at: blueprint/SESSION.md:5
    - name: a placeholder
      edit: {blueprint/SESSION.md: ["0, intake", "<phase number>"]}
