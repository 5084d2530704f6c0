"""The numbers of folders, each of which holds one piece of work."""

from collections.abc import Collection, Iterator

from sessionlint import globs
from sessionlint.checks.context import Context
from sessionlint.checks.issue import Issue, Options


def faults(options: Options, context: Context, wanted: Collection[str]) -> Iterator[Issue]:
    if "mismatches" in wanted:
        yield from _mismatches(context)
    if "collisions" in wanted:
        yield from _collisions(context)


def _mismatches(context: Context) -> Iterator[Issue]:
    for document in context.documents():
        folder = globs.basename(globs.parent(document.path))
        for value, line in context.engine.scanned(document):
            if value.isdecimal() and folder.isdecimal() and value.lstrip("0") != folder.lstrip("0"):
                yield Issue(f"the front matter has id {value}, but the folder is {folder}", line, path=document.path)


def _collisions(context: Context) -> Iterator[Issue]:
    if (diverged := context.scene.diverged) is None:
        return
    base, target = diverged
    from sessionlint.checks import kept_text

    reported = set()
    for path in context.paths:
        folder = globs.parent(path)
        if folder not in reported and not base.is_folder(folder) and target.is_file(path):
            ours, theirs = (
                [line.text for line in kept_text.read(context.document(path, side))]
                for side in (context.subject, target)
            )
            shared = min(len(ours), len(theirs), 3)  # After a squash merge, both sides start alike.
            if ours[:shared] != theirs[:shared]:
                reported.add(folder)
                names = [*context.subject.children(context.place.root), *target.children(context.place.root)]
                free = str(max(int(name) for name in [*names, "0"] if name.isdecimal()) + 1).zfill(
                    len(globs.basename(folder))
                )
                remedy = f"Rename the folder to {free}, and change its id in the front matter and the index."
                message = f"the target branch has meanwhile given {folder} to other work"
                yield Issue(message, path=path, remedy=remedy, binding=True)
