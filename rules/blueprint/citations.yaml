kind: references
level: warning
files: [SESSION.md, NEXT.md, plan/**/*.md]
with:
  forms: [id, mention]
  records: {prefix: ADR, files: ["decisions/*[0-9]*.md"], current: true}
summary: Cited records exist and are current, and `@research/...` paths resolve.
why: A plan that rests on a superseded decision sends the next agent the wrong way.
remedy: Cite the record that holds now, or correct the path.
examples:
  pass:
    - name: the writer knows
      edit:
        blueprint/decisions/ADR-001-keep-state-in-files.md: [Accepted, Superseded by ADR-002]
        blueprint/NEXT.md: ["", "- Dropped ADR-001, which is superseded; installed `@types/node`\n"]
  fail:
    - edit:
        blueprint/decisions/ADR-001-keep-state-in-files.md: [Accepted, Superseded by ADR-002]
        blueprint/NEXT.md: ["", "- Follow ADR-001\n"]
    - files: {blueprint/plan/01-design.md: "Grounds: @research/queues.md\n"}
