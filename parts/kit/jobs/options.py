"""A run's settings: the kit's, then the flags."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from parts.kit.jobs.request import Request
from parts.planning.dependencies import reshaped
from parts.settings.merging import with_flags, with_values_of
from parts.settings.registry import AllSettings, read_values
from parts.settings.shared import Settings
from parts.slicing.own_profile import OwnProfile
from parts.storage.finding import command_in
from parts.storage.paths import default_folder, shown_folder
from parts.storage.stored_kit import StoredKit, read_config
from rules_engine.errors import InputError
from rules_engine.files.backups import numbered_name
from rules_engine.games import GAMES


def _with_profile(start: Mapping[str, Any], request: Request, profile: OwnProfile) -> Settings:
    """The profile sets the bed, unless it is the kit's printer, or would reshape other parts."""
    flags, kit = profile.with_flags(request.named), AllSettings(**start)
    settings = with_flags(start, flags)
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
    config = request.config_flags
    elsewhere = numbered_name(default_folder(game))
    return InputError(
        f"{shown_folder(stored.folder)} holds a kit of {GAMES[stored.made_with['game']].title}. "
        f"To make {GAMES[game].title} in another folder:\n"
        f"  {command_in(elsewhere, game, [*config, *request.selection_flags], changes)}\n"
        f"To replace that kit:\n  {command_in(stored.folder, game, [*config, '--reset'], changes)}"
    )


def settings_for(request: Request, stored: StoredKit, source: StoredKit) -> Settings:
    """`stored` is the folder's kit, and `source` that or else the one that new parts match."""
    if request.config:
        start = read_config(request.config)
    else:
        start = {} if request.reset else (stored or source).values
    start = {"game": source.made_with.get("game", Settings.game), **start}
    flags = dict(request.named) if request.reset else (stored or source).as_meant(request.named)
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
        return with_flags(start, flags)
    return _with_profile(start, replace(request, named={**request.named, **flags}), request.profile)
