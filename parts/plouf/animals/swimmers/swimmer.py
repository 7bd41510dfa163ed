"""A colour's animal, with its medal in front and its number underneath."""

from functools import lru_cache

from parts.lettering import typesetting
from parts.plouf.animals.swimmers.lookup import animal_of
from parts.plouf.animals.swimmers.medal import medal
from parts.plouf.animals.swimmers.size import AnimalSize
from parts.sculpting.csg import Csg
from parts.shapes import outlines
from parts.shapes.lofts import Extrusion
from rules_engine.plouf.teams import FIGURE_OF


@lru_cache(maxsize=len(FIGURE_OF))
def _animal(color: str) -> Csg:
    return animal_of(color).sculpture().carved().plus(*medal(color))


@lru_cache(maxsize=1)
def _sized(size: AnimalSize, color: str) -> Csg:
    return _animal(color).scaled(size.scale)


@lru_cache(maxsize=3)
def _digit(size: AnimalSize, number: int) -> Extrusion:
    outline = outlines.seen_from_below(typesetting.label(str(number), size.digit_height))
    return Extrusion(outline, -1, 1 + size.digit_depth)


def swimmer(size: AnimalSize, color: str, number: int) -> Csg:
    """Its number is all that differs within a colour."""
    return _sized(size, color).minus(_digit(size, number))
