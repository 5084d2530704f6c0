"""Which packs and rules apply, at which level and with which options."""

import posixpath
from collections.abc import Iterator
from functools import cached_property, partial
from typing import Any

from sessionlint import globs, schemas
from sessionlint.engine import packs, sources
from sessionlint.engine.cache import Cache
from sessionlint.engine.packs import CORE, LOCAL, PACK_FILE, SHARED, Data, Pack, Rule
from sessionlint.errors import ConfigError, SessionlintError
from sessionlint.snapshot.base import Snapshot
from sessionlint.wording import suggestion

CONFIG_FILE = ".sessionlint.yaml"
PROJECT_FOLDER = ".sessionlint"
LOCAL_RULES = f"{PROJECT_FOLDER}/rules"


class Policy:
    def __init__(self, places: list[Snapshot], config_file: str | None = None) -> None:
        """Each file of the policy comes from the first of `places` that has it."""
        self.places = places
        self._built_in_cache = Cache("rules", packs.BUILT_IN)
        self._own_cache: Cache | None = None
        self._parsed: dict[bool, Data] = {True: {}, False: {}}
        globs.translations.update(self._built_in_cache.data.get("", {}))
        self.config_path = config_file or CONFIG_FILE
        self._config_text = sources.text_at(config_file) if config_file else self.text(CONFIG_FILE) or ""
        if not self._config_text and not config_file and self.place_of(misnamed := CONFIG_FILE.replace("yaml", "yml")):
            raise ConfigError(misnamed, 1, f"this file is not read; rename it to {CONFIG_FILE}")
        self.config = self._parse(self.config_path, self._config_text, "config") if self._config_text else {}
        self.packs = packs.built_in(self._parse)
        self.active = self._choose_packs()
        self._settled: dict[tuple[str, tuple[int, ...]], Rule] = {}
        self._check_references()

    def place_of(self, path: str) -> Snapshot | None:
        return next((place for place in self.places if place.has(path)), None)

    def text(self, path: str) -> str | None:
        place = self.place_of(path)
        return sources.text_in(place, path) if place else None

    def _parse(self, path: str, text: str, schema: str | None) -> Data:
        if schema and self._own_cache is None:
            self._own_cache = Cache("policy", self.places[0].root)
        kept = self._own_cache if schema and self._own_cache else self._built_in_cache
        key = f"{schema}\n{text}"
        data: Data = kept.data[key] if key in kept.data else sources.parse(path, text, schema)
        self._parsed[bool(schema)][key] = data
        return data

    def save_cache(self) -> None:
        kept = self._built_in_cache
        if not self._parsed[False].keys() <= kept.data.keys() or len(globs.translations) > len(kept.data.get("", ())):
            kept.data = (
                (kept.data if len(kept.data) < 1000 else {}) | self._parsed[False] | {"": {**globs.translations}}
            )
            kept.save(kept.data)
        if self._own_cache and not self._parsed[True].keys() <= self._own_cache.data.keys():
            from sessionlint.detectors import secrets

            self._own_cache.data = {key: data for key, data in self._parsed[True].items() if not secrets.find(key)}
            self._own_cache.save(self._own_cache.data)

    def _mistake(self, place: schemas.Path, cause: str) -> ConfigError:
        return sources.mistake(self.config_path, self._config_text, place, cause)

    def _own_pack(self, name: str, folder: str) -> Pack | None:
        place = self.place_of(folder)
        if place is None or not place.is_folder(folder):
            return None
        self.packs[name] = Pack(name, folder, [*place.children(folder)], partial(sources.text_in, place), self._parse)
        _ = self.packs[name].settings, self.packs[name].rules  # A mistake must show even where nothing is detected.
        return self.packs[name]

    def _choose_packs(self) -> dict[str, Pack]:
        conventions = {name: pack for name, pack in self.packs.items() if name not in (SHARED, CORE)}
        active: dict[str, Pack] = {}
        for position, entry in enumerate(self.config.get("packs", ["auto"])):
            folder = posixpath.normpath(entry)
            name = globs.basename(folder)
            if entry == "auto":
                active |= conventions
            elif entry in conventions:
                active[entry] = conventions[entry]
            elif not self.place_of(f"{folder}/{PACK_FILE}"):
                cause = f"'{entry}' is neither a pack nor a folder of this repository with a {PACK_FILE}"
                raise self._mistake(["packs", position], cause + suggestion(entry, ["auto", *conventions]))
            elif name in (*self.packs, LOCAL):
                raise self._mistake(["packs", position], f"there is already a pack named '{name}'; rename the folder")
            elif pack := self._own_pack(name, folder):
                active[name] = pack
        self._own_pack(LOCAL, LOCAL_RULES)
        return active

    def put_under_test(self, pack: Pack, rule_id: str) -> None:
        """Use a pack from anywhere, and turn on a rule that is off by default."""
        if not pack.is_built_in:
            self.packs[pack.name] = pack
            if pack.name not in (LOCAL, SHARED, CORE):
                self.active[pack.name] = pack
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
        return f"unknown rule '{pattern}'{suggestion(pattern, self.rule_ids)}"

    def require_ids(self, pattern: str) -> list[str]:
        if found := self.ids_for(pattern):
            return found
        raise SessionlintError(f"{self.unknown_rule(pattern)} (`sessionlint rules` lists them)")

    def _blocks(self) -> Iterator[tuple[schemas.Path, Data]]:
        yield ["rules"], self.config.get("rules", {})
        for position, override in enumerate(self.config.get("overrides", ())):
            yield ["overrides", position, "rules"], override["rules"]

    def _check_references(self) -> None:
        for name in self.config.get("workspaces", ()):
            if name not in self.active:
                raise self._mistake(["workspaces", name], f"'{name}' is no pack in use{suggestion(name, self.active)}")
            if any(posixpath.normpath(root).startswith(("/", "..")) for root in self.config["workspaces"][name]):
                raise self._mistake(["workspaces", name], "a root must be a relative path inside the repository")
        for place, block in self._blocks():
            for pattern, setting in block.items():
                if not (ids := self.ids_for(pattern)):
                    raise self._mistake([*place, pattern], self.unknown_rule(pattern))
                for rule_id in ids if isinstance(setting, dict) and "with" in setting else ():
                    self._check_options([*place, pattern, "with"], self.written(rule_id), setting["with"])

    def _check_options(self, place: schemas.Path, rule: Rule, options: Data) -> None:
        key = f"valid\n{rule.kind} {rule.options | options}"
        if not (self._own_cache and key in self._own_cache.data):
            definitions = schemas.load("rule")["$defs"]
            schema = definitions.get(rule.kind, {"additionalProperties": False, "properties": {}})
            for path, cause in schemas.faults(rule.options | options, schema | {"$defs": definitions}):
                raise self._mistake([*place, *path], f"{rule.id}: {cause}")
        self._parsed[True][key] = {}

    def written(self, rule_id: str) -> Rule:
        """As its file has it."""
        return self.packs[rule_id.partition("/")[0]].rules[rule_id]

    @cached_property
    def _settings(self) -> list[dict[str, list[Any]]]:
        """For the `rules` block and each override: rule id -> settings, globs before exact ids."""
        blocks = []
        for _, block in self._blocks():
            by_id: dict[str, list[Any]] = {}
            for pattern in sorted(block, key=globs.is_literal):
                for rule_id in self.ids_for(pattern):
                    by_id.setdefault(rule_id, []).append(block[pattern])
            blocks.append(by_id)
        return blocks

    def varies(self, rule_id: str) -> bool:
        return any(rule_id in block for block in self._settings[1:])

    def rule(self, rule_id: str, path: str | None = None) -> Rule:
        """As configured, and for `path` with its overrides."""
        overrides = () if path is None else self.config.get("overrides", ())
        chosen = tuple(
            position
            for position, override in enumerate(overrides, 1)
            if rule_id in self._settings[position] and globs.matches(_with_contents(override["files"]), path or "")
        )
        if (rule_id, chosen) not in self._settled:
            rule = self.written(rule_id)
            for setting in (one for position in (0, *chosen) for one in self._settings[position].get(rule_id, ())):
                change = setting if isinstance(setting, dict) else {"level": setting}
                level = change.get("level", rule.level) or "off"
                rule = rule._replace(level=level, options=rule.options | change.get("with", {}))
            self._settled[rule_id, chosen] = rule
        return self._settled[rule_id, chosen]

    def without_excluded(self, paths: list[str]) -> list[str]:
        excluded = set(globs.select(_with_contents(self.config.get("exclude", [])), paths))
        return [path for path in paths if path not in excluded] if excluded else paths

    @property
    def vocabulary(self) -> Data:
        words: Data = self.packs[SHARED].settings["vocabulary"]
        return words

    @cached_property
    def secret_patterns(self) -> dict[str, str]:
        """The project's own secrets, which are masked everywhere like the built-in ones."""
        ids = [rule_id for pack in self.packs.values() if not pack.is_built_in for rule_id in pack.rule_files]
        options = [self.written(rule_id).options for rule_id in ids if self.written(rule_id).kind == "secrets"]
        shared = map(self.rule, self.packs[SHARED].rule_files)
        options += [rule.options for rule in shared if rule.kind == "secrets" and rule.level != "off"]
        settings = [setting for _, block in self._blocks() for setting in block.values() if isinstance(setting, dict)]
        options += [setting.get("with", {}) for setting in settings]
        return {label: source for one in options for label, source in one.get("patterns", {}).items()}


def _with_contents(patterns: list[str]) -> list[str]:
    """People name a folder and mean what is in it."""
    plain = [pattern.removeprefix("./").strip("/") for pattern in patterns]
    return [spelling for pattern in plain for spelling in (pattern, pattern + "/**")]
