"""What the commands do with a kit, once their flags are parsed.

Light to import: the run loads only after the workers have begun to load CadQuery.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from parts.settings.config import read_flags
from parts.settings.registry import overlay
from parts.storage.finding import find_kit, game_in
from parts.storage.paths import shown_folder
from rules_engine.base.input_notes import note
from rules_engine.errors import InputError, Message
from rules_engine.games import GAMES

if TYPE_CHECKING:
    from parts.kit.run import Result


def customiser_start(settings: Mapping[str, Any], flags: Mapping[str, Any]) -> dict[str, Any]:
    """For `--serve`: the settings that the form starts with. `flags` are the other flags."""
    from parts.storage.stored_kit import read_config

    named = overlay(read_config(flags["config"]) if flags["config"] else {}, read_flags(settings))
    spelling = {"colors": "color", "parts": "part", "as_json": "json", "fit_test": "fit-test"}
    for_a_kit = flags.keys() - {"config", "no_cache", "jobs"}
    if clashing := [f"--{spelling.get(it, it)}" for it in flags if it in for_a_kit and flags[it]]:
        raise InputError(f"--serve opens a page and writes no kit; drop {', '.join(clashing)}")
    return named


def generate(
    settings: Mapping[str, Any],
    *,
    parts: tuple[str, ...],
    fit_test: bool,
    no_cache: bool,
    rebuild: bool,
    profile: Path | None,
    **flags: Any,
) -> "Result":
    """Build the kit, with a progress bar. The other `flags` are fields of a `Request`."""
    from parts.building.forking import head_start

    named = read_flags(settings)
    # A spare usually comes from a stored mesh, and needs no CadQuery.
    if no_cache or rebuild or not parts:
        head_start(use_cache=not no_cache)

    from parts.kit.jobs.request import Request
    from parts.kit.run import build_kit
    from parts.slicing.own_profile import read_profile
    from rules_engine.base.progress import progress_bar

    request = Request(
        named,
        parts=(*parts, "fit-test") if fit_test else parts,
        rebuild=rebuild or no_cache,
        finds_kit=True,
        use_cache=not no_cache,
        profile=read_profile(profile) if profile else None,
        **flags,
    )
    with progress_bar() as on_step:
        return build_kit(request, on_step)


def starting_values(game: str, named: Path | None, config: Path | None) -> dict[str, Any]:
    """What a game's own commands start from: the settings file, or else the kit, if any."""
    folder = find_kit(game, named, config)
    if named and game_in(folder) != game:
        raise InputError(
            f"{folder} holds no kit of {GAMES[game].title}; name its folder with --kit"
        )
    if not config and game_in(folder) != game:
        return {}
    # Imported late, so that a command with no kit starts at once.
    from parts.storage.stored_kit import StoredKit, read_config

    if config:
        return read_config(config)
    note(Message("using the settings of the kit in {folder}", folder=shown_folder(folder)))
    return StoredKit.open(folder).values
