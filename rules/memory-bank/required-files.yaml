kind: files
level: warning
files: ["**"]
with: {required: ["project[bB]rief.md", productContext.md, systemPatterns.md, techContext.md, progress.md]}
summary: A Cline memory bank has its six core files.
why: The agent starts each task by reading all of them, and knows nothing else.
remedy: Create the file, or bring it back with `git restore`.
examples:
  pass:
    - name: Roo Code needs no brief
      files: {memory-bank/projectbrief.md: null, memory-bank/decisionLog.md: "# Decision log"}
  fail:
    - files: {memory-bank/techContext.md: null}
