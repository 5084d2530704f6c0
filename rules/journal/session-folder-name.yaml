kind: files
level: error
files: ["**"]
with: {in_folders: ["[0-9]*"], folder_names: ["{,[1-9]}[0-9][0-9][0-9]"], form: with three digits}
summary: A session's folder is named with three digits.
why: Sessions are looked up by that id.
remedy: Rename the folder with `git mv`.
examples:
  pass:
    - files: {.journal/assets/README.md: "# Assets"}
  fail:
    - files: {.journal/2/NOTES.md: "# Notes"}
