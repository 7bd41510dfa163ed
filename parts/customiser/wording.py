"""The command line's messages, in the words that the page shows."""

import re

from parts.customiser.form import as_typed, choice_label
from parts.settings import kinds
from parts.settings.printers import PRINTERS
from parts.settings.registry import SETTINGS

_LABELS = {setting.key: setting.label for setting in SETTINGS.values()}
#: Without its dashes, only a key that is no ordinary word can be told from one.
_JARGON = "|".join(key for key in _LABELS if "-" in key)
_KEY_OR_QUOTE = re.compile(
    rf"""(?<![\w.-])(?:'(?:\\.|[^'\\])*'|"[^"]*"|--([a-z-]+)|({_JARGON})(?![\w.-]))"""
)
_REWORDINGS = {
    r"--help lists them\.": "pick one from the list.",
    r"; in TOML, put them in quotes| or, with its front left corner, \S+$": "",
    r"(?<='\S') \(U\+[^)]*\)": "",
    r"^([\w-]+) does not fit": r"the part '\1' does not fit",
    r"^(\w+) is empty; choose one or more .*": r"tick at least one \1",
}
_SUGGESTION = re.compile(r"(did you mean | or )'([\w-]+)'")


def _labelled(found: re.Match[str]) -> str:
    """What stands in quotes is the user's, and stays."""
    key = found[1] or found[2]
    return f"“{_LABELS[key]}”" if key in _LABELS else found[0]


def _printer_named(found: re.Match[str]) -> str:
    return found[1] + PRINTERS[found[2]].name if found[2] in PRINTERS else found[0]


def in_page_words(message: str) -> str:
    for pattern, reworded in _REWORDINGS.items():
        message = re.sub(pattern, reworded, message)
    message = _KEY_OR_QUOTE.sub(_labelled, _SUGGESTION.sub(_printer_named, message))
    # "Use --scale 0.9" reads as "use 0.9 for “Scale”".
    message = re.sub(
        r"(?<= )(“[\w ]+”) (\d[\dx.]*\d|\d)( or (?:less|more))?", r"\2\3 for \1", message
    )
    # The first word may be the name of a file.
    return re.sub(r"(?m)^[a-z](?=[a-z]* )", lambda first: first[0].upper(), message)


def mend_label(name: str, value: object) -> str:
    """What the button says that gives the setting this value."""
    setting = SETTINGS[name]
    if value is None:
        return f"Clear “{setting.label}”"
    shown = as_typed(value)
    if isinstance(setting.type, kinds.Choice):
        shown = " and ".join(choice_label(setting, choice) for choice in shown.split(","))
    elif isinstance(setting.type, kinds.Number):
        shown = f"{shown} {setting.type.unit}".strip()
    return f"Set “{setting.label}” to {shown}"
