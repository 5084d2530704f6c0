kind: size
level: error
files: [SESSION.md]
with: {max_lines: 99}
summary: SESSION.md is under 100 lines.
why: It is read first on every resume. Beyond that length it has become a diary.
remedy: Keep only the present state; move history to a new journal.md entry, and decisions to records.
examples:
  pass:
    - files: {blueprint/SESSION.md: "{{repeat 99: line {n}}}"}
  fail:
    - files: {blueprint/SESSION.md: "{{repeat 100: line {n}}}"}
      at: blueprint/SESSION.md:100
