"""The `generate-parts` command line that gives certain settings, to show to a user."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from parts.settings.registry import SETTINGS
from parts.settings.shared import Settings
from parts.settings.spools import Spools
from rules_engine.command_line.shell_quoting import shell_line


def repeated(flag: str, values: Iterable[str]) -> list[str]:
    return [word for value in values for word in (flag, value)]


def _flags(name: str, value: Any, overrides: bool) -> list[str]:
    flag = f"--{SETTINGS[name].key}"
    if isinstance(value, bool):
        if value == SETTINGS[name].default and not overrides:
            return []
        return [flag if value else f"--no-{SETTINGS[name].key}"]
    if isinstance(value, Mapping):
        return repeated(flag, (f"{color}={item}" for color, item in value.items()))
    if isinstance(SETTINGS[name].type, Spools):
        return [flag, ",".join(value)]
    if isinstance(value, tuple):
        return repeated(flag, value)
    return [flag, f"{value:g}" if isinstance(value, float) else str(value).replace("\n", "\\n")]


def command_line(
    values: Mapping[str, Any], *more: str, config: Path | str | None = None, overrides: bool = False
) -> str:
    """`more` are further words, and `config` a settings file.

    With `overrides`, the values replace those of a file or a kit, so a default is spelled out too.
    """
    start = ["generate-parts", "--config", str(config)] if config else ["generate-parts"]
    flags = (word for name, value in values.items() for word in _flags(name, value, overrides))
    return shell_line([*start, *flags, *more])


def shown_setting(name: str, settings: Settings, *, with_flag: bool = True) -> str:
    """A setting's value for a message: `--scale 0.85`, or without the flag `0.85`."""
    value, flag = settings.values[name], f"--{SETTINGS[name].key}"
    if name == "layer_height":
        value = settings.limits.layer
    if isinstance(value, bool):
        shown = "on" if value else "off"
    elif value is None or value in ({}, ()):
        shown = "unset"
    else:
        shown = shell_line(word for word in _flags(name, value, True) if word != flag)
    return f"{flag} {shown}" if with_flag else shown
