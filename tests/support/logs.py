"""Append-only logs for tests: a journal's notes, on the branch where they belong."""

NOTES = ".journal/001/NOTES.md"
FRONT = "---\nid: 001\ntitle: Importer\nstarted: 2026-01-05\n---\n"


def entry(minute, label, *lines):
    return f"\n## 2026-01-05 10:{minute:02} — {label}\n" + "".join(line + "\n" for line in lines)


FIRST = entry(0, "Start", "The importer reads CSV files from the drop folder.", "Rows without an id are skipped.")
SECOND = entry(10, "Dates", "Dates arrive in three formats, all without a zone.", "The parser now takes all three.")
THIRD = entry(20, "Speed", "Batches of 500 rows made the import twice as fast.")
FOURTH = entry(30, "Retry", "A failed batch is now tried once more before it stops.")
LOG = FRONT + FIRST + SECOND + THIRD


def start_journal(repo, text=LOG):
    repo.git("checkout", "-q", "-b", "journal/dev")
    repo.write(NOTES, text)
    repo.commit()
    return repo


def of_kind(findings, kind):
    return [finding for finding in findings if finding.kind == kind]


def damage(repo, **options):
    """The level and message of each append-only finding."""
    return [(finding.level, finding.message) for finding in of_kind(repo.findings(**options), "append-only")]
