kind: core
level: error
files: ["**"]
summary: A state file can be read, and is UTF-8.
why: A file that cannot be read is not checked, and the next agent may not be able to read it either.
remedy: Make it a regular, readable file, and save it as UTF-8.
examples:
  pass:
    - name: a byte order mark and CRLF
      files: {HANDOFF.md: "\uFEFF# Übergabe\r\n"}
  fail:
    - name: UTF-16
      files: {HANDOFF.md: "#\0 \0H\0i\0"}
