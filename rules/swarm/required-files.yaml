kind: files
level: warning
files: ["**"]
with: {required: [plan.md, decisions.md, evidence.md, gates.md]}
summary: A task has plan.md, decisions.md, evidence.md and gates.md.
why: After compaction, these files outrank the agent's memory. What has no file is gone.
remedy: Create the file; a title is enough until there is something to record.
examples:
  pass:
    - name: an issue trace
      files: {.agents/issue-traces/crash/state.md: "# State"}
  fail:
    - files: {.claude/session/tasks/demo/evidence.md: null}
