"""Flat shapes, as shapely geometry."""

import math
from collections.abc import Iterable
from typing import TypeAlias

import shapely
from shapely import affinity

from rules_engine.base.geometry import Point, polar
from rules_engine.base.palette import PALETTE

Shape: TypeAlias = shapely.Geometry
#: How far a simplified outline may stray; a tenth of a line of plastic.
_SMOOTHNESS = 0.03


def polygons(shape: Shape) -> list[shapely.Polygon]:
    return [part for part in shapely.get_parts(shape) if part.area > 0]


def tidy(shape: Shape) -> Shape:
    """Without needless points, and without pinches, which would make a mesh non-manifold."""
    pinch = 0.02
    opened = shape.buffer(pinch, join_style="mitre").buffer(-2 * pinch, join_style="mitre")
    return opened.buffer(pinch, join_style="mitre").simplify(_SMOOTHNESS).normalize()


def merged(shapes: Iterable[Shape]) -> Shape:
    return tidy(shapely.union_all(list(shapes)))


def moved(shape: Shape, x: float = 0, y: float = 0, turn: float = 0) -> Shape:
    """Turned about the origin by `turn` degrees, then shifted."""
    return affinity.translate(affinity.rotate(shape, turn, origin=(0, 0)), x, y)


def scaled(shape: Shape, factor: float) -> Shape:
    return affinity.scale(shape, factor, factor, origin=(0, 0))


def seen_from_below(shape: Shape) -> Shape:
    """Mirrored, so that it reads rightly on an underside."""
    return affinity.scale(shape, -1, 1, origin=(0, 0))


def disc(radius: float, x: float = 0, y: float = 0) -> Shape:
    return shapely.Point(x, y).buffer(radius, quad_segs=16)


def rectangle(width: float, depth: float, corner: float = 0) -> Shape:
    x, y = width / 2 - corner, depth / 2 - corner
    return shapely.box(-x, -y, x, y).buffer(corner, quad_segs=16)


def stroke(points: Iterable[Point], width: float) -> Shape:
    return shapely.LineString(list(points)).buffer(width / 2, quad_segs=4)


def arc(radius: float, start: float, end: float, width: float) -> Shape:
    return stroke((polar(radius, start + (end - start) * i / 24) for i in range(25)), width)


def wave(length: float, crests: float, height: float, width: float) -> Shape:
    """A wavy line along x, centred on the origin."""
    steps = round(crests * 16)
    shares = (i / steps - 0.5 for i in range(steps + 1))
    return stroke(
        ((length * t, height / 2 * math.cos(math.tau * crests * t)) for t in shares), width
    )


def emblem(color: str, radius: float, corner: float = 0.5) -> Shape:
    """A colour's emblem, with corners as round as a nozzle makes them, out to `radius`."""
    sharp = scaled(shapely.Polygon(PALETTE[color].outline), radius)
    soft = sharp.buffer(-corner).buffer(2 * corner).buffer(-corner)
    reach = max(math.hypot(x, y) for x, y in soft.exterior.coords)
    return scaled(soft, radius / reach).simplify(_SMOOTHNESS).normalize()
