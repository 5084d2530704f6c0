summary: The engine's own findings.
template:
  files:
    HANDOFF.md: |
      # Handoff

      The importer works.
