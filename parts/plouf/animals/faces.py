"""The animals' faces as flat shapes with holes for eyes and smiles, each about 16 wide.

The chin rests on y = 0. No line or gap is under 0.85 wide, so all print at three quarters size.
"""

from collections.abc import Callable

import shapely
from shapely import affinity

from parts.shapes.outlines import Shape, arc, disc, moved, stroke
from rules_engine.base.geometry import Point

_LINE = 0.9


def _oval(x: float, y: float, half_width: float, half_height: float) -> Shape:
    return moved(affinity.scale(shapely.Point(0, 0).buffer(1, 8), half_width, half_height), x, y)


def _both(shape: Shape) -> Shape:
    return shape.union(affinity.scale(shape, -1, 1, origin=(0, 0)))


def _soft(points: list[Point], radius: float = 0.8) -> Shape:
    return shapely.Polygon(points).buffer(radius, 4)


def _eyes(x: float, y: float) -> Shape:
    return _both(_oval(x, y, 1.0, 1.35))


def _smile(y: float, radius: float, half_angle: float = 55) -> Shape:
    """`y` is its lowest point."""
    return moved(arc(radius, 270 - half_angle, 270 + half_angle, _LINE), y=y + radius)


def _crab() -> Shape:
    claw = _oval(7.0, 9.6, 2.3, 3.0).difference(shapely.Polygon([(7.0, 9.2), (5.9, 13), (8.3, 13)]))
    arm, stalk = stroke([(5, 3.5), (7, 7.5)], 1.5), stroke([(2.1, 6), (2.2, 9)], 1.4)
    body = shapely.union_all(
        [_oval(0, 3.7, 6, 3.7), _both(claw | arm | stalk | disc(1.8, 2.2, 10))]
    )
    return body - _both(disc(0.75, 2.2, 10)) - _smile(2.2, 3.4)


def _cat() -> Shape:
    head = _oval(0, 5.4, 7, 5.4) | _both(_soft([(2, 9.6), (5.6, 13.2), (5.9, 7.4)]))
    mouth = _both(moved(arc(1.2, 180, 335, _LINE), 1.2, 3.6)) | _oval(0, 4.3, 1.0, 0.7)
    whiskers = _both(stroke([(6, 4.2), (8.6, 5)], _LINE) | stroke([(5.5, 3), (8.2, 2.4)], _LINE))
    return (head | whiskers) - _eyes(3.1, 6.6) - mouth


def _duck() -> Shape:
    tuft = stroke([(0, 11), (0.4, 13.4)], 1.4) | stroke([(0, 11), (-1.6, 12.8)], 1.3)
    bill = _oval(0, 3.0, 4.2, 2.3)
    head = (_oval(0, 6.2, 6.1, 5.6) | tuft) - bill.buffer(_LINE) - _eyes(2.8, 8.0)
    return head | (bill - _smile(2.3, 5, 28))


def _frog() -> Shape:
    head = _oval(0, 4.7, 7.4, 4.7) | _both(disc(3.0, 3.9, 9.7))
    return head - _eyes(3.9, 9.9) - _smile(2.2, 6.2, 50)


def _shark() -> Shape:
    fin = _soft([(-1.8, 9.5), (1.2, 13.6), (1.6, 9.5)], 0.6)
    flippers = _both(_soft([(5, 4), (7.8, 1.6), (4.5, 1.6)], 0.6))
    grin = _oval(0, 4.4, 3.8, 3.0) & shapely.box(-9, 0, 9, 4.4)
    teeth = _both(shapely.Polygon([(0.5, 4.5), (1.5, 2.9), (2.5, 4.5)]))
    return (_oval(0, 5.3, 6.1, 5.3) | fin | flippers) - _eyes(2.9, 6.9) - (grin - teeth)


def _octopus() -> Shape:
    outer = stroke([(4, 4.6), (5.4, 2.2), (7, 1.9), (7.6, 3.4)], 1.8)
    inner = stroke([(1.4, 4), (1.7, 1.6), (2.8, 0.9)], 1.8)
    return (_oval(0, 8.4, 5.6, 5.2) | _both(outer | inner)) - _eyes(2.4, 8.6) - _smile(5.2, 1.9)


FACES: dict[str, Callable[[], Shape]] = {
    "red": _crab,
    "orange": _cat,
    "yellow": _duck,
    "green": _frog,
    "blue": _shark,
    "purple": _octopus,
}
