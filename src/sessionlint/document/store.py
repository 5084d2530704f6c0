"""The documents of a run. Equal content shares its results, and only the most recent texts stay in memory."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

from sessionlint.document.document import MAX_READ_BYTES, Document, Results, Span
from sessionlint.snapshot.base import Snapshot, Unreadable, blob_id

_BYTES_IN_MEMORY = 2_000_000
_DOCUMENTS_IN_MEMORY = 4  # However large: a comparison needs both its sides at once.


class DocumentStore:
    def __init__(self, scan: Callable[[str], list[Span]], hash_name: str = "sha1") -> None:
        self.known: dict[str, Results] = {}  # Content key -> results, which the engine may keep between runs.
        self.compared: dict[tuple[str, str, str], Any] = {}  # A question and two content keys -> its answer. Not kept.
        self.used: set[str] = set()
        self._scan, self._hash_name = scan, hash_name
        self._by_place: dict[tuple[Snapshot, str], Document] = {}
        self._by_content: dict[tuple[str, str], Document] = {}
        self._loaded: deque[tuple[Document, int]] = deque()
        self._loaded_bytes = 0
        self._just_read: tuple[str, bytes] = ("", b"")

    def open(self, snapshot: Snapshot, path: str) -> Document:
        if (document := self._by_place.get((snapshot, path))) is None:
            key = self._key(snapshot, path)
            document = self._by_content.get((key, path)) if key else None
            if document is None:
                results = self.known.setdefault(key, {}) if key else {}
                document = Document(path, key, results, partial(self._load, snapshot), self._scan)
                self._by_content[key, path] = document
                self.used.add(key)
            self._by_place[snapshot, path] = document
        return document

    def of_bytes(self, path: str, data: bytes) -> Document:
        """Content that no snapshot holds. Nothing about it is cached."""
        return Document(path, self.key_of(data), {}, lambda _: data, self._scan)

    def move_on(self) -> None:
        """Forget the snapshots seen so far, so that a walk through history runs in bounded memory."""
        self._by_place.clear()
        if len(self._by_content) > 2 * len(self._loaded):  # Not at every commit, since it takes a look at each.
            self._by_content = {(document.key, document.path): document for document, _ in self._loaded}
        if len(self.known) > 20_000:
            self.known.clear()
            self.used.clear()
        if len(self.compared) > 1000:
            self.compared.clear()

    def key_of(self, data: bytes) -> str:
        return blob_id(data, self._hash_name)

    def _key(self, snapshot: Snapshot, path: str) -> str:
        """git's blob id, so that a file on disk and its committed copy are known to be equal."""
        found = snapshot.find(path)
        if found and found[1][1]:
            return found[1][1]
        try:
            data = snapshot.read(path, MAX_READ_BYTES)
        except Unreadable:
            return ""
        self._just_read = (self.key_of(data), data)
        return self._just_read[0]

    def _load(self, snapshot: Snapshot, document: Document) -> bytes:
        key, data = self._just_read
        if not key or key != document.key:
            data = snapshot.read(document.path, MAX_READ_BYTES)
            if self.key_of(data) != document.key:
                document.results = {}  # Written to during the run: its results must not be kept under the old key.
        self._loaded.append((document, len(data) + 1000))
        self._loaded_bytes += len(data) + 1000
        while self._loaded_bytes > _BYTES_IN_MEMORY and len(self._loaded) > _DOCUMENTS_IN_MEMORY:
            oldest, size = self._loaded.popleft()
            oldest.release()
            self._loaded_bytes -= size
        return data
