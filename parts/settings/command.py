"""The `generate-parts` command line that gives certain settings, to show to a user."""

from collections.abc import Iterable, Mapping
from typing import Any

from parts.settings.registry import SETTINGS
from rules_engine.command_line.shell_quoting import shell_line


def repeated(flag: str, values: Iterable[str]) -> list[str]:
    return [word for value in values for word in (flag, value)]


def _flags(name: str, value: Any) -> list[str]:
    flag = f"--{SETTINGS[name].key}"
    if isinstance(value, bool):
        if value == SETTINGS[name].default:
            return []
        return [flag if value else f"--no-{SETTINGS[name].key}"]
    if isinstance(value, Mapping):
        return repeated(flag, (f"{color}={item}" for color, item in value.items()))
    if isinstance(value, tuple):
        return repeated(flag, value)
    return [flag, f"{value:g}" if isinstance(value, float) else str(value).replace("\n", "\\n")]


def command_line(values: Mapping[str, Any], *more: str) -> str:
    words = ["generate-parts", *(w for name, v in values.items() for w in _flags(name, v)), *more]
    return shell_line(words)
