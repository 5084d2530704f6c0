kind: sections
level: error
files: [CURRENT.md]
with:
  per: {heading: '^\W*\[[\w-]+:[\w-]+\]', holding: [Right Now, Last 5 Done, In Progress, Paused, Tests, Blockers, Next 3], marked_by: 3}
  required: [Right Now, Next 3]
summary: Each instance's section has Right Now and Next 3.
why: A resume says the one and starts on the other.
remedy: Add the heading, and under it what is true now.
examples:
  pass:
    - name: no instance heading
      files: {.session/feature/demo/CURRENT.md: "# Demo\n## Feature Overview\n### Tests\n## 🎯 Right Now\n## Next 3\n"}
  fail:
    - edit: {.session/feature/demo/CURRENT.md: ["", "\n## [a1:b2] Second window\n### Right Now\nReading.\n"]}
      at: .session/feature/demo/CURRENT.md:25
