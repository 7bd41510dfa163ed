"""The coins, which look alike from behind and from the edge, even in where the seam falls."""

import math
from functools import lru_cache

import cadquery as cq

from parts.plouf.animals.coin_face import background
from parts.plouf.animals.dimensions import COIN_NOTCH, COIN_VALLEY, pocket_radius
from parts.plouf.coins import CoinSize
from parts.sculpting.csg import Csg
from parts.shapes.limits import BED_CHAMFER
from parts.shapes.lofts import Bend, Extrusion, Loft
from parts.shapes.outlines import Shape, disc, merged, moved, wave
from rules_engine.base.geometry import Point, polar
from rules_engine.plouf.layout import SCALLOPS

_STEP = 360 / SCALLOPS
#: Degrees to the valley that has the notch.
_NOTCH = 270
_NOTCH_WIDTH = 1.2


def _edge(radius: float, inset: float) -> list[Bend]:
    """Twelve equal valleys would leave the slicer a choice, so one is cut deeper for its seam."""

    def point(reach: float, degrees: float) -> Point:
        return polar(reach * (1 - inset / radius), _NOTCH + degrees)

    valley = COIN_VALLEY * radius
    lip = math.degrees(_NOTCH_WIDTH / 2 / valley)
    ends = [point(valley, index * _STEP) for index in range(1, SCALLOPS)]
    ends = [point(valley + 0.25, lip), *ends, point(valley + 0.25, -lip)]
    crests = [point(radius, (index + 0.5) * _STEP) for index in range(SCALLOPS)]
    root = point(valley - COIN_NOTCH, 0)
    return [*zip(ends[:-1], crests, ends[1:], strict=True), (root,)]


def _waves(scale: float) -> Shape:
    """Each swings further than it is wide, so that no straight bridge can run along it."""
    rows = ((11, 4.8), (16, 0), (11, -4.8))
    swing = max(1.8 * scale, 1.8)
    return merged(moved(wave(n * scale, n / 7, swing, 1.2), y=y * scale) for n, y in rows)


@lru_cache(maxsize=1)
def coin(size: CoinSize) -> Csg:
    """Face up, with a shell-like edge, waves on the back, and a round pocket."""
    bevel = 0.4
    levels = [(BED_CHAMFER, 0), (0, 0.6), (0, size.height - 0.6), (bevel, size.height)]
    blank = Loft([(_edge(size.radius, inset), z) for inset, z in levels])
    return Csg.of(blank).cut(
        Extrusion(_waves(size.scale), -1, 1 + size.limits.engraving),
        Extrusion(disc(pocket_radius(size)), size.floor, size.height),
    )


def team_coin(size: CoinSize, team: str) -> Csg:
    """The same for every team. Each has its own recipe, since an older kit's six coins differ."""
    return coin(size)


def coin_to_paint(size: CoinSize, color: str, drawing: Shape | None = None) -> Csg:
    """With the face standing in its pocket."""
    face = disc(pocket_radius(size) + 0.1) - background(size, color, drawing)
    return coin(size).union(Extrusion(face, size.floor - 0.1, size.insert_height + 0.1))


def inlay(size: CoinSize, color: str, drawing: Shape | None = None) -> cq.Shape:
    """What a multi-material printer puts in the pocket in place of an insert."""
    face = disc(pocket_radius(size)) - background(size, color, drawing)
    return Extrusion(face, size.floor, size.insert_height).solid
