"""Flat shapes for the animals' pictures on the lid, whose eyes and smiles are holes."""

import shapely
from shapely import affinity

from parts.shapes.outlines import Shape, arc, moved
from rules_engine.base.geometry import Point

#: No line or gap is under 0.85 wide, so all print at three quarters size.
LINE = 0.9


def oval(x: float, y: float, half_width: float, half_height: float) -> Shape:
    return moved(affinity.scale(shapely.Point(0, 0).buffer(1, 8), half_width, half_height), x, y)


def both(shape: Shape) -> Shape:
    return shape.union(affinity.scale(shape, -1, 1, origin=(0, 0)))


def soft(points: list[Point], radius: float = 0.8) -> Shape:
    return shapely.Polygon(points).buffer(radius, 4)


def eyes(x: float, y: float) -> Shape:
    return both(oval(x, y, 1.0, 1.35))


def smile(y: float, radius: float, half_angle: float = 55) -> Shape:
    """`y` is its lowest point."""
    return moved(arc(radius, 270 - half_angle, 270 + half_angle, LINE), y=y + radius)
