"""Which figure stands for which team in the `animals` style.

A team's id is its colour's, and is stored in records. All else about an animal is found by its
figure's id: its names in `text/`, its drawing in `art/animals/`, and its model and its picture on
the lid in `parts/plouf/animals/swimmers/`.
"""

from collections.abc import Mapping
from typing import NamedTuple


class Figure(NamedTuple):
    id: str
    #: In millimetres at scale 1, a little above the top of its model. A plan needs it before CAD.
    height: float


FIGURE_OF: Mapping[str, Figure] = {
    "red": Figure("crab", 26.2),
    "orange": Figure("cat", 26.5),
    "yellow": Figure("duck", 26.2),
    "green": Figure("frog", 22.7),
    "blue": Figure("shark", 27.0),
    "purple": Figure("octopus", 24.5),
}
