"""The sheets' words for things, so that a user may write them in any of the sheets' languages."""

import tomllib
from functools import cache
from pathlib import Path

from rules_engine.base.names import normalise, unaccented
from rules_engine.sheets.options import TEXT_FOLDER

_MORE_COLORS = {
    "red": ("roja", "rossa"),
    "orange": ("arancio",),
    "yellow": ("amarilla", "gialla"),
    "green": ("verte", "gruen"),
    "blue": ("bleue", "azzurro"),
    "purple": ("violett", "violette", "violeta", "morada"),
    "multi": ("mehrfarbig",),
    "grey": ("grise", "grigia"),
}


def as_word(typed: str) -> str:
    """The form in which words are looked up: `Clé à molette` is `cle-a-molette`."""
    return unaccented(normalise(typed))


@cache
def vocabulary(folder: Path, table: str) -> dict[str, str]:
    """For each word of a table such as `plumbs.shape`, in every language, its entry's name."""
    meanings: dict[str, str] = {}
    for path in sorted(folder.glob("*.toml")):
        entries = tomllib.loads(path.read_text("utf-8"))
        for key in table.split("."):
            entries = entries.get(key, {})
        meanings |= {as_word(word): name for name, word in entries.items()}
    return meanings


def color_meant(typed: str) -> str | None:
    more = (name for name, words in _MORE_COLORS.items() if as_word(typed) in words)
    return next(more, None) or vocabulary(TEXT_FOLDER, "color").get(as_word(typed))
