"""The G-code beside a kit's plates. It stays for as long as its plate is unchanged."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from parts.kit.build import Built
from parts.kit.request import Request
from parts.kit.run_plan import RunPlan
from parts.planning.plan import KitPlan
from parts.planning.plates import Plate
from parts.slicing.estimate import Sliced
from parts.storage.manifest import ListedFile, Manifest
from parts.storage.paths import gcode_file, is_written
from parts.storage.stored_kit import StoredKit
from parts.storage.write_plan import KitFiles


class Gcode(NamedTuple):
    #: None if the user has changed or removed the file.
    data: bytes | None
    #: The name of the profile that made it. Earlier releases did not record that.
    profile: str | None


def _is_unchanged(
    plate: Plate, run: RunPlan, built: Built, stored: StoredKit, files: KitFiles
) -> bool:
    if plate.file in files.made:
        return ListedFile.of(files.made[plate.file]) == stored.manifest.files.get(plate.file)
    if is_written(run.kit, plate):
        return True
    # Without 3MF files no layout is stored, and any new shape may move the parts of its filament.
    alike = (p for p in run.kit.plates if p.filaments == plate.filaments and p.spare == plate.spare)
    is_moved = any(part.id in built.new_shapes for other in alike for part in other.parts)
    return not (is_moved or run.changes_plates)


def stored_gcode(
    run: RunPlan, built: Built, stored: StoredKit, files: KitFiles
) -> dict[str, Gcode]:
    """The G-code that still matches its plate, by the plate's file."""
    return {
        plate.file: Gcode(stored.read(path), stored.manifest.profiles.get(path))
        for plate in run.kit.plates
        if (path := gcode_file(plate)) in stored.manifest.files
        and _is_unchanged(plate, run, built, stored, files)
    }


def add_gcode(
    files: KitFiles,
    plan: KitPlan,
    kept: Mapping[str, Gcode],
    new: Mapping[str, Sliced],
    profile: str | None,
) -> dict[str, Gcode]:
    """Returns all of the kit's G-code, by the plate's file."""
    for plate in plan.plates:
        if plate.file in new:
            files.made[gcode_file(plate)] = new[plate.file].gcode
        elif plate.file in kept:
            files.kept.add(gcode_file(plate))
    return {**kept, **{file: Gcode(each.gcode, profile) for file, each in new.items()}}


def dropped_gcode(earlier: Manifest, files: KitFiles) -> list[str]:
    return [path for path in earlier.files if path.endswith(".gcode") and path not in files]


def gcode_notes(
    request: Request, plan: KitPlan, dropped: list[str], gcode: Mapping[str, Gcode]
) -> Iterator[str]:
    profile = request.profile
    if dropped:
        yield (
            f"Earlier G-code is no longer part of the kit: {', '.join(dropped)}. "
            "To make it again, add --profile FILE.ini --gcode."
        )
    if profile and request.gcode:
        yield f"The G-code is only for the printer and the filament of {profile.path}."
        for plate in (plate for plate in plan.plates if plate.file in gcode):
            if (name := gcode[plate.file].profile) != profile.path.name:
                source = name or "a profile that was not recorded"
                yield f"{gcode_file(plate)} is from {source}, and may be for another printer."
        if profile.has_script:
            yield "Its post-processing script was not run. If you need it, slice in PrusaSlicer."
        if plan.multi_material:
            yield "Multi-material plates get no G-code: slice them with your filaments loaded."
    if profile and profile.first_layer_differs:
        yield (
            f"The first layer of {profile.path} is not as thick as its others, so make a "
            "filament swap at the guide's height, and not at its layer number."
        )
