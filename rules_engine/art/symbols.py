"""Small drawings that every game uses. Each is centred on its origin."""

import functools
import math
from dataclasses import replace

from rules_engine.art.picture import Picture
from rules_engine.art.shades import GOLD, INK, NO, WHITE, YES, ink_on
from rules_engine.art.svg import (
    NONE,
    at,
    circle,
    lettering,
    line,
    path,
    picture,
    polygon,
    trace,
    tube,
)
from rules_engine.base.geometry import Outline, Point, polar
from rules_engine.base.palette import Color


@functools.cache
def _emblem(outline: Outline, radius: float, fill: str, stroke: str) -> str:
    return polygon(((x * radius, -y * radius) for x, y in outline), fill, stroke, radius * 0.08)


def emblem(color: Color, radius: float, fill: str | None = None, stroke: str = NONE) -> str:
    """A colour's emblem, by default in the ink that reads on that colour."""
    if not color.outline:
        return ""
    return _emblem(color.outline, radius, fill or ink_on(color.shade), stroke)


def badge(color: Color, radius: float) -> str:
    return circle(0, 0, radius, color.shade, INK, radius * 0.11) + emblem(color, radius * 0.72)


def chip(color: Color) -> Picture:
    """A colour's badge, to stand in a line of text."""
    return replace(picture(10, 10, badge(color, 4.6), origin=(5, 5)), sign=color.symbol)


def counter(text: str, radius: float, fill: str = WHITE) -> str:
    disc = circle(0, 0, radius, fill, INK, radius * 0.13)
    return disc + lettering(text, 0, 0, radius * 1.45, ink_on(fill))


def tick(radius: float) -> str:
    mark = line("M-2.3 .2 -.7 1.9 2.4-1.8", WHITE, 1.4)
    return at(0, 0, circle(0, 0, 4.5, YES), mark, scale=radius / 4.5)


def cross(radius: float) -> str:
    mark = line("M-1.8-1.8 1.8 1.8M1.8-1.8-1.8 1.8", WHITE, 1.4)
    return at(0, 0, circle(0, 0, 4.5, NO), mark, scale=radius / 4.5)


def crown() -> str:
    tips = (circle(x, y, 0.9, GOLD) for x, y in ((-5.2, -3), (0, -4.6), (5.2, -3)))
    return path("M-4 3-5.2-3-2.2-.4 0-4.6 2.2-.4 5.2-3 4 3Z", GOLD) + "".join(tips)


def sparkle(radius: float, fill: str = GOLD) -> str:
    rays = "M0-1Q.15-.15 1 0Q.15 .15 0 1Q-.15 .15-1 0Q-.15-.15 0-1Z"
    return at(0, 0, path(rays, fill, NONE), scale=radius)


def burst(radius: float, fill: str, points: int = 12, stroke: str = INK) -> str:
    corners = (polar(radius * (1, 0.78)[i % 2], 180 * i / points) for i in range(2 * points))
    return polygon(corners, fill, stroke)


def arrow(start: Point, end: Point, bulge: float, fill: str = INK, width: float = 0.9) -> str:
    """An arrow that bows `bulge` to its left, which is upwards when it points to the right."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    bow = 2 * bulge / math.hypot(dx, dy)
    bend = (start[0] + dx / 2 + dy * bow, start[1] + dy / 2 - dx * bow)
    heading = math.degrees(math.atan2(end[1] - bend[1], end[0] - bend[0]))
    head = at(*end, path("M1.2 0-2-1.9V1.9Z", fill, fill, 0.5), turn=heading, scale=width)
    return line(trace("M", *start, "Q", *bend, *end), fill, width) + head


def duck() -> str:
    """A rubber duck, 22 wide, that looks to the left."""
    return (
        path("M-8 0Q-10 8-1 8H3Q11 8 11-2Q8 1 4 0Z", GOLD)
        + path("M-8-5.4Q-12.6-6-12.4-4Q-11.6-1.8-7.6-2.4Z", "#ff8a3d")
        + circle(-3.6, -4.6, 5.2, GOLD)
        + line("M-1 3Q2 6.6 6 2.8")
        + circle(-5.2, -5.6, 0.95, INK, NONE)
        + circle(-2.6, -3.2, 1.1, "#ffab5e", NONE)
    )


def scissors() -> str:
    rings = (circle(-2.6, y, 1.1, NONE, INK, 0.5) for y in (-1.4, 1.4))
    return line("M-1.7-.8 3.4 1.5M-1.7 .8 3.4-1.5", INK, 0.6) + "".join(rings)


def warning() -> Picture:
    triangle = tube("M0-6.5 7.5 6H-7.5Z", GOLD, 1.6) + path("M0-6.5 7.5 6H-7.5Z", GOLD, NONE)
    mark = line("M0-2.4V1.6", INK, 1.7) + circle(0, 4.3, 1, INK, NONE)
    return picture(19, 17, triangle, mark, origin=(9.5, 8.7))
