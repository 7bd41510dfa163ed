"""The bytes of every file in a kit."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from types import MappingProxyType
from typing import Any

from parts.formats.stl import stl_bytes
from parts.formats.threemf import threemf_bytes
from parts.guide.facts import Gift
from parts.kit.print_guide import guide_facts, print_guide_pdf
from parts.kit.size_check import check_sizes
from parts.mesh.mesh import Mesh
from parts.planning.part import Role
from parts.planning.plan import KitPlan
from parts.planning.plates import Plate
from parts.preview.stills import Stills
from parts.preview.viewer import viewer_page
from parts.storage import manifest
from parts.storage.paths import files_to_print, gcode_file, part_file
from parts.workshop.cache import Cache
from parts.workshop.workshop import Workshop
from rules_engine.base.progress import Progress, silent

_NONE: Mapping[str, Any] = MappingProxyType({})


def _plate(
    plate: Plate, plan: KitPlan, meshes: Mapping[str, Mesh], stills: Stills, cache: Cache
) -> tuple[bytes, bytes]:
    """Its picture and its 3MF file."""
    slicer, palette, picture = plan.settings.slicer, plan.settings.palette, stills.thumbnail(plate)
    bodies = [
        (body.recipe.key, entry.matrix.tolist(), palette[body.filament])
        for entry in plate.objects
        for body in entry.bodies
    ]
    key = ("3mf", plate.file, slicer, bodies)
    write = partial(threemf_bytes, plate, meshes, palette, picture, slicer)
    return picture, cache.get_or_make(key, write)


def _part_files(
    plan: KitPlan, meshes: Mapping[str, Mesh], workshop: Workshop, progress: Progress
) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    if "stl" in plan.settings.format:
        files |= {part_file(p, "stl"): stl_bytes(meshes[p.recipe.key], p.id) for p in plan.parts}
    if "step" in plan.settings.format:
        steps = workshop.make([part.recipe for part in plan.parts], "step", progress)
        files |= {part_file(part, "step"): steps[part.recipe.key] for part in plan.parts}
    return files


def printable_files(plan: KitPlan, workshop: Workshop, progress: Progress) -> dict[str, bytes]:
    """Only the parts and the plates, by path."""
    meshes = workshop.meshes(plan.recipes, progress)
    check_sizes(plan, meshes)
    files = _part_files(plan, meshes, workshop, progress)
    stills = Stills(plan, meshes, workshop.cache)
    for plate in plan.all_plates:
        if plate.file in files_to_print(plan, plate):
            _, files[plate.file] = _plate(plate, plan, meshes, stills, workshop.cache)
    return files


def kit_files(
    plan: KitPlan,
    workshop: Workshop,
    progress: Progress = silent,
    *,
    gcode: Mapping[str, bytes] = _NONE,
    gift: Gift | None = None,
    stored_as: Mapping[str, str | None] = _NONE,
) -> dict[str, bytes]:
    """By path. The manifest comes last.

    `gcode` is by its plate's file. `stored_as` replaces values in the manifest's settings.
    """
    is_game = any(part.role is not Role.TRIAL for part in plan.parts)
    with ThreadPoolExecutor(max(workshop.workers, 1)) as threads:
        # The rules need no mesh, so they are set while CadQuery loads.
        sheets = threads.submit(plan.design.sheets, plan.settings) if is_game else None
        meshes = workshop.meshes(plan.recipes, progress)
        check_sizes(plan, meshes)
        stills = Stills(plan, meshes, workshop.cache)
        previews = {}
        if is_game:
            previews["preview.png"] = threads.submit(stills.preview)
        packed, steps = threads.submit(stills.packed), threads.submit(stills.steps)
        plates = [
            threads.submit(_plate, plate, plan, meshes, stills, workshop.cache)
            for plate in plan.all_plates
        ]
        if is_game:
            previews["preview.html"] = threads.submit(viewer_page, plan, meshes)

        files, thumbnails = _part_files(plan, meshes, workshop, progress), {}
        for done, plate in enumerate(plan.all_plates):
            progress("Laying out plates", done, len(plates))
            thumbnails[plate.file], data = plates[done].result()
            if plate.file in files_to_print(plan, plate):
                files[plate.file] = data
            if plate.file in gcode:
                files[gcode_file(plate)] = gcode[plate.file]
        progress("Drawing sheets", 0, 1)
        if sheets:
            files |= sheets.result()
            pictures = thumbnails, packed.result(), steps.result()
            facts = guide_facts(plan, meshes, *pictures, gcode, workshop.cache)
            files["print-guide.pdf"] = print_guide_pdf(plan.settings, replace(facts, gift=gift))
        files |= {path: future.result() for path, future in previews.items()}
    listing = manifest.manifest_bytes(plan, meshes, files, stored_as, workshop.cache)
    return files | {manifest.NAME: listing}
