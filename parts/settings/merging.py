"""Checked settings from layers of values, and how two sets of them differ."""

import os
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from parts.settings.input_keys import files_in, with_entries
from parts.settings.kinds import SettingError
from parts.settings.mentions import Flag
from parts.settings.registry import SETTINGS, AllSettings, overlay
from parts.settings.shared import Settings
from rules_engine.base.input_notes import note
from rules_engine.errors import Message
from rules_engine.files.paths import at_home


def settings_from(*layers: Mapping[str, Any]) -> Settings:
    """Checked settings with full paths, and without those of another game."""
    values = overlay(*layers)
    paths = {key: os.path.realpath(at_home(it)) for key, it in files_in(values).items()}
    values = with_entries(values, paths)
    settings = AllSettings(**values)
    settings.check()
    return AllSettings(**{n: v for n, v in values.items() if SETTINGS[n].applies_to(settings.game)})


def with_values_of(other: Settings, names: Collection[str], settings: Settings) -> Settings:
    return replace(settings, **{name: other.values[name] for name in names})


def differing(before: Settings, after: Settings) -> list[str]:
    """The names of the settings that differ. A layer height counts by what it comes to."""
    old, new = (it.values | {"layer_height": it.limits.layer} for it in (before, after))
    return [name for name in new if new[name] != old[name]]


def with_flags(start: Mapping[str, Any], flags: Mapping[str, Any]) -> Settings:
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
    new, old = (Flag(next(it for it in either if it in names)) for names in (flags, stored))
    # A form has no kit to start from, and so needs no words for this.
    note(Message("{new} replaces {old}.", form="", new=new, old=old))
    return with_flags({name: start[name] for name in start if name != stored[0]}, flags)
