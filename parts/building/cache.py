"""Results kept between runs. The cache may fail in any way, and the run is only slower."""

import contextlib
import hashlib
import json
import os
import re
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from parts.building.hashes import code_hash
from rules_engine.files.atomic import DRAFTS, replace_file

SIZE_LIMIT = 250_000_000
_ENTRY = re.compile(r"[0-9a-f]{64}\.entry")
_CHECKSUM_SIZE = hashlib.sha256().digest_size


def holds_entries(folder: Path) -> bool:
    return any(folder.glob("*.entry"))


class Cache:
    """With no folder, it keeps entries only in memory, until it is trimmed."""

    def __init__(self, folder: Path | None, size_limit: int = SIZE_LIMIT) -> None:
        self._folder = folder
        self._size_limit = size_limit
        self._in_memory: dict[str, bytes] = {}

    def _path(self, key: object) -> Path | None:
        name = hashlib.sha256(repr(key).encode()).hexdigest()
        return self._folder / f"{name}.entry" if self._folder else None

    @staticmethod
    def _checksum(path: Path, data: bytes) -> bytes:
        return hashlib.sha256(path.name.encode() + data).digest()

    def get(self, key: object) -> bytes | None:
        if (path := self._path(key)) is None:
            return self._in_memory.get(repr(key))
        try:
            entry = path.read_bytes()
        except OSError:
            return None
        with contextlib.suppress(OSError):
            os.utime(path)
        checksum, data = entry[:_CHECKSUM_SIZE], entry[_CHECKSUM_SIZE:]
        return data if checksum == self._checksum(path, data) else None

    def put(self, key: object, data: bytes) -> None:
        if (path := self._path(key)) is None:
            self._in_memory[repr(key)] = data
            return
        with contextlib.suppress(OSError):
            replace_file(path, self._checksum(path, data) + data, sync=False)

    def get_or_make(self, key: object, make: Callable[[], bytes]) -> bytes:
        """For what is made from meshes, which any of our code may change."""
        key = code_hash(), key
        data = self.get(key)
        if data is None:
            data = make()
            self.put(key, data)
        return data

    def get_or_measure(self, key: object, measure: Callable[[], Any]) -> dict[str, Any]:
        """The fields of the dataclass that `measure` gives."""
        data = self.get_or_make(key, lambda: json.dumps(asdict(measure())).encode())
        return dict(json.loads(data))

    def trim(self) -> None:
        """Remove the entries that were used longest ago, down to the size limit."""
        self._in_memory.clear()
        entries = []
        with contextlib.suppress(OSError):
            for path in self._folder.iterdir() if self._folder else ():
                with contextlib.suppress(OSError):
                    if _ENTRY.fullmatch(path.name) or path.match(DRAFTS):
                        entries.append((path.stat(), path))
        kept = 0
        for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime):
            kept += status.st_size
            if kept > self._size_limit:
                with contextlib.suppress(OSError):
                    path.unlink()
