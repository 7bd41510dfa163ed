"""A kit's files, and its manifest, from its settings and meshes."""

import importlib.metadata
from collections.abc import Collection, Mapping
from concurrent.futures import Future
from dataclasses import replace

import numpy as np

from parts.building.hashes import build_hash
from parts.formats.bambu_project import project_of
from parts.guide.facts import ZipExport
from parts.kit.gcode import Gcode
from parts.kit.jobs.inputs import refuse_lost
from parts.kit.jobs.job import Job
from parts.kit.meshes import Mesher, Shapes
from parts.kit.part_set import PartSet
from parts.kit.print_guide import guide_facts, print_guide_pdf, project_file
from parts.mesh.fingerprint import Fingerprint
from parts.planning.dependencies import only_inputs
from parts.planning.design import design_of
from parts.planning.part import Part, Role
from parts.planning.plates import Plate
from parts.preview.viewer import viewer_page
from parts.settings.config import config_text
from parts.settings.input_keys import with_entries
from parts.settings.spools import spool_colors
from parts.storage.manifest import (
    ListedMultiMaterialPlate,
    ListedPart,
    ListedPlate,
    Manifest,
    listed_files,
)
from parts.storage.paths import FIT_TEST_FOLDER, GUIDE_FILE, gcode_file
from rules_engine.base.palette import NEUTRAL


def _sheets(job: Job) -> Mapping[str, bytes]:
    """Sheets whose input is gone stay as they are, for as long as their settings do."""
    settings, design = job.settings, design_of(job.settings.game)
    if all(part.role is Role.TRIAL for part in job.known if part.id in job.held):
        return {}
    lost = [name for name, it in job.inputs.items() if it.copy is None]
    names = [it for name in lost for it in design.made_from[name] if it.endswith(".pdf")]
    listed = [it for it in names if it in job.source.manifest.files] or names
    kept = {name: data for name in listed if (data := job.source.read(name))}
    if len(kept) < len(listed) or job.before.sheet_options != settings.sheet_options:
        refuse_lost(settings, job.inputs, names)
    return kept or design.sheets(settings)


def start_sheets(mesher: Mesher) -> Future[Mapping[str, bytes]]:
    """The sheets need no mesh, so they are typeset while CadQuery loads."""
    return mesher.builder.threads.submit(_sheets, mesher.job)


def kit_of(mesher: Mesher, shapes: Shapes) -> PartSet:
    """The parts that the kit holds, with these shapes."""
    job, source = mesher.job, mesher.job.source.manifest
    kit = PartSet.of(job.settings, job.held, shapes, mesher.builder)
    # Everything is placed on or in the box, so it keeps its place if an earlier model made that.
    old = {
        it
        for it in job.held
        if (it, None) not in shapes.built and source.build_hash_of(it) != build_hash()
    }
    if all(part.id in old for part in kit.plan.parts if part.role is Role.BOX):
        places = {
            name: {part: np.array(matrix) for part, matrix in scene.items() if part in old}
            for name, scene in source.scenes.items()
        }
        kit = replace(kit, plan=replace(kit.plan, stored_scenes=places))
    return kit


def make_kit(mesher: Mesher, *, with_fit_test: bool = False) -> tuple[PartSet, PartSet | None]:
    """The kit's parts, and the fit test that every whole kit has."""
    job = mesher.job
    trials = {part.id for part in job.known if part.role is Role.TRIAL}
    is_whole = all(part.id in job.held | trials for part in job.known)
    extras = trials if is_whole or with_fit_test else set()
    shapes = mesher.shapes(job.settings, job.held | extras, job.source, job.outdated)
    kit = kit_of(mesher, shapes)
    if not kit.plan.has_game_parts:
        kit = kit.moved(NEUTRAL)
    if not extras:
        return kit, None
    return kit, PartSet.of(job.settings, extras, shapes, mesher.builder).moved(FIT_TEST_FOLDER)


