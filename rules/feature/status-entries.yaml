kind: entries
level: warning
files: [STATUS.md]
summary: Status entries have a dated heading, oldest first.
why: A resume shows the last few entries as the latest.
remedy: Head the new entry like `## 2026-04-08 14:30 - Login page`, with the present time.
examples:
  pass:
    - edit: {.session/feature/demo/STATUS.md: ["", "\n## [5d72:888c] 2099-01-01 10:00 - Later\n"]}
  fail:
    - edit: {.session/feature/demo/STATUS.md: ["", "\n## Later that day\n"]}
