"""The board from above, with any number of spaces, and its lid."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from rules_engine.art.shades import GOLD, INK, WHITE, darker, ink_on, mix
from rules_engine.art.svg import NONE, at, box, circle, lettering, line, trace, tube, wave
from rules_engine.base.palette import Point, polar
from rules_engine.games import GAMES
from rules_engine.plouf.art.pieces import DEEP_WATER, FOAM, WATER
from rules_engine.plouf.variants import TRAMPOLINE

TITLE = GAMES["plouf"].title
TRAMPOLINE_RED = "#f0544f"


def trampoline(radius: float) -> str:
    """From above, with its plank pointing to the right."""
    springs = (trace("M", *polar(7.4, a), *polar(9.6, a)) for a in range(0, 360, 20))
    shapes = (
        box(6, -3.6, 15, 7.2, GOLD, radius=2),
        line("M14-2V2M16.3-2V2M18.6-2V2", darker(GOLD, 0.3), 0.5),
        circle(0, 0, 11.4, TRAMPOLINE_RED),
        circle(0, 0, 9.6, WHITE),
        line("".join(springs), INK, 0.6),
        circle(0, 0, 7.4, darker(DEEP_WATER, 0.7)),
        circle(0, 0, 4.4, NONE, WHITE, 0.5),
    )
    return at(0, 0, *shapes, scale=radius / 11.4)


def seat_shades(neutral: str) -> tuple[str, str]:
    """A seat's edge, and its hollow."""
    return mix(neutral, ink_on(neutral), 0.55), mix(neutral, WATER, 0.3)


def _ladder() -> str:
    rungs = tube("M-4-5V5M-8.5-5V5M-13-5V5", WHITE, 1.2, 0.4)
    return rungs + tube("M1.5-5H-16M1.5 5H-16", WHITE, 1.5, 0.4)


@dataclass(frozen=True)
class Pool:
    """A board centred on the origin, with the trampoline in the middle of its left side."""

    spaces: int
    length: float = 169
    width: float = 140
    rim: float = 25
    corner: float = 38

    def seat(self, space: int) -> Point:
        """The centre of a space. They are evenly spaced along the middle of the rim, clockwise."""
        radius = self.corner - self.rim / 2
        x, y = self.length / 2 - self.corner, self.width / 2 - self.corner
        bend = radius * math.pi / 2
        quarter = x + y + bend
        left = (y + 4 * quarter * (space - TRAMPOLINE) / self.spaces) % (4 * quarter)
        # Each side runs straight, then bends round the corner that ends it.
        side = 0
        while left > (straight := 2 * (y, x)[side % 2]) + bend:
            left, side = left - straight - bend, side + 1
        corner_x, corner_y = ((-x, -y), (x, -y), (x, y), (-x, y))[side % 4]
        outwards = 180 + 90 * side
        out_x, out_y = polar(radius, outwards + 90 * max(left - straight, 0) / bend)
        back_x, back_y = polar(max(straight - left, 0), outwards - 90)
        return corner_x + out_x + back_x, corner_y + out_y + back_y

    def _outline(self, inset: float, fill: str, stroke: str = INK, pen: float = 0.8) -> str:
        length, width = self.length - 2 * inset, self.width - 2 * inset
        radius = self.corner - inset
        return box(-length / 2, -width / 2, length, width, fill, stroke, pen, radius=radius)

    def _water(self) -> str:
        x, y = self.length / 2 - self.rim, self.width / 2 - self.rim
        lanes = (
            line(trace("M", 24 - x, y * k, "H", x - 24), FOAM, 2, dash="0.1 3.6")
            for k in (-0.4, 0.4)
        )
        spots = (
            (-0.55, -0.72),
            (0.3, -0.66),
            (-0.2, 0.7),
            (0.5, 0.74),
            (-0.02, -0.8),
            (-0.7, 0.62),
        )
        ripples = (line(wave(x * i, y * j, 2, 7, 1.8), WHITE, 0.9) for i, j in spots)
        return "".join(
            (
                self._outline(self.rim, DEEP_WATER),
                self._outline(self.rim + 3, WATER, NONE),
                *lanes,
                *ripples,
                at(x, 0, _ladder()),
            )
        )

    def drawn(self, neutral: str, fills: Mapping[int, str] | None = None) -> str:
        """The empty board. `fills` gives some seats a shade of their own."""
        radius = self.rim * 0.4
        edge, hollow = seat_shades(neutral)
        seats = (
            circle(*self.seat(space), radius, (fills or {}).get(space, hollow), edge)
            for space in range(self.spaces)
            if space != TRAMPOLINE
        )
        room = math.dist(self.seat(TRAMPOLINE), self.seat(TRAMPOLINE + 1)) - radius - 1
        pad = at(*self.seat(TRAMPOLINE), trampoline(min(self.rim * 0.58, room)))
        return self._outline(0, neutral) + self._water() + "".join(seats) + pad

    def lid(self, neutral: str) -> str:
        words = (
            lettering(w, 0, y, 42, ink_on(neutral))
            for w, y in zip(TITLE.split(), (-28, 14), strict=True)
        )
        ripple = line(wave(-42, 46, 3, 28, 8), mix(neutral, ink_on(neutral), 0.5), 4)
        return self._outline(0, neutral, pen=2) + "".join(words) + ripple