def _listed_part(part: Part, kit: PartSet, source: Manifest) -> ListedPart:
    stl, step = map(kit.part_files(part).get, ("stl", "step"))
    if (part.id, None) not in kit.shapes.built and part.id in source.parts:
        return replace(source.parts[part.id], stl=stl, step=step)
    mesh, cache = kit.shapes.meshes[part.id, None], kit.builder.cache
    measured = cache.get_or_measure(("fingerprint", mesh.digest), lambda: Fingerprint.of(mesh))
    described = part.id, part.kind, part.color, part.number, part.filament
    return ListedPart(*described, 1, stl, step, Fingerprint.from_data(measured))


def listed_plate(plate: Plate, files: Collection[str]) -> ListedPlate:
    gcode = gcode_file(plate.file)
    return ListedPlate(plate.spool, plate.file, gcode if gcode in files else None, plate.part_ids)


def _manifest(kit: PartSet, files: Mapping[str, bytes], source: Manifest) -> Manifest:
    plan, project = kit.plan, project_of(kit.plan.settings)
    stored = (part.id for part in plan.parts if (part.id, None) not in kit.shapes.built)
    return Manifest(
        version=importlib.metadata.version("plouf-party"),
        build_hash=build_hash(),
        parts={part.id: _listed_part(part, kit, source) for part in plan.parts},
        project=project.file if project and project.file in files else None,
        plates=tuple(listed_plate(plate, files) for plate in plan.plates if plate.file in files),
        multi_material=tuple(
            ListedMultiMaterialPlate(it.file, it.filaments, it.part_ids, tower.corner, tower.size)
            for it in plan.plates
            if (tower := it.tower)
        ),
        scenes={
            name: {it: tuple(map(tuple, at.round(6).tolist())) for it, at in scene.items()}
            for name, scene in plan.scenes.items()
            if name in ("play", "stowed")
        },
        files=listed_files(files),
        built_by={it: by for it in stored if (by := source.build_hash_of(it)) != build_hash()},
    )


def render_kit(
    job: Job,
    kit: PartSet,
    fit_test: PartSet | None,
    sheets: Future[Mapping[str, bytes]],
    gcode: Gcode,
    zip_export: ZipExport | None = None,
) -> tuple[Manifest, dict[str, bytes]]:
    """The files to print and to read. `with_record` adds the settings and the inputs."""
    threads, files = kit.builder.threads, dict(gcode.files)
    if kit.plan.has_game_parts:
        # The longest jobs first, so that the cores finish together.
        picture = threads.submit(kit.renders.preview)
        facts = replace(guide_facts(kit, fit_test, gcode), zip_export=zip_export)
        present = ["lid_text", *(key for key, it in job.inputs.items() if it.copy is not None)]
        guide = threads.submit(print_guide_pdf, only_inputs(job.settings, present), facts)
        page = threads.submit(viewer_page, kit.plan, kit.meshes)
        project = threads.submit(project_file, kit)
        files |= {**kit.files(), GUIDE_FILE: guide.result(), "preview.png": picture.result()}
        files |= {"preview.html": page.result(), **sheets.result(), **project.result()}
    else:
        files |= kit.files()
    files |= fit_test.files() if fit_test else {}
    return _manifest(kit, files, job.source.manifest), files


def with_record(
    job: Job, manifest: Manifest, settings_file: str
) -> tuple[Manifest, dict[str, bytes]]:
    """The manifest with the settings and the copies of the inputs; and those files."""
    settings, paths = job.settings, {name: it.path for name, it in job.inputs.items()}
    files = {it.path: it.copy for it in job.inputs.values() if it.copy is not None}
    text = config_text(with_entries(settings.to_save, paths))
    files[settings_file] = text.encode(errors="replace")
    manifest = replace(
        manifest,
        settings=with_entries(settings.values, paths) | ({"bed": None} if settings.printer else {}),
        printer_bed=settings.print_bed.setting if settings.printer else None,
        spool_shades={it.name: it.shade for it in spool_colors(settings.spools, settings.palette)},
        is_spares=bool(
            job.request.parts and (job.source is not job.stored or job.stored.manifest.is_spares)
        ),
        inputs={name: it.checksum for name, it in job.inputs.items()},
        files={**manifest.files, **listed_files(files)},
    )
    return manifest, files
