kind: references
level: warning
files: [index.md]
with: {forms: [item, link, code]}
summary: What index.md lists exists.
why: It is the map by which an agent decides what to open.
remedy: Correct the path, or take it out of the index.
examples:
  pass:
    - edit: {blueprint/index.md: ["", "- [Upstream](https://example.com/plan.md), and `plan/<topic>.md`\n"]}
  fail:
    - edit: {blueprint/index.md: ["", "- [Vision](plan/00-vision.md)\n"]}
      at: blueprint/index.md:7
