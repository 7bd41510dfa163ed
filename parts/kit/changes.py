"""A run's settings, and how they differ from those of a stored kit."""

import contextlib
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from parts.kit.inputs import has_stored_content, only_inputs
from parts.kit.request import Request, settings_from
from parts.planning.part import ShapeId
from parts.planning.plan import catalogue, shapes_of
from parts.settings.registry import SETTINGS, inherited_settings, read_values
from parts.settings.shared import Settings
from parts.storage.input_files import input_paths, located
from parts.storage.manifest import Manifest
from parts.storage.stored_kit import StoredKit
from rules_engine.errors import InputError


def kit_at(folder: Path) -> StoredKit:
    """Return the folder's kit, or an empty one if it is unreadable: it is only a hint."""
    with contextlib.suppress(InputError):
        return StoredKit.open(folder)
    return StoredKit(folder)


def _inherited_values(request: Request, stored: StoredKit) -> dict[str, Any]:
    """What a new kit takes from the folder's kit or, for a spare, from the one in `output/`."""
    game = request.named.get("game", Settings.game)
    if not stored and (request.parts or request.fit_test):
        stored = kit_at(request.usual_folder)
    if not stored or stored.manifest.settings["game"] != game:
        return {}
    return {each.name: stored.manifest.settings[each.name] for each in inherited_settings(game)}


def _moved_inputs(request: Request) -> dict[str, str]:
    """A kit's own settings file names its font and deck where they were before the kit moved."""
    paths = input_paths(request.named)
    kit = kit_at(request.config.parent) if request.config and paths else StoredKit()
    return {
        name: located(kit.folder, path, kit.manifest.inputs[name])
        for name, path in paths.items()
        if kit.manifest.inputs.get(name) and Path(path).is_absolute()
    }


def settings_for(request: Request, stored: StoredKit) -> Settings:
    """A run for some parts takes the settings that it does not name from the folder's kit."""
    named = {**request.named, **_moved_inputs(request)}
    if not (request.is_partial and stored):
        return settings_from(_inherited_values(request, stored), named)
    if "format" in named:
        # Formats add up like parts do, or asking for one STEP file would remove every STL.
        formats = stored.manifest.settings.get("format", Settings.format)
        named |= read_values({"format": named["format"] + formats})
    before = stored.manifest.settings
    if named.get("printer", "") == before.get("printer"):
        # Naming it again keeps the bed that it had when the kit was made.
        del named["printer"]
    settings = settings_from(before, named)
    if request.profile and named.get("bed") == request.profile.supplied["bed"]:
        return _on_stored_bed(settings, settings_from(before))
    return settings


def _on_stored_bed(settings: Settings, before: Settings) -> Settings:
    """A profile's larger bed gives way to the kit's own, where it would change the kit's shapes."""
    kept = with_value_of(before, "bed", settings)
    return (
        kept if settings.print_bed.holds(kept.print_bed) and reshaped(kept, settings) else settings
    )


def _effective(settings: Settings) -> Mapping[str, Any]:
    return settings.values | {"layer_height": settings.limits.layer}


def changed_settings(manifest: Manifest, settings: Settings) -> list[str]:
    """Return the settings that differ from the kit's. A file that only moved is no change."""
    if not manifest.settings:
        return []
    before, after = _effective(settings_from(manifest.settings)), _effective(settings)
    return [
        name
        for name, value in after.items()
        if value != before[name]
        and SETTINGS[name].applies_to(settings.game)
        and not has_stored_content(name, value, manifest)
    ]


def shape_keys(settings: Settings) -> dict[ShapeId, str]:
    """For each shape, a key that changes with every setting that affects it, inputs apart."""
    plain = only_inputs(settings)
    return {shape: recipe.key for shape, recipe in shapes_of(plain, catalogue(plain)).items()}


def reshaped(before: Settings, after: Settings) -> set[ShapeId]:
    """Return the shapes that differ between the two settings, or exist in only one."""
    if only_inputs(before) == only_inputs(after):
        return set()
    old, new = shape_keys(before), shape_keys(after)
    return {shape for shape in old.keys() | new.keys() if old.get(shape) != new.get(shape)}


def with_value_of(other: Settings, name: str, settings: Settings) -> Settings:
    """`settings`, with this one value taken from `other`."""
    names = ("printer", "bed") if name in ("printer", "bed") else (name,)
    return replace(settings, **{each: getattr(other, each) for each in names})
