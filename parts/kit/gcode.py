"""The G-code that a kit keeps beside its plates."""

from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from parts.formats.stored import DamagedError, read_bytes
from parts.kit.request import Request
from parts.planning.plan import KitPlan, Selection
from parts.storage.manifest import Manifest
from parts.storage.paths import gcode_file
from rules_engine.files.checksums import checksum


def earlier_gcode(
    folder: Path,
    earlier: Manifest | None,
    plan: KitPlan,
    asked: Selection,
    files: Mapping[str, bytes],
) -> dict[str, bytes]:
    """By plate, the G-code of those that this run was not asked for and leaves as they were."""
    kept, listed = {}, earlier.checksums if earlier else {}
    for plate in plan.plates:
        path = gcode_file(plate)
        if path not in listed or plate.file not in files or asked.wants(plate):
            continue
        try:
            data = read_bytes(folder / path)
        except DamagedError:
            continue
        if listed.get(plate.file) == checksum(files[plate.file]) and listed[path] == checksum(data):
            kept[plate.file] = data
    return kept


def gcode_notes(
    request: Request, plan: KitPlan, earlier: Manifest | None, files: Collection[str]
) -> Iterator[str]:
    profile, before = request.profile, earlier.checksums if earlier else {}
    if dropped := [path for path in before if path.endswith(".gcode") and path not in files]:
        yield (
            f"Earlier G-code is no longer part of the kit: {', '.join(dropped)}. "
            "To make it again, add --profile FILE.ini --gcode."
        )
    if profile and request.gcode:
        yield f"The G-code is only for the printer and the filament of {profile.path}."
        if profile.has_script:
            yield "Its post-processing script was not run. If you need it, slice in PrusaSlicer."
        if plan.multi_material:
            yield "Multi-material plates get no G-code: slice them with your filaments loaded."
    if profile and profile.first_layer_differs:
        yield (
            f"The first layer of {profile.path} is not as thick as its others, so make a "
            "filament swap at the guide's height, and not at its layer number."
        )
