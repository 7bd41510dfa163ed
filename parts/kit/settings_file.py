"""A kit's `settings.toml`, which makes the same kit again with `--config`."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from parts.settings.config import config_text
from parts.settings.registry import SETTINGS
from parts.settings.shared import Settings
from parts.storage.input_files import input_paths
from parts.storage.paths import SETTINGS_FILE
from parts.storage.stored_kit import StoredKit
from rules_engine.files.backups import free_name


def own_settings_file(stored: StoredKit) -> str | None:
    """The name of the kit's settings file, if it is there and unchanged."""
    listed = (path for path in stored.manifest.files if path.endswith(".toml") and "/" not in path)
    return next(filter(stored.is_intact, listed), None)


def settings_file_name(stored: StoredKit) -> str:
    """A settings file that the user wrote or edited is theirs, so ours takes another name."""
    usual = stored.folder / SETTINGS_FILE
    if name := own_settings_file(stored):
        return name
    return free_name(usual, "kit").name if os.path.lexists(usual) else SETTINGS_FILE


def values_to_save(settings: Settings) -> dict[str, Any]:
    """Without another game's settings, and without a layer height that follows the nozzle."""
    saved = settings.to_save
    if settings.layer_height is None:
        saved.pop("layer_height", None)
    return {name: saved[name] for name in saved if SETTINGS[name].applies_to(settings.game)}


def relative_inputs(settings: Settings, folder: Path) -> dict[str, str | None]:
    """The paths of the user's files that lie in the kit's folder, and so move along with it."""
    home = Path(os.path.realpath(folder))
    paths = {name: Path(path) for name, path in input_paths(settings.values).items()}
    inside = {
        name: path.relative_to(home) for name, path in paths.items() if path.is_relative_to(home)
    }
    return {name: path.as_posix() for name, path in inside.items()}


def settings_bytes(settings: Settings, paths: Mapping[str, str | None]) -> bytes:
    """`paths` replace those of the user's files."""
    values = {name: paths.get(name, value) for name, value in values_to_save(settings).items()}
    return config_text(values).encode(errors="replace")
