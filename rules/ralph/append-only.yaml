kind: append-only
level: error
files: [progress.txt]
with:
  entry: '^## |^(?:#{1,3} )?[\[*]*\d{4}-\d\d-\d\d'
  grows: anywhere
  updates: true
  editable: [Codebase Patterns, Current Status, Current State, Current Task, Current Story, Current Iteration]
  # The header, a line that says where things stand, and a template's placeholder.
  # A list item that gives a whole sentence as its status belongs to its entry.
  editable_lines: >-
    (?ix) ^\#\ Ralph\ Progress\ Log$ | ^Started:\ .*$
    | ^(?![-*]\ \W*status\W+(?:\S+\ +){5})[-*\ ]*(?:(?:current|overall)\ \w+|status|estado|statut|状态|狀態|ステータス|상태|last\ updated|(?:stories\ )?(?:completed|remaining)(?=\W+\d+\W*(?:of\ )?\d*$))\**:.*$
    | (?<=^\#\#\ Status\n\n?)[^\#\n].*$
    | ^[-*_\ ]*(?:[(\[]|<!--)[^()\[\]\n]*\b(?:yet|none|empty|vac[ií]o|vazio|vide|leer|пусто|here|tbd|todo|(?:will|to)\ be|filled|populated|as\ (?:you|they|work))\b[^()\[\]\n]*(?:[)\]]|-->)[*_\ ]*$
    | ^[-*\ ]*\w+\**[:：]\**\ *$
    | ^[-*_\ ]*(?:tbd|todo|(?:none|nothing|no\ \w+(?:\ \w+)?)\ yet)[.*_\ ]*$
  removable: {with: [prd.json, tasks.json], unfinished: '"passes"\s*:\s*false'}
  # A run is known by its branch, or else by its first story.
  reset:
    file: [prd.json, tasks.json, tasks.md]
    pattern: '(?s)\A(?:.*?"branchName"\s*:\s*"([^"]+)"|.*?"title"\s*:\s*"([^"]+)"|.*?[-*] \[.\] +([^\n]+)|(#.*))'
    tasks: '(?<="title"\s*:\s*")[^"]+'
summary: progress.txt is append-only during a run. Patterns and status lines may change, a new run may start a new log, and a finished loop may be removed.
why: It is the only memory that one iteration hands to the next.
remedy: Put the old text back with `sessionlint restore PATH`, and append any correction as a new entry.
examples:
  pass:
    - before: {}
      edit: {scripts/ralph/progress.txt: ["## Codebase Patterns\n", "## Codebase Patterns\n- Tests need the faucet\n"]}
    - name: a new run
      before: {}
      edit: {scripts/ralph/prd.json: [ralph/demo, ralph/search]}
      files: {scripts/ralph/progress.txt: "# Ralph Progress Log\n"}
    - name: a box, a status line and a placeholder
      before: {scripts/ralph/progress.txt: "Status: begun\n\n## Stories\n- [ ] Cart\n\n## Learnings\n(none yet)\n"}
      files: {scripts/ralph/progress.txt: "Status: finished\n\n## Stories\n- [x] Cart\n\n## Learnings\n- Prices are in cents\n"}
    - name: an empty label is filled in
      before: {scripts/ralph/progress.txt: "## 2020-01-01 - Cart\n- Began it\nNotes:\n"}
      edit: {scripts/ralph/progress.txt: ["Notes:", "Notes: prices are in cents"]}
    - name: a placeholder in another language
      before: {scripts/ralph/progress.txt: "## Registro\n\n(vacío)\n\n## 2020-01-01 - Cart\n- Began it\n"}
      edit: {scripts/ralph/progress.txt: ["(vacío)", "- Carrito"]}
    - name: a finished loop is removed
      before: {}
      files: {scripts/ralph: null}
    - name: a new run of a list in Markdown
      before: &in-markdown
        loop/tasks.md: "# Tasks\n\n- [ ] Cart\n"
        loop/progress.txt: "# Ralph Progress Log\n\n## 2020-01-01 - Cart\n- Began it\n"
      files: {loop/tasks.md: "# Tasks\n\n- [ ] Search\n", loop/progress.txt: "# Ralph Progress Log\n"}
  fail:
    - name: emptied as a box is ticked
      before: *in-markdown
      files: {loop/tasks.md: "# Tasks\n\n- [x] Cart\n", loop/progress.txt: "# Ralph Progress Log\n"}
    - name: emptied within a run
      before: {}
      edit: {scripts/ralph/prd.json: ["[]", '[{"id": 1}]']}
      files: {scripts/ralph/progress.txt: "# Ralph Progress Log\n"}
    - name: just the log is removed
      before: {}
      files: {scripts/ralph/progress.txt: null}
    - name: an entry's account of its status
      before: {scripts/ralph/progress.txt: "## 2020-01-01 - Cart\n- Status: the tests fail because prices are in cents\n- Built it\n"}
      files: {scripts/ralph/progress.txt: "## 2020-01-01 - Cart\n- Built it\n"}
    - name: a remark in brackets is no placeholder
      before: {scripts/ralph/progress.txt: "## 2020-01-01 - Cart\n(Prices are in cents)\n"}
      edit: {scripts/ralph/progress.txt: [cents, euros]}
