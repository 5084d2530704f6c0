"""Where text went that left its file: a move, a rename or an archive."""

from collections.abc import Iterator

from sessionlint import globs
from sessionlint.checks.context import Context
from sessionlint.document.document import Document
from sessionlint.snapshot.base import Snapshot

_MOST_CANDIDATES = 2000
_LONGEST_LABEL = 26


def changed_documents(context: Context, base: Snapshot, old: Document) -> Iterator[Document]:
    """Other files of the same type that were added or changed."""
    scene = context.scene
    # An agent moves text in two writes, and the first one is already on disk.
    since = (scene.bases[0] if scene.bases else None) if scene.before_write else base
    for path in _candidates(context, old)[:_MOST_CANDIDATES]:
        document = context.document(path)
        is_same = since and since.is_file(path) and context.document(path, since).key == document.key
        if not is_same and document.has_text:
            yield document


def _candidates(context: Context, old: Document) -> list[str]:
    """The likeliest first: those whose paths end as `old`'s does."""
    scene = context.scene
    paths = {*scene.touched, *scene.uncommitted}
    if scene.is_on_disk:
        paths.update(context.engine.state_files())  # git lists none of those that it ignores.
    name = globs.basename(old.path)
    with_folder = globs.join(globs.basename(globs.parent(old.path)), name)
    suffixes = ("." + name.rpartition(".")[2], ".md")
    chosen = [path for path in paths if path != old.path and path.endswith(suffixes) and scene.subject.is_file(path)]
    return sorted(chosen, key=lambda path: (not path.endswith(with_folder), not path.endswith(name), path))


def successor(context: Context, base: Snapshot, old: Document) -> Document | None:
    """The new file that has the most of `old`'s lines, and at least half."""
    wanted = _distinct_lines(old)
    best, most = None, 0
    for document in changed_documents(context, base, old):
        if base.is_file(document.path):
            continue
        if document.raw.startswith(old.raw):
            return document
        if (shared := len(wanted & _distinct_lines(document))) > most:
            best, most = document, shared
    return best if most >= len(wanted) / 2 else None


def _distinct_lines(document: Document) -> set[str]:
    # Short lines are mostly a template's headings and labels, which unrelated files share.
    lines = {line.strip() for line in document.lines} - {""}
    return {line for line in lines if len(line) > _LONGEST_LABEL} or lines
