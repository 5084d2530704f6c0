import json

import pytest

from sessionlint.adr.ids import id_of
from support.records import LOG, write_log
from support.repos import Repo

PROSE = "\n## Context\n\nOrders are slow.\n"

STATUSES = {
    "nygard": ("# 1. T\n\n## Status\n\nAccepted\n" + PROSE, "accepted"),
    "status last": ("# T\n" + PROSE + "\n## Status\nRejected\n", "rejected"),
    "status in its heading": ("# T\n\n## Status: Proposed\n" + PROSE, "proposed"),
    "deeper status heading": ("# T\n\n### Status\n\nAccepted\n" + PROSE, "accepted"),
    "numbered sections": ("## 1. Status\n\nAccepted\n\n## 2. Context\n", "accepted"),
    "madr 2": ("# T\n\n* Status: superseded by [2](0002-b.md) <!-- optional -->\n" + PROSE, "superseded"),
    "madr 4": ("---\nstatus: proposed # or accepted\n---\n# T\n" + PROSE, "proposed"),
    "unknown for a question": (
        "# T\n\n## Status\n\nWhich is it: proposed, accepted,\nsuperseded or another?\n",
        "which",
    ),
    "answer to a question": (
        "# T\n\n## Status\n\nWhich is it: proposed,\nrejected or another?\n\nAccepted\n",
        "accepted",
    ),
    "above a question": ("# T\n\n## Status\n\nReviewed.\nAccepted\nShould we revisit it in May?\n", "accepted"),
    "beside a query": ("# T\n\n## Status\n\nMay 5, 2024\n\nAccepted (https://example.com/?tab=votes)\n", "accepted"),
    "madr template": ("---\nstatus: '{proposed | rejected | accepted}'\n---\n# T\n", None),
    "bold with a tail": ("# T\n\n**Status:** ✅ Accepted (Revised 2026-05-18)\n", "accepted"),
    "several on a line": ("# T\n\n**Date:** 2026-01-05 · **Status:** Approved\n", "approved"),
    "columns": ("# T\n\n| Status | Date |\n|---|---|\n| Pending | 2026-01-05 |\n", "pending"),
    "rows": ("# T\n\n| | |\n|---|---|\n| Status | **Deprecated** |\n| Owner | team |\n", "deprecated"),
    "metadata section": ("# T\n\n## Metadata\n\n- Status: Accepted\n" + PROSE, "accepted"),
    "after a changelog": ("# T\n\n## Changelog\n\n- first draft\n\n## Status\n\nDRAFT\n" + PROSE, "draft"),
    "misspelt": ("# T\n\nStatus: Superceded by 2\n", "superseded"),
    "adr-tools": ("# T\n\n## Status\n\nAccepted\n\nSuperceded by [2. B](0002-b.md)\n" + PROSE, "superseded"),
    "supersedes another": ("# T\n\n## Status\n\nAccepted\n\nSupersedes [2. B](0002-b.md)\n" + PROSE, "accepted"),
    "prose under the status": ("# T\n\n## Status\n\nAccepted\n\nRejected options are below.\n" + PROSE, "accepted"),
    "struck out": ("# T\n\n## Status\n\n~~Accepted~~ → **Superseded by ADR-2**\n", "superseded"),
    "arrow": ("# T\n\n- Status: Proposed → Accepted (2026-01-05)\n", "accepted"),
    "arrow in a remark": ("# T\n\n- Status: Proposed (after review -> Accepted)\n", "proposed"),
    "dated list": ("# T\n\n## Status\n\n- 2026-01-05: Proposed\n- 2026-01-09: Accepted\n" + PROSE, "accepted"),
    "newest first": ("# T\n\n## Status\n\n- Deprecated 2026-03-01\n- Accepted 2026-01-09\n" + PROSE, "deprecated"),
    "dated table": (
        "# T\n\n## Status\n\n| Date | Status |\n|---|---|\n| 2026-01-05 | Proposed |\n| 2026-01-05 | Accepted |\n",
        "accepted",
    ),
    "ticked": ("# T\n\n## Status\n\n- [ ] Proposed\n- [x] Accepted\n- [ ] Rejected\n", "accepted"),
    "none ticked": ("# T\n\n## Status\n\n- [ ] Proposed\n- [ ] Accepted\n", None),
    "menu": ("# T\n\nStatus: Proposed / Accepted / Deprecated\n", None),
    "menu with a choice": ("# T\n\n## Status\n\nProposed | **Accepted** | Deprecated | Superseded\n", "accepted"),
    "in part": ("# T\n\nStatus: Superseded in part by ADR-2\n", "partial"),
    "on hold": ("# T\n\nStatus: On hold\n", "deferred"),
    "spanish": ("# T\n\n## Estado\n\nReemplazada parcialmente por ADR-2\n", "partial"),
    "russian": ("# T\n\nСтатус: Принята\n", "accepted"),
    "chinese": ("# T\n\n状态：已采纳\n", "accepted"),
    "korean": ("# T\n\n- 상태: 대체됨 (ADR-2)\n", "superseded"),
    "unknown": ("# T\n\nStatus: Brewing slowly\n", "brewing"),
    "none": ("# T\n" + PROSE, None),
    "in a sample": (
        "# T\n\n```\nStatus: accepted\n```\n\n## Example\n\nStatus: rejected\n\n### Status\n\nAccepted\n",
        None,
    ),
    "of the implementation": ("# T\n\nImplementation status: Pending\n" + PROSE, None),
}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = Repo(tmp_path_factory.mktemp("dialects"))
    write_log(folder, {f"{number:04}-{name}.md": text for number, (name, (text, _)) in enumerate(STATUSES.items(), 1)})
    write_log(folder, dict.fromkeys(NOT_RECORDS, "# T\n\nStatus: Accepted\n"))
    write_log(folder, {"0900-empty.md": "\n", "100-storage/README.md": "# Storage\n\nRecords on storage.\n"})
    write_log(folder, {"0901-queue/README.md": "# Queue\n\nStatus: Accepted\n"})
    [workspace] = json.loads(folder.run("status", "--format", "json").stdout)["workspaces"]
    return {file["path"].removeprefix(LOG): file for file in workspace["files"]}


