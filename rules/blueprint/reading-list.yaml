kind: references
level: warning
files: [SESSION.md]
with: {section: Where to read first, forms: [item, link]}
summary: The files on the reading list exist.
why: They are the first thing that the next agent opens.
remedy: Correct the path, or take the file off the list.
examples:
  pass:
    - name: a file that the description only mentions
      edit: {blueprint/SESSION.md: ["`journal.md`", "`journal.md` - before drafting `plan/02-flows.md`"]}
  fail:
    - edit: {blueprint/SESSION.md: ["`journal.md`", "plan/01-design.md"]}
      at: blueprint/SESSION.md:22
