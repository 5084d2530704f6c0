kind: pattern
level: warning
files: [evidence.md]
with:
  require: '(?i)\b(?:pass(?:e[sd]|ing)?|fail(?:s|ed|ing|ures?)?|ok|green|red|clean|exit|errors?|succe\w+|none yet|not run)\b|[✅❌✓✗✔]'
  allow_empty: true
  message: records no outcome
summary: Evidence says whether each command passed or failed.
why: A command without its outcome proves nothing, so the next session runs it again.
remedy: After each command, write pass or fail and the lines that show it.
examples:
  pass:
    - files: {.claude/session/tasks/demo/evidence.md: "- `make test`: 41 passed\n"}
    - name: nothing run yet
      files: {.claude/session/tasks/demo/evidence.md: "# Evidence\n"}
  fail:
    - files: {.claude/session/tasks/demo/evidence.md: "- Ran `make test`\n"}
