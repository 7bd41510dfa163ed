"""The coins, which look alike from behind and from the edge, even in where the seam falls."""

import math
from functools import lru_cache

import cadquery as cq

from parts.plouf.coins import CoinSize, coin_emblem
from parts.sculpting.csg import Csg
from parts.shapes.limits import BED_CHAMFER
from parts.shapes.lofts import Bend, Extrusion, Loft
from parts.shapes.outlines import Shape, merged, moved, wave
from parts.shapes.solids import prism
from rules_engine.base.geometry import Point, polar
from rules_engine.plouf.layout import SCALLOPS

_STEP = 360 / SCALLOPS
#: Degrees. Of all the valleys between scallops, this one is far from every emblem's points.
_NOTCH = 285
_NOTCH_WIDTH, _NOTCH_DEPTH = 1.2, 1.2


def _edge(radius: float, inset: float) -> list[Bend]:
    """Twelve equal valleys would leave the slicer a choice, so one is cut deeper for its seam."""

    def point(reach: float, degrees: float) -> Point:
        return polar(reach * (1 - inset / radius), _NOTCH + degrees)

    valley = 0.935 * radius
    lip = math.degrees(_NOTCH_WIDTH / 2 / valley)
    ends = [point(valley, index * _STEP) for index in range(1, SCALLOPS)]
    ends = [point(valley + 0.25, lip), *ends, point(valley + 0.25, -lip)]
    crests = [point(radius, (index + 0.5) * _STEP) for index in range(SCALLOPS)]
    root = point(valley - _NOTCH_DEPTH, 0)
    return [*zip(ends[:-1], crests, ends[1:], strict=True), (root,)]


def _waves(scale: float) -> Shape:
    """Each swings further than it is wide, so that no straight bridge can run along it."""
    rows = ((13, 5.2), (18, 0), (13, -5.2))
    swing = max(1.8 * scale, 1.8)
    return merged(moved(wave(n * scale, n / 7, swing, 1.2), y=y * scale) for n, y in rows)


@lru_cache(maxsize=1)
def _blank(size: CoinSize) -> Csg:
    """All that the six coins share: a shell-like edge, and waves on the back."""
    bevel = 0.5
    levels = [(BED_CHAMFER, 0), (0, 0.6), (0, size.height - 0.6), (bevel, size.height)]
    disc = Loft([(_edge(size.radius, inset), z) for inset, z in levels])
    return Csg.of(disc).minus(Extrusion(_waves(size.scale), -1, 1 + size.limits.engraving))


def coin(size: CoinSize, color: str, depth: float) -> Csg:
    """Face up, with a well in the shape of the emblem for an insert or for paint."""
    return _blank(size).minus(Extrusion(coin_emblem(size, color), size.height - depth, depth + 1))


def inlay(size: CoinSize, color: str) -> cq.Solid:
    """What a multi-material printer puts in the pocket in place of an insert."""
    return prism(coin_emblem(size, color), size.floor, size.insert_height)
