"""Workspaces that follow their protocol are silent, and each single departure gives its one finding."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sessionlint
from support.repos import TOKEN, Repo
from support.workspaces import FEATURE_FOLDER, ISO, LOCAL, OVERVIEW, WORKSPACES, instance, set_up

SESSION, NEXT, LOG = "blueprint/SESSION.md", "blueprint/NEXT.md", "blueprint/journal.md"
RECORD = "blueprint/decisions/ADR-002-sqlite-cache.md"
CURRENT, STATUS, LESSONS = (FEATURE_FOLDER + name for name in ("CURRENT.md", "STATUS.md", "LESSONS.md"))
NOTES, SUMMARY = ".journal/001/NOTES.md", ".journal/001/SUMMARY.md"

SAVES = {
    "as typed": lambda text: text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "BOM": lambda text: "\ufeff" + text,
    "no final newline": lambda text: text.removesuffix("\n"),
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0"),
}
STYLES = {
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "dressed headings": lambda text: re.sub(r"(?m)^(##+) (?!Session)([A-Z].*)", r"\1 🚀 **\2:**", text),
    "numbered headings": lambda text: re.sub(r"(?m)^(##+) (?!Session)([A-Z].*)", r"\1 2. \2 (so far)", text),
    "capital headings": lambda text: re.sub(r"(?m)^##+ .*", lambda heading: heading[0].upper(), text),
    "deeper headings": lambda text: re.sub(r"(?m)^##", "###", text),
    "colon inside bold": lambda text: text.replace("**:", ":**"),
    "other dashes": lambda text: text.replace(" — ", " - ").replace("awaiting-user", "awaiting‑user"),
    "other bullets": lambda text: text.replace("\n- ", "\n* "),
    "rules with no blank line": lambda text: text.replace("it\n\n---\n", "it\n---\n").replace("None\n", "None\n---\n"),
}


@pytest.mark.parametrize("pack", WORKSPACES)
@pytest.mark.parametrize("style", SAVES | STYLES)
def test_a_faithful_workspace_is_silent_however_it_is_typed(repo, pack, style):
    set_up(repo, pack, (SAVES | STYLES)[style])
    result = sessionlint.check(repo.root)
    assert {workspace.pack for workspace in result.workspaces} == {pack}
    assert [(finding.rule, finding.message) for finding in result.findings] == []


def entry(body, when=LOCAL):
    return f"\n## {when} - More\n{body}\n"


WAITING = "- The user has to choose a harbour (bears on ADR-002)"
BARE_ENTRY = f"## Session {ISO}\nGoal: a\nOutcome: b\n"
COMMAND_BLOCK = "```\npytest tests/test_alerts.py\n```"

# The file, the text to replace (None appends), what replaces it (None deletes the file), the rule and its level.
DEPARTURES = [
    ("blueprint/index.md", None, None, "blueprint/required-files", "error"),
    (SESSION, None, "more\n" * 80, "blueprint/session-size", "error"),
    (SESSION, "## Pointer", "Pointer", "blueprint/session-sections", "error"),
    (SESSION, ISO, "<ISO timestamp>", "blueprint/session-fields", "error"),
    (SESSION, "awaiting-user", "nearly", "blueprint/session-fields", "error"),
    (SESSION, "> Current phase: 2 - design\n", "", "blueprint/session-fields", "error"),
    (SESSION, "- Compared", "Compared", "blueprint/session-done", "warning"),
    (SESSION, WAITING, "<Bullets.>", "blueprint/session-blocked", "warning"),
    (SESSION, "3. `decisions/README.md` - all decisions\n", "", "blueprint/reading-list-size", "warning"),
    (SESSION, "2. `plan/01-design", "2. `plan/00-gone", "blueprint/reading-list", "warning"),
    (SESSION, ISO, "2026-01-05T09:00Z", "blueprint/session-fresh", "warning"),
    (SESSION, "bears on ADR-002", "bears on ADR-001", "blueprint/citations", "warning"),
    (NEXT, "## Already done", "## Past", "blueprint/next-sections", "error"),
    (NEXT, f"> Updated: {ISO}\n", "", "blueprint/next-fields", "error"),
    (NEXT, None, "- more\n" * 17, "blueprint/next-size", "warning"),
    (NEXT, ISO, "2026-01-05T09:00Z", "blueprint/next-fresh", "warning"),
    (NEXT, None, "- See ADR-009\n", "blueprint/citations", "warning"),
    ("blueprint/plan/01-design.md", "feeds.md", "gone.md", "blueprint/citations", "warning"),
    (LOG, "Found three", "Found two", "blueprint/journal-append-only", "error"),
    (LOG, None, "## Later\nGoal: a\nOutcome: b\nDid: c\n", "blueprint/journal-entries", "warning"),
    (LOG, None, f"{BARE_ENTRY}Did not do: c\n", "blueprint/journal-fields", "warning"),
    (LOG, None, f"{BARE_ENTRY}Did:\n" + "- c\n" * 28, "blueprint/journal-entry-size", "warning"),
    (LOG, None, "- See ADR-009\n", "blueprint/journal-adr-ids", "warning"),
    (RECORD, "Works offline", "Works anywhere", "blueprint/adr-immutable", "error"),
    ("blueprint/index.md", None, "- [Gone](plan/gone.md)\n", "blueprint/index-links", "warning"),
    ("blueprint/plan/09-new.md", None, "# New\n", "blueprint/index-complete", "warning"),
    (CURRENT, None, None, "feature/current-exists", "error"),
    (LESSONS, None, None, "feature/companion-files", "warning"),
    (CURRENT, "### Right Now", "### Doing", "feature/current-sections", "error"),
    (CURRENT, "### Paused\n", "", "feature/current-other-sections", "warning"),
    (CURRENT, LOCAL, "YYYY-MM-DD HH:MM", "feature/current-timestamp", "warning"),
    (CURRENT, "3. Update", "3. Rest\n4. Update", "feature/next-size", "warning"),
    (CURRENT, "2. ✅ Seeded the list\n", "2. ✅ Seeded the list\n" * 5, "feature/done-size", "warning"),
    (CURRENT, "unknown:9c0d1e2f", "1a2b3c4d:5e6f7a8b", "feature/repeated-instance", "warning"),
    (CURRENT, "- Sorting\n", "- Sorting\n" * 40, "feature/current-target-size", "warning"),
    (CURRENT, "- Sorting\n", "- Sorting\n" * 120, "feature/current-size", "error"),
    (CURRENT, "web/src", "C:\\Projects\\web\\src", "feature/relative-paths", "error"),
    (CURRENT, "web/src", "projects/harbours/web/src", "feature/own-folder-paths", "warning"),
    (STATUS, None, entry(f"**Outcomes**: {TOKEN}\n**Next**: {TOKEN[:3]}"), "common/secrets", "error"),
    (STATUS, None, entry("✅ Done"), "feature/status-next", "warning"),
    (STATUS, None, entry("**Next**: Rest"), "feature/status-outcome", "warning"),
    (STATUS, None, entry("✅ Done\n**Next**:" + " rest" * 50), "feature/status-entry-size", "warning"),
    (STATUS, None, entry("✅ Done\n**Next**: Rest", "Today"), "feature/status-entries", "warning"),
    (LESSONS, None, "- [1a2b3c4d:5e6f7a8b] Mine\n", "feature/lessons-tags", "warning"),
    ("WORKING_NOTES.md", "## Plan\n", "", "working-notes/sections", "error"),
    ("WORKING_NOTES.md", COMMAND_BLOCK, "<the next\ncommand>", "working-notes/resumable", "warning"),
    ("WORKING_NOTES.md", "span zones", "span zones\n  and more", "working-notes/decision-length", "warning"),
    (".journal/INDEX.md", None, None, "journal/index-exists", "error"),
    (".journal/SKILLS.md", None, None, "journal/root-files", "warning"),
    (".journal/SKILLS.md", None, "More.\n" * 40, "journal/skills-size", "warning"),
    (".journal/12/NOTES.md", None, "Notes\n", "journal/session-folder-name", "error"),
    (".journal/1000/NOTES.md", None, "---\nid: 1000\ntitle: a\nstarted: 2026-01-05\n---\n", "journal/index", "error"),
    (".journal/INDEX.md", "in-progress", "complete", "journal/index", "error"),
    (NOTES, "title: Read the tables\n", "", "journal/notes-front-matter", "warning"),
    (NOTES, None, "\n## Later\n", "journal/notes-entries", "warning"),
    (NOTES, None, "\n## 2026-01-05 09:00 — Older\n", "journal/notes-entries", "warning"),
    (SUMMARY, "status: complete\n", "", "journal/summary-front-matter", "warning"),
    (SUMMARY, "## Open Threads\n", "", "journal/summary-sections", "warning"),
    (SUMMARY, "(NOTES.md)", "(GONE.md)", "journal/links", "warning"),
    (".config/wt.toml", "/.wt/", "/../", "journal/worktree-path", "warning"),
]  # fmt: skip


def depart(repo, path, old, new):
    if new is None:
        (repo.root / path).unlink()
    elif old is not None:
        repo.replace(path, old, new)
    else:
        repo.write(path, (repo.read(path) if (repo.root / path).exists() else "") + new)


@pytest.mark.parametrize(("path", "old", "new", "rule", "level"), DEPARTURES, ids=[row[3] for row in DEPARTURES])
def test_one_departure_gives_one_finding(repo, path, old, new, rule, level):
    set_up(repo, "feature" if path.startswith(FEATURE_FOLDER) else rule.partition("/")[0])
    depart(repo, path, old, new)
    assert [(finding.rule, finding.level) for finding in repo.findings()] == [(rule, level)]


@pytest.mark.parametrize("text", [instance(""), OVERVIEW + instance(""), instance("").replace("###", "##")])
def test_the_overview_and_the_tags_are_optional(repo, text):
    set_up(repo, "feature")
    repo.write(CURRENT, text)
    assert repo.rules() == []


def test_other_sections_are_not_taken_for_instances(repo):
    set_up(repo, "feature")
    others = "### Tests\nNeeded\n### Blockers\nKnown\n## Parse [start:end]\n## Call [10:30]\n## Again [10:30]\n"
    repo.write(CURRENT, OVERVIEW + others + instance("[1a2b:5e6f] "))
    assert repo.rules() == []


def test_many_short_instances_are_not_over_the_hard_limit(repo):
    set_up(repo, "feature")
    repo.write(CURRENT, OVERVIEW + "".join(instance(f"[aaaa:000{number}] ") for number in range(7)))
    assert repo.rules() == ["feature/current-target-size"]


def test_lessons_that_hold_only_the_templates_hints_are_empty(repo):
    set_up(repo, "feature")
    repo.write(LESSONS, "# Lessons Learned\n\n[By topic]\n\n---\n")
    repo.append(STATUS, entry("✅ Done\n**Next**: Rest") * 3)
    assert repo.rules() == ["feature/lessons-empty"]


@settings(max_examples=15)
@given(
    departures=st.lists(st.sampled_from(DEPARTURES), min_size=4, max_size=10, unique_by=lambda row: row[0]),
    saves=st.lists(st.sampled_from(list(SAVES)[1:]), min_size=1, unique=True),
)
def test_line_ends_a_bom_and_odd_spaces_change_no_finding(tmp_path_factory, departures, saves):
    folder = Repo(tmp_path_factory.mktemp("saved"))
    for files in WORKSPACES.values():
        for path, text in files.items():
            folder.write(path, text)
    for path, old, new, *_ in departures:
        depart(folder, path, old, new)
    before = folder.findings()
    for file in folder.root.rglob("*.md"):
        text = file.read_text(encoding="utf-8")
        for save in sorted(saves, key=lambda name: name == "CRLF"):
            text = SAVES[save](text)
        file.write_bytes(text.encode())
    assert folder.findings() == before != []


def test_an_instances_sections_may_stand_at_the_level_of_its_heading(folder):
    folder.scaffold("feature")
    current = ".session/feature/demo/CURRENT.md"
    folder.write(current, folder.read(current).replace("## Main session", "## [a1b2:c3d4] Main").replace("### ", "## "))
    assert folder.rules() == []
    folder.replace(current, "## Next 3", "## Later")
    assert folder.rules() == ["feature/current-sections"]
