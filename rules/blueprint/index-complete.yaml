kind: index
level: warning
files: [index.md]
with:
  items: ["**/*.md", "!{SESSION,NEXT,journal,README}.md", "!decisions/**", "!.*/**", "!**/templates/**"]
summary: index.md lists every page.
why: An agent that follows the protocol never finds a page that is not on the map.
remedy: Add each page to index.md, or its folder with a closing slash.
examples:
  pass:
    - name: a whole folder
      files: {blueprint/research/queues.md: "# Queues"}
      edit: {blueprint/index.md: ["", "- `research/` holds the sources\n"]}
  fail:
    - files: {blueprint/research/queues.md: "# Queues"}
      fixed:
        edit: {blueprint/index.md: ["", "- [Queues](research/queues.md)\n"]}
