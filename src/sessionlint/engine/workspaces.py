"""The workspaces of a run, the files that each owns, and the rules that apply to it."""

from collections.abc import Collection
from functools import cached_property

from sessionlint import globs
from sessionlint.checks.context import Place
from sessionlint.checks.scene import Scene
from sessionlint.document.library import Library
from sessionlint.engine import detection
from sessionlint.engine.detection import Detected
from sessionlint.engine.packs import LOCAL, SHARED
from sessionlint.engine.policy import Policy
from sessionlint.snapshot.base import Snapshot


class Space:
    def __init__(self, found: Detected, policy: Policy, *, is_present: bool = True) -> None:
        self.found, self.pack, self.root = found, found.pack, found.root
        self.place = Place(found.root, found.home)
        self.is_present = is_present  # Otherwise only a base has it.
        self.rivals: list[Space] = []  # Overlapping workspaces that have the first claim on a file.
        self.unfollowed: set[str] = set()  # Links that lead nowhere, or out of the repository.
        self._policy = policy
        self._files: dict[tuple[Snapshot, tuple[str, ...]], list[str]] = {}

    def claims(self, path: str) -> bool:
        return globs.is_within(path, self.root) and globs.matches(self.found.owns, globs.relative(path, self.root))

    def files(self, snapshot: Snapshot, patterns: Collection[str] = ("**",)) -> list[str]:
        """The owned files that match. A pattern with a leading slash reaches outside the workspace."""
        key = (snapshot, tuple(patterns))
        if key not in self._files:
            self._files[key] = self._owned(snapshot) if key[1] == ("**",) else self._matching(snapshot, key[1])
        return self._files[key]

    def _owned(self, snapshot: Snapshot) -> list[str]:
        paths = self._policy.without_excluded(snapshot.glob(self.root, self.found.owns))
        never = tuple(self._policy.vocabulary["not_text"])
        by_real_path: dict[str, str] = {}
        for path in paths:
            if not path.lower().endswith(never) and not any(rival.claims(path) for rival in self.rivals):
                found = snapshot.find(path)
                if found is None:
                    self.unfollowed.add(path)
                elif found[0] not in by_real_path or by_real_path[found[0]] == found[0]:
                    by_real_path[found[0]] = path  # A file and a link to it are one file, under the link's name.
        return sorted(by_real_path.values())

    def _matching(self, snapshot: Snapshot, patterns: tuple[str, ...]) -> list[str]:
        outer = [pattern for pattern in patterns if pattern.startswith("/")]
        start = len(self.root) + 1 if self.root else 0
        inner = globs.select(patterns, [path[start:] for path in self.files(snapshot)])
        beyond = self._policy.without_excluded(self.place.glob(snapshot, outer)) if outer else []
        return [globs.join(self.root, path) for path in inner] + beyond

    @cached_property
    def rule_ids(self) -> list[str]:
        own = self.pack.rules
        replaced = {rule_id for rule in own.values() for rule_id in rule.replaces}
        shared = (
            []
            if self.pack.name == LOCAL
            else [one for one in self._policy.packs[SHARED].rule_files if one not in replaced]
        )
        signature = self.found.signature
        chosen = globs.select(
            [*signature.get("only", ["**"]), *("!" + one for one in signature.get("skip", ()))], [*own, *shared]
        )
        return [one for one in chosen if self._policy.rule(one).level != "off" or self._policy.varies(one)]


def find(
    scene: Scene, policy: Policy, library: Library, near: Collection[str] | None, remembered: list[Detected]
) -> list[Space]:
    """Those of the subject, and those that only a base or a saved copy has: deleting a file cannot hide one."""

    def detect(snapshot: Snapshot, paths: Collection[str] | None) -> list[Detected]:
        return detection.detect(policy, snapshot, paths, library.open, scene.branch)

    spaces = {(one.pack.name, one.root): Space(one, policy) for one in detect(scene.subject, near)}
    former = list(remembered)
    if scene.before_write:
        former += detect(scene.before_write, near)
    else:
        former += [one for base in scene.bases for one in detect(base, scene.touched if near is None else near)]
        if scene.is_on_disk and scene.repository and near is None:
            former += detect(scene.repository.index, None)
    for one in former:
        known = spaces.setdefault((one.pack.name, one.root), Space(one, policy, is_present=False))
        if "only" in known.found.signature and "only" not in one.signature and one not in remembered:
            known.rule_ids = sorted({*known.rule_ids, *_history_rules(Space(one, policy))})
    if scene.is_staged:
        for one in detect(scene.disk, near):  # For a ledger that git does not track.
            if any(rule.kind == "gates" for rule in one.pack.rules.values()):
                spaces.setdefault((one.pack.name, one.root), Space(one, policy, is_present=False))
    ranked = _ranked(list(spaces.values()), scene)
    if LOCAL in policy.packs:
        patterns = [
            glob.lstrip("/")
            for rule in policy.packs[LOCAL].rules.values()
            for glob in _local_globs(rule.files, rule.options)
        ]
        ranked.append(Space(Detected(policy.packs[LOCAL], "", "", {"owns": patterns}), policy))
    return ranked


def _local_globs(files: list[str], options: dict[str, object]) -> list[str]:
    extra = [glob for name in ("items", "logs") if isinstance(listed := options.get(name), list) for glob in listed]
    if isinstance(records := options.get("records"), dict):
        extra += records["files"]
    return [glob for glob in (*files, *extra) if not glob.startswith("!")]


def _history_rules(space: Space) -> list[str]:
    from sessionlint.checks import KINDS

    return [one for one in space.rule_ids if one in space.pack.rules and KINDS[space.pack.rules[one].kind].history]


def _ranked(spaces: list[Space], scene: Scene) -> list[Space]:
    """One fault gives one finding: a file belongs to the most specific workspace that claims it."""
    spaces.sort(key=lambda space: (-space.pack.settings.get("priority", 100), -len(space.root), space.root))
    kept: list[Space] = []
    at: dict[str, list[Space]] = {}
    below: dict[str, list[Space]] = {}
    for space in spaces:
        above = detection.ancestors([space.root]) - {space.root}
        space.rivals = [rival for folder in (*above, space.root) for rival in at.get(folder, ())] + below.get(
            space.root, []
        )
        if not space.rivals or any(space.files(snapshot) for snapshot in (scene.subject, *scene.bases)):
            kept.append(space)
            at.setdefault(space.root, []).append(space)
            for folder in above:
                below.setdefault(folder, []).append(space)
    return sorted(kept, key=lambda space: (space.root, space.pack.name))
