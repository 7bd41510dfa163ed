"""`manifest.json`: what a kit's folder holds, and the settings that made it."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from pathlib import Path, PureWindowsPath
from typing import Any

from parts.mesh.likeness import Likeness
from parts.planning.plan import Selection
from parts.settings.printers import kept_bed
from parts.settings.registry import read_values, with_legacy_defaults
from parts.storage.input_files import input_paths, located
from parts.storage.transaction import is_inside
from rules_engine.base.names import choose, quoted
from rules_engine.base.palette import FILAMENTS
from rules_engine.errors import InputError
from rules_engine.files.checksums import checksum
from rules_engine.files.reading import read_text

NAME = "manifest.json"
FORMAT = 1
LARGEST_MANIFEST = 2_000_000
_OWN_CHECKSUM = "own_checksum"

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
    likeness: Likeness


@dataclass(frozen=True)
class ListedPlate:
    filament: str
    file: str
    gcode: str | None
    parts: tuple[str, ...]
    spare: bool


@dataclass(frozen=True)
class ListedMultiMaterialPlate:
    file: str
    filaments: tuple[str, ...]
    parts: tuple[str, ...]
    prime_tower: tuple[float, ...] | None
    prime_tower_size: tuple[int, ...] | None


@dataclass(frozen=True)
class ListedFile:
    size: int
    sha256: str

    @classmethod
    def of(cls, data: bytes) -> "ListedFile":
        return cls(len(data), checksum(data))


@dataclass(frozen=True)
class Manifest:
    """Its fields are the file's, in the file's order. The default describes an empty folder."""

    version: str = ""
    #: Identifies the code and libraries that built the parts, except those in `built_by`.
    toolchain: str = ""
    settings: Mapping[str, Any] = field(default_factory=dict)
    slicer_follows_printer: bool = False
    #: The named printer's bed, as a value of `--bed`. Where a later release gives that printer
    #: another, `settings` are read with this one beside the printer.
    printer_bed: str | None = None
    selection: Selection = field(default_factory=Selection)
    parts: Mapping[str, ListedPart] = field(default_factory=dict)
    plates: tuple[ListedPlate, ...] = ()
    multi_material: tuple[ListedMultiMaterialPlate, ...] = ()
    #: For each scene, each part's matrix.
    scenes: Mapping[str, Mapping[str, Matrix]] = field(default_factory=dict)
    files: Mapping[str, ListedFile] = field(default_factory=dict)
    #: By setting, the checksum that the user's font or deck had when parts were built from it.
    inputs: Mapping[str, str | None] = field(default_factory=dict)
    #: The toolchain of each part that another release or computer built.
    built_by: Mapping[str, str] = field(default_factory=dict)
    #: Pieces of the fit test that were built before a setting changed.
    outdated: tuple[str, ...] = ()
    #: For each G-code file, the name of the slicer profile that made it.
    profiles: Mapping[str, str] = field(default_factory=dict)
    #: Files that left the kit, but stayed in the folder because the user had changed them.
    orphans: tuple[str, ...] = ()

    #: Found on reading, and not stored: whether the user edited it, and inputs that have moved.
    was_edited: bool = False
    notes: tuple[str, ...] = ()

    @property
    def parts_by_plate(self) -> dict[str, tuple[str, ...]]:
        plates: list[ListedPlate | ListedMultiMaterialPlate] = [*self.plates, *self.multi_material]
        return {plate.file: plate.parts for plate in plates}

    def toolchain_of(self, part: str) -> str:
        return self.built_by.get(part, self.toolchain)

    def to_bytes(self) -> bytes:
        data = {"format": FORMAT, "game": self.settings["game"], **asdict(self)}
        del data["was_edited"], data["notes"]
        if self.printer_bed:
            data["settings"] |= {"bed": None}
        data["parts"] = list(data["parts"].values())
        data["scenes"] = {
            name: [{"part": part, "matrix": matrix} for part, matrix in scene.items()]
            for name, scene in self.scenes.items()
        }
        data = {key: value for key, value in data.items() if value or key not in _OPTIONAL}
        return f"{_entry_per_line(data | {_OWN_CHECKSUM: _checksum_of(data)})}\n".encode()


_OPTIONAL = ("printer_bed", "inputs", "built_by", "outdated", "profiles", "orphans")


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


def _was_edited(data: Mapping[str, Any]) -> bool:
    """The first release wrote no checksum, so there only added fields show."""
    if _OWN_CHECKSUM in data:
        return bool(data[_OWN_CHECKSUM] != _checksum_of(data))
    entries: list[tuple[Any, Any]] = [(Manifest, data.keys() - {"format", "game"})]
    entries += [(ListedPart, entry) for entry in data["parts"]]
    entries += [(ListedPlate, entry) for entry in data["plates"]]
    entries += [(ListedMultiMaterialPlate, entry) for entry in data["multi_material"]]
    return any(
        set(keys) - {f.name for f in fields(kind) if f.name != "notes"} for kind, keys in entries
    )


def _path(value: object) -> str:
    if not isinstance(value, str) or not is_inside(value):
        raise InputError(f"{quoted(value)} is not a path inside the kit")
    return value


def _optional_path(value: object) -> str | None:
    return _path(value) if value else None


def _names(values: Any) -> tuple[str, ...]:
    return tuple(map(str, values))


def _part(entry: Any) -> ListedPart:
    return ListedPart(
        str(entry["id"]),
        entry.get("kind"),
        entry.get("color"),
        entry.get("number"),
        entry.get("filament"),
        entry.get("quantity"),
        _optional_path(entry["stl"]),
        _optional_path(entry["step"]),
        Likeness.from_data(entry["likeness"]),
    )


def _plate(entry: Any) -> ListedPlate:
    return ListedPlate(
        entry.get("filament"),
        _path(entry["file"]),
        _optional_path(entry.get("gcode")),
        _names(entry["parts"]),
        bool(entry.get("spare")),
    )


def _multi_material_plate(entry: Any) -> ListedMultiMaterialPlate:
    corner, size = entry.get("prime_tower"), entry.get("prime_tower_size")
    return ListedMultiMaterialPlate(
        _path(entry["file"]),
        _names(entry.get("filaments", ())),
        _names(entry["parts"]),
        corner and tuple(corner),
        size and tuple(size),
    )


def _matrix(rows: Any) -> Matrix:
    return tuple(tuple(float(rows[row][column]) for column in range(4)) for row in range(4))


def _parsed(data: Any) -> Manifest:
    if data["format"] != FORMAT:
        raise InputError(f"it has format {quoted(data['format'])}, and this version reads {FORMAT}")
    selection, settings = data["selection"], {**data["settings"], "game": data["game"]}
    if follows_printer := bool(data.get("slicer_follows_printer")):
        settings["slicer"] = None
    values = with_legacy_defaults(read_values(settings))
    printer_bed = read_values({"bed": data.get("printer_bed")}).get("bed")
    if bed := kept_bed(values.get("printer"), printer_bed):
        values["bed"] = bed
    return Manifest(
        version=str(data.get("version")),
        toolchain=str(data["toolchain"]),
        settings=values,
        slicer_follows_printer=follows_printer,
        printer_bed=bed or printer_bed,
        selection=Selection(
            tuple(choose("color", filament, FILAMENTS) for filament in selection["filaments"]),
            tuple(_names(group) for group in selection["spares"] if group),
        ),
        parts={part.id: part for part in map(_part, data["parts"])},
        plates=tuple(map(_plate, data["plates"])),
        multi_material=tuple(map(_multi_material_plate, data["multi_material"])),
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
        outdated=_names(data.get("outdated", ())),
        profiles={path: str(name) for path, name in data.get("profiles", {}).items()},
        orphans=tuple(map(_path, data.get("orphans", ()))),
        was_edited=_was_edited(data),
    )


def _with_inputs_found(manifest: Manifest, folder: Path) -> Manifest:
    settings, notes = dict(manifest.settings), []
    for name, stored in input_paths(settings).items():
        settings[name] = located(folder, stored, manifest.inputs.get(name))
        if settings[name] != stored and PureWindowsPath(stored).root:
            notes.append(f"{stored} is gone, so {settings[name]} was used instead.")
    return replace(manifest, settings=settings, notes=tuple(notes))


def read_manifest(folder: Path) -> Manifest | None:
    """The folder's manifest, or None if it has none. Raises `InputError` for a broken one."""
    path = folder / NAME
    try:
        if not path.exists():
            return None
    except OSError as error:
        raise InputError(f"cannot read {folder}: {error.strerror}") from error
    text = read_text(path, LARGEST_MANIFEST)
    try:
        return _with_inputs_found(_parsed(json.loads(text)), folder)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
        raise InputError(
            f"{path} is not a valid manifest: {cause}. "
            "Move it away, or make the kit in another folder with -o"
        ) from error
