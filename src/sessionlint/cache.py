"""Results that depend on content alone, kept outside the work tree. Losing them costs only time."""

import marshal
import os
import sys
import time
import zlib
from contextlib import suppress
from functools import cache
from typing import Any

_PACKAGE = os.path.dirname(os.path.abspath(__file__))
_DAYS_KEPT = 30
# The folders that each of these may not import. They keep nothing in its cache.
ABOVE_ENGINE = ("cli", "integrations", "report", "actions")
ABOVE_CONFIG = (*ABOVE_ENGINE, "engine")


def folder() -> str:
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return os.environ.get("SESSIONLINT_CACHE_DIR") or os.path.join(home, "sessionlint")


@cache
def _code_stamp(top: str, unrelated: tuple[str, ...] = ()) -> int:
    """Of a folder of our code. The version number is not enough: installs from a git URL share it."""
    stamps = [
        (entry.name, (status := entry.stat()).st_mtime_ns, status.st_size)
        if entry.is_file()
        else (entry.name, _code_stamp(entry.path), 0)
        for entry in os.scandir(top)
        if entry.name != "__pycache__" and entry.name not in unrelated
    ]
    return zlib.crc32(marshal.dumps((sys.version, sorted(stamps)), 2))  # Later formats vary with reference counts.


def _module_stamp(module: str) -> int:
    with open(module, "rb") as file:
        return zlib.crc32(file.read())


class Cache:
    """One file. It is void once `valid_for`, or our own code, has changed."""

    def __init__(
        self, purpose: str, owner: str, valid_for: str = "", *, module: str = "", unrelated: tuple[str, ...] = ()
    ) -> None:
        """Naming the one `module` that the content depends on, or `unrelated` folders, spares a look at the rest."""
        self._enabled = not os.environ.get("SESSIONLINT_NO_CACHE")
        self._path = os.path.join(folder(), f"{purpose}-{zlib.crc32(os.fsencode(_PACKAGE + owner)):08x}.cache")
        self._header = (_module_stamp(module) if module else _code_stamp(_PACKAGE, unrelated), owner, valid_for)
        self.size = 0  # Of the file that was read.
        self.data: dict[str, Any] = self._read() if self._enabled else {}

    def _read(self) -> dict[str, Any]:
        with suppress(OSError, ValueError, EOFError, TypeError), open(self._path, "rb") as file:
            checksum, body = file.read(4), file.read()
            if checksum == zlib.crc32(body).to_bytes(4):
                header, data = marshal.loads(body)
                if header == self._header:
                    self.size = len(body)
                    return dict(data)
        return {}

    def save(self, data: dict[str, Any]) -> None:
        if not self._enabled:
            return
        from sessionlint.storage import write_atomically

        with suppress(OSError, ValueError):
            body = marshal.dumps((self._header, data))
            is_new = not os.path.exists(self._path)
            write_atomically(self._path, zlib.crc32(body).to_bytes(4) + body, 0o600, durable=False)
            for entry in os.scandir(folder()) if is_new else ():
                if entry.name.endswith(".cache") and entry.stat().st_mtime < time.time() - _DAYS_KEPT * 86400:
                    os.unlink(entry.path)
