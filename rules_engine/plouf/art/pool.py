"""The real pool's layout as a drawing has it, with y down, and the deck that all styles share."""

import cmath
import math
from collections.abc import Mapping
from dataclasses import dataclass

from rules_engine.art.shades import INK, ink_on, mix
from rules_engine.art.svg import NONE, at, box, circle, path, trace
from rules_engine.base.geometry import Point
from rules_engine.games import GAMES
from rules_engine.plouf.art.pieces import WATER
from rules_engine.plouf.layout import PoolLayout
from rules_engine.plouf.variants import TRAMPOLINE

TITLE = GAMES["plouf"].title
#: From a seat's floor to the top of its steep sides.
_SEAT_SLOPE = 1.4


def seat_shades(neutral: str) -> tuple[str, str]:
    """A seat's edge, and its hollow."""
    return mix(neutral, ink_on(neutral), 0.55), mix(neutral, WATER, 0.3)


@dataclass(frozen=True)
class Pool:
    """From above and centred on the origin, with the trampoline in the middle of its left side."""

    spaces: int

    @property
    def layout(self) -> PoolLayout:
        return PoolLayout(1, self.spaces)

    @property
    def ladder(self) -> Point:
        x, y = self.layout.ladder
        return x, -y

    @property
    def plain_spaces(self) -> list[int]:
        return [space for space in range(self.spaces) if space != TRAMPOLINE]

    def seat(self, space: int) -> Point:
        seat = self.layout.seats[space % self.spaces]
        return seat.x, -seat.y

    def _outline(self, margin: float, fill: str, stroke: str, pen: float) -> str:
        length, width, corner = self.layout.grown(margin)
        return box(-length / 2, -width / 2, length, width, fill, stroke, pen, radius=corner)

    def outside(self, fill: str, pen: float = 0.8, *, grown: float = 0) -> str:
        return self._outline(self.layout.outer_margin + grown, fill, INK, pen)

    def scalloped(self, fill: str) -> str:
        commands: list[str | float] = []
        for start, middle, end in self.layout.scallops():
            a, b, c = (complex(x, -y) for x, y in (start, middle, end))
            # The angle at the middle gives the arc's radius, and which way it bends.
            turn = cmath.phase((c - b) / (b - a))
            radius = abs(c - a) / 2 / abs(math.sin(turn))
            is_long, is_clockwise = abs(turn) > math.pi / 2, turn > 0
            commands += ["A", radius, radius, 0, int(is_long), int(is_clockwise), c.real, c.imag]
        return path(trace("M", *commands[-2:], *commands, "Z"), fill, INK, 0.8)

    def water(self, fill: str, stroke: str = INK, pen: float = 0.8, *, grown: float = 0) -> str:
        return self._outline(grown - self.layout.inner_margin, fill, stroke, pen)

    def seats(self, neutral: str, fills: Mapping[int, str]) -> str:
        """Each seat is a dish with a ramp to the water. `fills` gives some a shade of their own."""
        layout = self.layout
        edge, hollow = seat_shades(neutral)
        side, ramp = layout.seat_radius + _SEAT_SLOPE, layout.seat_radius + layout.ramp_length
        behind, ahead = ("A", side, side, 0, 0, 1, 0, -side), ("A", ramp, side, 0, 0, 1, 0, side)
        dish = path(trace("M", 0, side, *behind, *ahead), mix(hollow, edge, 0.25), edge)
        seats = (
            at(
                *self.seat(space),
                dish,
                circle(0, 0, layout.seat_radius, fills.get(space, hollow), NONE),
                turn=-layout.seats[space].heading,
            )
            for space in self.plain_spaces
        )
        return "".join(seats)
