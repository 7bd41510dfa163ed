"""Which figure stands for which team in the `animals` style, as `animals.toml` defines them."""

import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple


class Names(NamedTuple):
    alone: str
    in_sentence: str


class Figure(NamedTuple):
    id: str
    height: float
    names: Mapping[str, Sequence[str]]

    def names_in(self, lang: str) -> Names:
        return Names(*self.names.get(lang, self.names["en"]))


_DEFINITIONS = tomllib.loads(Path(__file__).with_name("animals.toml").read_text("utf-8"))
FIGURE_OF: Mapping[str, Figure] = {team: Figure(**entry) for team, entry in _DEFINITIONS.items()}
