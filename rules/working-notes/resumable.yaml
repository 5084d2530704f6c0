kind: sections
level: warning
files: [WORKING_NOTES.md]
with: {non_empty: [Task, [Next action, Next actions]]}
summary: Task and Next action are not empty.
why: A cold reader needs these two to go on at all.
remedy: Under Task, copy the user's own words. Under Next action, write the exact next command or edit.
examples:
  pass:
    - edit: {WORKING_NOTES.md: [Set up working notes., "```\nmake notes\n```"]}
  fail:
    - edit: {WORKING_NOTES.md: [Set up working notes., ""]}
      at: WORKING_NOTES.md:3
