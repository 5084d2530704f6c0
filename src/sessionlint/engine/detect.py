"""Recognising workspaces by their packs' signatures."""

import posixpath
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from sessionlint import globs
from sessionlint.config.packs import SHARED, Data, Pack
from sessionlint.config.policy import Policy
from sessionlint.config.roles import Roles, written_out
from sessionlint.snapshot.base import Snapshot, Unreadable

if TYPE_CHECKING:
    from sessionlint.document.document import Document
    from sessionlint.model.comparison import Comparison

_CHARACTERS_MATCHED = 200_000
_LONGEST_PATH = 4096


class DetectedWorkspace(NamedTuple):
    pack: Pack
    root: str
    project_dir: str  # The folder at which the signature's root starts.
    signature: Data  # Empty for a root that the configuration names.

    @property
    def owns(self) -> list[str]:
        return list(self.signature.get("owns") or self.pack.settings.get("owns") or ["**"])

    @property
    def roles(self) -> Roles:
        roles: Roles = self.signature.get("roles") or self.pack.settings.get("roles", {})
        return roles

    def claims(self, path: str) -> bool:
        return globs.is_within(path, self.root) and globs.matches(self.owns, globs.relative(path, self.root))

    def claimed(self, paths: Collection[str]) -> list[str]:
        """Like `claims`, and far quicker for the many files of a large commit."""
        if not (inside := [path for path in paths if globs.is_within(path, self.root)]):
            return []
        return globs.all_below(self.root, globs.select(self.owns, globs.all_relative(inside, self.root)))

    @property
    def goes_by_content(self) -> bool:
        return "matches" in self.signature or "headings" in self.signature

    @property
    def is_plain(self) -> bool:
        """It has the pack's file names, but no sign of following its template."""
        return bool(self.signature.get("only") == [f"{SHARED}/*"])

    @property
    def folder(self) -> str:
        """Where the signature's files are."""
        below = self.signature.get("workspace")
        return self.root.removesuffix(below).rstrip("/") if below else self.root


class _Route:
    """One root of one signature."""

    def __init__(self, pack: Pack, signature: Data, root: str) -> None:
        self.pack, self.signature = pack, signature
        self.starts_anywhere = root.startswith("**")
        self.steps = [step for step in root.split("/") if step not in ("**", ".")]
        files = [signature["named_in"]] if "named_in" in signature else signature.get("files", ())
        names = self.steps[:1] or [name.partition("/")[0] for name in files if name[0] != "!"]
        # Names of which the folder that it starts at must hold one. Empty if unknown.
        self.landmarks = frozenset(names if all(map(globs.is_literal, names)) else ())


class _Routes:
    def __init__(self, signatures: Iterable[tuple[Pack, Data]]) -> None:
        routes = [
            _Route(pack, signature, root)
            for pack, signature in signatures
            for root in ([signature["root"]] if isinstance(signature["root"], str) else signature["root"])
        ]
        self.all = sorted(routes, key=lambda route: route.pack.is_fallback)
        self.landmarks_anywhere = frozenset(
            name for route in routes if route.starts_anywhere for name in route.landmarks
        )
        # The positions of the routes that each name is a sign of. Those without landmarks are under the empty name.
        self.by_landmark: dict[str, list[int]] = {"": []}
        for position, route in enumerate(self.all):
            for name in route.landmarks or [""]:
                self.by_landmark.setdefault(name, []).append(position)


@lru_cache(maxsize=4)
def _routes(policy: Policy) -> _Routes:
    return _routes_of(tuple(policy.active.values()), policy.fallback, tuple(written_out(["role:*"], policy.roles)))


@lru_cache(maxsize=4)
def _routes_of(packs: tuple[Pack, ...], fallback: Pack, given: tuple[str, ...]) -> _Routes:
    """A hook loads the same policy several times."""
    return _Routes(_signatures(packs, fallback, [*given]))


