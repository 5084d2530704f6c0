"""The workspaces of a run, the files that each owns, and the rules that apply to it."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache

from sessionlint import globs
from sessionlint.config import roles
from sessionlint.config.packs import LOCAL, SHARED, Pack
from sessionlint.config.policy import CONFIG_FILE, PROJECT_FOLDER, Policy
from sessionlint.document.store import DocumentStore
from sessionlint.engine.detect import DetectedWorkspace, Detector, has_files
from sessionlint.model.comparison import Comparison
from sessionlint.model.context import WorkspacePaths
from sessionlint.snapshot.base import Snapshot
from sessionlint.snapshot.wider import WithUntracked

_EVERYTHING = ("**",)


class _Candidate:
    def __init__(
        self, policy: Policy, found: DetectedWorkspace, is_present: bool, has_untracked_marker: bool = False
    ) -> None:
        self.found = found
        self.is_present = is_present  # Otherwise only a base or the disk has it.
        # The index or commit may hold its files, but not those that identify it.
        self.has_untracked_marker = has_untracked_marker
        only, skip = (tuple(found.signature.get(key, ())) for key in ("only", "skip"))
        self.rule_ids = _rule_ids(policy, found.pack, only, skip)


class _Paths:
    """Some files of a workspace, and which of them each list of globs selects."""

    def __init__(self, paths: tuple[str, ...], root: str, own_roles: roles.Frozen, policy: Policy) -> None:
        self._paths, self._root, self._own_roles, self._policy = paths, root, own_roles, policy
        self._inner = globs.all_relative(paths, root)
        self._selected: dict[tuple[str, ...], list[str]] = {}

    @cached_property
    def roles(self) -> Mapping[str, str]:
        """By the path within the workspace. The configuration has the last word."""
        own = roles.assign(dict(self._own_roles), self._inner)
        if not self._policy.roles:
            return own
        configured = roles.assign(self._policy.roles, [*self._paths])
        return {**own, **{globs.relative(path, self._root): role for path, role in configured.items()}}

    def select(self, patterns: tuple[str, ...]) -> list[str]:
        if patterns not in self._selected:
            chosen = (
                roles.select(patterns, self._inner, self.roles)
                if roles.are_named(patterns)
                else globs.select(patterns, self._inner)
            )
            self._selected[patterns] = globs.all_below(self._root, chosen)
        return self._selected[patterns]


# The same paths recur: for each rule, in each snapshot, and from one commit to the next.
_known_paths = lru_cache(maxsize=64)(_Paths)


class Workspace:
    def __init__(
        self,
        candidate: _Candidate,
        policy: Policy,
        comparison: Comparison,
        limited_to: Collection[str] | None,
        rivals: "Sequence[Workspace]" = (),
    ) -> None:
        self.found, self.rule_ids = candidate.found, candidate.rule_ids
        self.is_present, self.has_untracked_marker = candidate.is_present, candidate.has_untracked_marker
        self.pack, self.root = self.found.pack, self.found.root
        self.paths = WorkspacePaths(self.root, self.found.project_dir)
        self.real = self.found._replace(root=comparison.subject.real_path(self.root))  # With links resolved.
        self._by_each_root = [self.found] if self.real.root == self.root else [self.found, self.real]
        self.rivals = rivals  # Overlapping workspaces that have the first claim on a file.
        self.limited_to = limited_to  # The only paths that matter, which spares listing the rest.
        self.unfollowed: set[str] = set()  # Links that lead nowhere, or out of the repository.
        self._policy, self._unfetched = policy, comparison.unfetched
        self._roles = roles.frozen(self.found.roles)
        self._files: dict[tuple[Snapshot, tuple[str, ...]], list[str]] = {}
        self._among: dict[tuple[Snapshot, frozenset[str]], list[str]] = {}

    @property
    def identity(self) -> tuple[str, str]:
        return self.pack.name, self.real.root

    def claims(self, path: str) -> bool:
        return self.found.claims(path) or (self.real.root != self.root and self.real.claims(path))

    def is_among(self, patterns: Collection[str], path: str) -> bool:
        """Whether a rule's globs select a path, which need not exist."""
        outer = [pattern[1:] for pattern in patterns if pattern.startswith("/")]
        top = self.paths.project_dir
        if globs.is_within(path, top) and globs.matches(outer, globs.relative(path, top)):
            return True
        is_inside = globs.is_within(path, self.root) or globs.is_within(path, self.real.root)
        return is_inside and bool(self._select(tuple(patterns), [self._spelled(path)]))

    def role_of(self, path: str) -> str | None:
        return self._group([path]).roles.get(globs.relative(path, self.root))

    def _select(self, patterns: tuple[str, ...], paths: list[str]) -> list[str]:
        return self._group(paths).select(patterns) if paths else []

    def _group(self, paths: list[str]) -> _Paths:
        return _known_paths(tuple(paths), self.root, self._roles, self._policy)

    def files(self, snapshot: Snapshot, patterns: Collection[str] = _EVERYTHING) -> list[str]:
        """The owned files that match. A pattern with a leading slash reaches outside the workspace."""
        wanted = tuple(patterns)
        if (snapshot, wanted) not in self._files:
            if wanted == _EVERYTHING:
                paths = self._owned(snapshot, self.limited_to)
            else:
                paths = self.matching(snapshot, self.files(snapshot), wanted)
            self._files[snapshot, wanted] = paths
        return self._files[snapshot, wanted]

    def files_among(self, snapshot: Snapshot, paths: Collection[str], patterns: Collection[str]) -> list[str]:
        """Like `files`, but without listing the workspace."""
        if (key := (snapshot, frozenset(paths))) not in self._among:  # Each rule asks about the same paths.
            self._among[key] = self._owned(snapshot, paths)
        return self.matching(snapshot, self._among[key], tuple(patterns))

    def all_files(self, snapshot: Snapshot) -> list[str]:
        """Also those beyond `limited_to`."""
        return self.files(snapshot) if self.limited_to is None else self._owned(snapshot, None)

    def whole(self, snapshot: Snapshot, patterns: Collection[str]) -> list[str]:
        """Like `files`, but also those beyond `limited_to`."""
        if self.limited_to is None:
            return self.files(snapshot, patterns)
        return self.matching(snapshot, self.all_files(snapshot), tuple(patterns))

    def _spelled(self, path: str) -> str:
        """By way of the workspace's root, where that is a link."""
        return path if globs.is_within(path, self.root) else globs.join(self.root, globs.relative(path, self.real.root))

    def _owned(self, snapshot: Snapshot, among: Collection[str] | None) -> list[str]:
        if among is None:
            paths = snapshot.glob(self.root, self.found.owns)
        else:
            claimed = (path for found in self._by_each_root for path in found.claimed(among))
            paths = [path for path in map(self._spelled, claimed) if snapshot.is_file(path)]
        never = tuple(self._policy.vocabulary["not_text"])
        paths = [path for path in self._policy.without_excluded(paths) if not path.lower().endswith(never)]
        starts = tuple(self._policy.vocabulary["not_text_prefixes"])
        paths = [path for path in paths if not path.startswith(starts, path.rfind("/") + 1)]
        if self.rivals:
            real_paths = {path: globs.join(self.real.root, globs.relative(path, self.root)) for path in paths}
            paths = [path for path in paths if not any(rival.claims(real_paths[path]) for rival in self.rivals)]
        by_real_path: dict[str, str] = {}
        for path in paths:
            found = snapshot.find(path)
            if found is None:
                self.unfollowed.add(path)
            elif found[0] in self._unfetched:
                continue
            elif by_real_path.get(found[0], found[0]) == found[0]:
                by_real_path[found[0]] = path  # A file and a link to it are one file, under the link's name.
        return sorted(by_real_path.values())

    def matching(self, snapshot: Snapshot, owned: list[str], patterns: tuple[str, ...]) -> list[str]:
        """Like `files`, among some of the owned ones."""
        outer = [pattern for pattern in patterns if pattern.startswith("/")]
        beyond = self._policy.without_excluded(self.paths.glob(snapshot, outer)) if outer else []
        return self._select(patterns, owned) + beyond


