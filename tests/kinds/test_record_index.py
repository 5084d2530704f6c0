import pytest

from support.records import LOG, messages, record, write_log

HEADER = "| ADR | Title | Status |\n|---|---|---|\n"
CACHE = "| [0001](0001-cache.md) | Cache | Accepted |\n"
QUEUE = "| [0002](0002-queue.md) | Queue | Accepted |\n"
TABLE = HEADER + CACHE + QUEUE
RECORDS = {"0001-cache.md": record(1, "Cache"), "0002-queue.md": record(2, "Queue")}


def faults(folder, index, files=None):
    write_log(folder, RECORDS | {"README.md": "# Decisions\n\n" + index} | (files or {}))
    return messages(folder, "index")


INDEXES = {
    "table": TABLE,
    "ids alone": HEADER + "| ADR-001 | Cache | ✅ accepted |\n| **ADR-002** | Queue | Accepted (rev 2) |\n",
    "list": "- [ADR-0001](0001-cache.md) - Cache\n- [ADR-0002](./0002-queue.md) - Queue\n",
    "site routes": "* [Cache](/adr/0001-cache/)\n* [Queue](0002-queue.html)\n",
    "reference links": "- [Cache][1]\n- [Queue][2]\n\n[1]: 0001-cache.md\n[2]: 0002-queue.md\n",
    "several links in a row": "| Area | Records |\n|---|---|\n| [1](0001-cache.md) | [2](0002-queue.md) |\n",
    "a range": HEADER + "| 0001–0002 | Early choices | Accepted |\n",
    "a planned record": TABLE + "| [0003](0003-search.md) | Search | Planned |\n",
    "planned file names": TABLE + "\n## Next\n\n- `0003-search.md` for the search box\n",
    "a record kept elsewhere": TABLE + "| [0003](https://example.com/0003.md) | Search | Accepted |\n",
    "a numbered table of questions": TABLE
    + "\nOpen:\n\n| # | Title | Status |\n|---|---|---|\n| 1 | Tax | Pending |\n",
    "a summary for a title": HEADER
    + CACHE.replace("Cache", "Keep hot rows in memory for up to five minutes at a time")
    + QUEUE,
    "a struck-out row": TABLE + "| ~~[0003](0003-search.md)~~ | Search | Withdrawn |\n",
    "a record further down the page": TABLE + "| [0003](#search) | Search | Accepted |\n",
    "a title that cites a record": HEADER + CACHE + "| 0002 | Queue, beside [the cache](0001-cache.md) | Accepted |\n",
    "rows that count themselves": "No | Title\n-|-\n1 | [Queue](0002-queue.md)\n2 | [Cache](0001-cache.md)\n",
    "a column of decisions": TABLE.replace("Title", "Decision").replace("| Cache", "| Redis, five minutes"),
    "a translated title": HEADER + CACHE.replace("Cache", "缓存") + QUEUE,
    "no record at all": "Write one file for each decision.\n\n- `0001-short-title.md`\n",
}


@pytest.mark.parametrize("name", INDEXES)
def test_a_true_index_passes(folder, name):
    assert faults(folder, INDEXES[name]) == []


@pytest.mark.parametrize(
    "name", ["0001-cache.ja.md", "0002-appendix.md", "2026-01-05-meeting.md", "SEC-001-keys.md", "old/0003-a.md"]
)
def test_what_an_index_need_not_list(folder, name):
    assert faults(folder, TABLE, {name: "# Text\n"}) == []


def test_a_link_into_another_log_is_not_compared_with_our_record_of_that_number(folder):
    folder.write("api/0001-rest.md", record(1, "REST", "Rejected"))
    assert faults(folder, TABLE + "| [0001](../../api/0001-rest.md) | REST | Rejected |\n") == []


def counted_index(*rows, form="`{}`"):
    lines = (f"| {count:02} | {title} | {form.format(name)} |\n" for count, (name, title) in enumerate(rows, 1))
    return "| # | Title | File |\n|---|---|---|\n" + "".join(lines)


