summary: Claude Code's memory folder, with MEMORY.md as its index.
priority: 50
detect:
  - root: "**/memory"
    files: [MEMORY.md]
owns: ["**/*.md"]
resume: [MEMORY.md]
template:
  files:
    memory/MEMORY.md: |
      # Memory

      - [Commands](commands.md): how to build and test
    memory/commands.md: |
      # Commands
