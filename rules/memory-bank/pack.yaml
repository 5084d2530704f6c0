summary: The memory-bank/ folder of Cline and Roo Code.
priority: 50
detect:
  - root: "**/memory-bank"
    files: [activeContext.md]
    beside: [decisionLog.md]
    skip: [memory-bank/required-files]
  - root: "**/memory-bank"
    files: [activeContext.md]
  # Written before the signature's files exist.
  - root: "**/memory-bank"
    files: ["project[bB]rief.md", productContext.md, systemPatterns.md, techContext.md, progress.md, decisionLog.md]
    first_write: true
    only: [common/secrets*]
resume: ["*.md"]
template:
  files:
    memory-bank/projectbrief.md: |
      # Project brief: {{name}}
    memory-bank/productContext.md: |
      # Product context
    memory-bank/activeContext.md: |
      # Active context
    memory-bank/systemPatterns.md: |
      # System patterns
    memory-bank/techContext.md: |
      # Technical context
    memory-bank/progress.md: |
      # Progress
