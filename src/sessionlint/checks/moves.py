"""Where text went that left its file: a move, a rename or an archive."""

from collections.abc import Iterator

from sessionlint import globs
from sessionlint.checks.context import Context
from sessionlint.document.document import Document
from sessionlint.snapshot.base import Snapshot

_MOST_CANDIDATES = 2000


def changed_documents(context: Context, base: Snapshot, old: Document) -> Iterator[Document]:
    """Other files of the same type that were added or changed, those with the same name first."""
    scene = context.scene
    paths = {*scene.touched, *scene.uncommitted}
    if scene.is_on_disk:
        paths.update(context.engine.state_files())  # git lists none of those that it ignores.
    name = globs.basename(old.path)
    suffixes = (name.rpartition(".")[2], "md")
    chosen = [path for path in paths if path != old.path and path.rpartition(".")[2] in suffixes]
    for path in sorted(chosen, key=lambda path: (globs.basename(path) != name, path))[:_MOST_CANDIDATES]:
        if scene.subject.is_file(path):
            document = context.document(path)
            is_same = base.is_file(path) and context.document(path, base).key == document.key
            if not is_same and document.has_text:
                yield document


def successor(context: Context, base: Snapshot, old: Document) -> Document | None:
    """The new file that has the most of `old`'s lines, and at least half."""
    wanted = _distinct_lines(old)
    best, best_share = None, 0.5 - 1e-9
    for document in changed_documents(context, base, old):
        if not base.is_file(document.path):
            if document.key == old.key:
                return document
            if (share := len(wanted & _distinct_lines(document)) / max(len(wanted), 1)) > best_share:
                best, best_share = document, share
    return best


def _distinct_lines(document: Document) -> set[str]:
    # Short lines are mostly a template's headings and labels, which unrelated files share.
    lines = {line.strip() for line in document.lines} - {""}
    return {line for line in lines if len(line) > 26} or lines
