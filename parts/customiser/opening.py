"""The kits that the page has opened. A request knows one by its token, and never by a path."""

import secrets
import shutil
import tempfile
import threading
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import IO, Any

from parts.customiser.form import form_state
from parts.customiser.uploads import OwnFile, Uploads
from parts.settings.input_keys import files_in
from parts.storage.finding import find_kit, game_in
from parts.storage.paths import MANIFEST, lies_in
from parts.storage.stored_kit import StoredKit, read_config
from parts.storage.unpacking import unpack
from rules_engine.base.names import abridged
from rules_engine.errors import InputError, Message
from rules_engine.files.paths import is_file
from rules_engine.games import GAMES

#: Each is a copy on the disk, and its meshes in memory.
MOST_OPEN = 3


@dataclass(frozen=True)
class Opened:
    #: False for a settings file.
    kit: StoredKit
    values: Mapping[str, Any]
    #: Where the files that it was sent with lie; None for a kit on this computer.
    root: Path | None = None


def local_kits() -> dict[str, Path]:
    """By game, the kit that a command finds from the current folder."""
    folders = {game: find_kit(game) for game in GAMES}
    return {game: folder for game, folder in folders.items() if game_in(folder) == game}


def _topmost(paths: list[Path], root: Path) -> Path | None:
    """A kit's folder may hold others, such as one of spares."""
    depth = min((len(path.parts) for path in paths), default=0)
    topmost = sorted(path for path in paths if len(path.parts) == depth)
    if topmost[1:]:
        names = abridged([path.relative_to(root).as_posix() for path in topmost])
        raise InputError(Message("it holds several kits ({names}); choose one", names=names))
    return next(iter(topmost), None)


def _found_in(root: Path) -> Opened:
    kits = [path.parent for path in root.rglob(MANIFEST) if game_in(path.parent)]
    if folder := _topmost(kits, root):
        kit = StoredKit.open(folder, within=root)
        return Opened(kit, kit.made_with, root)
    # A Mac adds a hidden file for each real one.
    path = _topmost(list(root.rglob("[!.]*.[tT][oO][mM][lL]")), root)
    if path and (values := read_config(path)):
        return Opened(StoredKit(), values, root)
    template = "it holds no kit, which has a {manifest}, and no settings"
    raise InputError(Message(template, manifest=MANIFEST))


def as_form(token: str, opened: Opened, uploads: Uploads) -> dict[str, Any]:
    """What the form holds for an opened kit. A file that was not sent with it has only a name."""
    files, kit, root = {}, opened.kit, opened.root
    for key, value in files_in(opened.values).items():
        path = Path(value)
        files[key] = {"name": PureWindowsPath(value).name}
        if kit or (root and lies_in(root, path) and is_file(path)):
            files[key] = uploads.refer_to(OwnFile(path, path.name), token)
    values = {**opened.values, "bed": None} if opened.values.get("printer") else opened.values
    return {"token": token if kit else "", "form": form_state(values), "files": files}


class OpenKits:
    """The user's own folders are only ever read."""

    def __init__(self) -> None:
        self._opened: dict[str, Opened] = {}
        self._lock = threading.Lock()

    def _keep(self, opened: Opened) -> tuple[str, Opened]:
        token = secrets.token_hex(16)
        with self._lock:
            self._opened[token] = opened
            if len(self._opened) > MOST_OPEN:
                self._close(next(iter(self._opened)))
        return token, opened

    def open_local(self, game: str) -> tuple[str, Opened]:
        """Return its token too. Raises `InputError` if the kit is gone or broken."""
        if not (kit := StoredKit.found(game, None)):
            raise InputError(Message("it is no longer there"))
        return self._keep(Opened(kit, kit.made_with))

    def open_sent(self, files: Mapping[str, IO[bytes]], root: Path) -> tuple[str, Opened]:
        """The same for a zip, a folder's files or a settings file. `root` is from `new_root`."""
        try:
            unpack(files, root)
            return self._keep(_found_in(root))
        except BaseException:
            shutil.rmtree(root, ignore_errors=True)
            raise

    @staticmethod
    def new_root() -> Path:
        return Path(tempfile.mkdtemp(prefix="plouf-party-")).resolve()

    def find(self, token: str) -> StoredKit | None:
        return opened.kit if (opened := self._opened.get(token)) else None

    def _close(self, token: str) -> None:
        if root := self._opened.pop(token).root:
            shutil.rmtree(root, ignore_errors=True)

    def close(self) -> None:
        for token in list(self._opened):
            self._close(token)
