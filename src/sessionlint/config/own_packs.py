"""Where a pack that is not built in may lie, and what to say when it is not there."""

import os
import posixpath
import re
import sys
from collections.abc import Iterable
from functools import partial

from sessionlint import globs
from sessionlint.config import load, packs
from sessionlint.config.packs import PACK_FILE, Pack, Parse
from sessionlint.snapshot.base import Snapshot
from sessionlint.wording import shell_word, suggestion


class Finder:
    def __init__(self, places: list[Snapshot], config_folder: str, parse: Parse) -> None:
        self.places, self.parse = places, parse
        self.config_folder = config_folder  # In the project, or absolute if --config names a file outside it.

    def in_snapshot(self, name: str, folder: str) -> Pack | None:
        place = next((place for place in self.places if place.has(folder)), None)
        if place is None or not place.is_folder(folder):
            return None
        return Pack(name, folder, [*place.children(folder)], partial(load.text_in, place), self.parse)

    def in_folder(self, entry: str) -> Pack | None:
        return next(filter(None, map(self._at, self._folders(entry))), None)

    def in_package(self, entry: str) -> Pack | None:
        from sessionlint.config import installed

        folder = installed.folder_of(entry)
        return packs.in_folder(folder, self.parse, entry) if folder else None

    def _folders(self, entry: str) -> list[str]:
        joined = (os.path.join(top, entry).replace(os.sep, "/") for top in ("", self.config_folder))
        return [*dict.fromkeys(map(posixpath.normpath, joined))]

    def _at(self, folder: str) -> Pack | None:
        if any(place.has(f"{folder}/{PACK_FILE}") for place in self.places):
            return self.in_snapshot(globs.basename(folder), folder)
        # No snapshot enters a submodule. Only the user's own --config may lead out of the project.
        root = self.places[0].root
        location = os.path.realpath(os.path.join(root, folder))
        is_allowed = location.startswith(os.path.join(root, "")) or os.path.isabs(self.config_folder)
        if not is_allowed or not os.path.isfile(os.path.join(location, PACK_FILE)):
            return None

        def read(path: str) -> str:
            return load.text_at(os.path.join(root, path))

        return Pack(os.path.basename(folder), folder, os.listdir(location), read, self.parse)

    def submodule_advice(self, entry: str) -> str:
        """Empty unless it lies in a submodule that is not checked out, as in every new clone and worktree."""
        root = self.places[0].root
        listing = os.path.join(root, ".gitmodules")
        text = load.text_at(listing) if os.path.isfile(listing) else ""
        for path in re.findall(r'(?m)^[ \t]*path[ \t]*=[ \t]*"?([^"\r\n]*[^"\s])', text):
            is_absent = not os.path.lexists(os.path.join(root, path, ".git"))
            if is_absent and any(globs.is_within(folder, path) for folder in self._folders(entry)):
                return (
                    f"'{entry}' needs the submodule {path}, which is not checked out; run "
                    f"`git submodule update --init {shell_word(':/' + path)}`, or in CI check out with submodules"
                )
        return ""

    def missing(self, entry: str, built_in: Iterable[str]) -> str:
        from sessionlint.config import installed

        beside = ", or beside this file," if self.config_folder else ""
        cause = f"'{entry}' is neither a pack nor a folder of this repository{beside} with a {PACK_FILE}"
        guess = suggestion(entry, ["auto", *built_in, *installed.names()])
        if "/" in entry:
            return cause + guess
        # The pack's name is not offered as the package's: on a public index, that may be a stranger's.
        return (
            f"{cause}{guess or '.'} If a package ships it, run `{shell_word(sys.executable)} -m pip install PACKAGE`, "
            "or add the package to pre-commit's `additional_dependencies` or the action's `packages`"
        )
