"""Which packs and rules apply, at which level and with which options."""

import os
import posixpath
from collections.abc import Callable, Collection, Iterable
from functools import cached_property, partial
from itertools import chain
from typing import TYPE_CHECKING, Any

from sessionlint import globs
from sessionlint.cache import ABOVE_CONFIG, Cache
from sessionlint.config import load, packs, prebuilt
from sessionlint.config.own_packs import Finder
from sessionlint.config.packs import CORE, LOCAL, PLAIN, SHARED, Data, Pack, Rule
from sessionlint.errors import ConfigError, SessionlintError
from sessionlint.snapshot.base import Snapshot
from sessionlint.wording import suggestion

if TYPE_CHECKING:
    from sessionlint.schemas import Path

CONFIG_FILE = ".sessionlint.yaml"
PROJECT_FOLDER = ".sessionlint"
LOCAL_RULES = f"{PROJECT_FOLDER}/rules"
BASELINE_FILE = f"{PROJECT_FOLDER}/baseline.json"
_MISNAMED = ".sessionlint.yml"

# For a rule id, the changes to its `level` and `with`, in the order in which they apply.
Settings = dict[str, list[Data]]


class Policy:
    def __init__(
        self, places: list[Snapshot], config_file: str | None = None, *, under_test: tuple[Pack, str] | None = None
    ) -> None:
        """Each file of the policy comes from the first of `places` that has it.

        `under_test` is a pack from anywhere, and a rule of it that is on even if its file says off.
        """
        self.places = places
        self._own_cache: Cache | None = None
        self._own_parsed: Data = {}
        self.config_file = config_file
        self.config_path = config_file or CONFIG_FILE
        self._config_text = self._read_config()
        self.config = self._parse(self.config_path, self._config_text, "config") if self._config_text else {}
        self.packs = dict(prebuilt.built_in().packs)
        self.fallback = self.packs[PLAIN]
        self.active = self._choose_packs()
        self._check_workspaces()
        self._settings = self._read_settings(["rules"], self.config.get("rules", {}))
        self._overrides = [
            (
                _with_contents(override["files"]),
                self._read_settings(["overrides", position, "rules"], override.get("rules", {})),
            )
            for position, override in enumerate(self.config.get("overrides", ()))
        ]
        self._settled: dict[tuple[str, tuple[int, ...]], Rule] = {}
        if under_test:
            self._put_under_test(*under_test)

    @property
    def config_in_project(self) -> str | None:
        """The configuration's path in the project. None if --config names a file outside it."""
        if self.config_file is None:
            return CONFIG_FILE
        location, top = os.path.realpath(self.config_file), os.path.join(self.places[0].root, "")
        return location.removeprefix(top).replace(os.sep, "/") if location.startswith(top) else None

    def _read_config(self) -> str:
        if self.config_file is None:
            text = self.text(CONFIG_FILE)
            if text is None and self.place_of(_MISNAMED):
                raise ConfigError(_MISNAMED, 1, f"this file is not read; rename it to {CONFIG_FILE}")
            return text or ""
        # A policy from one commit alone takes a named file from there too. Otherwise the user means the one on disk.
        path = self.config_in_project
        if len(self.places) == 1 and path and self.places[0].is_file(path):
            return load.text_in(self.places[0], path)
        if path and not os.path.isfile(self.config_file) and (advice := self._finder.submodule_advice(path)):
            raise ConfigError(self.config_file, 1, advice)
        return load.text_at(self.config_file)

    def place_of(self, path: str) -> Snapshot | None:
        return next((place for place in self.places if place.has(path)), None)

    def text(self, path: str) -> str | None:
        place = self.place_of(path)
        return load.text_in(place, path) if place else None

    def _parse(self, path: str, text: str, form: str | None, items: Data | None = None) -> Data:
        data: Data = self._cached(f"{form} {items}\n{text}", lambda: load.parse(path, text, form, items))
        return data

    def _cached(self, key: str, compute: Callable[[], Any]) -> Any:
        self._own_cache = self._own_cache or Cache("policy", self.places[0].root, unrelated=ABOVE_CONFIG)
        if key not in self._own_parsed:
            self._own_parsed[key] = self._own_cache.data[key] if key in self._own_cache.data else compute()
        return self._own_parsed[key]

    def save_cache(self) -> None:
        prebuilt.built_in().save_cache()
        own = self._own_cache
        if own and self._own_parsed.keys() - own.data.keys():
            from sessionlint.detectors import secrets

            own.data = {key: data for key, data in self._own_parsed.items() if not secrets.find(key)}
            own.save(own.data)

    def _mistake(self, place: "Path", cause: str) -> ConfigError:
        return load.mistake(self.config_path, self._config_text, place, cause)

    @cached_property
    def _finder(self) -> Finder:
        path = self.config_in_project or os.path.realpath(self.config_path)
        return Finder(self.places, os.path.dirname(path), self._parse)

    def _own_pack(self, position: int, entries: list[str], built_in: Collection[str]) -> Pack | None:
        """None if the entry means a built-in pack."""
        entry, finder = entries[position], self._finder
        if entry in built_in and entry in packs.RESERVED:
            return None
        if pack := finder.in_folder(entry):
            return pack
        if advice := finder.submodule_advice(entry):
            raise self._mistake(["packs", position], advice)
        # Searching the packages is slow. But beside `auto`, there is no other reason to name a built-in pack.
        if entry in built_in and "auto" not in entries:
            return None
        if (pack := finder.in_package(entry)) or entry in built_in:
            return pack
        raise self._mistake(["packs", position], finder.missing(entry, built_in))

    def _choose_packs(self) -> dict[str, Pack]:
        conventions = [name for name in self.packs if name not in (SHARED, CORE)]
        active: list[str] = []
        entries = self.config.get("packs", ["auto"])
        for position, entry in enumerate(entries):
            if entry == "auto":
                active += conventions
            elif (pack := self._own_pack(position, entries, conventions)) is None:
                active.append(entry)
            elif pack.name in packs.RESERVED or (pack.name in self.packs and not self.packs[pack.name].is_built_in):
                cause = f"there is already a pack named '{pack.name}'; rename the folder"
                raise self._mistake(["packs", position], cause)
            else:
                self.packs[pack.name] = _validated(pack)
                active.append(pack.name)
        if local := self._finder.in_snapshot(LOCAL, LOCAL_RULES):
            self.packs[LOCAL] = _validated(local)
            self._refuse_unread_rules()
        return {name: self.packs[name] for name in active}

    def _refuse_unread_rules(self) -> None:
        place, own_packs = self.place_of(LOCAL_RULES), {pack.folder for pack in self.packs.values()}
        for path in place.walk(LOCAL_RULES) if place else ():
            if path.endswith((".yaml", ".yml")) and globs.parent(path) not in own_packs:
                cause = f"a rule in a subfolder is not read; move it to {LOCAL_RULES}, or name its pack under `packs`"
                raise ConfigError(path, 1, cause)

    def _put_under_test(self, pack: Pack, rule_id: str) -> None:
        if not pack.is_built_in:
            self.packs[pack.name] = pack
            if pack.name not in (LOCAL, SHARED, CORE):
                self.active[pack.name] = pack
                if "detect" not in pack.settings:  # Its users name its root; in an example, that is the top.
                    self.config = {"workspaces": {pack.name: ["."]}} | self.config
        if self.written(rule_id).level == "off":
            self._settled[rule_id, ()] = self.written(rule_id)._replace(level="error")

    @property
    def rule_ids(self) -> list[str]:
        return [rule_id for pack in self.packs.values() for rule_id in pack.rule_files]

    def ids_for(self, pattern: str) -> list[str]:
        """The rules that an id, a former id or a glob of ids names."""
        if found := globs.select(["**" if pattern == "*" else pattern], self.rule_ids):
            return found
        return [rule.id for pack in self.packs.values() for rule in pack.rules.values() if pattern in rule.aliases]

    def unknown_rule(self, pattern: str) -> str:
        if pattern in self.packs:
            return f"unknown rule '{pattern}'; did you mean '{pattern}/*'?"
        namesakes = [rule_id for rule_id in self.rule_ids if globs.basename(rule_id) == pattern]
        if namesakes:
            return f"unknown rule '{pattern}'; did you mean {' or '.join(map(repr, namesakes))}?"
        return f"unknown rule '{pattern}'{suggestion(pattern, self.rule_ids)}"

    def require_ids(self, pattern: str) -> list[str]:
        if found := self.ids_for(pattern):
            return found
        raise SessionlintError(f"{self.unknown_rule(pattern)} (`sessionlint rules` lists them)")

    def named_by(self, patterns: Iterable[str]) -> set[str]:
        return {rule_id for pattern in patterns for rule_id in self.require_ids(pattern)}

    def _check_workspaces(self) -> None:
        for name, roots in self.config.get("workspaces", {}).items():
            if name not in self.active:
                raise self._mistake(
                    ["workspaces", name], f"'{name}' is not an enabled pack{suggestion(name, self.active)}"
                )
            if any(posixpath.normpath(root).startswith(("/", "..")) for root in roots):
                raise self._mistake(["workspaces", name], "a root must be a relative path inside the repository")

    def _read_settings(self, place: "Path", block: Data) -> Settings:
        """Globs come before exact ids, so that the exact id wins."""
        settings: Settings = {}
        for pattern in sorted(block, key=globs.is_literal):
            change = block[pattern] if isinstance(block[pattern], dict) else {"level": block[pattern]}
            if not (ids := self.ids_for(pattern)):
                raise self._mistake([*place, pattern], self.unknown_rule(pattern))
            for rule_id in ids:
                options = self._options([*place, pattern, "with"], rule_id, change["with"]) if "with" in change else {}
                settings.setdefault(rule_id, []).append(change | {"with": options})
        return settings

    def _options(self, place: "Path", rule_id: str, given: Data) -> Data:
        """Validated as they combine with the rule's own, and written out."""
        rule = self.written(rule_id)

        def compute() -> Data:
            from sessionlint import schemas
            from sessionlint.config import schema

            for problem in schemas.problems(rule.options | given, schema.of_options(rule.kind)):
                raise self._mistake([*place, *problem.path], f"{rule_id}: {problem.cause}")
            combined = schema.options_written_out(rule.kind, rule.files, rule.options | given)
            for problem in schema.item_problems(rule.kind, combined, rule.items):
                raise self._mistake([*place, *problem.path], f"{rule_id}: {problem.cause}")
            return {name: combined[name] for name in given}

        options: Data = self._cached(f"options\n{rule.kind} {rule.files} {rule.options} {rule.items} {given}", compute)
        return options

    def written(self, rule_id: str) -> Rule:
        """As its file has it."""
        return self.packs[rule_id.partition("/")[0]].rules[rule_id]

    def configures(self, rule_id: str) -> bool:
        return rule_id in self._settings or self.varies(rule_id)

    def varies(self, rule_id: str) -> bool:
        return any(rule_id in settings for _, settings in self._overrides)

    def rule(self, rule_id: str, path: str | None = None) -> Rule:
        """As configured, and for `path` with its overrides."""
        if not self._overrides and (rule := self._settled.get((rule_id, ()))):  # Asked for each rule and commit.
            return rule
        applying = {
            position: settings[rule_id]
            for position, (files, settings) in enumerate(self._overrides)
            if path is not None and rule_id in settings and globs.matches(files, path)
        }
        key = (rule_id, tuple(applying))
        if key not in self._settled:
            rule = self.written(rule_id)
            for change in chain(self._settings.get(rule_id, ()), *applying.values()):
                level = change.get("level", rule.level) or "off"
                rule = rule._replace(level=level, options=rule.options | change["with"])
            if rule.options != self.written(rule_id).options:
                from sessionlint.config import schema
                from sessionlint.model.kind import Kind

                describe = partial(schema.traits_of, rule.kind, rule.options)
                rule = rule._replace(traits=Kind(*self._cached(f"traits\n{rule.kind} {rule.options}", describe)))
            self._settled[key] = rule
        return self._settled[key]

    def status_spellings(self, pack_name: str) -> Data:
        """Those that any rule of the pack sets."""
        rules = map(self.rule, self.packs[pack_name].rule_files)
        return {word: stage for rule in rules for word, stage in rule.options.get("aliases", {}).items()}

    def without_excluded(self, paths: list[str]) -> list[str]:
        if "exclude" not in self.config:
            return paths
        excluded = set(globs.select(_with_contents(self.config.get("exclude", [])), paths))
        return [path for path in paths if path not in excluded] if excluded else paths

    @cached_property
    def roles(self) -> dict[str, list[str]]:
        """Those that the configuration gives. A folder's name stands for all in it."""
        return {
            role: [each for glob in files for each in (_with_contents([glob]) if globs.is_literal(glob) else [glob])]
            for role, files in self.config.get("roles", {}).items()
        }

    @property
    def vocabulary(self) -> Data:
        words: Data = self.packs[SHARED].settings["vocabulary"]
        return words

    @cached_property
    def secret_patterns(self) -> dict[str, str]:
        """The project's own secrets, which are masked everywhere like the built-in ones."""
        ids = [rule_id for pack in self.packs.values() if not pack.is_built_in for rule_id in pack.rule_files]
        options = [self.written(rule_id).options for rule_id in ids if self.written(rule_id).traits.about == "secrets"]
        shared = map(self.rule, self.packs[SHARED].rule_files)
        options += [rule.options for rule in shared if rule.traits.about == "secrets" and rule.level != "off"]
        for settings in (self._settings, *(settings for _, settings in self._overrides)):
            options += [change["with"] for changes in settings.values() for change in changes]
        return {label: source for settings in options for label, source in settings.get("patterns", {}).items()}


def _validated(pack: Pack) -> Pack:
    """A mistake must show even where nothing is detected."""
    _ = pack.settings, pack.rules
    return pack


def _with_contents(patterns: list[str]) -> list[str]:
    """People name a folder and mean what is in it."""
    plain = [pattern.strip("/") for pattern in patterns]
    return [spelling for pattern in plain for spelling in (pattern, pattern + "/**")]
