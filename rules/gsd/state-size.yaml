kind: size
level: warning
files: [STATE.md]
with: {max_lines: 99}
summary: STATE.md is under 100 lines.
why: Every command reads it first.
remedy: Keep the latest few decisions and the open blockers; the full lists belong in PROJECT.md.
examples:
  pass:
    - files: {.planning/STATE.md: "{{repeat 99: line {n}}}"}
  fail:
    - files: {.planning/STATE.md: "{{repeat 100: line {n}}}"}
