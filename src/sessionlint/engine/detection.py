"""Recognising workspaces by their packs' signatures."""

import posixpath
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from sessionlint import globs
from sessionlint.engine.packs import Data, Pack
from sessionlint.engine.policy import Policy
from sessionlint.snapshot.base import Snapshot

if TYPE_CHECKING:
    from sessionlint.document.document import Document


class Detected(NamedTuple):
    pack: Pack
    root: str
    home: str  # The folder at which the signature's root starts.
    signature: Data

    @property
    def owns(self) -> list[str]:
        return list(self.signature.get("owns") or self.pack.settings.get("owns") or ["**"])


def _roots(signature: Data) -> list[str]:
    return [signature["root"]] if isinstance(signature["root"], str) else signature["root"]


def landmarks(policy: Policy) -> set[str]:
    """Names to search the whole repository for. A root without `**` is looked up directly."""
    names: set[str] = set()
    for pack in policy.active.values():
        for signature in pack.settings.get("detect", ()):
            for root in _roots(signature):
                if root == "**":
                    names.update(name.partition("/")[0] for name in signature["files"])
                elif root.startswith("**/"):
                    names.add(root.split("/")[1])
    return names


def folder_names(policy: Policy) -> set[str]:
    """The names with which any signature's root begins."""
    signatures = [signature for pack in policy.active.values() for signature in pack.settings.get("detect", ())]
    roots = [root for signature in signatures for root in (*_roots(signature), signature.get("workspace", "."))]
    return {root.removeprefix("**/").partition("/")[0] for root in roots} - {".", "**"}


def ancestors(paths: Iterable[str]) -> set[str]:
    folders = {""}
    for path in paths:
        while (path := globs.parent(path)) not in folders:
            folders.add(path)
    return folders


def candidates(policy: Policy, snapshot: Snapshot, near: Collection[str] | None) -> Iterator[Detected]:
    """Folders that have a signature's files. With `near`, only those that hold one of these paths."""
    above = None if near is None else ancestors(near)
    homes: dict[str, set[str]] = {}
    if above is None:
        for path in snapshot.named(landmarks(policy)):
            homes.setdefault(globs.basename(path), set()).add(globs.parent(path))
    for pack in policy.active.values():
        for root in policy.config.get("workspaces", {}).get(pack.name, ()):
            root = posixpath.normpath(root).removeprefix("./") if root.strip("./") else ""
            if snapshot.is_folder(root) and (above is None or root in above):
                yield Detected(pack, root, "", {})
        for signature in pack.settings.get("detect", ()):
            for pattern in _roots(signature):
                steps = [step for step in pattern.split("/") if step not in ("**", ".")]
                names = steps[:1] or [name.partition("/")[0] for name in signature["files"]]
                starts = (
                    {""}
                    if not pattern.startswith("**")
                    else above or {h for name in names for h in homes.get(name, ())}
                )
                for home in sorted(starts):
                    for folder in _descend(snapshot, home, steps, above):
                        root = globs.join(folder, signature.get("workspace", ""))
                        if (above is None or root in above) and _has_files(policy, snapshot, folder, signature):
                            yield Detected(pack, root, home, signature)


def _descend(snapshot: Snapshot, home: str, steps: list[str], above: set[str] | None) -> list[str]:
    folders = [home]
    for step in steps:
        paths = [
            globs.join(folder, name)
            for folder in folders
            for name in (snapshot.children(folder) if step == "*" else [step])
        ]
        folders = [path for path in sorted(paths) if (above is None or path in above) and snapshot.is_folder(path)]
    return folders


def _files(policy: Policy, snapshot: Snapshot, folder: str, patterns: list[str]) -> Iterator[str]:
    """One pattern at a time, since the first file found is usually enough."""
    excluded = [pattern for pattern in patterns if pattern.startswith("!")]
    for pattern in patterns:
        if pattern in excluded:
            continue
        if globs.is_literal(pattern):
            found = [path] if snapshot.is_file(path := globs.join(folder, pattern)) else []
        else:
            found = snapshot.glob(folder, [pattern, *excluded])
        yield from policy.without_excluded(found)


def _has_files(policy: Policy, snapshot: Snapshot, folder: str, signature: Data) -> bool:
    files = _files(policy, snapshot, folder, signature["files"])
    if not all(next(files, None) for _ in range(signature.get("at_least", 1))):
        return False
    return "beside" not in signature or any(_files(policy, snapshot, folder, signature["beside"]))


def detect(
    policy: Policy,
    snapshot: Snapshot,
    near: Collection[str] | None,
    open_document: Callable[[Snapshot, str], "Document"],
    branch: str | None,
) -> list[Detected]:
    found: dict[tuple[str, str], Detected] = {}
    for candidate in candidates(policy, snapshot, near):
        identity = (candidate.pack.name, snapshot.real_path(candidate.root))
        if identity not in found and _fits(policy, snapshot, candidate, open_document, branch):
            found[identity] = candidate
    return list(found.values())


def _fits(
    policy: Policy,
    snapshot: Snapshot,
    candidate: Detected,
    open_document: Callable[[Snapshot, str], "Document"],
    branch: str | None,
) -> bool:
    signature = candidate.signature
    if "untracked_off_branch" in signature:
        if branch is None or globs.matches(signature["untracked_off_branch"], branch):
            return False
        if snapshot.is_tracked(candidate.root):
            return False
    if "matches" not in signature and "headings" not in signature:
        return True
    folder = candidate.home if "workspace" in signature else candidate.root
    documents = (open_document(snapshot, path) for path in _files(policy, snapshot, folder, signature["files"]))
    test = (signature.get("matches"), signature.get("headings"))
    return any(_reads_right(document, *test) for document in documents)


def _reads_right(document: "Document", pattern: str | None, headings: Data | None) -> bool:
    def compute() -> bool:
        from sessionlint.document.names import find_sections
        from sessionlint.patterns import Pattern

        if pattern is not None and not Pattern(pattern).search(document.text[:200_000]):
            return False
        return headings is None or len(find_sections(document, headings["any"])) >= headings.get("at_least", 1)

    return document.fact(f"signature {pattern} {headings}", compute)
