"""Each colour's name, shade and emblem. The emblems let people play without seeing colour."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

Point = tuple[float, float]
#: One closed ring, anticlockwise with y up, that just fits the unit circle.
Outline = tuple[Point, ...]

NEUTRAL = "neutral"


@dataclass(frozen=True)
class Color:
    """`name` is the fixed id; `label` is the user's own name for it, if they gave one."""

    name: str
    shade: str
    emblem: str = ""
    symbol: str = ""
    outline: Outline = ()
    label: str | None = None

    @property
    def rgb(self) -> tuple[int, int, int]:
        red, green, blue = bytes.fromhex(self.shade[1:])
        return red, green, blue


Palette = Mapping[str, Color]


def polar(radius: float, degrees: float, centre: Point = (0, 0)) -> Point:
    angle = math.radians(degrees)
    return centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)


def _arc(centre: Point, radius: float, start: float, end: float) -> list[Point]:
    steps = math.ceil(abs(end - start) / 12)
    return [polar(radius, start + (end - start) * i / steps, centre) for i in range(steps + 1)]


def _fitted(points: list[Point]) -> Outline:
    reach = max(math.hypot(x, y) for x, y in points)
    return tuple((round(x / reach, 5), round(y / reach, 5)) for x, y in points)


def _heart() -> Outline:
    right = _arc((0.42, 0.3), 0.5, -42, 147.14)
    return _fitted([(0, -0.95), *right, *((-x, y) for x, y in reversed(right[:-1]))])


def _clover() -> Outline:
    leaves = (_arc(polar(0.56, a), 0.43, a - 112.05, a + 112.05) for a in (45, 135, 225, 315))
    return _fitted([point for leaf in leaves for point in leaf[:-1]])


def _moon() -> Outline:
    return _fitted(_arc((0, 0), 1, 55, 305) + _arc((0.76, 0), 0.84, 257.2, 102.8)[1:-1])


def _star() -> Outline:
    return _fitted([polar(0.54 if i % 2 else 1, 90 + 36 * i) for i in range(10)])


_TRIANGLE = _fitted([polar(1, angle) for angle in (90, 210, 330)])
_DIAMOND = _fitted([(0, 1), (-0.74, 0), (0, -1), (0.74, 0)])

#: The six colours in their fixed order, then the neutral filament, which has no emblem.
PALETTE: Palette = {
    color.name: color
    for color in (
        Color("red", "#e03131", "heart", "♥", _heart()),
        Color("orange", "#fb8318", "triangle", "▲", _TRIANGLE),
        Color("yellow", "#fcd02c", "star", "★", _star()),
        Color("green", "#37a84b", "clover", "♣", _clover()),
        Color("blue", "#2386e0", "moon", "☾", _moon()),
        Color("purple", "#8e4cc9", "diamond", "♦", _DIAMOND),
        Color(NEUTRAL, "#f3efe6"),
    )
}
FILAMENTS = tuple(PALETTE)
COLORS = tuple(name for name in PALETTE if name != NEUTRAL)


def customised(shades: Mapping[str, str], labels: Mapping[str, str]) -> Palette:
    """The palette with the shades and shown names of the user's own spools."""
    return {
        name: replace(color, shade=shades.get(name, color.shade), label=labels.get(name))
        for name, color in PALETTE.items()
    }
