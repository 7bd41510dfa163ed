"""The keys of a kit's inputs: a setting's name, or for one entry of a table `figure.purple`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from parts.settings.registry import SETTINGS
from parts.settings.setting import Setting


def setting_at(key: str) -> Setting:
    return SETTINGS[key.partition(".")[0]]


def value_at(values: Mapping[str, Any], key: str) -> Any:
    """None if it is not set."""
    name, _, entry = key.partition(".")
    return (values.get(name) or {}).get(entry) if entry else values.get(name)


def files_in(values: Mapping[str, Any], folder: Path = Path()) -> dict[str, str]:
    """The files that these settings name, by key. They are looked for from `folder`."""
    entries: dict[str, Any] = {}
    for name, value in values.items():
        is_table = isinstance(value, Mapping)
        entries |= {f"{name}.{k}": it for k, it in value.items()} if is_table else {name: value}
    return {key: it for key, it in entries.items() if setting_at(key).is_path(it, folder)}


def with_entries(values: Mapping[str, Any], entries: Mapping[str, Any]) -> dict[str, Any]:
    """The settings with these values, by key. None takes an entry out of its table."""
    changed = dict(values)
    for key, value in entries.items():
        name, _, entry = key.partition(".")
        if entry:
            table = {**(changed.get(name) or {}), entry: value}
            changed[name] = {each: it for each, it in table.items() if it is not None}
        else:
            changed[name] = value
    return changed


def label_of(key: str) -> str:
    """For a sentence: `lid picture`, or `purple figure`."""
    return " ".join(reversed(key.split("."))).replace("_", " ")


def flag_for(key: str, value: str) -> str:
    """How the command line gives it this value: `--figure purple=FILE`."""
    entry = key.partition(".")[2]
    return f"--{setting_at(key).key} " + (f"{entry}={value}" if entry else value or '""')
