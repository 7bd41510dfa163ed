"""`manifest.json`: what a kit's folder holds, and the settings that made it."""

import importlib.metadata
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path, PureWindowsPath
from typing import Any

from parts.mesh.likeness import Likeness
from parts.mesh.mesh import Mesh
from parts.planning.plan import KitPlan, Selection
from parts.settings.registry import as_formerly, read_values
from parts.storage.input_files import input_checksums, input_paths, located
from parts.storage.paths import gcode_file, part_file
from parts.storage.transaction import is_inside
from parts.workshop.cache import Cache, toolchain
from rules_engine.base.names import choose, quoted
from rules_engine.base.palette import FILAMENTS
from rules_engine.errors import InputError
from rules_engine.files.checksums import checksum
from rules_engine.files.reading import read_text

NAME = "manifest.json"
FORMAT = 1
LARGEST_MANIFEST = 2_000_000
_OWN_CHECKSUM = "own_checksum"


def manifest_bytes(
    plan: KitPlan,
    meshes: Mapping[str, Mesh],
    files: Mapping[str, bytes],
    stored_as: Mapping[str, str | None],
    cache: Cache,
) -> bytes:
    def likeness(key: str) -> dict[str, Any]:
        return cache.get_or_measure(("likeness", key), lambda: Likeness.of(meshes[key]))

    def written(path: str) -> str | None:
        return path if path in files else None

    manifest = {
        "format": FORMAT,
        "game": plan.settings.game,
        "version": importlib.metadata.version("plouf-party"),
        "toolchain": toolchain(),
        "settings": {**plan.settings.values, **stored_as},
        "slicer_follows_printer": plan.settings.slicer == plan.settings.usual_slicer,
        "selection": asdict(plan.selection),
        "parts": [
            {
                "id": part.id,
                "kind": part.kind,
                "color": part.color,
                "number": part.number,
                "filament": part.filament,
                "quantity": 1,
                "stl": written(part_file(part, "stl")),
                "step": written(part_file(part, "step")),
                "likeness": likeness(part.recipe.key),
            }
            for part in plan.parts
        ],
        "plates": [
            {
                "filament": plate.filaments[0],
                "file": plate.file,
                "gcode": written(gcode_file(plate)),
                "parts": [part.id for part in plate.parts],
                "spare": plate.spare,
            }
            for plate in plan.plates
            if plate.file in files
        ],
        "multi_material": [
            {
                "file": plate.file,
                "filaments": plate.filaments,
                "parts": [part.id for part in plate.parts],
                "prime_tower": plate.tower and plate.tower.corner,
                "prime_tower_size": plate.tower and plate.tower.size,
            }
            for plate in plan.multi_material
        ],
        "scenes": {
            name: [
                {"part": part, "matrix": matrix.round(6).tolist()}
                for part, matrix in plan.scenes[name].items()
            ]
            for name in ("play", "stowed")
        },
        "files": {
            path: {"size": len(data), "sha256": checksum(data)}
            for path, data in sorted(files.items())
        },
    }
    if inputs := input_checksums(plan.settings.values):
        manifest["inputs"] = inputs
    return manifest_text(manifest)


def manifest_text(manifest: dict[str, Any]) -> bytes:
    sealed = {**manifest, _OWN_CHECKSUM: _checksum_of(manifest)}
    return f"{_entry_per_line(sealed)}\n".encode()


def _checksum_of(manifest: Mapping[str, Any]) -> str:
    """Of what it says, so that other line ends or indents are no change."""
    content = {key: value for key, value in manifest.items() if key != _OWN_CHECKSUM}
    return checksum(json.dumps(content, sort_keys=True).encode())


def _entry_per_line(value: object, depth: int = 0) -> str:
    """JSON that a person can read: each part, plate and file on one line."""
    indent = "\n" + "  " * (depth + 1)
    if isinstance(value, dict) and value and depth < 2:
        lines = [f"{json.dumps(k)}: {_entry_per_line(v, depth + 1)}" for k, v in value.items()]
        return "{" + indent + f",{indent}".join(lines) + indent[:-2] + "}"
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return "[" + indent + f",{indent}".join(map(json.dumps, value)) + indent[:-2] + "]"
    return json.dumps(value)


