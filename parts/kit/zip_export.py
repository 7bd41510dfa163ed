"""A kit as one file: the customiser's download, or an export for someone who has only a printer."""

import importlib.metadata
from dataclasses import replace

from parts.formats.archive import zipped
from parts.guide.facts import SpareSet, ZipExport
from parts.guide.sections import other_clearances
from parts.kit.gcode import Gcode
from parts.kit.meshes import Mesher, Shapes
from parts.kit.part_set import PartSet
from parts.kit.print_guide import credits_text
from parts.kit.render import make_kit, render_kit, start_sheets, with_record
from parts.planning.dependencies import reshaped
from parts.settings.kinds import SettingError
from parts.settings.shared import Settings
from parts.storage.paths import EXTRAS_FOLDER, MANIFEST, SETTINGS_FILE


def _refitted(
    mesher: Mesher, kit: Shapes, settings: Settings, folder: str
) -> tuple[SpareSet, dict[str, bytes]]:
    """The parts that the clearance reshapes, each on a plate of its own. No manifest lists them."""
    names = {name for name, _ in reshaped(mesher.job.settings, settings)}
    settings = replace(settings, multi_material=False)
    misfits = {part.id for part in mesher.misfits(settings, names, kit, ())}
    parts = [part for part in mesher.job.known if part.id in names - misfits]
    ids = [part.id for part in parts]
    try:
        shapes = mesher.shapes(settings, ids, Shapes(), ())
    except SettingError:
        # A part that only just fits grows with the clearance, and may take that from the margin.
        bed, slicer = settings.print_bed.grown(0.5).setting, settings.used_slicer
        settings = replace(settings, bed=bed, printer=None, slicer=slicer)
        shapes = mesher.shapes(settings, ids, Shapes(), ())
    sets = (PartSet.of(settings, [it], shapes, mesher.builder).moved(folder) for it in ids)
    files = {path: data for each in sets for path, data in each.files().items()}
    kinds = tuple(dict.fromkeys(part.kind for part in parts))
    return SpareSet(f"{folder}/", settings.clearance, kinds), files


def _extras(mesher: Mesher, kit: Shapes) -> tuple[ZipExport, dict[str, bytes]]:
    settings = mesher.job.settings
    licence = importlib.metadata.distribution("plouf-party").read_text("licenses/LICENSE")
    assert licence, "the package is installed without its licence"
    files = {"LICENSE.txt": licence.encode(), "CREDITS.txt": credits_text(settings).encode()}
    sets: dict[str, SpareSet] = {}
    for name, clearance in zip(("looser", "tighter"), other_clearances(settings), strict=True):
        if clearance is not None:
            folder, refitted = f"{EXTRAS_FOLDER}/{name}", replace(settings, clearance=clearance)
            sets[name], more = _refitted(mesher, kit, refitted, folder)
            files |= more
    return ZipExport(sets.get("looser"), sets.get("tighter")), files


def kit_zip(mesher: Mesher, *, with_extras: bool) -> bytes:
    """It holds no spares, and no G-code, which is for one printer only."""
    job, sheets = mesher.job, start_sheets(mesher)
    kit, fit_test = make_kit(mesher, with_fit_test=with_extras)
    zip_export, extras = _extras(mesher, kit.shapes) if with_extras else (None, {})
    manifest, files = render_kit(job, kit, fit_test, sheets, Gcode(), zip_export)
    manifest, record = with_record(job, manifest, SETTINGS_FILE)
    content = sorted({**files, **record, **extras, MANIFEST: manifest.to_bytes()}.items())
    return zipped({f"{job.settings.game}/{path}": data for path, data in content})
