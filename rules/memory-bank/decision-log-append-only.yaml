kind: append-only
level: warning
files: [decisionLog.md]
with:
  entry: '^(?:#{2,3} |(?:[-*] )?\**\[?\d{4}-\d\d-\d\d)'
  # The template's empty bullets and its stamp, and a line that dates the file.
  editable_lines: '(?i)^[*-] *$|Log of updates made\.?$|^\W*Last updated\b'
  updates: true
  removable: {with: ["*.md"]}
summary: Roo Code's decision log is append-only. No existing line is changed or removed.
why: A lost decision gets made again, perhaps differently.
remedy: Put the old text back with `sessionlint restore PATH`, and append any correction as a new entry.
examples:
  pass:
    - before: {memory-bank/decisionLog.md: "# Decision log\n\n*\n"}
      files: {memory-bank/decisionLog.md: "# Decision log\n\n[2020-01-01 10:00:00] - Use SQLite\n"}
    - name: the date of the file
      before: {memory-bank/decisionLog.md: "*Last updated: 2020-01-01*\n\n## Use SQLite\n"}
      edit: {memory-bank/decisionLog.md: ["2020-01-01", "2020-02-02", "", "\n## Add a cache\n"]}
    - name: kept newest first
      before: {memory-bank/decisionLog.md: "[2020-01-01 10:00:00] - Use SQLite\n"}
      files: {memory-bank/decisionLog.md: "[2020-02-02 10:00:00] - Add a cache\n[2020-01-01 10:00:00] - Use SQLite\n"}
    - name: the whole memory bank is removed
      before: {memory-bank/decisionLog.md: "[2020-01-01 10:00:00] - Use SQLite\n"}
      files: {memory-bank: null}
  fail:
    - before: {memory-bank/decisionLog.md: "[2020-01-01 10:00:00] - Use SQLite\n"}
      edit: {memory-bank/decisionLog.md: [SQLite, Redis]}
    - name: just the log is removed
      before: {memory-bank/decisionLog.md: "[2020-01-01 10:00:00] - Use SQLite\n"}
      files: {memory-bank/decisionLog.md: null}
