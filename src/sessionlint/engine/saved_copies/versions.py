"""The saved versions of state files: one index, and each text under its blob id, in the git directory of the worktree.

A stored format: see docs/limits.md before changing anything.
"""

import os
import time
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from sessionlint.engine.saved_copies.store import BadCopy, UnknownCopy
from sessionlint.snapshot.base import FILE, Entry, Snapshot, Unreadable, blob_id
from sessionlint.snapshot.overlay import Overlay
from sessionlint.storage import locked, write_atomically

FORMAT = 1
MOST_BYTES_EACH = 4_000_000
MOST_BYTES = 64_000_000
MOST_VERSIONS = 10
SECONDS_KEPT = 30 * 24 * 3600
_INDEX = "index.json"
_MOST_SYNCED = 8  # A first run may save hundreds of files, and need not wait for the disk each time.


class Version(NamedTuple):
    id: str  # The blob id of the text, which holds no secret.
    size: int
    at: int  # When it was saved, or else when its text was lost.
    head: str  # The file's blob id in HEAD when it was saved. Empty if HEAD did not have the file.
    is_lost: bool = False  # The file was gutted, deleted or restored next, so this may be the only copy.
    is_discarded: bool = False  # The file went back to a committed text since, as by `git reset --hard`.


class Record(NamedTuple):
    versions: list[Version]  # Newest first.
    workspace: dict[str, Any]  # Its pack, root, project_dir and signature, so that deleting it hides nothing.
    seen: str = ""  # The id of the text last seen on disk. Empty if the file was gone.
    passed: str = ""  # The last version that passed. Empty if that is the one in HEAD.
    restored: str = ""  # The id of the text that `restore` wrote, for as long as the file has it.
    unreported: str = ""  # The version whose loss no agent has heard of.

    def version(self, version_id: str) -> Version | None:
        return next((version for version in self.versions if version.id == version_id), None)

    def with_newest(self, version: Version) -> "Record":
        if (same := self.version(version.id)) and same.is_lost:
            version = version._replace(is_lost=True)
        return self._replace(versions=[version, *(other for other in self.versions if other.id != version.id)])

    def with_lost(self, version_id: str) -> "Record":
        now = int(time.time())
        versions = [old._replace(is_lost=True, at=now) if old.id == version_id else old for old in self.versions]
        return self._replace(versions=versions)

    def with_discarded(self, version_id: str) -> "Record":
        """With the earlier edits to the same committed text."""
        heads = {version.head for version in self.versions if version.id == version_id}
        versions = [old._replace(is_discarded=True) if old.head in heads else old for old in self.versions]
        return self._replace(versions=versions)


class Index:
    def __init__(self, records: dict[str, Record], patterns: list[str]) -> None:
        self.records = records
        self.patterns = patterns  # Digests of the project's own secret patterns that every text was redacted with.


