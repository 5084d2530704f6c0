summary: task_plan.md with findings.md and progress.md beside it.
priority: 60
detect:
  - root: [., "**/.planning/*"]
    files: [task_plan.md]
owns: [task_plan.md, findings.md, progress.md]
resume: [task_plan.md, findings.md, progress.md]
template:
  files:
    task_plan.md: |
      # Task plan: {{name}}

      ## Goal

      Agree with the user on what to build.

      ## Phases

      ### Phase 1: Understand the task

      - **Status:** in_progress
    findings.md: |
      # Findings
    progress.md: |
      # Progress
