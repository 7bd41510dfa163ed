"""The names of the `animals` style's figures, from `animals.toml`."""

import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from rules_engine.base.names import normalise, unaccented
from rules_engine.plouf.layout import ANIMAL_OF


class Names(NamedTuple):
    alone: str
    in_sentence: str


class Figure(NamedTuple):
    id: str
    also: Sequence[str]
    names: Mapping[str, Sequence[str]]

    def names_in(self, lang: str) -> Names:
        return Names(*self.names.get(lang, self.names["en"]))


_NAMES = tomllib.loads(Path(__file__).with_name("animals.toml").read_text("utf-8"))
FIGURE_OF: Mapping[str, Figure] = {team: Figure(id, **_NAMES[id]) for team, id in ANIMAL_OF.items()}


def team_called(word: str) -> str | None:
    """The team whose animal this word names, in any language."""
    key = unaccented(normalise(word))
    for team, figure in FIGURE_OF.items():
        words = (*figure.also, *(alone for alone, _ in figure.names.values()))
        if key in (unaccented(normalise(each)) for each in words):
            return team
    return None
