"""Errors and their fixes as the page shows them: translated, and with labels in place of flags."""

from collections.abc import Mapping
from string import Formatter
from typing import Any

from parts.customiser.form import as_typed
from parts.customiser.words import Words
from parts.settings import kinds
from parts.settings.input_keys import setting_at
from parts.settings.mentions import Flag, Key
from parts.settings.registry import SETTINGS
from parts.settings.spools import Spools
from rules_engine.errors import Message, Term


class _LocalNumbers(Formatter):
    """Writes numbers with a language's own separators."""

    def __init__(self, words: Words) -> None:
        decimal = words.texts.plain("language.decimal")
        self._separators = str.maketrans(".,", decimal + ("," if decimal == "." else "\u00a0"))

    def format_field(self, value: Any, format_spec: str) -> str:
        text = format(value, format_spec)
        return text.translate(self._separators) if isinstance(value, int | float) else text


def _label(key: str, words: Words) -> str:
    label, team = words.translated(setting_at(key).label), key.partition(".")[2]
    text = f"{label}, {words.texts.plain(f'color.{team}')}" if team else label
    return words.texts.plain("form.quoted", text=text)


def _rendered(value: object, words: Words) -> object:
    """A message or one of its values. Text and numbers stay as they are."""
    match value:
        case Message():
            values = {name: _rendered(item, words) for name, item in value.values.items()}
            return _LocalNumbers(words).vformat(words.translated(value.form_template), (), values)
        case Term(key):
            return words.texts.plain(key)
        case Key(name) | Flag(name, None):
            return _label(name, words)
        case Flag(name, suggested):
            if isinstance(suggested, str) and isinstance(SETTINGS[name].type, kinds.Choice):
                suggested = words.choice(SETTINGS[name], suggested)
            return _rendered(Message("{value} for {name}", value=suggested, name=Key(name)), words)
    return value


def capitalised(line: str) -> str:
    """Return the line with a capital first letter, unless it starts with a file name."""
    first_word = line.partition(" ")[0].rstrip(",:").replace("’", "")
    return line[0].upper() + line[1:] if first_word.isalpha() else line


def error_text(message: str | Message, file_names: Mapping[str, str], words: Words) -> str:
    """`file_names` has what the user calls each uploaded file, by its path on the server."""
    text = "\n".join(map(capitalised, str(_rendered(message, words)).split("\n")))
    for path, name in file_names.items():
        text = text.replace(path, name)
    return text


def mentioned(value: object) -> set[str]:
    """The settings that a message speaks of."""
    if isinstance(value, Message):
        return {name for item in value.values.values() for name in mentioned(item)}
    return {value.setting} if isinstance(value, Key | Flag) else set()


def _shown_value(name: str, value: Any, words: Words) -> object:
    setting = SETTINGS[name]
    if isinstance(setting.type, kinds.Choice):
        return Message.all_of(words.choice(setting, it) for it in as_typed(value).split(","))
    if isinstance(setting.type, Spools):
        return Message.all_of(map(words.spool, value))
    if isinstance(setting.type, kinds.Number):
        return setting.type.with_unit(value)
    return as_typed(value)


def fix_label(name: str, value: object, words: Words) -> str:
    """What the button says that gives the setting this value."""
    if value is None:
        label = Message("Clear {name}", name=Key(name))
    elif value is False:
        label = Message("Switch off {name}", name=Key(name))
    else:
        shown = _shown_value(name, value, words)
        label = Message("Set {name} to {value}", name=Key(name), value=shown)
    return str(_rendered(label, words))