@pytest.mark.parametrize("form", ["`{}`", "{}", "[open]({})"])
def test_rows_that_are_only_counted_go_by_their_files(folder, form):
    files = {"0003-api.md": record(3, "API"), "colours.md": "# Colours\n"}
    rows = [("0003-api.md", "API"), ("colours.md", "Colours"), ("0001-cache.md", "Cache"), ("0002-queue.md", "Queue")]
    assert faults(folder, counted_index(*rows, form=form), files) == []
    wrong = counted_index(*rows, form=form).replace("| Cache", "| Billing")
    assert faults(folder, wrong, files) == ["the title of 0001-cache.md is 'Cache', but the index says 'Billing'"]
    assert faults(folder, counted_index(*rows[:3], form=form), files) == ["0002-queue.md is not listed"]


def test_a_column_of_cross_references_does_not_name_the_rows(folder):
    rows = [("0002-queue.md", "Cache"), ("0003-api.md", "Queue"), ("0001-cache.md", "API")]
    files = {"0003-api.md": record(3, "API")}
    assert faults(folder, counted_index(*rows), files) == []
    wrong = counted_index(*rows).replace("| Cache", "| Queue")
    assert faults(folder, wrong, files) == ["the title of 0001-cache.md is 'Cache', but the index says 'Queue'"]


def test_one_cross_reference_with_a_like_title_does_not_either(folder):
    rows = "| 01 | Cache | Accepted | - |\n| 02 | Queue | Accepted | - |\n| 03 | Cache | Proposed | 0001-cache.md |\n"
    assert faults(folder, "| # | Title | Status | See |\n|---|---|---|---|\n" + rows) == []


def test_no_fix_goes_by_a_number_that_may_be_another_records(folder):
    counted = counted_index(("0001-cache.md", "Cache"), ("0003-api.md", "API"))
    dead_link = TABLE.replace("0002-queue.md) | Queue", "0002-billing.md) | Billing") + "| 0003 | API | Accepted |\n"
    for index in (counted, dead_link):
        assert faults(folder, index, {"0003-api.md": record(3, "API")})
        folder.run("check", "--fix")
        assert folder.read(LOG + "README.md") == "# Decisions\n\n" + index


def test_names_with_spaces(folder):
    index = TABLE + "| [ADR-003](<ADR-003 - API.md>) | API | Accepted |\n| [4](ADR-004%20UI.md) | UI | Proposed |\n"
    files = {"ADR-003 - API.md": record(3, "API"), "ADR-004 UI.md": record(4, "UI")}
    assert faults(folder, index, files) == ["the status of ADR-004 UI.md is 'Accepted', but the index says 'Proposed'"]


def test_records_in_folders_of_their_own(folder):
    files = {
        "0003-api/README.md": record(3, "API"),
        "0004-ui/0004-ui.md": record(4, "UI"),
        "0004-ui/0004-ui-ja.md": "# UI",
    }
    assert faults(folder, TABLE + "| [0003](0003-api/) | API | Accepted |\n", files) == ["0004-ui.md is not listed"]


@pytest.mark.parametrize(("listed", "unlisted"), [((1, 2, 3), 1), ((1, 7, 12), 0)], ids=["fell behind", "a selection"])
def test_a_few_of_many_records(folder, listed, unlisted):
    files = {f"{number:04}-a.md": record(number, "A") for number in range(1, 13)}
    write_log(folder, files | {"README.md": "".join(f"- [A]({number:04}-a.md)\n" for number in listed)})
    assert len(messages(folder, "index")) == unlisted


