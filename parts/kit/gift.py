"""A kit as one file, for someone who has a printer and no Python."""

import importlib.metadata
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from parts.formats.archive import zipped
from parts.formats.stored import LARGEST_FILE
from parts.guide.facts import Gift, SpareSet
from parts.guide.sections import other_clearances
from parts.kit.build import Built, build
from parts.kit.documents import add_documents, start_sheets
from parts.kit.files import extra_files, printable_files
from parts.kit.listing import manifest_for
from parts.kit.print_guide import credits_text
from parts.kit.run_plan import RunPlan
from parts.planning.plan import KitPlan, Selection, catalogue, make_plan
from parts.preview.stills import Stills
from parts.settings.kinds import Picture, SettingError
from parts.settings.registry import SETTINGS
from parts.settings.setting import Setting
from parts.settings.shared import Settings
from parts.storage.manifest import NAME
from parts.storage.paths import EXTRAS_FOLDER, FIT_TEST_FOLDER, SETTINGS_FILE
from parts.storage.write_plan import KitFiles
from parts.workshop.workshop import Workshop
from rules_engine.base.progress import Progress, silent
from rules_engine.errors import InputError
from rules_engine.files.checksums import checksum
from rules_engine.files.reading import read_bytes

#: The manifest does not list what is in these, so a later run into the folder leaves it alone.
_LOOSER, _TIGHTER = (f"{EXTRAS_FOLDER}/{name}" for name in ("looser", "tighter"))


def check_zip_path(path: Path) -> None:
    """Raise `InputError` unless it names a zip, so that a typo overwrites no deck or plate."""
    if path.suffix.lower() != ".zip" or path.is_dir():
        raise InputError(f"--zip {path} is not the name of a zip file; use one such as kit.zip")


def _spares(settings: Settings, groups: Iterable[Sequence[str]]) -> KitPlan:
    plain = replace(settings, multi_material=False)
    selection, known = Selection(spares=tuple(map(tuple, groups))), catalogue(plain)
    try:
        return make_plan(plain, selection, known)
    except SettingError:
        # A part that only just fits grows with the clearance, and may take that from the margin.
        bed = plain.print_bed.grown(0.5).setting
        return make_plan(replace(plain, bed=bed, printer=None), selection, known)


def _described(folder: str, spares: KitPlan | None) -> SpareSet | None:
    if spares is None:
        return None
    kinds = tuple(dict.fromkeys(part.kind for part in spares.parts))
    return SpareSet(f"{folder}/", spares.settings.clearance, kinds)


def spare_plans(plan: KitPlan) -> dict[str, KitPlan]:
    """Return the looser and tighter spares by folder. Each has a plate, to be printed alone."""
    gripping = [[part.id] for part in plan.known if plan.design.grips(part)]
    clearances = zip((_LOOSER, _TIGHTER), other_clearances(plan.settings), strict=True)
    return {
        folder: _spares(replace(plan.settings, clearance=clearance), gripping)
        for folder, clearance in clearances
        if clearance is not None
    }


def _to_pass_on(setting: Setting, path: Path) -> tuple[str, bytes]:
    """A file's ending and content. A photo tells where it was taken, so only its outline goes."""
    if isinstance(setting.type, Picture):
        from parts.pictures.tracing import trace

        return ".svg", trace(path).svg.encode()
    return re.sub(r"[^.a-z0-9]", "", path.suffix.lower()), read_bytes(path, LARGEST_FILE)


def own_files(settings: Settings) -> tuple[dict[str, bytes], dict[str, str | None]]:
    """The user's files under names of ours, and what the manifest's settings say of them."""
    files: dict[str, bytes] = {}
    stored: dict[str, str | None] = {}
    for name, setting in SETTINGS.items():
        if setting.is_path(value := settings.values[name]):
            stored[name] = None
            if setting.applies_to(settings.game):
                ending, data = _to_pass_on(setting, Path(value))
                stored[name] = path = f"{EXTRAS_FOLDER}/{setting.key}{ending}"
                files[path] = data
    return files, stored


def _notices(settings: Settings) -> dict[str, bytes]:
    licence = importlib.metadata.distribution("plouf-party").read_text("licenses/LICENSE")
    assert licence, "the package is installed without its licence"
    return {"LICENSE.txt": licence.encode(), "CREDITS.txt": credits_text(settings).encode()}


def _zip(
    run: RunPlan, built: Built, workshop: Workshop, progress: Progress, *, as_gift: bool
) -> bytes:
    """Every file of the kit, and the user's font or deck so that spares can be made from it."""
    kit = run.kit
    extras, paths = own_files(kit.settings)
    sheets, stills = start_sheets(run, workshop), Stills(kit, built.meshes, workshop.cache)
    files = printable_files(run, built, stills, workshop, progress)
    files = KitFiles(
        {path: data for path in files.kept if (data := run.base.read(path))} | files.made
    )
    gift = None
    if as_gift:
        spares = spare_plans(kit)
        plans = {FIT_TEST_FOLDER: kit.fit_test, **spares}
        workshop.meshes([recipe for each in plans.values() for recipe in each.recipes], progress)
        files.made = {
            path: data for path, data in files.made.items() if not path.startswith(FIT_TEST_FOLDER)
        }
        files.made |= extra_files(kit.fit_test, FIT_TEST_FOLDER, workshop, progress)
        for folder, each in spares.items():
            extras |= extra_files(each, folder, workshop, progress)
        extras |= _notices(kit.settings)
        gift = Gift(*(_described(folder, spares.get(folder)) for folder in (_LOOSER, _TIGHTER)))
    add_documents(
        files,
        run,
        built,
        stills,
        workshop,
        sheets=sheets,
        gcode={},
        settings_file=SETTINGS_FILE,
        input_paths=paths,
        gift=gift,
    )
    manifest = manifest_for(run, built, files, run.base.manifest, {}, workshop.cache)
    inputs = {name: checksum(extras[path]) for name, path in paths.items() if path}
    listing = replace(manifest, settings={**manifest.settings, **paths}, inputs=inputs).to_bytes()
    content = dict(sorted({**files.made, **extras, NAME: listing}.items()))
    return zipped({f"{kit.settings.game}/{path}": data for path, data in content.items()})


def kit_zip(plan: KitPlan, workshop: Workshop) -> bytes:
    """A new kit as one file, for the customiser's download."""
    run = RunPlan(plan)
    return _zip(run, build(run, workshop), workshop, silent, as_gift=False)


def gift_zip(run: RunPlan, built: Built, workshop: Workshop, progress: Progress = silent) -> bytes:
    """The kit with its fit test and spares. It holds no G-code, which is for one printer only."""
    return _zip(run, built, workshop, progress, as_gift=True)
