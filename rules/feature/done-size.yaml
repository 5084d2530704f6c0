kind: size
level: warning
files: [CURRENT.md]
with:
  per: {heading: '(?i)^\W*Last 5 Done'}
  max_items: 5
summary: Last 5 Done has at most five items.
why: Older work belongs in STATUS.md.
remedy: Keep the five latest.
examples:
  pass:
    - edit: {.session/feature/demo/CURRENT.md: [1. Created the session files, "{{repeat 5: {n}. Step}}"]}
  fail:
    - edit: {.session/feature/demo/CURRENT.md: [1. Created the session files, "{{repeat 6: {n}. Step}}"]}
