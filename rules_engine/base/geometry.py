"""Points in the plane."""

import math

Point = tuple[float, float]
#: One closed ring, anticlockwise with y up.
Outline = tuple[Point, ...]


def polar(radius: float, degrees: float, centre: Point = (0, 0)) -> Point:
    """Return the point at this distance from `centre`, and this angle anticlockwise from x."""
    angle = math.radians(degrees)
    return centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)
