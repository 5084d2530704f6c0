kind: secrets
level: "off"
files: ["**"]
with:
  built_in: false
  patterns:
    a prohibited word: '(?:API_KEY=|sk-ant-|sk-proj-|PASSWORD=|pwd=|passwd=|password:|TOKEN=|Bearer|token:|access_token=|-----BEGIN (?:PRIVATE KEY|RSA))[ \t]?\S*'
summary: None of the words that the feature protocol prohibits, with or without a value.
why: For teams that must follow that list to the letter. In real notes nearly every match is harmless, so it is off.
remedy: Say it in other words, such as "the deploy credential".
examples:
  pass:
    - edit: {HANDOFF.md: ["", "The deploy credential is in the vault.\n"]}
  fail:
    - edit: {HANDOFF.md: ["", "Send a Bearer token.\n"]}
      at: HANDOFF.md:4