@dataclass(frozen=True)
class ListedPart:
    stl: str | None
    step: str | None
    likeness: Likeness


@dataclass(frozen=True)
class ListedPlate:
    file: str
    parts: tuple[str, ...]
    spare: bool
    gcode: str | None


@dataclass(frozen=True)
class Manifest:
    """What a later run, or `validate`, needs from one."""

    toolchain: str
    settings: Mapping[str, Any]
    selection: Selection
    parts: Mapping[str, ListedPart]
    plates: tuple[ListedPlate, ...]
    multi_material: tuple[ListedPlate, ...]
    checksums: Mapping[str, str]
    #: All of it, as it is stored.
    data: Mapping[str, Any]
    #: On the user's own files that were found in another place.
    notes: tuple[str, ...] = ()

    def was_edited(self, successor: bytes) -> bool:
        """One of the first release has no checksum, so only fields that were added to it show."""
        if _OWN_CHECKSUM in self.data:
            return bool(self.data[_OWN_CHECKSUM] != _checksum_of(self.data))
        ours = json.loads(successor)
        pairs = [(self.data, {*ours, "inputs"})]
        for kind in ("parts", "plates", "multi_material"):
            pairs += [(entry, {*ours[kind][0]}) for entry in self.data[kind] if ours[kind]]
        return any(set(entry) - known for entry, known in pairs)


def _path(value: object) -> str:
    if not isinstance(value, str) or not is_inside(value):
        raise InputError(f"{quoted(value)} is not a path inside the kit")
    return value


def _plates(entries: Any) -> tuple[ListedPlate, ...]:
    return tuple(
        ListedPlate(
            _path(e["file"]),
            tuple(map(str, e["parts"])),
            bool(e.get("spare")),
            e.get("gcode") and _path(e["gcode"]),
        )
        for e in entries
    )


def _parsed(data: Any) -> Manifest:
    if data["format"] != FORMAT:
        raise InputError(f"it has format {quoted(data['format'])}, and this version reads {FORMAT}")
    selection, settings = data["selection"], {**data["settings"], "game": data["game"]}
    if data.get("slicer_follows_printer"):
        settings["slicer"] = None
    return Manifest(
        str(data["toolchain"]),
        as_formerly(read_values(settings)),
        Selection(
            tuple(choose("color", filament, FILAMENTS) for filament in selection["filaments"]),
            tuple(tuple(map(str, group)) for group in selection["spares"] if group),
        ),
        {
            str(part["id"]): ListedPart(
                part["stl"] and _path(part["stl"]),
                part["step"] and _path(part["step"]),
                Likeness.from_data(part["likeness"]),
            )
            for part in data["parts"]
        },
        _plates(data["plates"]),
        _plates(data["multi_material"]),
        {_path(path): str(facts["sha256"]) for path, facts in data["files"].items()},
        data,
    )


def _with_inputs_found(manifest: Manifest, folder: Path) -> Manifest:
    settings, notes = dict(manifest.settings), []
    for name, stored in input_paths(settings).items():
        settings[name] = located(folder, stored, manifest.data.get("inputs", {}).get(name))
        if settings[name] != stored and PureWindowsPath(stored).root:
            notes.append(f"{stored} is gone, so {settings[name]} was taken for it.")
    return replace(manifest, settings=settings, notes=tuple(notes))


def read_manifest(folder: Path) -> Manifest | None:
    """None if the folder has none."""
    path = folder / NAME
    try:
        if not path.exists():
            return None
    except OSError as error:
        raise InputError(f"cannot read {folder}: {error.strerror}") from error
    text = read_text(path, LARGEST_MANIFEST)
    try:
        return _with_inputs_found(_parsed(json.loads(text)), folder)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
        raise InputError(
            f"{path} is not the whole manifest of a kit: {cause}. "
            "Move it away, or make the kit in another folder with -o"
        ) from error
