"""Errors and their fixes as the page shows them, with labels where the terminal has flags."""

from collections.abc import Mapping

from parts.customiser.form import as_typed, choice_label
from parts.settings import kinds
from parts.settings.mentions import Flag, Key
from parts.settings.registry import SETTINGS
from rules_engine.errors import Message


def _label(name: str) -> str:
    return f"“{SETTINGS[name].label}”"


def _rendered(value: object) -> object:
    """A message or one of its values. Text and numbers stay as they are."""
    match value:
        case Message():
            values = {name: _rendered(item) for name, item in value.values.items()}
            return value.form_template.format_map(values)
        case Key(name) | Flag(name, None):
            return _label(name)
        case Flag(name, str(choice)) if isinstance(SETTINGS[name].type, kinds.Choice):
            return f"{choice_label(SETTINGS[name], choice)} for {_label(name)}"
        case Flag(name, suggested):
            return f"{_rendered(suggested)} for {_label(name)}"
    return value


def _capitalised(line: str) -> str:
    """Unless it starts with the name of a file."""
    return line[0].upper() + line[1:] if line.partition(" ")[0].isalpha() else line


def error_text(message: str | Message, file_names: Mapping[str, str]) -> str:
    """`file_names` has what the user calls each uploaded file, by its path on the server."""
    text = str(_rendered(message))
    for path, name in file_names.items():
        text = text.replace(path, name)
    return "\n".join(map(_capitalised, text.split("\n")))


def fix_label(name: str, value: object) -> str:
    """What the button says that gives the setting this value."""
    setting = SETTINGS[name]
    if value is None:
        return f"Clear {_label(name)}"
    shown = as_typed(value)
    if isinstance(setting.type, kinds.Choice):
        shown = " and ".join(choice_label(setting, choice) for choice in shown.split(","))
    elif isinstance(setting.type, kinds.Number):
        shown = f"{shown} {setting.type.unit}".strip()
    return f"Set {_label(name)} to {shown}"
