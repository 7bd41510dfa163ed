"""Which figure stands for which team in the `animals` style, as `animals.toml` defines them."""

import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from rules_engine.base.names import normalise, unaccented


class Names(NamedTuple):
    alone: str
    in_sentence: str


class Figure(NamedTuple):
    id: str
    also: Sequence[str]
    names: Mapping[str, Sequence[str]]

    def names_in(self, lang: str) -> Names:
        return Names(*self.names.get(lang, self.names["en"]))


_DEFINITIONS = tomllib.loads(Path(__file__).with_name("animals.toml").read_text("utf-8"))
FIGURE_OF: Mapping[str, Figure] = {team: Figure(**entry) for team, entry in _DEFINITIONS.items()}


def team_called(word: str) -> str | None:
    """The team whose animal this word names, in any language."""
    key = unaccented(normalise(word))
    for team, figure in FIGURE_OF.items():
        words = (*figure.also, *(alone for alone, _ in figure.names.values()))
        if key in (unaccented(normalise(each)) for each in words):
            return team
    return None
