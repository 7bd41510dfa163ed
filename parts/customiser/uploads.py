"""The user's fonts, pictures and decks. A request knows one by its token, and never by a path."""

import contextlib
import hashlib
import re
import tempfile
import threading
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from parts.lettering.font_files import LARGEST_FONT
from parts.settings.input_keys import files_in
from rules_engine.base.names import printable
from rules_engine.errors import InputError
from rules_engine.files.atomic import write_atomically
from rules_engine.files.paths import at_home
from rules_engine.files.reading import read_bytes

LARGEST_UPLOAD = LARGEST_FONT
#: The page sends an older one again if it is still wanted.
MOST_KEPT = 16
_LONGEST_NAME = 200


@dataclass(frozen=True)
class OwnFile:
    path: Path
    #: What the user calls it, for messages, the command and saved settings.
    name: str


def _token(name: str, data: bytes) -> str:
    return hashlib.sha256(name.encode(errors="replace") + b"/" + data).hexdigest()[:32]


class Uploads:
    """It holds the files that the server was started with, and those of open kits, too."""

    def __init__(self, named: Mapping[str, Any]) -> None:
        self._given: dict[str, OwnFile] = {}
        #: The name and the token of each that it was started with, by key.
        self.given = {
            key: self.refer_to(OwnFile(at_home(value).resolve(), value), key)
            for key, value in files_in(named).items()
        }
        self._sent: dict[str, OwnFile] = {}
        self._folder: tempfile.TemporaryDirectory[str] | None = None
        self._lock = threading.Lock()

    def refer_to(self, file: OwnFile, owner: str) -> dict[str, str]:
        """The name and the token of a file that stays where it is, for a setting or a kit."""
        # It may not be needed, so an unreadable one is no error here.
        name, data = Path(file.name).name, b""
        with contextlib.suppress(InputError):
            data = read_bytes(file.path, LARGEST_UPLOAD)
        token = f"{owner}-{_token(name, data)}"
        self._given[token] = file
        return {"name": name, "token": token}

    def add(self, name: str, data: bytes) -> str:
        """Gives its token."""
        name = printable(re.split(r"[/\\]", name)[-1][-_LONGEST_NAME:]) or "unnamed"
        token = _token(name, data)
        ending = re.sub(r"[^.a-z0-9]", "", Path(name).suffix.lower())[:8]
        with self._lock:
            self._folder = self._folder or tempfile.TemporaryDirectory(
                prefix="plouf-party-", ignore_cleanup_errors=True
            )
            path = Path(self._folder.name, token + ending).resolve()
            write_atomically(path, data)
            self._sent.pop(token, None)
            self._sent[token] = OwnFile(path, name)
            if len(self._sent) > MOST_KEPT:
                self._sent.pop(next(iter(self._sent))).path.unlink(missing_ok=True)
        return token

    def find(self, token: str) -> OwnFile | None:
        return self._given.get(token) or self._sent.get(token)

    def close(self) -> None:
        if self._folder:
            self._folder.cleanup()
