kind: sections
level: warning
files: [STATE.md, workstreams/*/STATE.md]
with: {required: [[Current Position, Current Phase, Current Status, Current State]]}
when:
  of: {from: match, files: [STATE.md, workstreams/*/STATE.md], match: '(?m)^status: *["'']?(?:milestone[-_ ])?(?:completed?|shipped|archived)\b'}
  per: file
  max: 0
summary: STATE.md has a Current Position, unless its milestone is complete.
why: GSD's commands read and update this section by name.
remedy: Add the missing section, and fill it in.
examples:
  pass:
    - edit: {.planning/STATE.md: ["## Current Position", "## 📍 Current position (phase 2)"]}
    - name: other sections come and go with the milestones
      edit: {.planning/STATE.md: ["## Accumulated Context", "## Decisions Made"]}
    - name: between milestones
      files: {.planning/STATE.md: "---\ngsd_state_version: 1.0\nstatus: complete\n---\n# State\n\n## Milestone History\n"}
  fail:
    - files: {.planning/STATE.md: "---\ngsd_state_version: 1.0\nstatus: executing\n---\n# State\n\n## Milestone History\n"}
    - edit: {.planning/STATE.md: ["## Current Position", "## Position"]}
