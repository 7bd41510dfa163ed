"""A colour's animal, with its medal in front and its number underneath."""

from functools import lru_cache

from parts.lettering import typesetting
from parts.plouf.animals.swimmers.cat import cat
from parts.plouf.animals.swimmers.crab import crab
from parts.plouf.animals.swimmers.duck import duck
from parts.plouf.animals.swimmers.frog import frog
from parts.plouf.animals.swimmers.medal import medal
from parts.plouf.animals.swimmers.octopus import octopus
from parts.plouf.animals.swimmers.shark import shark
from parts.plouf.animals.swimmers.size import AnimalSize
from parts.sculpting.csg import Csg
from parts.shapes import outlines
from parts.shapes.lofts import Extrusion

_ANIMALS = {
    "red": crab,
    "orange": cat,
    "yellow": duck,
    "green": frog,
    "blue": shark,
    "purple": octopus,
}


@lru_cache(maxsize=len(_ANIMALS))
def _animal(color: str) -> Csg:
    return _ANIMALS[color]().plus(*medal(color))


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
