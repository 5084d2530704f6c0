kind: size
level: warning
files: [evidence.md]
with: {max_code_lines: 40, max_lines: 300}
summary: Evidence holds no pasted log.
why: Full output costs context on every resume, and hides the lines that matter.
remedy: Keep the outcome and the few lines that prove it.
examples:
  pass:
    - files: {.claude/session/tasks/demo/evidence.md: "```\n{{repeat 40: test {n} ok}}\n```\n"}
  fail:
    - files: {.claude/session/tasks/demo/evidence.md: "```\n{{repeat 41: test {n} ok}}\n```\n"}
