"""The commands that a run suggests. Each is complete, and works from the current folder."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from parts.kit.request import Request, settings_from
from parts.kit.settings_file import own_settings_file, values_to_save
from parts.settings.command import command_line, repeated
from parts.settings.registry import AllSettings, overlay
from parts.storage.paths import default_folder
from parts.storage.stored_kit import StoredKit


def selection_flags(request: Request) -> list[str]:
    flags = [*repeated("--color", request.colors), *repeated("--part", request.parts)]
    return [*flags, "--fit-test"] if request.fit_test else flags


def slicing_flags(request: Request) -> list[str]:
    return (
        ["--profile", str(request.profile.path), "--gcode"]
        if request.gcode and request.profile
        else []
    )


def command_in(
    folder: Path, game: str, flags: Sequence[str], changes: Mapping[str, Any] | None = None
) -> str:
    """A run into this folder, which takes its other settings from the kit there."""
    output = [] if folder == default_folder(game) else ["-o", str(folder)]
    values = {**AllSettings(game=game).chosen, **(changes or {})}
    return command_line(values, *flags, *output, overrides=True)


def command_like(
    kit: StoredKit, changes: Mapping[str, Any], flags: Sequence[str], output: Path
) -> str:
    """A run into `output` with all of the kit's settings, apart from `changes`."""
    words = [*flags, "-o", str(output)]
    if name := own_settings_file(kit):
        return command_line(changes, *words, config=kit.folder / name, overrides=True)
    saved = values_to_save(settings_from(kit.manifest.settings))
    return command_line(overlay(saved, changes), *words)