@lru_cache(maxsize=64)
def _rule_ids(policy: Policy, pack: Pack, only: tuple[str, ...], skip: tuple[str, ...]) -> list[str]:
    replaced = {rule_id for rule in pack.rules.values() for rule_id in rule.replaces}
    shared = (
        []
        if pack.name == LOCAL
        else [rule_id for rule_id in policy.packs[SHARED].rule_files if rule_id not in replaced]
    )
    chosen = globs.select([*(only or _EVERYTHING), *("!" + rule_id for rule_id in skip)], [*pack.rules, *shared])
    return [rule_id for rule_id in chosen if policy.rule(rule_id).level != "off" or policy.varies(rule_id)]


def find(
    comparison: Comparison,
    policy: Policy,
    store: DocumentStore,
    near: Collection[str] | None,
    remembered: Collection[DetectedWorkspace],
    limited_to: Collection[str] | None,
) -> list[Workspace]:
    """Those of the subject, and those that only a base or a saved copy has: deleting a file cannot hide one."""
    detector = Detector(policy, store.open, comparison)
    candidates: dict[tuple[str, str], _Candidate] = {}

    def add(found: DetectedWorkspace, *, is_present: bool = False, has_untracked_marker: bool = False) -> None:
        new = _Candidate(policy, found, is_present, has_untracked_marker)
        old = candidates.setdefault((found.pack.name, comparison.subject.real_path(found.root)), new)
        if old is not new:
            # What is left of a workspace may fit a narrower signature, which must not hide what was deleted.
            history = [rule_id for rule_id in new.rule_ids if policy.rule(rule_id).traits.history]
            old.rule_ids = sorted({*old.rule_ids, *history})

    for found in detector.detect(comparison.subject, near):
        add(found, is_present=True)
    whole = {identity for identity, candidate in candidates.items() if "only" not in candidate.found.signature}
    if not comparison.is_on_disk:
        wider = WithUntracked(comparison.subject, comparison.disk, searches_disk=True)
        for found in detector.detect(wider, near, candidates):
            if "untracked_off_branch" in found.signature:
                continue  # It says that git has none of the workspace, and would hide the one that the base has.
            # git may hold the folder that an untracked link leads to.
            root = found.root if comparison.subject.has(found.root) else wider.real_path(found.root)
            add(found._replace(root=root), has_untracked_marker=True)
    for found in _former(comparison, detector, near, whole):
        # A change that deletes the signs of a template is still held to it.
        identity = (found.pack.name, comparison.subject.real_path(found.root))
        now = candidates.get(identity)
        if now and now.is_present:
            is_held = now.found.is_plain
        else:
            is_held = found.goes_by_content and has_files(policy, comparison.subject, found)
        if is_held and "only" not in found.signature:
            candidates[identity] = _Candidate(policy, found, is_present=True)
        else:
            add(found)
    for found in remembered:
        add(found)
    workspaces = _ranked(candidates.values(), comparison, policy, limited_to)
    if LOCAL in policy.packs:
        local = _Candidate(policy, local_workspace(policy.packs[LOCAL]), True)
        workspaces.append(Workspace(local, policy, comparison, limited_to))
    return workspaces


