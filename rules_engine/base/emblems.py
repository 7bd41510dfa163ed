"""The outline of each colour's emblem, scaled to just fit the unit circle."""

import math

from rules_engine.base.geometry import Outline, Point, polar


def _arc(centre: Point, radius: float, start: float, end: float) -> list[Point]:
    steps = math.ceil(abs(end - start) / 12)
    return [polar(radius, start + (end - start) * i / steps, centre) for i in range(steps + 1)]


def _fit_to_unit_circle(points: list[Point]) -> Outline:
    radius = max(math.hypot(x, y) for x, y in points)
    return tuple((round(x / radius, 5), round(y / radius, 5)) for x, y in points)


def _heart() -> Outline:
    right = _arc((0.42, 0.3), 0.5, -42, 147.14)
    return _fit_to_unit_circle([(0, -0.95), *right, *((-x, y) for x, y in reversed(right[:-1]))])


def _clover() -> Outline:
    leaves = (_arc(polar(0.56, a), 0.43, a - 112.05, a + 112.05) for a in (45, 135, 225, 315))
    return _fit_to_unit_circle([point for leaf in leaves for point in leaf[:-1]])


def _moon() -> Outline:
    return _fit_to_unit_circle(_arc((0, 0), 1, 55, 305) + _arc((0.76, 0), 0.84, 257.2, 102.8)[1:-1])


def _star() -> Outline:
    return _fit_to_unit_circle([polar(0.54 if i % 2 else 1, 90 + 36 * i) for i in range(10)])


HEART, CLOVER, MOON, STAR = _heart(), _clover(), _moon(), _star()
TRIANGLE = _fit_to_unit_circle([polar(1, angle) for angle in (90, 210, 330)])
DIAMOND = _fit_to_unit_circle([(0, 1), (-0.74, 0), (0, -1), (0.74, 0)])