NOT_RECORDS = ["0000-template.md", "0000-adr-template.md", "000-index.md", "templates/0001-short.md", "README.md"]


@pytest.mark.parametrize(("number", "dialect"), list(enumerate(STATUSES, 1)))
def test_the_status_is_read(files, number, dialect):
    _, expected = STATUSES[dialect]
    assert files[f"{number:04}-{dialect}.md"]["status"] == expected


@pytest.mark.parametrize("name", [*NOT_RECORDS, "0900-empty.md", "100-storage/README.md"])
def test_templates_indexes_and_empty_files_are_not_records(files, name):
    assert "status" not in files[name]


def test_a_record_may_have_a_folder_of_its_own(files):
    assert files["0901-queue/README.md"]["status"] == "accepted"


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("0007-cache.md", ("", 7, "")),
        ("ADR_7_cache.md", ("", 7, "")),
        ("adr007.md", ("", 7, "")),
        ("0007b-cache.md", ("", 7, "b")),
        ("ADR-007.1-cache.md", ("", 7, "1")),
        ("SEC-007-cache.md", ("sec", 7, "")),
        ("d-07-cache.md", ("d", 7, "")),
        ("APP-ADR-0007-cache.md", ("app-adr", 7, "")),
        ("0007-cache/index.md", ("", 7, "")),
        ("01-storage/0007-cache.md", ("", 7, "")),
        *[
            (f"{date}-cache.md", ("", None, ""))
            for date in ("20260105", "2026-01-05", "2026-1-5", "26-01-05", "05-01-2026", "2026", "ADR-2026-01-05")
        ],
    ],
)
def test_the_id_comes_from_the_name(path, expected):
    assert id_of(path) == expected
