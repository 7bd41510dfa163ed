"""2D shapes, as shapely geometry. Lengths are in millimetres and angles in degrees."""

import math
from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import affinity

from rules_engine.base.geometry import Point, polar
from rules_engine.base.palette import PALETTE

Shape: TypeAlias = shapely.Geometry
#: The largest deviation of a simplified outline; a tenth of an extruded line.
_SIMPLIFY_TOLERANCE = 0.03


def polygons(shape: Shape) -> list[shapely.Polygon]:
    """Return the shape's separate polygons, without points and lines."""
    return [part for part in shapely.get_parts(shape) if part.area > 0]


def tidy(shape: Shape) -> Shape:
    """Return the shape simplified, and without pinch points, which make a mesh non-manifold."""
    pinch = 0.02
    opened = shape.buffer(pinch, join_style="mitre").buffer(-2 * pinch, join_style="mitre")
    return opened.buffer(pinch, join_style="mitre").simplify(_SIMPLIFY_TOLERANCE).normalize()


def merged(shapes: Iterable[Shape]) -> Shape:
    """Return the union of the shapes, after `tidy`."""
    return tidy(shapely.union_all(list(shapes)))


def moved(shape: Shape, x: float = 0, y: float = 0, turn: float = 0) -> Shape:
    """Return the shape rotated about the origin by `turn` degrees, then translated."""
    return affinity.translate(affinity.rotate(shape, turn, origin=(0, 0)), x, y)


def centred(shape: Shape) -> Shape:
    """Return the shape with the middle of its bounding box on the origin."""
    left, bottom, right, top = shape.bounds
    return moved(shape, -(left + right) / 2, -(bottom + top) / 2)


def scaled(shape: Shape, factor: float) -> Shape:
    return affinity.scale(shape, factor, factor, origin=(0, 0))


def seen_from_below(shape: Shape) -> Shape:
    """Return the shape mirrored in x, so that it reads correctly on an underside."""
    return affinity.scale(shape, -1, 1, origin=(0, 0))


def mitre_vectors(points: NDArray[np.floating]) -> NDArray[np.floating]:
    """Return how each corner of an anticlockwise ring moves when its sides move out by 1."""
    sides = np.roll(points, -1, axis=0) - points
    after = sides[:, ::-1] * [1, -1] / np.linalg.norm(sides, axis=1, keepdims=True)
    before = np.roll(after, 1, axis=0)
    return np.asarray((before + after) / (1 + (before * after).sum(axis=1, keepdims=True)))


def disc(radius: float, x: float = 0, y: float = 0) -> Shape:
    return shapely.Point(x, y).buffer(radius, quad_segs=16)


def rectangle(width: float, depth: float, corner: float = 0) -> Shape:
    """Return a rectangle centred on the origin; `corner` is the radius of its corners."""
    x, y = width / 2 - corner, depth / 2 - corner
    return shapely.box(-x, -y, x, y).buffer(corner, quad_segs=16)


def stroke(points: Iterable[Point], width: float) -> Shape:
    """Return a line of this width through the points, with round ends."""
    return shapely.LineString(list(points)).buffer(width / 2, quad_segs=4)


def arc(radius: float, start: float, end: float, width: float) -> Shape:
    """Return a circular stroke about the origin, from the angle `start` to `end`."""
    return stroke((polar(radius, start + (end - start) * i / 24) for i in range(25)), width)


def wave(length: float, crests: float, height: float, width: float) -> Shape:
    """Return a wavy stroke along x, centred on the origin."""
    steps = round(crests * 16)
    fractions = (i / steps - 0.5 for i in range(steps + 1))
    return stroke(
        ((length * t, height / 2 * math.cos(math.tau * crests * t)) for t in fractions), width
    )


def emblem(color: str, radius: float, corner: float = 0.5) -> Shape:
    """Return a colour's emblem within a circle of `radius`, its corners rounded by `corner`."""
    sharp = scaled(shapely.Polygon(PALETTE[color].outline), radius)
    rounded = sharp.buffer(-corner).buffer(2 * corner).buffer(-corner)
    reach = max(math.hypot(x, y) for x, y in rounded.exterior.coords)
    return scaled(rounded, radius / reach).simplify(_SIMPLIFY_TOLERANCE).normalize()
