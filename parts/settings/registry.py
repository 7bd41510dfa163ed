"""All the settings together, the shared ones and each game's, and reading values for them."""

import inspect
from collections.abc import Mapping, Sequence
from dataclasses import fields, make_dataclass
from typing import Any

from parts.settings.kinds import PerTeam, SettingError
from parts.settings.mentions import Key
from parts.settings.print_limits import THICKEST_LAYER
from parts.settings.setting import settings_of
from parts.settings.shared import Settings
from parts.settings.spools import spool_name
from rules_engine.base.names import choose
from rules_engine.errors import InputError, Message, raise_all
from rules_engine.games import GAMES


def combine(games: Sequence[type[Settings]]) -> type[Settings]:
    """A subclass of every game's settings class.

    Raises `TypeError` if two classes define one setting, since one would silently win.
    """
    combined = make_dataclass("AllSettings", [], bases=tuple(reversed(games)), frozen=True)
    for name in (field.name for field in fields(combined)):
        owners = [
            base.__name__
            for base in reversed(combined.__mro__)
            if name in vars(base) or name in inspect.get_annotations(base)
        ]
        if len(owners) > 1:
            raise TypeError(
                f"the setting '{name}' is defined by both {owners[0]} and {owners[1]}; "
                "rename one, or define it only in Settings if the games share it"
            )
    return combined


#: Every game's settings in one class, since a manifest stores them all.
AllSettings = combine([entry.module("settings", "parts").SETTINGS for entry in GAMES.values()])
SETTINGS = settings_of(AllSettings)
OTHER_SPELLINGS = {"colour_name": "color_name", "shades": "shade", "language": "lang"}


def read_values(typed: Mapping[str, object]) -> dict[str, Any]:
    """Check the settings that someone named, and report every error at once."""
    values: dict[str, Any] = {}
    errors = []
    for key, value in typed.items():
        try:
            spelling = key.strip().casefold().replace("-", "_")
            name = OTHER_SPELLINGS.get(spelling) or choose(
                "setting", key, (setting.key for setting in SETTINGS.values())
            ).replace("-", "_")
            if name in values:
                message = Message("{name} is given twice; keep one", name=Key(name))
                raise SettingError(name, message, value=value)
            if value is not None:
                values[name] = SETTINGS[name].read(value)
        except InputError as error:
            errors.append(error)
    if values.get("printer") and values.get("bed"):
        template = "printer {printer} has a bed of its own; give printer or bed"
        message = Message(template, printer=values["printer"])
        fixes = {"bed": None, "printer": None}
        errors.append(SettingError("bed", message, fixes, value=values["bed"]))
    raise_all(errors)
    return values


def _outdated_by(layer: Mapping[str, Any], earlier: Mapping[str, Any]) -> set[str]:
    """The earlier settings that make no sense beside this layer's."""
    names = {"printer", "bed"} if layer.get("printer") or layer.get("bed") else set()
    if layer.get("one_filament"):
        names |= {"spools", "assign"}
    if layer.get("spools"):
        names.add("one_filament")
    old = [*map(spool_name, earlier.get("spools", ()))]
    if old and [*map(spool_name, layer.get("spools", old))] != old:
        names.add("assign")
    if (
        layer.get("nozzle")
        and (earlier.get("layer_height") or 0) > THICKEST_LAYER * layer["nozzle"] + 1e-9
    ):
        names.add("layer_height")
    return names


def _without_cleared(merged: Mapping[str, Any], layer: Mapping[str, Any]) -> dict[str, Any]:
    """The teams' tables, less the entries that this layer clears."""
    tables = {}
    for name, table in merged.items():
        if isinstance(kind := SETTINGS[name].type, PerTeam):
            described = layer.get(kind.describes or name)
            kept = (it for it in table if table[it] and (described or {}).get(it) != "")
            is_emptied = described == {} and name not in layer
            tables[name] = {} if is_emptied else {team: table[team] for team in kept}
    return tables


def overlay(*layers: Mapping[str, Any]) -> dict[str, Any]:
    """Checked values merged so that later layers win."""
    merged: dict[str, Any] = {}
    for layer in layers:
        outdated = _outdated_by(layer, merged)
        merged = {name: value for name, value in merged.items() if name not in outdated}
        for name, value in layer.items():
            adds_up = value and isinstance(value, dict)
            merged[name] = {**merged.get(name, {}), **value} if adds_up else value
        merged |= _without_cleared(merged, layer)
    return merged
