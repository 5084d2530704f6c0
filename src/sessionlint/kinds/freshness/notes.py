"""What a note is about, and whether it says that the work is over."""

import re

from sessionlint import globs
from sessionlint.document.document import Document
from sessionlint.model.context import Context, WorkspacePaths


def about(context: Context, folder: str) -> str:
    """A note is about its own folder, or about the one above if that is only a place for notes."""
    while folder and re.fullmatch(context.vocabulary["note_folders"], globs.basename(folder)):
        folder = globs.parent(folder)
    return folder


def covered_folder(context: Context, path: str, workspace: WorkspacePaths) -> str:
    """A convention's hidden folder for one task, such as `.planning/cart`, is about the project that holds it."""
    folder = globs.parent(path)
    if folder == workspace.root and globs.relative(folder, workspace.project_dir).startswith("."):
        folder = workspace.project_dir
    return about(context, folder)


def is_finished(context: Context, document: Document) -> bool:
    return bool(re.search(context.vocabulary["snapshots"]["finished"], document.head))


def highest_level(context: Context, path: str) -> str:
    """Commits to the whole folder say little about a report on one piece of work."""
    return "note" if re.search(context.vocabulary["snapshots"]["one_topic"], path) else "error"
