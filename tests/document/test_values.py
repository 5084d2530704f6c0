"""Fields, front matter, tables, timestamps and references."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from sessionlint.document import fields, front_matter, references, tables, timestamps
from support.documents import document


def status(text):
    read = document(text)
    return [field.value for field in fields.by_name(fields.read(read, read.whole), ["Status"]).get("Status", [])]


@pytest.mark.parametrize(
    "text",
    [
        *["**Status**: open", "**Status:** open", "- Status: open", "> Status: open", "__STATUS__ : open"],
        *["• Status: open", "1. 📌 Status： open", "**Status** — open", "Status (today): open", "**Status**:\nopen"],
        *["---\nstatus: open\n---\n", "## Status\n\nopen", "## Status: open", "Date: today | Status: open"],
        *["| Status | open |\n|---|---|", "| A | B | C |\n|-|-|-|\n| Status | open | since May |"],
        *["| Date | Who | Status |\n|-|-|-|\n| today | me | open |", "<!-- a --> Status: open <!-- b -->"],
    ],
)
def test_a_field_is_read_in_every_form(text):
    assert status(text)[0] == "open"


@pytest.mark.parametrize(
    "text",
    [
        *["```\nStatus: open\n```", "    Status: open", "- a\n  ```\n  Status: open\n  ```"],
        *["<!--\nStatus: open\n-->", "<!-- Status: open -->", "Text <!-- old:\nStatus: open\n-->"],
    ],
)
def test_code_and_comments_hold_no_fields(text):
    assert status(text) == []


def test_placeholders_are_told_from_values():
    left = ["<ISO timestamp>", "[Action]", "{date}", "`{{date}}`", "YYYY-MM-DD", "New | Open | Shut | Gone"]
    filled = ["[REDACTED]", "<https://example.com>", "<kim@example.com>", "[a](b.md)", "ran `a | b | c | d` twice"]
    assert [value for value in left + filled if fields.is_placeholder(value)] == left


SCALARS = st.text(" abz019:#-'\"[]{},&*!|>%@`?~\\\té—\x85\u2028", max_size=8) | st.sampled_from(["010", "null", "1e3"])


@settings(max_examples=400)
@given(st.dictionaries(st.sampled_from(["id", "title", "a b", "a-b", "_c"]), SCALARS, min_size=1, max_size=2))
def test_front_matter_is_what_ruamel_yaml_reads(pairs):
    block = "".join(f"{key}: {value}\n" for key, value in pairs.items())
    values = front_matter.read(document(f"---\n{block}---\n")).values
    try:
        assert values == YAML(typ="base", pure=True).load(block)
    except YAMLError:
        assert list(values) == list(pairs)


def test_front_matter_that_is_not_yaml_keeps_each_line():
    assert front_matter.read(document("---\nid: 010\ntitle: Fix: a bug\n---\n")).values == {
        "id": "010",
        "title": "Fix: a bug",
    }


def test_short_rows_are_padded_and_long_ones_trimmed():
    [table] = tables.read(document("| a | b |\n|:-|-:|\n| 1 |\n| 2 \\| 3 | 4 | 5 |\n6 | 7\n|\n"))
    rows = [[cell.text for cell in row.cells] for row in table.rows]
    assert rows == [["1", ""], ["2 \\| 3", "4"], ["6", "7"], ["", ""]]


@pytest.mark.parametrize(
    ("text", "has_zone"),
    [
        *[("2026-04-08T14:30Z", True), ("2026-04-08 14:30:00.25 UTC", True), ("2026-04-08T16:30:00+02:00", True)],
        *[("2026-04-08 09:00 -0530", True), ("2026-04-08 14:30", False), ("2026/4/8 at 2:30 pm", False)],
        *[("2026-04-08 14:30-16:00", False), ("2026-04-08 14:30 - 10 fixes", False)],
    ],
)
def test_one_moment_in_many_spellings(text, has_zone):
    stamp = timestamps.find(f"Session {text}")
    assert (timestamps.of_clock(stamp.seconds).text, stamp.has_zone) == ("2026-04-08T14:30Z", has_zone)


@pytest.mark.parametrize("text", ["2026-02-30", "2026-04-08 25:00", "04/08/2026", "0000-01-01"])
def test_an_impossible_or_ambiguous_date_is_none(text):
    assert timestamps.find(text) is None


def test_references_lose_their_anchors_and_skip_what_is_not_a_file():
    text = (
        '[a](a%20b.md#top "title") ![b](<c d.png>) `src/e.py:12-14` @notes/f.md\n\n[g]: g.md\n\n'
        "[h](https://example.com/h.md) [i](#i) `[j](j.md) k` handlers[l](request) kim@example.com `src/*.py`\n"
        "<!-- [m](m.md) -->\n```\n[n](n.md)\n```\n"
    )
    assert [(found.form, found.target) for found in references.read(document(text))] == [
        ("link", "a b.md"),
        ("link", "c d.png"),
        ("code", "src/e.py"),
        ("mention", "notes/f.md"),
        ("link", "g.md"),
    ]
