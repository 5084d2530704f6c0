"""Changes to a blueprint workspace, each with one known outcome."""

import re

from support.repos import TOKEN

JOURNAL, SESSION, NEXT = "blueprint/journal.md", "blueprint/SESSION.md", "blueprint/NEXT.md"
REWRITE, SECRET, NO_SECTION = "blueprint/journal-append-only", "common/secrets", "blueprint/session-sections"


def rewrite_journal(repo):
    repo.replace(JOURNAL, "The workspace exists", "Everything is finished")


def extend_journal(repo, text="Read the brief"):
    repo.append(JOURNAL, f"- {text}\n")


def drop_section(repo):
    repo.replace(SESSION, "## Open questions for the user\n", "")


def leak_token(repo):
    repo.append(NEXT, f"- Logged in with {TOKEN}\n")


def leak_and_remove_token(repo):
    """Returns the commit that has it."""
    clean = repo.read(NEXT)
    leak_token(repo)
    leaked = repo.commit("Note the login")
    repo.write(NEXT, clean)
    repo.commit("Tidy up")
    return leaked


def errors_in(text):
    """The rules of the errors in a text report."""
    return re.findall(r"(?m)^ *\S+:\d+:\d+: error (\S+):", text)
