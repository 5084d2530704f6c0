kind: files
level: warning
files: ["**"]
with:
  required: [LESSONS.md]
  with_content: true
  if_entries: {file: STATUS.md, at_least: 5}
  message: is still empty after five status entries
summary: LESSONS.md has content once there are five status entries.
why: By then something has usually been learnt, and it is lost when the feature is archived.
remedy: Ask the user which patterns are worth keeping, and list them.
examples:
  pass:
    - edit: {.session/feature/demo/STATUS.md: ["", "{{repeat 3: ## 2099-01-0{n} - Step}}"]}
  fail:
    - edit: {.session/feature/demo/STATUS.md: ["", "{{repeat 4: ## 2099-01-0{n} - Step}}"]}
      fixed:
        edit: {.session/feature/demo/LESSONS.md: ["", "- Cookies need the same host in tests\n"]}
