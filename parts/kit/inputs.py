"""The user's lid text, font and deck: which parts need them, and whether they have changed."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from parts.lettering.installed_fonts import is_installed
from parts.planning.design import design_of
from parts.planning.part import Part
from parts.settings.registry import SETTINGS
from parts.settings.shared import Settings
from parts.storage.manifest import Manifest
from rules_engine.errors import InputError
from rules_engine.files.checksums import checksum_on_disk
from rules_engine.files.paths import is_file


def inputs_of(settings: Settings, made: Iterable[str]) -> set[str]:
    """The settings that supply the input for these kinds of part, or these sheets."""
    wanted = set(made)
    made_from = design_of(settings.game).made_from
    return {name for name, things in made_from.items() if wanted.intersection(things)}


def only_inputs(settings: Settings, needed: Collection[str] = ()) -> Settings:
    """The settings with every other input left out, so that planning does not read it.

    A part that is not built needs only its name and footprint, which no input changes.
    """
    unneeded = design_of(settings.game).made_from.keys() - needed
    empty: dict[str, Any] = {name: "" if name == "lid_text" else None for name in unneeded}
    return replace(settings, **empty)


def missing_inputs(settings: Settings) -> set[str]:
    """Return the settings that name a file or an installed font that does not exist."""

    def is_there(name: str, value: str) -> bool:
        if SETTINGS[name].is_path(value):
            return is_file(Path(value))
        return name != "lid_font" or is_installed(value)

    given = {name: getattr(settings, name) for name in design_of(settings.game).made_from}
    return {name for name, value in given.items() if value and not is_there(name, value)}


def has_stored_content(name: str, value: Any, manifest: Manifest) -> bool:
    """Whether the value names a file with the content that the kit's parts were built from."""
    stored = manifest.inputs.get(name)
    return (
        bool(stored) and SETTINGS[name].is_path(value) and checksum_on_disk(Path(value)) == stored
    )


def edited_inputs(settings: Settings, manifest: Manifest) -> set[str]:
    """Return the settings whose file has changed since the kit's parts were built from it."""
    return {
        name
        for name in design_of(settings.game).made_from
        if manifest.inputs.get(name)
        and SETTINGS[name].is_path(value := getattr(settings, name))
        and is_file(Path(value))
        and not has_stored_content(name, value, manifest)
    }


def made_from(settings: Settings, names: Iterable[str], parts: Iterable[Part]) -> set[str]:
    """The ids of those parts that any of these settings supplies an input for."""
    wanted = set(names)
    return {part.id for part in parts if inputs_of(settings, [part.kind]) & wanted}


def missing_input_advice(settings: Settings, missing: Iterable[str]) -> str:
    return "; ".join(
        f"{getattr(settings, name)} is gone; give it again with --{SETTINGS[name].key} FILE"
        for name in sorted(missing)
    )


def refuse_missing(settings: Settings, missing: Collection[str], parts: Iterable[Part]) -> None:
    """Raise an `InputError` for the first of these parts that needs a missing input."""
    for part in parts:
        if names := inputs_of(settings, [part.kind]).intersection(missing):
            raise InputError(f"{part.id} cannot be made: {missing_input_advice(settings, names)}")
