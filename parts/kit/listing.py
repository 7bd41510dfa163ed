"""The manifest of the kit that a run leaves behind."""

import importlib.metadata
from collections.abc import Mapping
from dataclasses import replace

from parts.kit.build import Built, likeness_of
from parts.kit.gcode import Gcode
from parts.kit.run_plan import RunPlan
from parts.planning.part import Part
from parts.planning.plates import Plate
from parts.storage.input_files import input_checksums
from parts.storage.manifest import (
    ListedFile,
    ListedMultiMaterialPlate,
    ListedPart,
    ListedPlate,
    Manifest,
)
from parts.storage.paths import gcode_file, part_file
from parts.storage.write_plan import KitFiles
from parts.workshop.cache import Cache, toolchain


def _if_held(path: str, files: KitFiles) -> str | None:
    return path if path in files else None


def _part(part: Part, run: RunPlan, built: Built, files: KitFiles, cache: Cache) -> ListedPart:
    stl, step = (_if_held(part_file(part, ending), files) for ending in ("stl", "step"))
    if part.id not in built.rebuilt:
        return replace(run.base.manifest.parts[part.id], stl=stl, step=step)
    likeness = likeness_of(built.meshes[part.recipe.key], cache)
    return ListedPart(
        part.id, part.kind, part.color, part.number, part.filament, 1, stl, step, likeness
    )


def _plate(plate: Plate, files: KitFiles) -> ListedPlate:
    gcode = _if_held(gcode_file(plate), files)
    return ListedPlate(plate.filaments[0], plate.file, gcode, plate.part_ids, plate.spare)


def _multi_material_plate(plate: Plate) -> ListedMultiMaterialPlate:
    corner, size = (plate.tower.corner, plate.tower.size) if plate.tower else (None, None)
    return ListedMultiMaterialPlate(plate.file, plate.filaments, plate.part_ids, corner, size)


def manifest_for(
    run: RunPlan,
    built: Built,
    files: KitFiles,
    stored: Manifest,
    gcode: Mapping[str, Gcode],
    cache: Cache,
) -> Manifest:
    """What the run did not rebuild keeps the entry that it has in `stored`."""
    kit, settings = run.kit, run.kit.settings
    kept_parts = [part.id for part in kit.parts if part.id not in built.rebuilt]
    kept_plates = {plate.file: plate for plate in stored.multi_material if plate.file in files.kept}
    entries = {path: stored.files[path] for path in files.kept}
    entries |= {path: ListedFile.of(data) for path, data in files.made.items()}
    inputs = input_checksums(settings.values)
    return Manifest(
        version=importlib.metadata.version("plouf-party"),
        toolchain=toolchain(),
        settings=settings.values,
        slicer_follows_printer=settings.slicer == settings.usual_slicer,
        printer_bed=settings.print_bed.setting if settings.printer else None,
        selection=kit.selection,
        parts={part.id: _part(part, run, built, files, cache) for part in kit.parts},
        plates=tuple(_plate(plate, files) for plate in kit.plates if plate.file in files),
        multi_material=tuple(
            kept_plates.get(plate.file) or _multi_material_plate(plate)
            for plate in kit.multi_material
        ),
        scenes={
            name: {
                part: tuple(map(tuple, at.round(6).tolist()))
                for part, at in kit.scenes[name].items()
            }
            for name in ("play", "stowed")
        },
        files=dict(sorted(entries.items())),
        inputs=inputs
        | {name: stored.inputs.get(name) for name in inputs if name in run.stale_inputs},
        built_by={
            part: stored.toolchain_of(part)
            for part in kept_parts
            if stored.toolchain_of(part) != toolchain()
        },
        outdated=tuple(part for part in kept_parts if (part, None) in run.invalid),
        profiles={each.path: each.profile for each in sorted(gcode.values()) if each.profile},
    )
