"""The numbers of folders, each of which holds one piece of work."""

from collections.abc import Collection, Iterator

from sessionlint import globs
from sessionlint.adr import ids
from sessionlint.document.document import Document
from sessionlint.model.context import Context
from sessionlint.model.issue import Issue, Options
from sessionlint.numbers import branches, names
from sessionlint.snapshot.base import Snapshot
from sessionlint.wording import listed

_LINES_OF_A_FIRST_ENTRY = 3
_LINES_BEYOND_A_TEMPLATE = 8


def problems(options: Options, context: Context, wanted: Collection[str]) -> Iterator[Issue]:
    folders = _numbered(context.paths)
    if context.paths and not folders:
        context.engine.skip(context.workspace.root, "none of its files is in a numbered folder")
    if "duplicates" in wanted:
        yield from _duplicates(context, folders, wanted)
    if "mismatches" in wanted:
        yield from _mismatches(context)
    collisions = [*_collisions(context, folders, wanted)] if "collisions" in wanted else []
    yield from collisions
    if "siblings" in wanted:
        reported = {issue.path for issue in collisions}
        for folder in (folder for folder in folders if folder.file not in reported):
            if message := _sibling_with(context, folder):
                remedy = _renumbering(context, folder, wanted)
                yield Issue(message, path=folder.file, key="sibling", remedy=remedy, at_most="warning")
    if "gaps" in wanted:
        yield from _gaps(context, folders)


def numbered(options: Options, context: Context, path: str, wanted: Collection[str]) -> names.Numbered | None:
    folder = next((folder for folder in _numbered(context.paths) if path in (folder.path, folder.file)), None)
    if folder is None:
        return None
    free = branches.free_number(context, [folder.path], with_siblings="siblings" in wanted)
    return names.Numbered([folder.path], folder.file, "", ["session"], free)


class Folder:
    def __init__(self, path: str, file: str) -> None:
        self.path = path
        self.file = file  # Where its findings go.
        self.id = ids.id_in(globs.basename(path))
        self.series = globs.parent(path), self.id.series


def _numbered(paths: list[str]) -> list[Folder]:
    files = {globs.parent(path): path for path in reversed(paths)}
    folders = (Folder(path, file) for path, file in sorted(files.items()))
    return [folder for folder in folders if folder.id.number is not None]


def _renumbering(context: Context, folder: Folder, wanted: Collection[str]) -> str:
    free = branches.free_number(context, [folder.path], with_siblings="siblings" in wanted)
    return names.remedy(folder.path, "folder", free)


def _duplicates(context: Context, folders: list[Folder], wanted: Collection[str]) -> Iterator[Issue]:
    holders: dict[tuple[str, ids.RecordId], Folder] = {}
    seniors = branches.by_seniority(context)
    for folder in sorted(folders, key=lambda folder: [not snapshot.is_folder(folder.path) for snapshot in seniors]):
        holder = holders.setdefault((globs.parent(folder.path), folder.id), folder)
        if holder is not folder:
            message = f"number {folder.id.number} is also used by {globs.basename(holder.path)}"
            yield Issue(message, path=folder.file, remedy=_renumbering(context, folder, wanted))


def _gaps(context: Context, folders: list[Folder]) -> Iterator[Issue]:
    for series in dict.fromkeys(folder.series for folder in folders):
        files = {folder.id.number or 0: folder.file for folder in folders if folder.series == series}
        skipped = set(range(min(files), max(files))) - files.keys()
        if gaps := skipped and sorted(skipped - branches.taken_elsewhere(context, *series)):
            after = min(number for number in files if number > gaps[0])
            yield Issue(f"the numbers skip {listed([str(gap) for gap in gaps])}", path=files[after], key="gaps")


def _mismatches(context: Context) -> Iterator[Issue]:
    for document in context.documents_in_scope():
        for value, line in context.engine.scanned(document):
            name = globs.basename(globs.parent(document.path))
            number = ids.id_in(name).number
            if value.isdecimal() and number is not None and value.lstrip("0") != str(number).lstrip("0"):
                yield Issue(f"the front matter has id {value}, but the folder is {name}", line, path=document.path)


def _collisions(context: Context, folders: list[Folder], wanted: Collection[str]) -> Iterator[Issue]:
    if (diverged := context.comparison.diverged) is None:
        return
    base, target = diverged
    theirs = {(other.series, other.id): other for other in _numbered(context.engine.files_in(target, None))}
    for folder in folders:
        rival = theirs.get((folder.series, folder.id))
        if rival is None or base.is_folder(folder.path) or base.is_folder(rival.path):
            continue
        if rival.path != folder.path and context.subject.is_folder(rival.path):
            continue  # A duplicate within the subject, which has its own finding.
        if not _is_same_work(context.document(folder.file), context.document(rival.file, target)):
            message = f"the target branch has meanwhile given {rival.path} to other work"
            yield Issue(message, path=folder.file, remedy=_renumbering(context, folder, wanted), binding=True)


def _sibling_with(context: Context, ours: Folder) -> str:
    def files(snapshot: Snapshot) -> dict[str, str]:
        found = _numbered(context.engine.files_in(snapshot, None))
        return {folder.path: folder.file for folder in found if (folder.series, folder.id) == (ours.series, ours.id)}

    def is_same_work(snapshot: Snapshot, path: str) -> bool:
        is_named_alike = path == ours.path and not names.is_only_a_number(path)
        theirs = context.document(files(snapshot)[path], snapshot)
        return is_named_alike or _is_same_work(context.document(ours.file), theirs)

    return branches.sibling_with(context, ours.path, ours.file, lambda snapshot: [*files(snapshot)], is_same_work)


def _is_same_work(ours: Document, theirs: Document) -> bool:
    """After a squash merge both sides start alike, and then each may have gone on or changed its front matter."""
    from sessionlint.history import protected_text
    from sessionlint.logs import diff

    our_lines, their_lines = ([line.text for line in protected_text.read(side)] for side in (ours, theirs))
    shared = diff.shared_start(our_lines, their_lines)
    if ours.lines[: ours.front_matter_lines] != theirs.lines[: theirs.front_matter_lines]:
        return shared >= _LINES_BEYOND_A_TEMPLATE
    return shared >= min(len(our_lines), len(their_lines), _LINES_OF_A_FIRST_ENTRY)
