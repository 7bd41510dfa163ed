"""The `generate-parts` command line that gives certain settings, to show to a user."""

from collections.abc import Iterable, Mapping
from typing import Any

from parts.settings.registry import SETTINGS
from parts.settings.shared import Settings
from parts.settings.spools import Spools
from rules_engine.command_line.shell_quoting import shell_line


def repeated(flag: str, values: Iterable[str]) -> list[str]:
    return [word for value in values for word in (flag, value)]


def _flags(name: str, value: Any) -> list[str]:
    flag = f"--{SETTINGS[name].key}"
    if isinstance(value, bool):
        return [flag if value else f"--no-{SETTINGS[name].key}"]
    if value in (None, (), {}):
        return [flag, ""]
    if isinstance(value, Mapping):
        return repeated(flag, (f"{color}={item}" for color, item in value.items()))
    if isinstance(SETTINGS[name].type, Spools):
        return [flag, ",".join(value)]
    if isinstance(value, tuple):
        return repeated(flag, value)
    return [flag, f"{value:g}" if isinstance(value, float) else str(value).replace("\n", "\\n")]


def command_line(values: Mapping[str, Any], *more: str) -> str:
    """`more` are further words."""
    flags = (word for name, value in values.items() for word in _flags(name, value))
    return shell_line(["generate-parts", *flags, *more])


def shown_settings(names: Iterable[str], settings: Settings) -> str:
    """These settings for a message, as in `--scale 0.85 and no --printer`."""

    def shown(name: str) -> str:
        value = settings.limits.layer if name == "layer_height" else settings.values[name]
        is_unset = value in (None, (), {})
        return f"no --{SETTINGS[name].key}" if is_unset else shell_line(_flags(name, value))

    return " and ".join(map(shown, names))