@pytest.mark.parametrize(
    ("status", "cell", "agrees"),
    [
        ("Approved", "Accepted", True),
        ("Proposed → Accepted", "Accepted", True),
        ("Accepted (superseded by ADR-2)", "Superseded by 0002", True),
        ("Partly superseded", "Accepted", True),
        ("Superseded by ADR-2", "Retired, superseded by 0002", True),
        ("Accepted", "Phase 2", True),
        ("Superseded by ADR-2; accepted in January", "Accepted", False),
        ("Accepted", "Proposed", False),
    ],
)
def test_statuses_agree_by_meaning(folder, status, cell, agrees):
    found = faults(
        folder, HEADER + CACHE.replace("Accepted", cell) + QUEUE, {"0001-cache.md": record(1, "Cache", status)}
    )
    assert len(found) == (0 if agrees else 1)


@pytest.mark.parametrize(
    ("index", "message"),
    [
        (HEADER + CACHE, "0002-queue.md is not listed"),
        (HEADER + CACHE.replace("Accepted", "Accepted; see [2](0002-queue.md)"), "0002-queue.md is not listed"),
        (TABLE + "| [0003](0003-api.md) | API | Proposed |\n", "'0003-api.md' is listed, but there is no such record"),
        (TABLE + "| 0003 | API | Accepted |\n", "number 3 is listed, but there is no such record"),
        (INDEXES["list"] + "- [API](0003-api.md)\n", "'0003-api.md' is listed, but there is no such record"),
        (TABLE.replace("| Queue", "| Billing"), "the title of 0002-queue.md is 'Queue', but the index says 'Billing'"),
        (
            "| ADR | Date |\n|---|---|\n| ADR-1 | 2026-01-05 |\n| ADR-2 | 2026-03-01 |\n",
            "the date of 0002-queue.md is '2026-01-05', but the index says '2026-03-01'",
        ),
    ],
    ids=range(7),
)
def test_a_false_index_is_found(folder, index, message):
    assert faults(folder, index) == [message]


@pytest.mark.parametrize(
    ("index", "mended"),
    [
        (HEADER + QUEUE, TABLE),
        (HEADER + CACHE.replace("Accepted", "Proposed"), TABLE),
        ("- [1. Cache](0001-cache.md)\n", "- [1. Cache](0001-cache.md)\n- [2. Queue](0002-queue.md)\n"),
    ],
    ids=["a row in order", "a cell and a row", "a list item"],
)
def test_fix_copies_from_the_records(folder, index, mended):
    write_log(folder, RECORDS | {"README.md": index})
    assert folder.run("check", "--fix").returncode == 0
    assert folder.read(LOG + "README.md") == mended


def test_fix_keeps_an_index_that_counts_down_in_order(folder):
    write_log(folder, RECORDS | {"README.md": HEADER + QUEUE + CACHE, "0003-api.md": record(3, "API")})
    folder.run("check", "--fix")
    assert folder.read(LOG + "README.md") == HEADER + "| [0003](0003-api.md) | API | Accepted |\n" + QUEUE + CACHE


@pytest.mark.parametrize(("listed", "rules"), [("ADR-0002", []), ("0002", []), ("ADR-0003", ["adr/index"])])
def test_the_index_names_the_same_successor(folder, listed, rules):
    folder.write("docs/adr/0001-cache.md", "# 1. Cache\n\nStatus: Superseded by ADR-0002 on 2026-01-05\n")
    folder.write("docs/adr/0002-queue.md", "# 2. Queue\n")
    rows = f"| 0001 | Cache | Superseded by {listed} |\n| 0002 | Queue | |\n"
    folder.write("docs/adr/README.md", HEADER + rows)
    assert folder.rules() == rules


def test_an_index_that_fell_behind_is_one_finding(folder):
    [message] = faults(folder, TABLE, {f"000{number}-a.md": record(number, "A") for number in (3, 4, 5)})
    assert message.startswith("0003-a.md is not listed (2 more")


def test_a_date_may_be_that_of_the_merge(folder):
    assert faults(folder, "| ADR | Date |\n|---|---|\n| ADR-1 | 2026-01-06 |\n| ADR-2 | 2026-01-05 |\n") == []


