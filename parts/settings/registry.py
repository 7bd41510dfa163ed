"""All the settings together, the shared ones and each game's, and reading values for them."""

from collections.abc import Mapping
from dataclasses import make_dataclass
from typing import Any

from parts.settings.setting import Setting, settings_of
from parts.settings.shared import Settings
from rules_engine.base.names import choose
from rules_engine.errors import InputError
from rules_engine.games import GAMES

#: It is an instance of every game's own class, since a manifest stores every setting.
AllSettings: type[Settings] = make_dataclass(
    "AllSettings",
    [],
    bases=tuple(entry.module("settings", "parts").SETTINGS for entry in reversed(GAMES.values())),
    frozen=True,
)
SETTINGS = settings_of(AllSettings)
OTHER_SPELLINGS = {"colour_name": "color_name", "shades": "shade", "language": "lang"}


def read_values(typed: Mapping[str, object]) -> dict[str, Any]:
    """Check the settings that someone named, and report every fault at once."""
    values: dict[str, Any] = {}
    faults = []
    for key, value in typed.items():
        try:
            spelling = key.strip().casefold().replace("-", "_")
            name = OTHER_SPELLINGS.get(spelling) or choose(
                "setting", key, (setting.key for setting in SETTINGS.values())
            ).replace("-", "_")
            if name in values:
                raise InputError(f"{SETTINGS[name].key} is given twice; keep one")
            if value is not None:
                values[name] = SETTINGS[name].type.read(SETTINGS[name].key, value)
        except InputError as error:
            faults.append(str(error))
    if "printer" in values and "bed" in values:
        faults.append(f"printer {values['printer']} has a bed of its own; give printer or bed")
    if faults:
        raise InputError("\n".join(faults))
    return values


def overlay(*layers: Mapping[str, Any]) -> dict[str, Any]:
    """Checked values merged so that later layers win."""
    merged: dict[str, Any] = {}
    for layer in layers:
        if "printer" in layer or "bed" in layer:
            merged = {key: value for key, value in merged.items() if key not in ("printer", "bed")}
        for name, value in layer.items():
            merged[name] = {**merged.get(name, {}), **value} if isinstance(value, dict) else value
    return merged


def lasting(game: str) -> list[Setting]:
    """The settings that a folder keeps from one kit of this game to the next."""
    return [each for each in SETTINGS.values() if each.formerly and each.game == game]


def as_formerly(values: Mapping[str, Any]) -> dict[str, Any]:
    """Stored values, with what they meant for the settings that did not exist yet."""
    game = values.get("game", Settings.game)
    return {each.name: each.formerly for each in lasting(game)} | dict(values)
