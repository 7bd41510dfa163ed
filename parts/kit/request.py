"""What a run was asked for: its settings, and the parts that its flags select."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from parts.planning.design import design_of
from parts.planning.part import Part, Role
from parts.planning.plan import EVERYTHING, Selection
from parts.settings.registry import SETTINGS, AllSettings, overlay
from parts.settings.shared import Settings
from parts.slicing.own_profile import OwnProfile
from parts.storage.paths import default_folder
from rules_engine.base.checks import Faults
from rules_engine.base.names import choose, normalise
from rules_engine.base.palette import DARK, FILAMENTS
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
        return default_folder(self.named.get("game", Settings.game))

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
    return settings


def _words(typed: Sequence[str]) -> list[str]:
    """`red,blue` is two names too."""
    return [word for text in typed for word in text.split(",")]


def choose_filaments(typed: Sequence[str], known: Sequence[Part]) -> tuple[str, ...]:
    used = [name for name in FILAMENTS if any(part.filament == name for part in known)]
    faults, chosen = Faults(), set()
    for word in _words(typed):
        with faults.at():
            if normalise(word) == DARK:
                raise InputError(
                    f"--color {DARK} selects nothing, since no part prints in {DARK} alone; "
                    f"choose from {', '.join(used)}"
                )
            chosen.add(choose("color", word, used))
    faults.raise_any()
    return tuple(name for name in used if name in chosen)


def _choose_parts(typed: str, settings: Settings, known: Sequence[Part]) -> Sequence[str]:
    design = design_of(settings.game)
    if reason := design.why_absent(typed, settings):
        raise InputError(f"{reason}; leave out --part {typed}")
    names = {part.id: [part.id] for part in known} | dict(design.other_names(known))
    return names[choose("part", typed, names)]


def asked_for(request: Request, settings: Settings, known: Sequence[Part]) -> Selection:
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
