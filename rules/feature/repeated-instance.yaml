kind: pattern
level: warning
files: [CURRENT.md]
with: {unique: '^#{1,6} [^\[\n]*(?P<found>\[(?!\d\d?:\d\d\])[\w-]+:[\w-]+\])', code: false}
summary: An instance has one section in CURRENT.md.
why: A snapshot replaces its own section. Two mean that one of them is out of date.
remedy: Keep the newer section, and remove the older.
examples:
  pass:
    - files: {.session/feature/demo/CURRENT.md: "## [a1:b1] One\n## [a1:b2] Two\n"}
  fail:
    - files: {.session/feature/demo/CURRENT.md: "## [a1:b1] One\n## [a1:b1] Two\n"}
      at: .session/feature/demo/CURRENT.md:2