def _signatures(packs: Iterable[Pack], fallback: Pack, given: list[str]) -> Iterator[tuple[Pack, Data]]:
    """The files that the configuration gives a role are plain, unless another pack has them."""
    for pack in packs:
        for signature in pack.settings.get("detect", ()):
            is_extended = given and pack.is_fallback
            owns = DetectedWorkspace(pack, "", "", signature).owns + given if is_extended else []
            yield pack, signature | {"owns": owns} if owns else signature
    if given:
        yield fallback, {"root": ".", "owns": given}


def folder_names(policy: Policy) -> set[str]:
    """The names with which any signature's root begins."""
    return {route.steps[0] for route in _routes(policy).all if route.steps}


def configured(policy: Policy) -> Iterator[DetectedWorkspace]:
    for name, roots in policy.config.get("workspaces", {}).items():
        for root in map(posixpath.normpath, roots):
            yield DetectedWorkspace(policy.active[name], "" if root == "." else root, "", {})


def candidates(policy: Policy, snapshot: Snapshot, near: Collection[str] | None) -> Iterator[DetectedWorkspace]:
    """Folders that lie where a signature says. With `near`, only those that hold one of these paths."""
    above = None if near is None else globs.ancestors(near)
    yield from (
        found
        for found in configured(policy)
        if (above is None or found.root in above) and snapshot.is_folder(found.root)
    )
    routes = _routes(policy)
    folders = {"", *map(globs.parent, snapshot.named(routes.landmarks_anywhere))} if above is None else above
    for route, project_dir in _starts(routes, snapshot, folders):
        for folder in _descend(snapshot, project_dir, route.steps, above):
            root = _workspace_folder(snapshot, folder, route.signature)
            if root is not None and (above is None or root in above):
                yield DetectedWorkspace(route.pack, root, project_dir, route.signature)


def _starts(routes: _Routes, snapshot: Snapshot, folders: set[str]) -> list[tuple[_Route, str]]:
    """Each route with the folders that have its landmark. A folder is looked at once, however many packs there are."""
    by_landmark = routes.by_landmark
    starts = {
        (position, folder)
        for folder in folders
        for name in ("", *by_landmark.keys() & snapshot.children(folder).keys())
        for position in by_landmark[name]
        if routes.all[position].starts_anywhere or not folder
    }
    return [(routes.all[position], folder) for position, folder in sorted(starts)]


def _workspace_folder(snapshot: Snapshot, folder: str, signature: Data) -> str | None:
    if "named_in" not in signature:
        return globs.join(folder, signature.get("workspace", ""))
    from sessionlint.model.context import resolve

    try:
        name = snapshot.read(globs.join(folder, signature["named_in"]), _LONGEST_PATH).decode(errors="replace").strip()
    except Unreadable:
        return None
    root = resolve(folder, name) if name else None
    return root if root is not None and snapshot.is_folder(root) else None


def _descend(snapshot: Snapshot, project_dir: str, steps: list[str], above: set[str] | None) -> list[str]:
    folders = [project_dir]
    for step in steps:
        paths = (
            globs.join(folder, name)
            for folder in folders
            for name in (snapshot.children(folder) if step == "*" else [step])
        )
        folders = sorted(path for path in paths if (above is None or path in above) and snapshot.is_folder(path))
    return folders


def _files(policy: Policy, snapshot: Snapshot, folder: str, patterns: list[str]) -> Iterator[str]:
    """Lazily, since the first file found is usually enough."""
    return (path for path in snapshot.search(folder, patterns) if policy.without_excluded([path]))


def marker_files(policy: Policy, snapshot: Snapshot, candidate: DetectedWorkspace) -> Iterator[str]:
    return _files(
        policy,
        snapshot,
        candidate.folder,
        candidate.signature.get("files", candidate.owns if candidate.signature else ["*"]),
    )