def after_fix(folder, index, files):
    write_log(folder, files | {"README.md": index})
    folder.run("check", "--fix")
    return folder.read(LOG + "README.md")


THREE = RECORDS | {"0003-api.md": record(3, "API", "Proposed")}


@pytest.mark.parametrize(
    ("row", "status", "new_status"),
    [
        ("| ADR-{n:03} | [{title}](./{name}) | {status} |", "accepted", "proposed"),
        ("|{n}|{title}|{status}|", "**ACCEPTED**", "**PROPOSED**"),
        ("| {link:30} | {title:8} | {status:9} |", "Accepted", "Proposed"),
    ],
)
def test_fix_writes_a_row_as_the_others_are_written(folder, row, status, new_status):
    rows = [
        row.format(n=n, title=title, name=name, link=f"[{name}]({name})", status=word) + "\n"
        for n, title, word in [(1, "Cache", status), (2, "Queue", status), (3, "API", new_status)]
        for name in [f"000{n}-{title.lower()}.md"]
    ]
    assert after_fix(folder, HEADER + "".join(rows[:2]), THREE) == HEADER + "".join(rows)


@pytest.mark.parametrize(("heading", "is_added"), [("Title", True), ("Decision", False)])
def test_fix_writes_the_title_among_summaries_only_where_the_heading_asks_for_it(folder, heading, is_added):
    files = THREE | {"0004-ui.md": record(4, "UI")}
    rows = CACHE + QUEUE.replace("| Queue", "| Queue all mail") + "| [0003](0003-api.md) | API for apps | Accepted |\n"
    index = HEADER.replace("Title", heading) + rows
    assert after_fix(folder, index, files) == index + "| [0004](0004-ui.md) | UI | Accepted |\n" * is_added


def test_fix_takes_a_status_from_the_rows_that_have_it(folder):
    index = TABLE.replace("Accepted", "✅ 승인됨")
    assert after_fix(folder, index.replace("✅ 승인됨", "제안됨", 1), RECORDS) == index


def test_fix_writes_whole_dated_ids_newest_first(folder):
    ids = ["20260207-10", "20260207-2", "20260106-1", "20260105-1"]
    rows = [f"| [ADR-{id}](ADR-{id}-a.md) | Use {id[-4:]} |\n" for id in ids]
    files = {f"ADR-{id}-a.md": f"# ADR-{id}: Use {id[-4:]}\n" for id in ids}
    header = "| ADR | Summary line |\n|---|---|\n"
    assert after_fix(folder, header + "".join(rows[2:]), files) == header + "".join(rows)


@pytest.mark.parametrize(
    ("index", "files"),
    [
        (TABLE.replace("Accepted", "Akzeptiert"), THREE),
        (TABLE.replace("Accepted", "✅ Accepted"), THREE),
        (TABLE, RECORDS | {"0003-api.md": "# 3. API\n"}),
        (TABLE.replace("Status", "Owner").replace("Accepted", "Data team"), THREE),
        (TABLE.replace("| Cache", "| Cache hot rows").replace("| Queue", "| Queue all mail"), THREE),
        ("- [Cache](0001-cache.md)\n\n## Jobs\n\n- [Queue](0002-queue.md)\n", THREE),
        (TABLE + "| [0004](0004-ui.md) | UI | Accepted |\n" + CACHE, THREE | {"0004-ui.md": record(4, "UI")}),
        (HEADER + CACHE.replace("Accepted", "Proposed (needs a budget)") + QUEUE, RECORDS),
        (TABLE + "| [0003](0003-api.md) | API | Accepted |\n", THREE),
    ],
    ids=["language", "symbol", "no status", "column", "summaries", "groups", "order", "remark", "index is ahead"],
)
def test_fix_leaves_what_it_would_have_to_guess(folder, index, files):
    assert after_fix(folder, index, files) == index
    assert "adr/index" in folder.rules()
