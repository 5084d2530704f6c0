"""Decision records for tests."""

LOG = "docs/adr/"


def record(number, title, status="Accepted", body="We will keep all orders in one PostgreSQL database."):
    return f"# {number}. {title}\n\nDate: 2026-01-05\n\n## Status\n\n{status}\n\n## Decision\n\n{body}\n"


def write_log(folder, files):
    for name, text in files.items():
        folder.write(LOG + name, text)


def messages(folder, kind, **options):
    return [finding.message for finding in folder.findings(**options) if finding.kind == kind]
