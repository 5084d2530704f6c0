kind: size
level: error
files: [MEMORY.md]
with: {max_lines: 200, max_bytes: 25000}
summary: MEMORY.md has at most 200 lines and 25,000 bytes.
why: Only that much is loaded. The agent never sees the rest.
remedy: Move detail into topic files, and keep one short line for each in MEMORY.md.
examples:
  pass:
    - files: {memory/MEMORY.md: "{{repeat 200: - fact {n}}}"}
  fail:
    - files: {memory/MEMORY.md: "{{repeat 201: - fact {n}}}"}
      at: memory/MEMORY.md:201