class VersionStore:
    def __init__(self, git_dir: str, hash_name: str) -> None:
        self._folder = os.path.join(git_dir, "sessionlint", "versions")
        self._file, self._hash_name = os.path.join(self._folder, _INDEX), hash_name
        self._new_texts: dict[str, bytes] = {}

    def read(self) -> Index:
        try:
            with open(self._file, "rb") as file:
                import json

                data = json.load(file)
            if data["version"] > FORMAT:
                raise UnknownCopy(f"{self._file} was written by a newer sessionlint")
            return Index({path: _record(path, fields) for path, fields in data["files"].items()}, [*data["patterns"]])
        except (FileNotFoundError, NotADirectoryError):
            return Index({}, [])
        except OSError as error:
            raise UnknownCopy(f"{self._file} cannot be read: {error.strerror}") from None
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            raise BadCopy(f"{self._file} cannot be read") from None

    def text(self, version_id: str) -> bytes:
        if version_id in self._new_texts:
            return self._new_texts[version_id]
        with suppress(OSError), open(os.path.join(self._folder, version_id), "rb") as file:
            if blob_id(data := file.read(), self._hash_name) == version_id:
                return data
        raise Unreadable("its saved copy is missing or damaged")

    def written_at(self, version_id: str) -> int:
        """In nanoseconds, by the file system's clock. 0 for a copy that is missing."""
        with suppress(OSError):
            return os.stat(os.path.join(self._folder, version_id)).st_mtime_ns
        return 0

    def add(self, data: bytes, head: str) -> Version:
        """It is written by the next `editing` whose index names it."""
        version = Version(blob_id(data, self._hash_name), len(data), int(time.time()), head)
        self._new_texts[version.id] = data
        return version

    @contextmanager
    def editing(self) -> Iterator[Index]:
        """Other runs wait meanwhile. Afterwards the limits are applied. Raises `OSError` and `UnknownCopy`."""
        os.makedirs(os.path.dirname(self._folder), 0o700, exist_ok=True)
        os.makedirs(self._folder, 0o700, exist_ok=True)
        with locked(self._folder):
            try:
                index = self.read()
            except UnknownCopy:
                raise
            except BadCopy:
                index = Index({}, [])
            yield index
            self._write(_within_limits(index.records), index.patterns)

    def _write(self, records: dict[str, Record], patterns: list[str]) -> None:
        """Texts first and deletions last, so that the index of a killed run names nothing that is missing."""
        import json

        needed = {version.id for record in records.values() for version in record.versions}
        new = needed & self._new_texts.keys()
        for version_id in new:
            file_name = os.path.join(self._folder, version_id)
            write_atomically(file_name, self._new_texts.pop(version_id), 0o600, durable=len(new) <= _MOST_SYNCED)
        files = {path: record._asdict() for path, record in records.items()}
        stored = json.dumps({"version": FORMAT, "patterns": patterns, "files": files})
        write_atomically(self._file, stored.encode(), 0o600)
        for name in set(os.listdir(self._folder)) - needed - {_INDEX}:
            with suppress(OSError):
                os.unlink(os.path.join(self._folder, name))


class SavedVersions(Snapshot):
    """One version of each file. It is read only where its id differs from that of the file on disk."""

    def __init__(self, root: str, store: VersionStore, ids: Mapping[str, str]) -> None:
        super().__init__(root)
        self._store, self._ids = store, ids
        self._names = Overlay(root, None, dict.fromkeys(ids, b""))

    def list_folder(self, folder: str) -> dict[str, Entry]:
        prefix = folder + "/" if folder else ""
        entries = self._names.list_folder(folder).items()
        return {name: (mode, self._ids[prefix + name] if mode == FILE else "") for name, (mode, _) in entries}

    def load(self, path: str, entry: Entry, limit: int) -> bytes:
        return self._store.text(entry[1])

    def is_tracked(self, path: str) -> bool:
        return False

    def all_paths(self) -> list[str]:
        return [*self._ids]

    def named(self, names: Collection[str]) -> set[str]:
        return self._names.named(names)


def _record(path: str, fields: dict[str, Any]) -> Record:
    record = Record(**fields)._replace(versions=[Version(*row) for row in fields["versions"]])
    workspace = record.workspace
    texts = [*record[2:], workspace["pack"], workspace["root"], workspace["project_dir"]]
    is_sound = all(isinstance(text, str) for text in texts) and isinstance(workspace["signature"], dict)
    has_sound_versions = all(version.id.isalnum() and version.size >= 0 <= version.at for version in record.versions)
    if not (is_sound and has_sound_versions and {"", ".."}.isdisjoint(path.split("/"))):
        raise ValueError(path)
    return record


def _within_limits(records: dict[str, Record]) -> dict[str, Record]:
    """Ordinary earlier versions go first, and among equals the oldest."""

    def worth(record: Record, version: Version) -> int:
        return 2 if version.id in (record.passed, record.seen) else int(version.is_lost)

    ranked = [
        (worth(record, version), version, path) for path, record in records.items() for version in record.versions
    ]
    ranked.sort(key=lambda row: (row[0], row[1].at), reverse=True)
    kept: dict[str, set[str]] = {path: set() for path in records}
    room, oldest = MOST_BYTES, time.time() - SECONDS_KEPT
    for value, version, path in ranked:
        is_in_use = value == 2 and (version.id == records[path].passed or version.id != version.head)
        if version.size <= room and len(kept[path]) < MOST_VERSIONS and (is_in_use or version.at > oldest):
            kept[path].add(version.id)
            room -= version.size
    # A file whose text found no room keeps its record, or every run would try again.
    return {
        path: record._replace(versions=[version for version in record.versions if version.id in kept[path]])
        for path, record in records.items()
        if kept[path] or (record.seen and record.passed)
    }
