kind: fields
level: warning
files: [task_plan.md]
with:
  per:
    heading: |-
      (?ix) ^\W* Phase \s+ (?: \d[\w.]* | [A-Z] | [IVX]+ )
      (?= [*_\s]* (?: [:：.(—–-] | $ ) )  # "Phase 1 results" is about a phase.
      (?! .* [\[(:`—–-] [\W_]* (?: pending | in[_\ -]progress | completed? ) [\W_]* $ )  # It holds its own status.
  required: [[Status, 状态, 狀態, Estado]]
  values: {Status: {one_of: [pending, in_progress, [complete, completed]]}}
summary: Each phase has a status of pending, in_progress or complete.
why: The convention's stop hook counts these words to tell whether the task is done.
remedy: "Under the phase, write `- **Status:**` with pending, in_progress or complete."
examples:
  pass:
    - edit: {task_plan.md: ["", "\n### Phase 2: Build\n\nStatus: `pending`\n\n## Phase notes\n"]}
    - name: the status in the heading, or with a tail
      edit: {task_plan.md: ["", "\n### Phase 2: Build [complete]\n\n### Phase 3: Ship\n\n**Status:** Completed on Friday\n"]}
    - name: notes about a phase
      edit: {task_plan.md: ["", "\n## Notes\n\n### Phase 1 results\n\n### Phase 2: Build `pending`\n"]}
  fail:
    - edit: {task_plan.md: ["", "\n### Phase 2: Build\n"]}
      at: task_plan.md:13
    - edit: {task_plan.md: [in_progress, nearly]}
    - name: a title that only uses the word
      edit: {task_plan.md: ["", "\n### Phase 2: Complete the importer\n"]}
