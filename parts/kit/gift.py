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
from parts.kit.files import kit_files, printable_files
from parts.kit.print_guide import credits_text
from parts.planning.part import Part, Role
from parts.planning.plan import KitPlan, Selection, catalogue, make_plan
from parts.settings.kinds import SettingError
from parts.settings.registry import SETTINGS
from parts.settings.shared import Settings
from parts.storage.paths import files_to_print
from parts.workshop.workshop import Workshop
from rules_engine.base.progress import Progress, silent
from rules_engine.errors import InputError
from rules_engine.files.reading import read_bytes

#: The manifest does not list what is in here, so a later run into the folder leaves it alone.
_EXTRAS = "extras"
_FIT_TEST, _LOOSER, _TIGHTER = (f"{_EXTRAS}/{name}" for name in ("fit-test", "looser", "tighter"))


def check_zip_path(path: Path) -> None:
    """Before any work. A slip of the hand must not write a zip over a deck or a plate."""
    if path.suffix.lower() != ".zip" or path.is_dir():
        raise InputError(f"--zip {path} is not the name of a zip file; use one such as kit.zip")


def _spares(settings: Settings, groups: Iterable[Sequence[str]]) -> KitPlan:
    plain = replace(settings, multi_material=False)
    selection, known = Selection(spares=tuple(map(tuple, groups))), catalogue(plain)
    try:
        return make_plan(plain, selection, known)
    except SettingError:
        # A part that only just fits grows with the clearance, and may take that from the margin.
        area = plain.print_bed.area.grown(0.5)
        bed = f"{area.width}x{area.depth}@{area.x}x{area.y}"
        return make_plan(replace(plain, bed=bed, printer=None), selection, known)


def _moved(path: str, folder: str) -> str:
    return f"{folder}/{path.rpartition('/')[2]}"


def _described(folder: str, spares: KitPlan | None) -> SpareSet | None:
    if spares is None:
        return None
    kinds = tuple(dict.fromkeys(part.kind for part in spares.parts))
    return SpareSet(f"{folder}/", spares.settings.clearance, kinds)


def extra_plans(plan: KitPlan) -> dict[str, KitPlan]:
    """By folder. Each spare has a plate of its own, since one of them cures one fit."""

    def is_trial(part: Part) -> bool:
        return part.role is Role.TRIAL

    settings, known = plan.settings, catalogue(plan.settings)
    plans = {_FIT_TEST: _spares(settings, [[part.id for part in known if is_trial(part)]])}
    gripping = [[part.id] for part in known if plan.design.grips(part)]
    for folder, clearance in zip((_LOOSER, _TIGHTER), other_clearances(settings), strict=True):
        if clearance is not None:
            plans[folder] = _spares(replace(settings, clearance=clearance), gripping)
    return plans


def own_files(settings: Settings) -> tuple[dict[str, bytes], dict[str, str | None]]:
    """The user's files under names of ours, and what the manifest's settings say of them."""
    files: dict[str, bytes] = {}
    stored: dict[str, str | None] = {}
    for name, setting in SETTINGS.items():
        if setting.is_path(value := settings.values[name]):
            stored[name] = None
            if setting.game in (None, settings.game):
                ending = re.sub(r"[^.a-z0-9]", "", Path(value).suffix.lower())
                stored[name] = path = f"{_EXTRAS}/{setting.key}{ending}"
                files[path] = read_bytes(Path(value), LARGEST_FILE)
    return files, stored


def _notices(settings: Settings) -> dict[str, bytes]:
    licence = importlib.metadata.distribution("plouf-party").read_text("licenses/LICENSE")
    assert licence, "the package is installed without its licence"
    return {"LICENSE.txt": licence.encode(), "CREDITS.txt": credits_text(settings).encode()}


def gift_zip(plan: KitPlan, workshop: Workshop, progress: Progress = silent) -> bytes:
    """The kit with its fit test and spares. It holds no G-code, which is for one printer only."""
    extras, stored = own_files(plan.settings)
    plans = extra_plans(plan)
    workshop.meshes([recipe for each in plans.values() for recipe in each.recipes], progress)
    for folder, each in plans.items():
        made = printable_files(each, workshop, progress)
        extras |= {_moved(path, folder): data for path, data in made.items()}
    trial = plans[_FIT_TEST]
    gift = Gift(
        tuple(_moved(f, _FIT_TEST) for plate in trial.plates for f in files_to_print(trial, plate)),
        _described(_LOOSER, plans.get(_LOOSER)),
        _described(_TIGHTER, plans.get(_TIGHTER)),
    )
    files = kit_files(plan, workshop, progress, gift=gift, stored_as=stored)
    files |= extras | _notices(plan.settings)
    return zipped({f"{plan.settings.game}/{path}": data for path, data in files.items()})
