"""Edits to a decided record that are no rewrite, and their near misses."""

import pytest

import sessionlint
from support.records import LOG, record

FIRST, SECOND = LOG + "0001-database.md", LOG + "0002-queue.md"
STRICT = "blueprint/decisions/ADR-001-keep-state-in-files.md"
FILLER = "Nothing else changes for anybody here.\n"
LONG = record(
    1,
    "Database",
    body="We keep all orders in PostgreSQL, with sync writes, and recieve them at once.\n\n"
    "Backups are quite cheap, so they never wait and must run every 24 hours on Glacier.\n\n"
    "## Consequences\n\nAll 126 tests pass.\n\n" + FILLER * 50,
)


def at(written, committed=None):
    return {
        "GIT_AUTHOR_DATE": f"2026-01-{written}:00:00Z",
        "GIT_COMMITTER_DATE": f"2026-01-{committed or written}:00:00Z",
    }


def levels(report):
    return [finding.level for finding in report.findings if finding.kind in ("immutable", "lifecycle")]


def checked(repo):
    return levels(sessionlint.check(repo.root))


def audited(repo):
    return levels(sessionlint.audit(repo.root))


@pytest.fixture
def branch(repo):
    repo.write(FIRST, record(1, "Database"))
    repo.commit()
    repo.git("switch", "-qc", "queue")
    repo.write(SECOND, record(2, "Queue", body="Jobs wait in one queue."))
    repo.commit()
    return repo


@pytest.mark.parametrize(("old", "new"), [("one queue", "two lists"), ("Accepted", "Proposed"), ("Accepted", "")])
def test_a_record_is_a_draft_until_it_reaches_the_default_branch(branch, old, new):
    branch.replace(SECOND, old, new)
    assert checked(branch) == []
    branch.commit()
    branch.git("switch", "-q", "main")
    branch.git("merge", "-q", "--no-ff", "--no-edit", "queue")
    assert audited(branch) == []


def test_a_branch_may_not_rewrite_what_the_default_branch_has_even_under_another_name(branch):
    branch.git("mv", FIRST, LOG + "0001-storage.md")
    branch.commit()
    branch.replace(LOG + "0001-storage.md", "PostgreSQL", "MySQL")
    assert checked(branch) == ["warning"]
    branch.commit()
    branch.git("switch", "-q", "main")
    branch.git("merge", "-q", "--no-ff", "--no-edit", "queue")
    assert audited(branch) == ["warning"]


def test_a_squash_merge_ends_the_review(branch):
    branch.git("switch", "-q", "main")
    branch.git("merge", "-q", "--squash", "queue")
    branch.commit("Squash")
    branch.git("switch", "-q", "queue")
    branch.replace(SECOND, "one queue", "two lists")
    assert checked(branch) == ["warning"]


def test_an_amendment_is_a_draft_too(branch):
    branch.append(FIRST, "\nReports use a replica.\n")
    branch.commit()
    branch.replace(FIRST, "a replica", "the primary")
    assert checked(branch) == []


@pytest.mark.parametrize(("landed", "found"), [("06T12", []), ("05T12", ["warning"])])
def test_a_rebase_shows_what_landed_together(repo, landed, found):
    repo.write(FIRST, record(1, "Database"))
    repo.commit(env=at("05T10", landed))
    repo.replace(FIRST, "PostgreSQL", "MySQL")
    repo.commit(env=at("06T10", "06T12"))
    assert audited(repo) == found


@pytest.mark.parametrize(
    ("old", "new", "level"),
    [
        ("recieve", "receive", "note"),
        (", and recieve", ". Reports use a replica. We recieve", "note"),
        (", and recieve", ", or recieve", "warning"),
        ("All 126", "The", "note"),
        pytest.param("pass.\n\n" + FILLER * 3, "pass.\n\n", "note", id="18 words of the consequences"),
        pytest.param("pass.\n\n" + FILLER * 5, "pass.\n\n", "warning", id="30 words of the consequences"),
        ("quite cheap", "affordable", "note"),
        ("every 24 hours on Glacier", "daily", "warning"),
        ("24", "48", "warning"),
        ("must", "may", "warning"),
        ("never", "newer", "warning"),
        ("Glacier", "tape", "warning"),
    ],
)
def test_a_small_correction_is_a_note(repo, old, new, level):
    repo.write(FIRST, LONG)
    repo.commit(env=at("05T10"))
    repo.replace(FIRST, old, new)
    assert checked(repo) == [level]


