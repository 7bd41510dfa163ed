"""The one rule by which every command finds a game's kit. Light to import."""

import contextlib
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from parts.settings.command import command_line
from parts.settings.shared import Settings
from parts.storage.paths import MANIFEST, default_folder
from rules_engine.errors import InputError
from rules_engine.files.paths import is_file
from rules_engine.files.reading import read_text
from rules_engine.games import GAMES

LARGEST_MANIFEST = 2_000_000


def game_in(folder: Path) -> str | None:
    """The game of the folder's kit, also if its manifest is damaged, which is then reported."""
    with contextlib.suppress(InputError):
        text = read_text(folder / MANIFEST, LARGEST_MANIFEST) if is_file(folder / MANIFEST) else ""
        found = re.search(r'"game"\s*:\s*"(\w+)"', text)
        # Other programs have files of this name too.
        if found and found[1] in GAMES and '"format"' in text:
            return found[1]
    return None


def find_kit(game: str | None, named: Path | None = None, config: Path | None = None) -> Path:
    """The named folder; else that of `config`; else the current one; else `output/GAME`.

    The second and third count only if they hold a kit of `game`, or with None of any game.
    """
    if named:
        return named
    for folder in (*([config.parent] if config else []), Path()):
        if (held := game_in(folder)) and game in (None, held):
            return folder
    return default_folder(game or Settings.game)


def command_in(
    folder: Path, game: str, flags: Sequence[str] = (), changes: Mapping[str, Any] | None = None
) -> str:
    """A `generate-parts` command for the kit in this folder, to run from the current one."""
    named = {} if game == (game_in(folder) or Settings.game) else {"game": game}
    is_found = folder == find_kit(named.get("game"))
    return command_line(
        named | dict(changes or {}), *flags, *([] if is_found else ["-o", str(folder)])
    )
