kind: index
level: warning
files: [MEMORY.md]
with: {items: ["*.md", "!README.md", "![12][0-9][0-9][0-9]-*.md"]}
summary: MEMORY.md lists every topic file.
why: A topic file that it does not name is never opened.
remedy: Add a line with a link for each file.
examples:
  pass:
    - files: {memory/deploys.md: "# Deploys"}
      edit: {memory/MEMORY.md: ["", "- `deploys.md` has the steps\n"]}
  fail:
    - files: {memory/deploys.md: "# Deploys"}
