"""A kit as it lies in its folder. A stored part is data: its file is the truth, not its model."""

import contextlib
import copy
import os
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from parts.formats.own_meshes import plate_meshes, stl_mesh
from parts.formats.stored import DamagedError, read_bytes
from parts.mesh.fingerprint import Fingerprint
from parts.mesh.mesh import Mesh
from parts.settings.config import LARGEST_CONFIG, parse_config
from parts.settings.hardware.printers import PRINTERS
from parts.settings.input_keys import files_in, with_entries
from parts.settings.spools import spool_name
from parts.storage.finding import find_kit, game_in
from parts.storage.manifest import Manifest, read_manifest
from parts.storage.paths import FIT_TEST_FOLDER, SETTINGS_FILE, input_file, lies_in
from parts.storage.upgrade import EARLY_HEADING, upgrade, with_former_spools
from rules_engine.files.backups import free_name
from rules_engine.files.checksums import checksum
from rules_engine.files.paths import is_file, same_file
from rules_engine.files.reading import read_text

#: What a file that an edited manifest vouches for, and that we did not write, can raise.
_NOT_OURS = (ValueError, LookupError, zipfile.BadZipFile)


def _read_settings(path: Path) -> dict[str, Any]:
    text = read_text(path, LARGEST_CONFIG)
    values = parse_config(path, text)
    if text.startswith(EARLY_HEADING):
        values = upgrade({"settings": values, "slicer_follows_printer": False}, path)["settings"]
    return values


def _shades(spools: Sequence[str]) -> list[tuple[str, str]]:
    """The same however the names are spelled: older kits stored "light yellow" with a dash."""
    return [(spool_name(entry), entry.partition("=")[2]) for entry in spools]


def read_config(path: Path) -> dict[str, Any]:
    """The settings in a file. A kit's own file stands for that kit, wherever it has moved."""
    kit = StoredKit.open(path.parent) if game_in(path.parent) else StoredKit()
    is_own = kit and same_file(path, kit.folder / kit.settings_file)
    return kit.values if is_own else _read_settings(path)


class StoredKit:
    """Reads each file once, and only when it is needed. It is false if the folder has no kit."""

    def __init__(self, folder: Path = Path(), manifest: Manifest | None = None) -> None:
        self.folder = folder
        self.manifest = manifest or Manifest()
        self._files: dict[str, bytes | None] = {}
        self._plates: dict[str, dict[tuple[str, str], Mesh]] = {}

    @classmethod
    def open(cls, folder: Path, within: Path | None = None) -> "StoredKit":
        """With `within`, an input outside that folder counts as gone: the kit may be anyone's."""
        manifest = read_manifest(folder, within)
        if manifest and within:
            outside = {
                key: input_file(key, Path(value).suffix)
                for key, value in files_in(manifest.settings).items()
                if not lies_in(within, folder / value)
            }
            manifest = replace(manifest, settings=with_entries(manifest.settings, outside))
        return cls(folder, manifest)

    @classmethod
    def found(cls, game: str | None, config: Path | None) -> "StoredKit":
        """The kit that a command finds when no folder is named for it, if there is one."""
        kit = cls.open(find_kit(game, config=config))
        return kit if kit and game in (None, kit.made_with["game"]) else cls()

    def __bool__(self) -> bool:
        return bool(self.manifest.settings)

    @cached_property
    def made_with(self) -> dict[str, Any]:
        """The settings that made its parts, with full paths."""
        files = files_in(self.manifest.settings)
        paths = {key: os.path.realpath(self.folder / it) for key, it in files.items()}
        values = with_entries(self.manifest.settings, paths)
        printer, bed = values.get("printer"), self.manifest.printer_bed
        if printer and bed and bed != PRINTERS[printer].bed.setting:
            values["bed"] = bed
        return values

    @cached_property
    def settings_file(self) -> str:
        """A file of the usual name that is not the kit's is the user's, so ours takes another."""
        listed = (
            path for path in self.manifest.files if path.endswith(".toml") and "/" not in path
        )
        usual = self.folder / SETTINGS_FILE
        return next(listed, free_name(usual, "kit").name if os.path.lexists(usual) else usual.name)

    @cached_property
    def edited_settings(self) -> dict[str, Any] | None:
        """Those in the kit's settings file, if it is as the user edited it."""
        name, path = self.settings_file, self.folder / self.settings_file
        is_ours = self.is_intact(name) and name not in self.manifest.adopted
        if is_ours or name not in self.manifest.files or not is_file(path):
            return None
        return self.as_meant({"game": self.made_with["game"], **_read_settings(path)})

    def as_meant(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """While they list an older kit's own spools, settings go on meaning what they meant."""
        former, own = with_former_spools(values), self.made_with
        if not own.get("spools") or _shades(former.get("spools") or ()) != _shades(own["spools"]):
            return dict(values)
        is_kept = former["assign"] and former["assign"] == own.get("assign")
        return former if is_kept else {**values, "spools": former["spools"]}

    @property
    def values(self) -> dict[str, Any]:
        """Its settings, with the user's edits."""
        return self.edited_settings or self.made_with

    def edited(self, values: Mapping[str, Any]) -> "StoredKit":
        """The same kit, as if its settings file said this."""
        kit = copy.copy(self)
        kit.edited_settings = dict(values)
        return kit

    def read(self, path: str | None) -> bytes | None:
        """The file's content; None if it is not listed, is missing, or was changed."""
        if path is None or path not in self.manifest.files:
            return None
        if path not in self._files:
            self._files[path] = None
            with contextlib.suppress(DamagedError):
                data = read_bytes(self.folder / path)
                if checksum(data) == self.manifest.files[path].sha256:
                    self._files[path] = data
        return self._files[path]

    def is_intact(self, path: str | None) -> bool:
        return self.read(path) is not None

    def _bodies(self, file: str, part: str) -> dict[str, Mesh]:
        if file not in self._plates:
            self._plates[file] = {}
            with contextlib.suppress(*_NOT_OURS):
                self._plates[file] = plate_meshes(self.read(file) or b"")
        return {name: mesh for (owner, name), mesh in self._plates[file].items() if owner == part}

    def mesh(self, shape: tuple[str, str | None]) -> Mesh | None:
        """A part's mesh, or that of one of its bodies; None if no intact file holds it."""
        (part, body), manifest = shape, self.manifest
        listed = manifest.parts.get(part)
        if not body and (
            data := self.read(listed.stl if listed else f"{FIT_TEST_FOLDER}/{part}.stl")
        ):
            with contextlib.suppress(*_NOT_OURS):
                return stl_mesh(data)
        plates = [(it.file, it.parts) for it in manifest.multi_material]
        if not body:
            # In a kit of an earlier release, a part may be on a spare's plate alone.
            plates += [(it.file, it.parts) for it in (*manifest.plates, *manifest.spares)]
        for bodies in (self._bodies(file, part) for file, parts in plates if part in parts):
            mesh = bodies.get(body or part)
            if mesh and body and len(bodies) > 1:
                return mesh
            if mesh and not body and listed and listed.fingerprint.matches(Fingerprint.of(mesh)):
                return mesh
        return None

    def file(self, part: str, ending: str) -> bytes | None:
        """A part's `stl` or `step` file, if that is intact."""
        return self.read(getattr(self.manifest.parts.get(part), ending, None))
