kind: fields
level: warning
files: [task_plan.md]
with:
  per: {heading: '(?i)^\W*Phase\s+\d'}
  required: [Status]
  values: {Status: {one_of: [pending, in_progress, complete]}}
summary: Each phase has a status of pending, in_progress or complete.
why: The convention's stop hook counts these words to tell whether the task is done.
remedy: "Under the phase, write `- **Status:**` with pending, in_progress or complete."
examples:
  pass:
    - edit: {task_plan.md: ["", "\n### Phase 2: Build\n\nStatus: `pending`\n\n## Phase notes\n"]}
  fail:
    - edit: {task_plan.md: ["", "\n### Phase 2: Build\n"]}
      at: task_plan.md:13
    - edit: {task_plan.md: [in_progress, nearly]}