@pytest.mark.parametrize(
    ("old", "new", "when", "level"),
    [
        ("recieve", "receive", "20T10", "note"),
        (", and recieve", ", or recieve", "20T10", "warning"),
        ("every 24 hours on Glacier", "daily", "05T11", "note"),
        ("every 24 hours on Glacier", "daily", "20T10", "warning"),
        pytest.param("at once.", "in turn. " + "Each has its own reader. " * 8, "01T10", "warning", id="dated before"),
        pytest.param("pass.\n\n" + FILLER * 9, "pass.\n\n", "20T10", "note", id="54 words of the consequences"),
        pytest.param("pass.\n\n" + FILLER * 25, "pass.\n\n", "05T10", "warning", id="a third of the record"),
        pytest.param("at once.", "in turn. " + "Each has its own reader. " * 8, "05T20", "note", id="worked out"),
        pytest.param("at once.", "in turn. " + "Each has its own reader. " * 8, "07T10", "warning", id="days later"),
        ("PostgreSQL", "MySQL", "05T10", "warning"),
        ("24", "48", "20T10", "warning"),
        ("must", "may", "20T10", "warning"),
        ("must", "may (amended 2026-01-20)", "20T10", "note"),
        ("must", "may, as prices are revised,", "20T10", "warning"),
        ("never", "newer", "20T10", "warning"),
        ("Glacier", "tape", "20T10", "warning"),
        ("so they never wait and must run", "so they never queue up and must happen", "20T10", "note"),
        pytest.param(LONG, LONG.replace("PostgreSQL", "MySQL").replace("All 126", "The"), "05T15", "warning", id="two"),
        ("sync", "async", "05T11", "warning"),
    ],
)
def test_audit_warns_only_where_the_decision_changed(repo, old, new, when, level):
    repo.write(FIRST, LONG)
    repo.commit(env=at("05T10"))
    repo.replace(FIRST, old, new)
    repo.commit(env=at(when))
    assert audited(repo) == [level]


def test_in_a_short_record_any_sentence_may_be_the_decision(repo):
    text = record(1, "Database", body="We use PostgreSQL.\n\n## Consequences\n\nEach shop needs a server.\n" + FILLER)
    assert edited(repo, {FIRST: text}, {FIRST: text.replace("needs a server", "shares ours")}) == (["warning"],) * 2


@pytest.mark.parametrize(
    ("text", "old", "new", "files", "is_rename"),
    [
        ("Call `load_orders`.", "orders", "sales", 1, True),
        ("Call `load_orders`.", "orders", "sales", 0, False),
        ("Acme has one queue.", "Acme", "Zenith", 2, True),
        ("Acme has one queue.", "Acme", "Zenith", 1, False),
        ("Wait `30` seconds.", "30", "60", 2, False),
        ("Wait `500ms` for it.", "500ms", "2s", 1, False),
        ("Set `verify: true`.", "true", "false", 1, False),
    ],
)
@pytest.mark.parametrize("path", [FIRST, STRICT])
def test_a_name_may_follow_a_rename_in_other_files(repo, path, text, old, new, files, is_rename):
    if path == STRICT:
        repo.scaffold("blueprint")
    repo.write(path, record(1, "Database", body=text))
    others = [f"src/{number}.txt" for number in range(files)]
    for other in others:
        repo.write(other, f"# {text}\n")
    repo.commit()
    for changed in (path, *others):
        repo.replace(changed, old, new)
    assert bool(checked(repo)) != is_rename


def test_other_state_files_show_no_rename(repo):
    paths = [FIRST, "a/HANDOFF.md", "b/HANDOFF.md"]
    for path in paths:
        repo.write(path, record(1, "Database", body="Acme has one queue."))
    repo.commit()
    for path in paths:
        repo.replace(path, "Acme", "Zenith")
    assert checked(repo) == ["warning"]


@pytest.mark.parametrize(("moved", "found"), [(True, []), (False, ["warning"])])
def test_a_path_may_follow_its_file(repo, moved, found):
    repo.write(FIRST, record(1, "Database", body="It lives in `lib/store.py`."))
    repo.write("lib/store.py", "x")
    repo.write("src/orders/store.py", "y")
    repo.commit()
    if moved:
        repo.git("rm", "-q", "lib/store.py")
        repo.commit()
    repo.replace(FIRST, "lib/", "src/orders/")
    assert checked(repo) == found