def _former(
    comparison: Comparison, detector: Detector, near: Collection[str] | None, settled: set[tuple[str, str]]
) -> Iterator[DetectedWorkspace]:
    if comparison.before_write:
        yield from detector.detect(comparison.before_write, near, settled)
        return
    for base in comparison.bases:
        wider = WithUntracked(base, comparison.disk)
        yield from detector.detect(wider, comparison.touched if near is None else near, settled)
    if comparison.is_on_disk and comparison.repository and near is None:
        # Deleted on disk, but not yet in git.
        yield from detector.detect(WithUntracked(comparison.repository.index, comparison.disk), None, settled)


def local_workspace(pack: Pack) -> DetectedWorkspace:
    owns = [glob.lstrip("/") for rule in pack.rules.values() for glob in rule.reads if not glob.startswith("!")]
    # A rule on all files would otherwise find its own pattern.
    is_about_policy = any(glob.startswith(PROJECT_FOLDER) for glob in owns)
    policy_files = [] if is_about_policy else [f"!{CONFIG_FILE}", f"!{PROJECT_FOLDER}/**"]
    return DetectedWorkspace(pack, "", "", {"owns": owns + policy_files})


def _ranked(
    candidates: Iterable[_Candidate], comparison: Comparison, policy: Policy, limited_to: Collection[str] | None
) -> list[Workspace]:
    """So that nothing is reported twice, a file belongs to the most specific workspace that claims it."""

    def rank(candidate: _Candidate) -> tuple[bool, bool, bool, int, int, str]:
        found = candidate.found
        # Fewer rules run where the marker is untracked, so such a workspace takes no file from another.
        is_last = candidate.has_untracked_marker and not any(
            policy.rule(rule_id).traits.about == "approvals" for rule_id in candidate.rule_ids
        )
        priority = found.pack.settings.get("priority", 100)
        return found.pack.is_fallback, is_last, found.is_plain, -priority, -len(found.root), found.root

    kept: list[Workspace] = []
    at: dict[str, list[Workspace]] = {}
    below: dict[str, list[Workspace]] = {}
    for candidate in sorted(candidates, key=rank):
        root = comparison.subject.real_path(candidate.found.root)
        above = globs.ancestors([root]) - {root}
        rivals = [rival for folder in (*above, root) for rival in at.get(folder, ())] + below.get(root, [])
        workspace = Workspace(candidate, policy, comparison, limited_to, rivals)
        if not rivals or _has_own_files(workspace, comparison):
            kept.append(workspace)
            at.setdefault(root, []).append(workspace)
            for folder in above:
                below.setdefault(folder, []).append(workspace)
    return sorted(kept, key=lambda workspace: (workspace.root, workspace.pack.name))


def _has_own_files(workspace: Workspace, comparison: Comparison) -> bool:
    """Now, in a saved copy or in a base."""
    if any(map(workspace.files, filter(None, (comparison.subject, comparison.saved)))):
        return True
    if not workspace.pack.is_fallback or workspace.limited_to is not None:
        return any(map(workspace.files, comparison.bases))
    # Its files may lie anywhere, and listing a whole commit is slow.
    repository = comparison.repository if comparison.is_on_disk else None
    if repository and workspace.files(repository.index):
        return True
    return any(workspace.files_among(base, comparison.touched, _EVERYTHING) for base in comparison.bases)
