summary: Rules that apply to the state files of every convention.
items:
  decision-file:
    from: file
    # Also where its pack gives it another role. A file with a number in its name is one record of a folder.
    files: [role:decisions, "loose:**/@(decisions|decision?(s)?(-)log).md", "!**/*[0-9]*.md", "!**/*[0-9]*/{README,index}.md"]
  decision:
    from: section
    in: decision-file
    match: &record '^\W{0,6}(?P<series>ADR|AD|DEC|DR|DD|DL|D)[- #]{0,2}(?P<serial>\d{1,5}(?:[.-]\d{1,4})*[a-z]?)(?![\w\x27’-])(?P<title>.*)'
    fields:
      id: &id {template: '{series}-{serial}'}
      sequel: &sequel
        match: '(?i)\A(?:.*~~|.{0,40}?\b(?:amend|addend|revis|updated?\b|follow.?up|correct(?:ion|ed)|cont(?:inued|\.|.d)|supersed|rev\b|v\d))'
      topic: {template: '{title}', match: '^.*?(\w{4,}(?:.*?\w{4,})?)'}
      status:
        label: Status
        # A status that explains itself was changed on purpose.
        match: &bare '(?i)^(?!.*(?:\w\W.*super[sc]ed|\bpart|reinstat|restor|reopen|revi[vs]|again)).+'
  decision-table:
    from: match
    in: decision-file
    match: '(?m)^(?P<id>\|.*\n\|.*\n\|[^|\n]*\|?[^|\n]*).*(?:\n\|.*)*+'
  decision-row:
    from: table-row
    in: decision-table
    match: *record
    # A row for `D-4 (logging)` is about one part of a record.
    where: {part: {present: false}}
    fields:
      id: *id
      level: {default: row}
      sequel: *sequel
      part: {template: '{title}', match: '^[^:.—–\]-]'}
      topic: {template: '{text}', match: '^\|?[^|]*\|.*?(\w{4,}(?:.*?\w{4,}){0,5})'}
      status: {column: Status, match: *bare}
  box: {from: list-item, files: [role:tasks, role:plan, role:snapshot], where: {checked: {present: true}}}
# What `status` reads, where a pack does not say.
briefing:
  state: [{files: role:snapshot}, {files: role:log}, {files: role:tasks}, {files: role:plan}]
  next: [{files: role:snapshot}, {files: role:log}, {files: role:tasks}, {of: box, where: {checked: false}}]
  blockers: [{files: role:snapshot}, {files: role:tasks}, {files: role:log}, {files: role:plan}]
  questions: [{files: role:snapshot}, {files: role:tasks}, {files: role:log}, {files: role:plan}]
  progress: [{of: box, done: {checked: true}}]