@pytest.mark.parametrize(("names", "found"), [("[Platform, Data]", []), ("[Platform]", ["warning"])])
def test_text_may_move_into_front_matter(repo, names, found):
    body = "\n## Decision\n\nWe keep orders in files.\n"
    repo.write(FIRST, "# 1. Database\n\n* Status: accepted\n* Deciders: Platform, Data\n" + body)
    repo.commit()
    repo.write(FIRST, f"---\ntitle: Database\nstatus: accepted\ndecision-makers: {names}\n---\n" + body)
    assert checked(repo) == found


def test_blueprint_allows_no_review_edit(branch):
    branch.scaffold("blueprint")
    branch.commit()
    branch.replace(STRICT, "this folder", "the folder")
    assert checked(branch) == ["error"]


def test_an_old_link_to_code_is_not_new_because_its_record_moved(repo):
    repo.write(FIRST, record(1, "Database", body="See [the loader](../../src/loader.py)."))
    repo.commit()
    repo.git("mv", "docs/adr", "docs/decisions")
    assert repo.rules() == []
    repo.append("docs/decisions/0001-database.md", "\nSee [the writer](../../src/writer.py).\n")
    assert repo.rules() == ["adr/links"]


def edited(repo, before, after):
    for path, text in before.items():
        repo.write(path, text)
    repo.commit(env=at("01T10"))
    for path, text in after.items():
        repo.write(path, text)
    found = checked(repo)
    repo.commit(env=at("20T10"))
    return found, audited(repo)


@pytest.mark.parametrize(
    ("old", "new", "in_audit"),
    [
        ("Glacier", "tape", "note"),
        ("PostgreSQL", "MySQL", "warning"),
        ("> " + FILLER * 8, "", "note"),
        ("Backups are quite cheap, so they never wait and must run every 24 hours on Glacier.", "None.", "warning"),
        ("All 126 tests pass.", "Each shop now needs its own server, which doubles the bill. " * 4, "note"),
    ],
)
def test_audit_passes_over_a_few_words_of_a_long_record(repo, old, new, in_audit):
    text = LONG + FILLER * 40 + "\n> " + FILLER.replace("\n", " ") * 8 + "\n"
    old = old.replace("\n", " ")
    assert edited(repo, {FIRST: text}, {FIRST: text.replace(old, new)}) == (["warning"], [in_audit])


@pytest.mark.parametrize(
    ("count", "body", "level"),
    [
        (3, "Wir speichern alle Bestellungen in einer Datenbank und sichern diese jede Nacht.", "note"),
        (2, "Wir speichern alle Bestellungen in einer Datenbank und sichern diese jede Nacht.", "warning"),
        (1, "Мы храним все заказы в одной базе и копируем её каждую ночь.", "note"),
        (1, "Пока не решено.\n\n## Позже\n\nНужно спросить команду о базе.", "warning"),
        (3, "Ask the team.\n\n## Later\n\nNothing was settled here, so somebody must write more.", "warning"),
    ],
)
def test_translating_several_records_or_into_another_script_is_a_note(repo, count, body, level):
    old = "We keep all orders within one database, and copy that to tape every night."
    before, after = (
        {f"{LOG}000{n}-x.md": record(n, "X", body=text) for n in range(1, count + 1)} for text in (old, body)
    )
    assert edited(repo, before, after) == ([level] * count, [level] * (1 if count == 3 else count))


def test_letters_that_an_encoding_lost_are_no_translation(repo):
    body = "Мы храним все заказы в одной базе PostgreSQL и копируем её каждую ночь."
    garbled = body.encode("ascii", "replace").decode()
    before, after = ({FIRST: record(1, "X", body=text)} for text in (body, garbled))
    assert edited(repo, before, after) == (["warning"], ["warning"])


@pytest.mark.parametrize(
    ("old", "new", "found"),
    [
        ("must run", "must not run", ["warning"]),
        ("on Glacier.", "on Glacier. They are not encrypted.", []),
        ("tests pass", "tests never pass", []),
        ("must run", "must no longer run", ["warning"]),
    ],
)
def test_a_negation_that_is_put_into_the_decision_is_no_addition(repo, old, new, found):
    assert edited(repo, {FIRST: LONG}, {FIRST: LONG.replace(old, new)}) == (found, found)
