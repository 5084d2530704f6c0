kind: append-only
level: error
files: [progress.txt]
with:
  entry: '^## |^(?:#{1,3} )?[\[*]*\d{4}-\d\d-\d\d'
  editable: [Codebase Patterns]
  editable_lines: '^(?:# Ralph Progress Log|Started: .*)$'
  # A run is known by its branch, or else by its first story.
  reset: {file: prd.json, pattern: '(?s)\A(?:.*?"branchName"\s*:\s*"([^"]+)"|.*?"title"\s*:\s*"([^"]+)")'}
summary: progress.txt keeps every entry of the current run. Codebase Patterns may change, and a new run starts afresh.
why: It is the only memory that one iteration hands to the next.
remedy: Put the old text back with `sessionlint restore`, and append any correction as a new entry.
examples:
  pass:
    - before: {}
      edit: {scripts/ralph/progress.txt: ["## Codebase Patterns\n", "## Codebase Patterns\n- Tests need the faucet\n"]}
    - name: a new run
      before: {}
      edit: {scripts/ralph/prd.json: [ralph/demo, ralph/search]}
      files: {scripts/ralph/progress.txt: "# Ralph Progress Log\n"}
  fail:
    - name: emptied within a run
      before: {}
      edit: {scripts/ralph/prd.json: ["[]", '[{"id": 1}]']}
      files: {scripts/ralph/progress.txt: "# Ralph Progress Log\n"}
