"""A run's settings: the kit's, then the flags."""

import os
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from parts.kit.inputs import only_inputs
from parts.kit.request import Request
from parts.planning.part import ShapeId
from parts.planning.plan import assemblies_of, catalogue, shapes_of
from parts.settings.kinds import SettingError
from parts.settings.registry import SETTINGS, AllSettings, overlay, read_values
from parts.settings.shared import Settings
from parts.slicing.own_profile import OwnProfile
from parts.storage.finding import command_in
from parts.storage.paths import default_folder
from parts.storage.stored_kit import StoredKit, read_config
from rules_engine.base.input_notes import note
from rules_engine.errors import InputError, Message
from rules_engine.files.backups import numbered_name
from rules_engine.files.paths import at_home
from rules_engine.games import GAMES


def settings_from(*layers: Mapping[str, Any]) -> Settings:
    """Checked settings with full paths, and without those of another game."""
    values = overlay(*layers)
    for name, value in values.items():
        if SETTINGS[name].is_path(value):
            values[name] = os.path.realpath(at_home(value))
    settings = AllSettings(**values)
    settings.check()
    return AllSettings(**{n: v for n, v in values.items() if SETTINGS[n].applies_to(settings.game)})


def reshaped(before: Settings, after: Settings) -> set[ShapeId]:
    """The shapes whose recipes differ between the two settings, inputs apart, or that one lacks."""

    def keys(settings: Settings) -> dict[ShapeId, str]:
        known = catalogue(settings)
        return {id: it.key for id, it in shapes_of(known, assemblies_of(settings, known)).items()}

    before, after = only_inputs(before), only_inputs(after)
    old, new = ({}, {}) if before == after else (keys(before), keys(after))
    return {shape for shape in old.keys() | new.keys() if old.get(shape) != new.get(shape)}


def with_values_of(other: Settings, names: Collection[str], settings: Settings) -> Settings:
    return replace(settings, **{name: other.values[name] for name in names})


def differing(before: Settings, after: Settings) -> list[str]:
    """The names of the settings that differ. A layer height counts by what it comes to."""
    old, new = (it.values | {"layer_height": it.limits.layer} for it in (before, after))
    return [name for name in new if new[name] != old[name]]


def _applied(start: Mapping[str, Any], flags: Mapping[str, Any]) -> Settings:
    """A flag replaces a setting that it excludes, unless that setting shapes the parts."""
    try:
        return settings_from(start, flags)
    except SettingError as error:
        either = [name for name, fix in error.fixes.items() if fix == SETTINGS[name].default]
        stored = [
            it for it in either if it in start and not (it in flags or SETTINGS[it].affects_fit)
        ]
        if not (stored and flags.keys() & either):
            raise
    keys = (SETTINGS[next(it for it in either if it in names)].key for names in (flags, stored))
    note(Message("--{} replaces the kit's --{}.".format(*keys)))
    return _applied({name: start[name] for name in start if name != stored[0]}, flags)


def _with_profile(start: Mapping[str, Any], request: Request, profile: OwnProfile) -> Settings:
    """The profile sets the bed, unless it is the kit's printer, or would reshape other parts."""
    flags, kit = profile.with_flags(request.named), AllSettings(**start)
    settings = _applied(start, flags)
    if not request.named.keys() & {"printer", "bed"}:
        own, kept = settings.print_bed, with_values_of(kit, ["printer", "bed"], settings)
        is_its_printer = kit.printer and own.height == kit.print_bed.height
        if own.holds(kit.print_bed) and (
            is_its_printer or (request.is_partial and reshaped(kept, settings))
        ):
            settings = kept
    # What is at its default anyway goes on following the printer and the nozzle.
    usual = replace(settings, slicer=None, layer_height=None)
    unset = {
        "slicer": usual.used_slicer == settings.slicer,
        "layer_height": usual.limits == settings.limits,
    }
    return with_values_of(
        usual, [it for it in unset if unset[it] and it not in request.named], settings
    )


def _other_game(request: Request, stored: StoredKit, game: str) -> InputError:
    changes = {**request.named, "game": game}
    config = ["--config", str(request.config)] if request.config else []
    elsewhere = numbered_name(default_folder(game))
    return InputError(
        f"{stored.folder} holds a kit of {GAMES[stored.made_with['game']].title}. "
        f"To make {GAMES[game].title} in another folder:\n"
        f"  {command_in(elsewhere, game, [*config, *request.selection_flags], changes)}\n"
        f"To replace that kit:\n  {command_in(stored.folder, game, [*config, '--reset'], changes)}"
    )


def settings_for(request: Request, stored: StoredKit, source: StoredKit) -> Settings:
    """`stored` is the folder's kit, and `source` that or else the one that new parts match."""
    start = {} if request.reset else source.values
    if request.config:
        start = read_config(request.config)
    start = {"game": source.made_with.get("game", Settings.game), **start}
    flags = dict(request.named)
    if (
        stored
        and not request.reset
        and (game := (start | flags)["game"]) != stored.made_with["game"]
    ):
        raise _other_game(request, stored, game)
    if request.is_partial and stored and "format" in flags:
        # Formats add up like parts do, or asking for one STEP file would remove every STL.
        flags |= read_values({"format": flags["format"] + start.get("format", Settings.format)})
    if flags.get("printer") and flags["printer"] == start.get("printer"):
        # Naming it again keeps the bed that it had when the kit was made.
        del flags["printer"]
    if not request.profile:
        return _applied(start, flags)
    return _with_profile(start, replace(request, named={**request.named, **flags}), request.profile)
