import pytest

import sessionlint
from support.records import LOG, messages, record, write_log
from support.repos import TOKEN

FIRST = LOG + "0001-database.md"
BODY = "We will keep all orders in one [database](https://example.com/a).\n\nBackups run nightly, as in ADR-0002.\n"
STRICT = "blueprint/decisions/ADR-001-keep-state-in-files.md"


@pytest.fixture
def decided(repo):
    write_log(repo, {"0001-database.md": record(1, "Database", body=BODY), "0002-backups.md": record(2, "Backups")})
    repo.commit()
    return repo


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Accepted", "Superseded by ADR-2\n\nThe load outgrew it."),
        ("example.com/a", "example.com/b"),
        ("keep all orders", "**keep**\nall `orders`"),
        ("## Decision", "### DECISION"),
        ("nightly", "nightly and before each release"),
        ("2026-01-05", "2026-02-01"),
        ("# 1.", "---\nid: 1\n---\n# 1."),
    ],
)
def test_what_may_change(decided, old, new):
    decided.replace(FIRST, old, new)
    assert decided.findings() == []


def test_a_replaced_word_is_found_at_its_line_though_it_occurs_elsewhere(decided):
    decided.replace(FIRST, "We will", "Reports run nightly.\n\nWe will")
    decided.replace(FIRST, "Backups run nightly", "Backups run weekly")
    [finding] = decided.findings()
    assert (finding.level, finding.line) == ("warning", 15)
    assert finding.message == "the accepted record lost 1 word, starting in 'Backups run nightly, as in ADR-0002.'"


def test_paragraphs_in_another_order(decided):
    decided.write(FIRST, record(1, "Database", body="\n\n".join(reversed(BODY.split("\n\n")))))
    assert [text.partition(",")[0] for text in messages(decided, "immutable")] == ["the accepted record was reordered"]


def test_a_section_whose_name_begins_like_a_date_label_is_protected(repo):
    repo.write(FIRST, record(1, "Database") + "\n## Data model\n\nOne table for each tenant.\n")
    repo.commit()
    repo.replace(FIRST, "each tenant", "all")
    assert repo.rules() == ["adr/immutable"]


def test_chinese_text_may_gain_words_but_not_lose_them(repo):
    repo.write(FIRST, record(1, "Database", body="订单保存在数据库中"))
    repo.commit()
    repo.replace(FIRST, "订单", "订单全部")
    assert repo.rules() == []
    repo.replace(FIRST, "数据库", "文件")
    assert repo.rules() == ["adr/immutable"]


def test_cross_references_may_follow_a_renumbering_in_the_same_change(decided):
    decided.replace(FIRST, "ADR-0002", "ADR-0003")
    assert decided.rules() == ["adr/immutable"]
    decided.git("mv", LOG + "0002-backups.md", LOG + "0003-backups.md")
    decided.replace(LOG + "0003-backups.md", "# 2.", "# 3.")
    assert decided.rules() == []


def test_the_whole_log_may_move(decided):
    decided.git("mv", "docs/adr", "decisions")
    assert decided.findings() == []


def test_redaction_is_no_change(repo):
    repo.write(FIRST, record(1, "Database", body=f"Use {TOKEN} from /home/dev/app/keys."))
    repo.commit()
    repo.write(FIRST, record(1, "Database", body="Use [REDACTED] from keys."))
    assert repo.findings() == []


@pytest.mark.parametrize(("status", "level"), [("Accepted", "warning"), ("Rejected", "warning"), ("Proposed", "note")])
def test_deleting_a_record(repo, status, level):
    repo.write(FIRST, record(1, "Database", status))
    repo.commit()
    repo.git("rm", "-q", FIRST)
    assert [(one.rule, one.level) for one in sessionlint.check(repo.root).findings] == [("adr/immutable", level)]


@pytest.mark.parametrize(
    ("name", "change", "found"),
    [("0001-copy.md", "nightly", 0), ("0001-copy.md", "weekly", 1), ("0009-other.md", "nightly", 1)],
)
def test_an_exact_copy_may_be_deleted(decided, name, change, found):
    decided.write(LOG + name, decided.read(FIRST).replace("nightly", change))
    decided.commit()
    decided.git("rm", "-q", LOG + name)
    assert len(messages(decided, "immutable")) == found
    decided.commit()
    assert len(sessionlint.audit(decided.root).findings) == found


def test_the_decided_wording_may_be_put_back(decided):
    decided.replace(FIRST, "nightly", "weekly")
    decided.commit()
    decided.replace(FIRST, "weekly", "nightly")
    assert decided.findings() == []


def test_a_merge_answers_only_for_its_own_edits(decided):
    decided.git("checkout", "-q", "-b", "side")
    decided.replace(FIRST, "nightly", "weekly")
    decided.commit()
    decided.git("checkout", "-q", "main")
    decided.replace(FIRST, "all orders", "most orders")
    decided.commit()
    decided.git("merge", "-q", "--no-commit", "side")
    assert decided.rules() == []
    decided.replace(FIRST, "Backups", "Exports")
    assert decided.rules() == ["adr/immutable"]


class TestInBlueprint:
    @pytest.fixture
    def blueprint(self, repo):
        repo.scaffold("blueprint")
        repo.commit()
        return repo

    def test_an_addition_is_one_error(self, blueprint):
        blueprint.replace(STRICT, "any moment.", "any moment. Or never.")
        assert [(one.rule, one.level, one.line, one.message) for one in blueprint.findings()] == [
            ("blueprint/adr-immutable", "error", 10, "2 words added to the accepted record")
        ]

    @pytest.mark.parametrize(
        "part", ["**Deciders**: user and agent\n", "## Sources\n\n- [The journal](../journal.md)\n"]
    )
    def test_a_missing_required_part_may_be_added(self, repo, part):
        repo.scaffold("blueprint")
        whole = repo.read(STRICT)
        repo.replace(STRICT, part, "")
        repo.commit()
        repo.write(STRICT, whole)
        assert repo.findings() == []


def test_another_decision_that_takes_over_the_number_is_a_deletion(decided):
    decided.git("rm", "-q", FIRST)
    decided.write(LOG + "0001-queue.md", record(1, "Queue", body="Jobs wait in a queue until a worker is free."))
    assert messages(decided, "immutable") == ["the record was deleted or emptied, though it was accepted"]


@pytest.mark.parametrize(
    ("old", "new"),
    [("n <= 10", "n >= 10"), ("at 10", "at -10"), ("C++", "C#"), ("a && b", "a || b"), ("use it", "~~use it~~")],
)
def test_a_sign_or_a_strike_changes_the_decision(repo, old, new):
    repo.scaffold("blueprint")
    repo.replace(STRICT, "this folder.", f"this folder. We {old} here.")
    repo.commit()
    repo.replace(STRICT, old, new)
    assert repo.rules() == ["blueprint/adr-immutable"]


def test_the_remedies_for_a_moved_source_and_a_date_that_is_none_are_no_change(repo):
    repo.scaffold("blueprint")
    repo.append(STRICT, "- `@research/db.md`\n")
    repo.replace(STRICT, "**Date**: ", "**Date**: soon\n**Seen**: ")
    repo.commit()
    repo.replace(STRICT, "@research/db.md", "@research/storage.md")
    repo.replace(STRICT, "soon", "2026-01-05")
    assert "blueprint/adr-immutable" not in repo.rules()