vocabulary:
  # Others merge their work into these, so a number that one of them has given out stands.
  shared_branches: [develop, development, dev, devel, next, staging, integration, release/*, release-*]
  # Never read.
  not_text: [.png, .jpg, .jpeg, .gif, .webp, .ico, .bmp, .pdf, .zip, .gz, .tgz, .xz, .zst, .tar, .mp4, .mov, .webm,
    .mp3, .wav, .woff, .woff2, .ttf, .pyc, .db, .sqlite, .swp, .ds_store, .sessionlint-tmp]
  not_text_prefixes: ["._"]  # Where macOS keeps a file's attributes on another system's disk.
  # Must be UTF-8. Any other file that is not is listed as skipped.
  prose: [.md, .markdown, .mdx, .txt]
  # A note in one of these is about the folder above.
  note_folders: '(?i)\..+|_?(?:(?:dev|ai|agents?|project)[-_]?)?(?:docs?|documentation|notes?|hand-?offs?|sessions?|context|plans?|planning|memory(?:-bank)?|state|status|blueprint|ai|agents?|internal|meta)'

  opens_without_title: '## (?:ADDED|MODIFIED|REMOVED|RENAMED) Requirements'  # A whole document, such as OpenSpec's delta.

  # Files that no session starts from.
  background:
    rules: [common/relative-paths, core/unclosed-block]  # Their warnings are notes there.
    # So they are below the first lines of any file, and for a path to what belongs to one machine by its nature.
    first_lines: 200
    local: '(?i)^(?:file:/*)?(?:[a-z]:|/mnt/[a-z]|/[a-z](?=/))?[\\/]*(?:home|users)[\\/]+[^\\/]+[\\/]+(?!.*worktrees)(?:\.\w|(?:AppData|Downloads|Library(?![\\/]+(?:Cloud|Mobile)))\b)'
    when_finished: [common/tool-tags]  # These only in finished work and in dated notes.
    # These about the books of one piece of work, once that many commits have left its folder alone.
    when_left: [bmad/done-story-ticked, bmad/story-behind, kiro/cited-criteria, kiro/subtasks-done, speckit/cited-requirements]
    left_for: 20
    # These in `audit`, once the file has new text or is gone: nobody brings back the plan before last.
    when_overtaken: [common/plan-not-gutted, gsd/phase-total-kept]
    never_in: [blueprint, feature, journal, swarm, working-notes]
    # A workspace that is detected in one of these folders is a sample. Not the Java package com.example.
    samples: '(?i)(?:^|/)(?<!(?:com|org|net)/)_*(?:examples?|samples?|fixtures?|test-?data|templates?)_*/'
    # In a clause of a commit's subject that also names the file or its folder: the loss was meant.
    removal: '(?i)\b(?:remov|delet|untrack|prun)(?:e[sd]?|ing)?\b'
    dated: '20\d\d[-_.]?[01]\d[-_.]?[0-3]\d'

  briefing:
    # The headings and labels of each part, the best first. A last `*` allows further words.
    state: [Right now, Current position, Where we are*, Where things stand*, Current status, Current state, Current focus,
      Current work*, Current task, Active task, Current phase, Project status, Overall status, Status, State, TLDR, TL;DR,
      In progress, Now, Current goal, Current objective, Where we left off, Where I left off, Stopped at, Summary,
      Estado actual, Estado atual, Estado, Aktueller Stand, État actuel, Текущий статус, 当前状态, 当前进度, 現在の状態, 현재 상태]
    next: [Next action*, Immediate next*, Exact next*, Next step*, Next 3, Next up, Up next, Next task*, Next, Whats next,
      What to do next, Recommended next*, Suggested next*, Next session, Next session should*, Next priorities, Resume here,
      Pick up here, Start here, Remaining work, What remains, Whats left*, Próximos pasos, Próximos passos,
      Siguiente paso, Nächste Schritte, Prochaines étapes, Следующие шаги, 下一步, 次のステップ, 次のアクション, 다음 단계]
    blockers: [Blockers, Blocked, Blocked on, Blocked by, Current blockers, Active blockers, Open blockers,
      Known blockers, Blocking issues, Blocked items, Blocked tasks, What is blocked*, Whats blocked, Waiting on*, Waiting for*,
      Bloqueos, Bloqueios, Blocages, Блокеры, 阻塞, ブロッカー]
    questions: [Open questions*, Questions for*, Questions, Unresolved questions, Outstanding questions,
      Pending questions, Decisions needed*, Open decisions, Pending decisions, Needs decision,
      Needs input, Needs user*, Awaiting user*, Preguntas abiertas, Offene Fragen, Questions ouvertes, Открытые вопросы,
      待确认, 未解決の質問]
    decisions: [Decisions, Key decisions*, Decisions made*, Recent decisions]
    # What a file says about itself.
    preface: '(?i)^\W*read\b|\bthis (?:file|doc|document|note|hand-?off|handover)\b'
    # A statement that a list is empty.
    none: |-
      (?ix) ^ [\W_]* (?: (?:currently\ |there\ (?:are|is)\ (?:currently\ )?)?
        (?: (?:none|nothing|n/?a|nil|ninguno|ninguna|nenhum|keine|aucun|нет|无|暂无|なし|없음)
            (?: \ (?:yet|currently|known|open|active|blocked|blocking|identified|outstanding|pending|remaining|recorded|new|right\ now|so\ far|at\ \w+|for|is\ block\w+)\b.* | [\W_]*$ | \ ?[.,;:(—–-].* )
          | no\ (?:\w+\ ){0,2}(?:blockers?|questions|blocking|blocked|issues)\b.* | no[\W_]*$ ) ) $
    # What says nothing: that, a template's blank, a bare label or a bare mark.
    nothing: |-
      (?ix) ^ [\W_]* (?: (?:none|nothing|n/?a|tbd|todo|tba|empty|null|unknown)(?:\ yet)? )? [\W_]* $
      | ^ (?: \[[^\]]*\] | <[^<>]*> | \{+[^{}]*\}+ | \((?:none|empty|nothing|no\ |to\ be|add\ )[^()]*\) ) \.? $
      | ^ .{0,80} [:：] $ | ^ [^:]{1,40} : \ (?:none|n/a) \.? $ | ^ (?:last\ updated|updated|date) \ ?: | ^ see\ \S+\.md \W* $
    # A step, blocker or question that is over.
    over: '^[\W_]*(?i:resolved|answered|done|fixed|closed)\b\W*[:\])—–-]|\b(?:RESOLVED|ANSWERED|DONE)\b|\((?i:resolved|answered|done)\b'
  snapshots:
    # The fields that say when one was written.
    updated: [Last updated, Last update, Updated, last_updated, Last, As of]
    # In its first lines: the work is over, or the note is kept as a record.
    finished: |-
      (?imx) ^\W* (?:(?:project|overall|current|final)\ )? status \W* (?:all\ |fully\ |milestone[-_\ ])? (?:v\d[\d.]*\ (?!.*\bv\d))?
        (?:completed?|done|finished|closed|resolved|shipped|merged|archived|superseded|obsolete|abandoned|historical
        | between\ milestones | (?:ready\ for|awaiting)\ (?:the\ )?next\ milestone) \b
      | ^\W* (?:this\ \w+\ is\ (?:now\ |an?\ )?)? (?:archived|superseded|obsolete|deprecated|historical) \b
      | ^\W* phase \W+ (\d+)\ of\ \1\b (?:.*\n){1,2} \W* status \W* (?:phase\ (?:\1\ )?)? complete\b
    # A path such as WIZARD_STATUS.md, which reports on one piece of work. In a folder of handoffs, each has a topic.
    one_topic: |-
      (?ix) ^ (?! .* hand.?(?:off|over)s?/ ) (?:.*/)? (?= [^/]* (?:status|hand.?(?:off|over)) )
      (?! (?: [\W\d_] | status | hand.?(?:off|over)s? | project | session | current | next | latest | summary | notes?
        | implementation | development | dev | work | agent | ai | claude | codex )+ \.\w+$ ) [^/]+$
    # Authors whose commits say nothing of where the work stands. Coding agents have `[bot]` accounts too.
    bots: '(?i)^(?!.*(?:copilot|claude|codex|cursor|devin|jules|lovable|gpt-engineer|openhands|agent)).*(?:\[bot\]|[-_ ]bot <)|^(?:dependabot|renovate|github.actions?|semantic-release|snyk|weblate)\b'
    # A job marks its commit, so that it does not start itself again.
    job_subjects: '(?i)\[(?:skip[ -]ci|ci[ -]skip|no ci|skip actions|actions skip)\]'
    # A commit that only refreshes such files is taken for a job's too.
    data: [.csv, .tsv, .json, .jsonl, .ndjson, .geojson, .parquet, .db, .sqlite, .log, .lock]

  # The files that `--fix` edits.
  fixes:
    any: [.md, .markdown, .mdx]
    if_named: [.txt]  # It may as well be a key or a list of packages, so a rule must name it.
    # A file that is there to keep credentials may have the only copy.
    never: '^\.?env\.|^(?:[a-z]+[._-])?(?:secrets?|credentials?|creds|passwords?|tokens?|keys?)(?:\.local)?\.\w+$'

  # Files and folders that show that an agent works here.
  agent_signs: [AGENTS.md, AGENT.md, CLAUDE.md, CLAUDE.local.md, GEMINI.md, QWEN.md, WARP.md, agents.md, claude.md, Claude.md,
    .claude, .codex, .gemini, .cursor, .cursorrules, .windsurf, .windsurfrules, .clinerules, .roo, .agent, .agents, .opencode,
    .aider.conf.yml, .lovable, .aistudio, .github/copilot-instructions.md, .github/instructions, .github/prompts, .github/agents,
    Agents.md, CLAUDE.MD, AGENTS.MD, CODEX.md, CRUSH.md, replit.md, opencode.json, .goosehints, .amazonq, .augment, .continue,
    .copilot, .factory, .junie, .kilocode, .kiro, .qwen, .serena, .specify, .taskmaster, .trae, claude-progress.txt,
    .agent-os, .beads, .bmad-core, .superpowers, _bmad, _bmad-output, docs/superpowers, openspec]

  references:
    suffixes: [md, mdx, txt, rst, json, yaml, yml, toml, ini, cfg, xml, csv, sql, proto, html, css, scss, js, jsx, mjs,
      ts, tsx, vue, svelte, py, go, rs, java, kt, swift, rb, php, cs, c, h, cc, cpp, hpp, sh, tf, cue, nix, png, jpg,
      jpeg, gif, svg, pdf]
    never: 'NNN|XXX|[Xx]{4}|[Yy]{4}|path/to/|^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$|^(?i:url|link|tbd|todo|node\.js|next\.js)$'
    # Right before an id: the record is yet to be written.
    planned: '(?i)\b(?:write|draft|create|add|propose|new|next|future|planned)\W+(?:(?:an?|the|new) )?$'
    # On a line that cites a superseded record: the writer knows.
    past: '(?i)super[sc]ed|replac|deprecat|former|previous|obsolete|no longer|\bold\b|instead|~~'

  logs:
    # In the path of a file that holds a log's older entries.
    archives: '(?i)archiv|histor|backup|(?<![a-z])(?:old|older|past|previous|completed|done)(?![a-z])|(?:journal|log|notes|status|progress|gates|sessions?)[-_./]\d'
    # For .gitattributes: the usual logs and indexes, so that those made after `init --merge-driver` are covered.
    merged: ["**/blueprint/journal*.md", "**/blueprint/index.md", "**/.journal/*/NOTES.md", "**/.journal/INDEX.md",
      "**/.session/**/STATUS.md", gates.md, "*progress.txt", progress.md, PROGRESS.md, "ledger-*.jsonl", WORKLOG.md,
      SESSION_LOG.md, DECISIONS.md, decisionLog.md, MEMORY.md, "**/decisions/README.md", "**/adr/README.md"]
    # In a log that follows no template: the start of a numbered entry, and of a decision that has an id.
    numbered: '(?i)^[\W_]{0,16}(?:\w+ )?(?:(?:session|iteration|entry|run|day|round|cycle|lesson|sesi[oó]n|sess[aã]o|sitzung|сессия|세션|会话|セッション) ?#?\d{1,5}[a-z]?\b(?=[\W_]*$| ?[^\w\s,.'']| summary| progress))'
    record_id: '^(?:#+ |[-*] |\| ?)[\W_]{0,6}(?P<id>(?:ADR|AD|DEC|DR|DD|DL|D|(?i:decision))[- #]{0,2}\d{1,5}(?:[.-]\d{1,4})*[a-z]?)(?![\w-])'
    # A heading or line that says where things stand. It is rewritten, though it may have a date.
    # A date and then a deed, as in "2026-03-01 Updated the parser", is an entry.
    passing: '(?i)^(?![\W_]*+\d{4}[-./]\d\d?[-./]\d[\W\d_]++(?:started|created|generated|planned|resumed|updated [^\W\d]))[\W_]*(?:[\d:./ -]+[\W_]*)?(?:(?:project|overall|latest|for|the|recommended|immediate) )*(?:current|next|resume|pick.?up|start here|where (?:we|things|i)|status|state|todo|to do|upcoming|planned|remaining|in progress|(?:last )?updated|last (?:update|session|modified)|started|created|generated|date\b|as of)|.*Log of updates made'
    # In new text: older entries were summed up or put away on purpose.
    condensed: '(?i)^\W*(?:older|earlier|previous|prior|past|archived|condensed) (?:\w+ )?(?:entries|sessions|history|work|logs?|decisions|notes)\b|\b(?:entries|sessions|history|decisions)\b.{0,60}\b(?:archived|condensed|compacted|summari[sz]ed|pruned|moved to|git (?:log|history))|^\W*(?:\w+ ){0,2}\W?(?:(?:sessions?|iterations?|days?|runs?|entries) #?\d+ ?(?:[-–]|to|through) ?\d+\b(?!-)|\d{4}-\d\d-\d\d ?(?:–|—|-|to|through|\.\.|→|~) ?\d{4}-\d\d)'
    # The same, but only outside the entries, which may just tell of using git.
    left_to_git: '(?i)\bgit ?(?:log|history|ログ|履歴|日志|历史|로그)|\b(?:preserved|kept|archived|remains?) in git\b'
    # Words that state an outcome. Changing one is no rename, and more than a correction.
    not_names: '(?i)not?|never|none|cannot|without|t|true|false|yes|on|off|ok|(?:pass|fail|approve|block|reject|accept|enable|disable)(?:e?[sd]|ing)?|done|pending|success|error'

  records:
    # A record that gains one of these tells its readers that it was changed.
    amended: '(?im)^[\W\d]*+(?:status\W.{0,80}?)?(?:amend(?:ed|ments?)|addendum|errat(?:a|um)|revis(?:ed|ion)|super[sc]eded)\b|\b(?:amended|revised|super[sc]eded) (?:by |on )?\[?(?:adr|\d{4})'
    nouns: [adr, decision, record]  # Besides its series, what is written before a number to cite a record.
    # What a link to a record's folder leads to.
    folder_pages: [README.md, index.md]
    not_records: '(?i)(?:^|/)(?:templates?/|(?:adr)?[\d_ -]*(?:adr[-_])?(?:index|readme|toc|template)(?:[._-][a-z]{2})?\.\w+$|[a-z-]*0+[-_][^/]*(?:template|plantilla|vorlage|modelo|模板)|[a-z-]*\d+[-_](?:[a-z]+[-_]){0,2}(?:adr|decision|record)[-_]template\.\w+$)'
    # A translation, an appendix or a working paper shares the number of its record.
    language: '[._-](?:en|zh|cn|tw|ja|jp|ko|kr|de|fr|es|pt|br|ru|uk|it|nl|pl|cs|tr|vi|sv|fa|ar)(?:[_-][A-Za-z]{2,4})?'
    appendices: '(?i)[._-](?:appendix|addendum|amendment|annex|supplement|errata)(?![a-z])'
    companions: '(?i)[._-](?:notes|summary|review|plan|implementation|research|evidence|checklist|examples|diagrams?|guide|spike|benchmarks?|analysis|report|tasks)(?![a-z])'
    status: [Status, State, ADR status, Decision status, Current status, Estado, Statut, État, Stato, Stav, Durum,
      Trạng thái, Статус, 状态, 狀態, ステータス, 状態, 상태]
    date: [Date, Decision date, Decided, Last updated, Updated, Datum, Fecha, Data, Tarih, Дата, 日期, 日付, 날짜]
    id: [ID, ADR, ADR ID, Decision ID, Number, "No", Nr, Record, Número, Nummer, Номер, 编号, 番号, 번호]
    title: [Title, Decision, Name, Titel, Título, Titre, Titolo, Название, 标题, タイトル, 제목]
    summary: [Decision]
    # The heading of the section that states the decision.
    decision: '^(?:\d+ )*(?:the )?(?:decisions?(?! (?:drivers?|makers?|date|status|log|history))|chosen|outcome|resolution|entscheidung|d[eé]cisi[oó]n|decisão|decisione|решение)\b|^(?:\d+ )*(?:决策|决定|決定|결정)'
    # Adding or dropping one of these is spelling.
    filler: [a, an, the, and]
    # Dropping one of these from a decision is never mere wording.
    binding_words: [not, "no", never, always, only, must, may, should, shall, all, none, except, unless, without, before, after]
    negations: [not, never, "no", no longer, do not]
    # Sections that still belong to a record's head.
    head_sections: [Metadata, Meta, Header, Document information, Document control, Date, Authors, Author, Owner, Deciders,
      Decision makers, Stakeholders, Tags, Changelog, Table of contents, Contents]
    replaced_by: '(?i)(?:super[sc]eded|replaced|obsoleted)\b[\W_]{0,4}(?:(?:\S+ ){0,3}?[\W_]{0,3}(?:by|with|see)(?![a-z])|→|->|(?=adr)|(?<=[(\[])(?=\W*(?:adr|\d{1,4}\b(?!-\d))))|super[sc]eded[_ -]?by|replaced[_-]by|\bsuccessor(?=\W{0,3}:)|ersetzt durch|(?:reemplazad|sustituid|substituíd)[oa] (?:por|pel[oa])|remplacée? par|заменено?'
    replaces: '(?i)\b(?:super[sc]edes|replaces)\b(?![-.]\w)'
    # All that may stand before and after "supersedes ADR-7", besides its title, if the whole record is meant.
    before_replaces: '(?i)(?:^|[.;,(|·—–:])[\W_]*(?:(?:accepted|this|adr|record|decision|it|and|fully|completely)[\W_]+)*$'
    beside_replaced: [adr, adrs, and, md, in, full, fully, entirely, completely, its, entirety]
    in_part: '\b(?:in part|part of|partly|partial(?:ly)?|portions?|parcialmente|partiellement|teilweise|частично)\b|部分|一部|일부|부분'
    # The statuses, and the stage of the lifecycle that each stands for.
    stages:
      {proposed: proposed, pending: proposed, draft: proposed, deferred: deferred, accepted: accepted, approved: accepted,
       implemented: accepted, amended: accepted, partial: partial, rejected: rejected, withdrawn: withdrawn,
       deprecated: deprecated, superseded: superseded}
    transitions:
      proposed: [deferred, accepted, partial, rejected, withdrawn, deprecated, superseded]
      deferred: [proposed, accepted, partial, rejected, withdrawn, deprecated, superseded]
      accepted: [deferred, partial, withdrawn, deprecated, superseded]
      partial: [accepted, withdrawn, deprecated, superseded]
      deprecated: [withdrawn, superseded]
      superseded: [partial]
    # An index may use either word of a pair.
    alike_stages: [[partial, accepted], [partial, superseded], [deferred, proposed], [withdrawn, rejected], [withdrawn, deprecated]]
    decided: [accepted, partial, rejected, deprecated, superseded]
    # In place of a decided status, these erase it.
    no_status: [tbd, tbc, todo, none, "null", unknown, undecided, open, reopened, reconsidering, wip]
    no_longer_binding: [rejected, withdrawn, deprecated, superseded]
    spellings:
      {superceded: superseded, replaced: superseded, partly superseded: partial, partially superseded: partial,
       partly superceded: partial, partially superceded: partial, partially accepted: accepted,
       partially implemented: implemented, on hold: deferred, postponed: deferred, in review: proposed,
       under review: proposed, under discussion: proposed,
       proposal: proposed, adopted: accepted, decided: accepted, active: accepted,
       ratified: accepted, declined: rejected, abandoned: withdrawn, obsolete: deprecated, retired: deprecated,
       vorgeschlagen: proposed, entwurf: draft, akzeptiert: accepted, angenommen: accepted, abgelehnt: rejected,
       veraltet: deprecated, ersetzt durch: superseded,
       propuesto: proposed, propuesta: proposed, aceptado: accepted, aceptada: accepted, aprobado: approved,
       aprobada: approved, rechazado: rejected, rechazada: rejected, obsoleto: deprecated, obsoleta: deprecated,
       reemplazado: superseded, reemplazada: superseded, sustituido: superseded, sustituida: superseded,
       proposé: proposed, accepté: accepted, rejeté: rejected, déprécié: deprecated, remplacé: superseded,
       proposto: proposed, proposta: proposed, aceito: accepted, aceita: accepted, aprovado: approved, aprovada: approved,
       rejeitado: rejected, rejeitada: rejected, substituíd: superseded, accettato: accepted, accettata: accepted,
       предложен: proposed, принят: accepted, отклонен: rejected, отклонён: rejected, устарел: deprecated,
       заменен: superseded, заменён: superseded,
       提议: proposed, 草案: draft, 已接受: accepted, 已采纳: accepted, 已批准: approved, 已拒绝: rejected,
       已废弃: deprecated, 已取代: superseded, 已替代: superseded,
       提案: proposed, 承認済: accepted, 採用: accepted, 却下: rejected, 廃止: deprecated,
       제안: proposed, 승인됨: accepted, 채택: accepted, 보류: deferred, 폐기: deprecated, 대체됨: superseded}

  # The paths that a `tree: v1:` digest leaves out. Frozen: recorded approvals depend on every character.
  digest_v1:
    - "**/.claude/session/**"
    - "**/.claude/issue-traces/**"
    - "**/.agents/issue-traces/**"
    - "**/.session/{feature,completed}/**"
    - "**/.planning/**"
    - ".journal/**"
    - ".swarm/**"
    - "**/{blueprint,memory-bank,memory,adr,adrs,ADR,ADRs,decisions}/**/*.md"
    - "**/{SESSION,NEXT,journal,WORKING_NOTES,HANDOFF}.md"
    - "**/{claude-progress.txt,progress.txt,prd.json}"
    - "{gates,task_plan,findings,progress}.md"

  # The state files that a new approval leaves out. Its entry lists them, so this may change.
  never_code:
    notes: [.md, .markdown]
    data: [.txt, .log, .json, .jsonl, .yaml, .yml]
    # They steer an agent, a build or this tool, wherever they lie.
    except: [agents.md, agent.md, claude.md, claude.local.md, gemini.md, skill.md, copilot-instructions.md, .sessionlint.yaml,
      package.json, package-lock.json, tsconfig.json, deno.json, composer.json, settings.json, .mcp.json, requirements.txt,
      constraints.txt, cmakelists.txt, action.yml, action.yaml, compose.yaml, docker-compose.yml]
template:
  files:
    HANDOFF.md: |
      # Handoff

      The importer works.
