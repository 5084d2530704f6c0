kind: fields
level: warning
files: [task_plan.md]
with: {required: [[Goal, Goals, Goal Statement, Objective, 目标, 目標, Ziel, Objetivo]]}
summary: The plan states a goal.
why: The agent reads it again before each decision, so as not to drift.
remedy: Add `## Goal`, with one sentence on the end state.
examples:
  pass:
    - edit: {task_plan.md: ["## Goal\n\n", "**Goal:** "]}
  fail:
    - edit: {task_plan.md: [Agree with the user on what to build., "[One sentence]"]}
