"""A colour's animal, with its medal in front and its number underneath."""

from functools import lru_cache

from parts.plouf.animal_size import AnimalSize
from parts.plouf.animals.swimmers.colors import color_regions
from parts.plouf.animals.swimmers.digits import digit
from parts.plouf.animals.swimmers.lookup import animal_of
from parts.plouf.animals.swimmers.markings import OWN
from parts.plouf.animals.swimmers.medal import medal
from parts.plouf.animals.swimmers.sculpture import Sculpture
from parts.sculpting.color_bodies import ColorBody, ColorRegion
from parts.sculpting.csg import Csg
from parts.shapes import outlines
from parts.shapes.lofts import Extrusion
from rules_engine.base.palette import COLORS


@lru_cache(maxsize=len(COLORS))
def _sculpture(color: str) -> Sculpture:
    return animal_of(color).sculpture()


@lru_cache(maxsize=2 * len(COLORS))
def _animal(color: str, is_plain: bool) -> Csg:
    sculpture = _sculpture(color)
    return sculpture.blank.union(*medal(color)).cut(*sculpture.cutters(is_plain))


@lru_cache(maxsize=2)
def _sized(size: AnimalSize, color: str, is_plain: bool) -> Csg:
    return _animal(color, is_plain).scaled(size.scale)


@lru_cache(maxsize=3)
def number_cut(size: AnimalSize, number: int) -> Extrusion:
    """To subtract from the foot."""
    outline = outlines.seen_from_below(digit(size, number))
    return Extrusion(outline, -1, 1 + size.digit_depth)


def swimmer(size: AnimalSize, color: str, number: int, is_plain: bool = True) -> Csg:
    """Its number is all that differs within a colour. A plain one has deep eyes and mouth."""
    return _sized(size, color, is_plain).cut(number_cut(size, number))


@lru_cache(maxsize=1)
def _color_regions(size: AnimalSize, color: str, details: str) -> tuple[ColorRegion, ...]:
    return color_regions(size, color, _sculpture(color).eyes, details)


def team_body(size: AnimalSize, color: str, number: int, details: str) -> ColorBody:
    """The share of a swimmer that prints in its team's filament."""
    whole = swimmer(size, color, number, is_plain=False)
    return ColorBody(whole, _color_regions(size, color, details), OWN)


def detail_body(size: AnimalSize, color: str, filament: str, details: str) -> ColorBody:
    """The neutral or the dark share. It lies above the number, so it serves the whole team."""
    whole = Csg.of(_sized(size, color, False))
    return ColorBody(whole, _color_regions(size, color, details), filament)
