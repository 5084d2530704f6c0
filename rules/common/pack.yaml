summary: Rules for the files of every workspace, and the words that kinds share.
vocabulary:
  # Never read.
  not_text: [.png, .jpg, .jpeg, .gif, .webp, .ico, .bmp, .pdf, .zip, .gz, .tgz, .xz, .zst, .tar, .mp4, .mov, .webm,
    .mp3, .wav, .woff, .woff2, .ttf, .pyc, .db, .sqlite, .swp, .ds_store, .sessionlint-tmp]
  # Must be UTF-8. Any other file that is not is listed as skipped.
  prose: [.md, .markdown, .mdx, .txt]

  references:
    suffixes: [md, mdx, txt, rst, json, yaml, yml, toml, ini, cfg, xml, csv, sql, proto, html, css, scss, js, jsx, mjs,
      ts, tsx, vue, svelte, py, go, rs, java, kt, swift, rb, php, cs, c, h, cc, cpp, hpp, sh, tf, cue, nix, png, jpg,
      jpeg, gif, svg, pdf]
    never: 'NNN|XXX|[Xx]{4}|[Yy]{4}|path/to/|^(?i:url|link|tbd|todo|node\.js|next\.js)$'
    # Right before an id: the record is yet to be written.
    planned: '(?i)\b(?:write|draft|create|add|propose|new|next|future|planned)\W+(?:(?:an?|the|new) )?$'
    # On a line that cites a superseded record: the writer knows.
    past: '(?i)super[sc]ed|replac|deprecat|former|previous|obsolete|no longer|\bold\b|instead|~~'

  records:
    not_records: '(?i)(?:^|/)(?:templates?/|(?:adr)?[\d_ -]*(?:adr[-_])?(?:index|readme|toc|template)\.\w+$|[a-z-]*0+[-_][^/]*template)'
    # A translation or an appendix shares the number of its record.
    companions: '(?i)[._-](?:appendix|addendum|amendment|annex|notes|summary|review|plan|implementation)\b|[._-](?:en|zh|cn|ja|ko|de|fr|es|pt|ru|it)(?:[_-][a-z]{2,4})?\.md$'
    status: [Status, State, ADR status, Decision status, Current status, Estado, Statut, Stato, Статус, 状态, 狀態, ステータス, 状態, 상태]
    date: [Date, Decision date, Decided, Last updated, Updated, Datum, Fecha, Data, Дата, 日期, 日付, 날짜]
    id: [ID, ADR, ADR ID, Number, "No", Nr, Record]
    title: [Title, Decision, Name, Titel, Título, Titre, 标题, タイトル]
    # Sections that still belong to a record's head.
    head_sections: [Metadata, Meta, Date, Authors, Author, Deciders, Decision makers, Stakeholders, Tags, Table of contents, Contents]
    replaced_by: '(?i)(?:super[sc]eded|replaced|obsoleted)\b[\W_]{0,4}(?:(?:\S+ ){0,3}?[\W_]{0,3}(?:by|with|see)(?![a-z])|→|->|(?=adr)|(?<=[(\[])(?=\W*(?:adr|\d{1,4}\b(?!-\d))))|super[sc]eded[_ -]?by|(?:ersetzt durch|reemplazad[oa] por|remplacée? par|substituíd[oa] por)'
    replaces: '(?i)\b(?:super[sc]edes|replaces)\b'
    in_part: '\b(?:in part|partly|partially)\b'
    # The statuses, and the stage of the lifecycle that each stands for.
    stages:
      {proposed: proposed, pending: proposed, draft: proposed, deferred: proposed, accepted: accepted, approved: accepted,
       implemented: accepted, amended: accepted, partial: partial, rejected: rejected, withdrawn: withdrawn,
       deprecated: deprecated, superseded: superseded}
    transitions:
      proposed: [accepted, partial, rejected, withdrawn, deprecated, superseded]
      accepted: [partial, withdrawn, deprecated, superseded]
      partial: [accepted, withdrawn, deprecated, superseded]
      deprecated: [withdrawn, superseded]
      superseded: [partial]
    decided: [accepted, partial, rejected, deprecated, superseded]
    spellings:
      {superceded: superseded, replaced: superseded, partly superseded: partial, partially superseded: partial,
       partly superceded: partial, partially superceded: partial, partially accepted: accepted,
       partially implemented: implemented, on hold: deferred, postponed: deferred, in review: proposed,
       under review: proposed, proposal: proposed, adopted: accepted, decided: accepted, active: accepted,
       declined: rejected, obsolete: deprecated, retired: deprecated,
       vorgeschlagen: proposed, akzeptiert: accepted, angenommen: accepted, abgelehnt: rejected, veraltet: deprecated,
       ersetzt: superseded, propuesto: proposed, propuesta: proposed, aceptado: accepted, aceptada: accepted,
       rechazado: rejected, rechazada: rejected, obsoleto: deprecated, reemplazado: superseded, reemplazada: superseded,
       proposé: proposed, proposée: proposed, accepté: accepted, acceptée: accepted, rejeté: rejected, rejetée: rejected,
       remplacé: superseded, remplacée: superseded, proposto: proposed, aceito: accepted, aceita: accepted,
       rejeitado: rejected, substituído: superseded, предложено: proposed, принято: accepted, отклонено: rejected,
       提议: proposed, 已接受: accepted, 已采纳: accepted, 已拒绝: rejected, 已废弃: deprecated, 提案: proposed,
       承認済: accepted, 採用: accepted, 却下: rejected, 廃止: deprecated, 제안됨: proposed, 승인됨: accepted, 채택: accepted}

  # The paths that a `tree: v1:` digest leaves out. Frozen: recorded approvals depend on every character.
  digest_v1:
    - "**/.claude/session/**"
    - "**/.claude/issue-traces/**"
    - "**/.agents/issue-traces/**"
    - "**/.swarm/**"
    - "**/.session/**"
    - "**/.journal/**"
    - "**/.planning/**"
    - "**/memory-bank/*.md"
    - "**/blueprint/**/*.md"
    - "**/{SESSION,NEXT,journal,gates,WORKING_NOTES,HANDOFF,MEMORY,task_plan}.md"
    - "**/claude-progress.txt"
    - "{findings,progress}.md"
    - "**/progress.txt"
template:
  files:
    HANDOFF.md: |
      # Handoff

      The importer works.
