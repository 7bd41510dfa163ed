"""A kit as it lies in its folder. A stored part is data: its file is the truth, not its model."""

import contextlib
import zipfile
from pathlib import Path

from parts.formats.own_meshes import plate_meshes, stl_mesh
from parts.formats.stored import DamagedError, read_bytes
from parts.mesh.mesh import Mesh
from parts.storage.manifest import Manifest, read_manifest
from rules_engine.files.checksums import checksum

#: What a file that an edited manifest vouches for, and that we did not write, can raise.
_NOT_OURS = (ValueError, LookupError, zipfile.BadZipFile)


class StoredKit:
    """Reads each file once, and only when it is needed. It is false if the folder has no kit."""

    def __init__(self, folder: Path = Path(), manifest: Manifest | None = None) -> None:
        self.folder = folder
        self.manifest = manifest or Manifest()
        self._files: dict[str, bytes | None] = {}
        self._plates: dict[str, dict[tuple[str, str], Mesh]] = {}
        self._meshes: dict[str, Mesh | None] = {}

    @classmethod
    def open(cls, folder: Path) -> "StoredKit":
        return cls(folder, read_manifest(folder))

    def __bool__(self) -> bool:
        return bool(self.manifest.settings)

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

    def _on_plates(self, files: list[str], part: str, body: str) -> Mesh | None:
        for file in files:
            if file not in self._plates:
                self._plates[file] = {}
                with contextlib.suppress(*_NOT_OURS):
                    self._plates[file] = plate_meshes(self.read(file) or b"")
            if (part, body) in self._plates[file]:
                return self._plates[file][part, body]
        return None

    def _read_mesh(self, part: str) -> Mesh | None:
        if part not in self.manifest.parts:
            return None
        if data := self.read(self.manifest.parts[part].stl):
            with contextlib.suppress(*_NOT_OURS):
                return stl_mesh(data)
        plates = [plate.file for plate in self.manifest.plates if part in plate.parts]
        return self._on_plates(plates, part, part)

    def mesh(self, part: str) -> Mesh | None:
        """From the part's STL or else from a plate; None if no intact file holds it."""
        if part not in self._meshes:
            self._meshes[part] = self._read_mesh(part)
        return self._meshes[part]

    def body(self, part: str, name: str) -> Mesh | None:
        """One body of a part in several filaments, from its multi-material plate."""
        plates = [plate.file for plate in self.manifest.multi_material if part in plate.parts]
        return self._on_plates(plates, part, name)
