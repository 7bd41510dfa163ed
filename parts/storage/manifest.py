"""`manifest.json`: what a kit's folder holds, and the settings that made it."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from parts.mesh.fingerprint import Fingerprint
from parts.settings.registry import read_values
from parts.storage.finding import LARGEST_MANIFEST
from parts.storage.paths import MANIFEST
from parts.storage.transaction import is_inside
from parts.storage.upgrade import upgrade
from rules_engine.base.names import quoted
from rules_engine.errors import InputError
from rules_engine.files.checksums import checksum
from rules_engine.files.reading import read_text

FORMAT = 1
_OWN_CHECKSUM = "own_checksum"
#: The fields whose keys in format 1 are not their names.
_STORED_AS = {"build_hash": "toolchain", "fingerprint": "likeness"}

Matrix = tuple[tuple[float, ...], ...]


@dataclass(frozen=True)
class ListedPart:
    id: str
    kind: str
    color: str | None
    number: int | None
    filament: str
    quantity: int
    stl: str | None
    step: str | None
    fingerprint: Fingerprint


@dataclass(frozen=True)
class ListedPlate:
    filament: str
    file: str
    gcode: str | None
    parts: tuple[str, ...]


@dataclass(frozen=True)
class ListedSpare(ListedPlate):
    #: The plate, its G-code, and its parts' own files.
    files: tuple[str, ...]
    #: The settings for its filament and colours that differ from the kit's.
    looks: Mapping[str, Any]


@dataclass(frozen=True)
class ListedMultiMaterialPlate:
    file: str
    filaments: tuple[str, ...]
    parts: tuple[str, ...]
    prime_tower: tuple[float, ...] | None
    prime_tower_size: tuple[int, ...] | None


@dataclass(frozen=True)
class ListedGcode:
    #: The name and the checksum of the slicer profile that made it, if they were recorded.
    profile: str | None
    checksum: str | None
    parts: tuple[str, ...]
    swaps: int


@dataclass(frozen=True)
class ListedFile:
    size: int
    sha256: str


def listed_files(files: Mapping[str, bytes]) -> dict[str, ListedFile]:
    return {path: ListedFile(len(data), checksum(data)) for path, data in files.items()}


@dataclass(frozen=True)
class Manifest:
    """Its fields are the file's, in the file's order. The default describes an empty folder."""

    version: str = ""
    #: Identifies the code and libraries that built the parts, except those in `built_by`.
    build_hash: str = ""
    settings: Mapping[str, Any] = field(default_factory=dict)
    #: The named printer's bed, as a value of `--bed`. The kit keeps it if our list changes.
    printer_bed: str | None = None
    #: What the names of its spools meant, for a release in which they may mean something else.
    spool_shades: Mapping[str, str] = field(default_factory=dict)
    parts: Mapping[str, ListedPart] = field(default_factory=dict)
    project: str | None = None
    plates: tuple[ListedPlate, ...] = ()
    multi_material: tuple[ListedMultiMaterialPlate, ...] = ()
    spares: tuple[ListedSpare, ...] = ()
    #: For each scene, each part's matrix.
    scenes: Mapping[str, Mapping[str, Matrix]] = field(default_factory=dict)
    files: Mapping[str, ListedFile] = field(default_factory=dict)
    #: By key, the checksum of the input that the parts were built from.
    inputs: Mapping[str, str | None] = field(default_factory=dict)
    #: The build hash of each part that another release or computer built.
    built_by: Mapping[str, str] = field(default_factory=dict)
    gcode: Mapping[str, ListedGcode] = field(default_factory=dict)
    #: The settings file and the inputs that are as the user edited them, and so are theirs.
    adopted: tuple[str, ...] = ()
    #: Whether its parts are spares for a kit in another folder, which later ones must match too.
    is_spares: bool = False
    #: Found on reading, and not stored.
    was_edited: bool = False

    def build_hash_of(self, part: str) -> str:
        return self.built_by.get(part, self.build_hash)

    def to_bytes(self) -> bytes:
        data = {
            "format": FORMAT,
            "game": self.settings["game"],
            **asdict(self, dict_factory=_as_stored),
        }
        del data["was_edited"]
        data["parts"], data["files"] = (
            [*data["parts"].values()],
            dict(sorted(data["files"].items())),
        )
        data["scenes"] = {
            name: [{"part": part, "matrix": matrix} for part, matrix in scene.items()]
            for name, scene in self.scenes.items()
        }
        return f"{_entry_per_line(data | {_OWN_CHECKSUM: _checksum_of(data)})}\n".encode()


def _as_stored(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    return {_STORED_AS.get(name, name): value for name, value in fields}


def _checksum_of(data: Mapping[str, Any]) -> str:
    """Hash the parsed data, so that other line ends or indents do not count as an edit."""
    content = {key: value for key, value in data.items() if key != _OWN_CHECKSUM}
    return checksum(json.dumps(content, sort_keys=True).encode())


def _entry_per_line(value: object, depth: int = 0) -> str:
    """JSON that a person can read: each part, plate and file on one line."""
    indent = "\n" + "  " * (depth + 1)
    if isinstance(value, dict) and value and depth < 2:
        lines = [f"{json.dumps(k)}: {_entry_per_line(v, depth + 1)}" for k, v in value.items()]
        return "{" + indent + f",{indent}".join(lines) + indent[:-2] + "}"
    if isinstance(value, list | tuple) and value and isinstance(value[0], dict):
        return "[" + indent + f",{indent}".join(map(json.dumps, value)) + indent[:-2] + "]"
    return json.dumps(value)


def _path(value: object) -> str:
    if not isinstance(value, str) or not is_inside(value):
        raise InputError(f"{quoted(value)} is not a path inside the kit")
    return value


def _optional_path(value: object) -> str | None:
    return _path(value) if value else None


def _names(values: Any) -> tuple[str, ...]:
    return tuple(map(str, values))


def _part(entry: Any) -> ListedPart:
    kind, color, number, filament, quantity = map(
        entry.get, ("kind", "color", "number", "filament", "quantity")
    )
    stl, step = _optional_path(entry["stl"]), _optional_path(entry["step"])
    fingerprint = Fingerprint.from_data(entry["likeness"])
    return ListedPart(
        str(entry["id"]), kind, color, number, filament, quantity, stl, step, fingerprint
    )


def _plate(entry: Any) -> tuple[str, str, str | None, tuple[str, ...]]:
    gcode = _optional_path(entry.get("gcode"))
    return entry.get("filament"), _path(entry["file"]), gcode, _names(entry["parts"])


def _multi_material_plate(entry: Any) -> ListedMultiMaterialPlate:
    corner, size = entry.get("prime_tower"), entry.get("prime_tower_size")
    names = _names(entry.get("filaments", ())), _names(entry["parts"])
    return ListedMultiMaterialPlate(_path(entry["file"]), *names, corner, size)


def _matrix(rows: Any) -> Matrix:
    return tuple(tuple(float(rows[row][column]) for column in range(4)) for row in range(4))


def _parsed(stored: Any, folder: Path, within: Path | None) -> Manifest:
    if stored["format"] != FORMAT:
        found = quoted(stored["format"])
        raise InputError(f"it has format {found}, and this version reads {FORMAT}")
    settings = {**stored["settings"], "game": stored["game"]}
    data = upgrade({**stored, "settings": settings}, folder, within)
    own_checksum = stored.get(_OWN_CHECKSUM)
    return Manifest(
        version=str(data.get("version")),
        build_hash=str(data["toolchain"]),
        settings=read_values(data["settings"]),
        printer_bed=read_values({"bed": data.get("printer_bed")}).get("bed"),
        spool_shades=dict(data.get("spool_shades", {})),
        parts={part.id: part for part in map(_part, data["parts"])},
        project=_optional_path(data.get("project")),
        plates=tuple(ListedPlate(*_plate(entry)) for entry in data["plates"]),
        multi_material=tuple(map(_multi_material_plate, data["multi_material"])),
        spares=tuple(
            ListedSpare(*_plate(it), _names(it["files"]), read_values(it.get("looks", {})))
            for it in data["spares"]
        ),
        scenes={
            name: {str(entry["part"]): _matrix(entry["matrix"]) for entry in scene}
            for name, scene in data.get("scenes", {}).items()
        },
        files={
            _path(path): ListedFile(entry.get("size", 0), str(entry["sha256"]))
            for path, entry in data["files"].items()
        },
        inputs=dict(data.get("inputs", {})),
        built_by=dict(data.get("built_by", {})),
        gcode={
            path: ListedGcode(
                it["profile"], it.get("checksum"), _names(it["parts"]), it.get("swaps", 0)
            )
            for path, it in data["gcode"].items()
        },
        adopted=_names(data.get("adopted", ())),
        is_spares=bool(data.get("is_spares")),
        was_edited=own_checksum != _checksum_of(stored)
        if own_checksum
        else data.get("was_edited", False),
    )


def read_manifest(folder: Path, within: Path | None = None) -> Manifest | None:
    """The folder's manifest, or None if it has none. Raises `InputError` for a broken one."""
    path = folder / MANIFEST
    try:
        if not path.exists():
            return None
    except OSError as error:
        raise InputError(f"cannot read {folder}: {error.strerror}") from error
    text = read_text(path, LARGEST_MANIFEST)
    try:
        return _parsed(json.loads(text), folder, within)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
        raise InputError(
            f"{path} is not a valid manifest: {cause}. Move it away, or name another folder"
        ) from error