def has_files(
    policy: Policy, snapshot: Snapshot, candidate: DetectedWorkspace, near: Collection[str] | None = None
) -> bool:
    signature = candidate.signature
    if not signature:
        return True
    if "files" in signature or near is None:
        files = marker_files(policy, snapshot, candidate)
    else:  # Spares listing the whole tree.
        files = filter(snapshot.is_file, policy.without_excluded(candidate.claimed(near)))
    if not all(next(files, None) for _ in range(signature.get("at_least", 1))):
        return False
    return "beside" not in signature or any(_files(policy, snapshot, candidate.folder, signature["beside"]))


class Detector:
    def __init__(
        self, policy: Policy, open_document: Callable[[Snapshot, str], "Document"], comparison: "Comparison"
    ) -> None:
        self._policy, self._open, self._branch = policy, open_document, comparison.branch
        self._is_write, self._unfetched = comparison.before_write is not None, comparison.unfetched
        self._disk, self._by_agent = comparison.disk, comparison.by_agent
        self._subject = comparison.subject
        self._conventions: list[DetectedWorkspace] = []  # Those of the subject. They have the first claim on a file.

    def detect(
        self, snapshot: Snapshot, near: Collection[str] | None, settled: Collection[tuple[str, str]] = ()
    ) -> list[DetectedWorkspace]:
        """`settled` has the packs and real roots that need no second look."""
        found: dict[tuple[str, str], DetectedWorkspace] = {}
        for candidate in candidates(self._policy, snapshot, near):
            identity = (candidate.pack.name, snapshot.real_path(candidate.root))
            if identity in found or identity in settled:
                continue
            is_fallback = candidate.pack.is_fallback
            if self._fits(snapshot, candidate, self._unclaimed(near) if is_fallback and near else near):
                found[identity] = candidate
                if snapshot is self._subject and not is_fallback:
                    self._conventions.append(candidate)
        return list(found.values())

    def _unclaimed(self, paths: Collection[str]) -> list[str]:
        """The fallback's globs are the most costly, and it could own no other path."""
        return sorted(set(paths).difference(*(found.claimed(paths) for found in self._conventions)))

    def _fits(self, snapshot: Snapshot, candidate: DetectedWorkspace, near: Collection[str] | None) -> bool:
        signature = candidate.signature
        if signature.get("first_write") and not self._is_write:
            return False
        if (branches := signature.get("untracked_off_branch")) and (
            self._branch is None or globs.matches(branches, self._branch) or snapshot.is_tracked(candidate.root)
        ):
            return False
        if "location" in signature:
            location = globs.join(snapshot.root.replace("\\", "/").strip("/"), candidate.folder)
            if not globs.matches(signature["location"], location):
                return False
        goes_by_names = signature and ("files" not in signature or candidate.pack.is_fallback)
        if near is not None and goes_by_names and not candidate.claimed(near):
            return False  # As for most commits, and cheaper to tell than what follows.
        if signature.get("with_agent") and not self._has_agent(snapshot, candidate.project_dir):
            return False
        if not has_files(self._policy, snapshot, candidate, near):
            return False
        if not candidate.goes_by_content:
            return True
        paths = marker_files(self._policy, snapshot, candidate)
        return any(path in self._unfetched or reads_right(self._open(snapshot, path), signature) for path in paths)

    def _has_agent(self, snapshot: Snapshot, folder: str) -> bool:
        signs = [globs.join(folder, name) for name in self._policy.vocabulary["agent_signs"]]
        is_ignored = (self._disk.has(sign) and not self._disk.is_tracked(sign) for sign in signs)
        return self._by_agent or any(map(snapshot.has, signs)) or any(is_ignored)


def reads_right(document: "Document", signature: Data) -> bool:
    pattern, headings = signature.get("matches"), signature.get("headings")

    def compute() -> bool:
        from sessionlint.document.names import find_sections
        from sessionlint.patterns import Pattern

        if pattern is not None and not Pattern(pattern).search(document.text[:_CHARACTERS_MATCHED]):
            return False
        return headings is None or len(find_sections(document, headings["any"])) >= headings.get("at_least", 1)

    return document.cached(f"signature {pattern} {headings}", compute)
