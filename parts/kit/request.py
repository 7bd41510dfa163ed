"""What a run was asked for, squared with what its folder already holds."""

import contextlib
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from parts.planning.design import design_of
from parts.planning.part import Part, Role
from parts.planning.plan import EVERYTHING, KitPlan, Selection, catalogue, make_plan
from parts.settings.kinds import SettingError
from parts.settings.registry import SETTINGS, AllSettings, lasting, overlay, read_values
from parts.settings.shared import Settings
from parts.slicing.own_profile import OwnProfile
from parts.storage.manifest import Manifest, read_manifest
from rules_engine.art.fonts import check_printable
from rules_engine.base.checks import Faults
from rules_engine.base.names import choose
from rules_engine.base.palette import FILAMENTS
from rules_engine.errors import InputError
from rules_engine.files.paths import at_home


@dataclass(frozen=True)
class Request:
    #: The settings that the user named, checked.
    named: Mapping[str, Any] = field(default_factory=dict)
    output: Path | None = None
    colors: Sequence[str] = ()
    parts: Sequence[str] = ()
    fit_test: bool = False
    use_cache: bool = True
    #: Worker processes: None for one a core, and 0 to do the work in this process.
    jobs: int | None = None
    #: The file that settings were read from.
    config: Path | None = None
    #: To slice with, and whether its G-code is kept. Its settings are among the named ones.
    profile: OwnProfile | None = None
    gcode: bool = False
    #: Where to write the kit as one file to give away.
    zip: Path | None = None

    @property
    def folder(self) -> Path:
        return self.output or self.usual_folder

    @property
    def usual_folder(self) -> Path:
        return Path("output", self.named.get("game", Settings.game))

    @property
    def is_partial(self) -> bool:
        return bool(self.colors or self.parts or self.fit_test)


def settings_from(*layers: Mapping[str, Any]) -> Settings:
    values = overlay(*layers)
    for name, value in values.items():
        # A later run may start in another folder.
        if SETTINGS[name].is_path(value):
            values[name] = os.path.realpath(at_home(value))
    settings = AllSettings(**values)
    settings.check()
    for color, label in settings.color_name.items():
        try:
            check_printable(f"color-name of {color}", label)
        except InputError as error:
            raise SettingError("color_name", str(error)) from error
    return settings


def _words(typed: Sequence[str]) -> list[str]:
    """`red,blue` is two names too."""
    return [word for text in typed for word in text.split(",")]


def choose_filaments(typed: Sequence[str], known: Sequence[Part]) -> tuple[str, ...]:
    used = [name for name in FILAMENTS if any(part.filament == name for part in known)]
    faults, chosen = Faults(), set()
    for word in _words(typed):
        with faults.at():
            chosen.add(choose("color", word, used))
    faults.raise_any()
    return tuple(name for name in used if name in chosen)


def _choose_parts(typed: str, settings: Settings, known: Sequence[Part]) -> Sequence[str]:
    design = design_of(settings.game)
    if reason := design.why_absent(typed, settings):
        raise InputError(f"{reason}; leave out --part {typed}")
    names = {part.id: [part.id] for part in known} | dict(design.other_names(known))
    return names[choose("part", typed, names)]


def _asked_for(request: Request, settings: Settings, known: Sequence[Part]) -> Selection:
    if not request.is_partial:
        return EVERYTHING
    faults = Faults()
    ids: set[str] = set()
    with faults.at():
        filaments = choose_filaments(request.colors, known)
    for word in _words(request.parts):
        with faults.at():
            ids.update(_choose_parts(word, settings, known))
    faults.raise_any()
    named = [part for part in known if part.id in ids and part.role is not Role.TRIAL]
    groups = [tuple(part.id for part in named if part.filament == f) for f in FILAMENTS]
    trials = tuple(part.id for part in known if part.role is Role.TRIAL)
    if request.fit_test or ids.intersection(trials):
        groups.append(trials)
    return Selection(filaments, tuple(filter(None, groups)))


def _refuse_misfits(request: Request, earlier: Manifest, asked: Selection) -> None:
    """A part that stays in the folder may not be one that the named settings would reshape."""
    before = settings_from(earlier.settings)
    changed = {
        name: value
        for name, value in request.named.items()
        if SETTINGS[name].affects_fit and value != getattr(before, name)
    }
    if not changed:
        return
    # Lettering does not change a fit, and the earlier font may be gone.
    blank = {"lid_text": ""}
    after = {p.id: p.recipe.key for p in catalogue(settings_from(earlier.settings, changed, blank))}
    misfits = [
        part.id
        for part in catalogue(settings_from(earlier.settings, blank))
        if earlier.selection.holds(part)
        and after.get(part.id) != part.recipe.key
        and not asked.holds(part)
    ]
    if misfits:
        was = " ".join(
            f"--{SETTINGS[name].key} {getattr(before, name) or 'unset'}" for name in changed
        )
        now = " ".join(f"--{SETTINGS[name].key} {value}" for name, value in changed.items())
        listed = ", ".join(misfits[:3]) + (f" and {len(misfits) - 3} more" if misfits[3:] else "")
        raise InputError(
            f"{request.folder} holds {listed}, made with {was}, which {now} would not match; "
            "use another folder with -o DIR, or make the whole kit again"
        )


def _kept(request: Request, earlier: Manifest | None) -> dict[str, Any]:
    """What lasts from the folder's kit or, for a spare in a new folder, from the usual one."""
    game = request.named.get("game", Settings.game)
    if earlier is None and (request.parts or request.fit_test):
        # That kit is only a hint, so one that cannot be read stops nothing.
        with contextlib.suppress(InputError):
            earlier = read_manifest(request.usual_folder)
    if earlier is None or earlier.settings["game"] != game:
        return {}
    return {each.name: earlier.settings[each.name] for each in lasting(game)}


def plan_for(request: Request, earlier: Manifest | None) -> tuple[KitPlan, Selection]:
    """The plan for all that the folder will hold, and the share of it that this run asked for."""
    base = earlier if request.is_partial else None
    named = dict(request.named)
    if base and "format" in named:
        # Formats add up like parts do, or asking for one STEP file would remove every STL.
        named |= read_values({"format": named["format"] + settings_from(base.settings).format})
    settings = settings_from(base.settings if base else _kept(request, earlier), named)
    known = catalogue(settings)
    asked = selection = _asked_for(request, settings, known)
    if base:
        _refuse_misfits(request, base, asked)
        ids = {part.id for part in known}
        spares = (tuple(name for name in group if name in ids) for group in base.selection.spares)
        selection = Selection(base.selection.filaments, tuple(filter(None, spares))) | asked
    return make_plan(settings, selection, known), asked
