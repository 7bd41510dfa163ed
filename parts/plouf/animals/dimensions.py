"""The sizes of the blue pool, in millimetres: plain arithmetic, no CAD."""

import math
from dataclasses import dataclass
from itertools import pairwise

from parts.plouf.animals import fits
from parts.plouf.coins import CoinSize
from parts.settings.print_limits import STANDARD, PrintLimits
from rules_engine.base.geometry import Point, polar
from rules_engine.plouf.layout import PoolLayout, Pose2D

#: A place at the water's edge, and the way to the water, as for a seat.
_RINGS = 3
#: For each step up a ring, how much less steeply it leans in than at its top.
_ROUNDNESS = (1, 0.45, 0.12, 0)
_STEEPEST = 0.75
#: No animal may be taller, at scale 1. It sets the basin's depth, which must match printed kits.
_SWIMMER_HEADROOM = 27.0
#: The scale below which a coin would be hard to pick up, and its face too fine to print.
_SMALLEST_COIN = 0.92
#: As a share of a coin's radius, that of the valleys between its scallops; and its notch's depth.
COIN_VALLEY, COIN_NOTCH = 0.935, 1.2


def pocket_radius(coin: CoinSize) -> float:
    """It leaves a wall behind the notch."""
    return COIN_VALLEY * coin.radius - COIN_NOTCH - 2 * coin.limits.line


@dataclass(frozen=True)
class PoolSize(PoolLayout):
    limits: PrintLimits = STANDARD

    #: The basin's foot reaches this far past the seats' middles, so that a finger cannot tip it.
    foot_margin = 0.6
    ladder_width = 13.0
    #: How far the ladder stands out into the water, and back into the board.
    ladder_reach = 4.6
    ladder_key = 1.0

    @property
    def floor(self) -> float:
        return self.limits.floor

    @property
    def marking(self) -> float:
        """How far the lanes and ripples stand above the floor."""
        return self.limits.engraving

    @property
    def coin(self) -> CoinSize:
        return CoinSize(max(self.scale, _SMALLEST_COIN), self.limits)

    @property
    def wall(self) -> list[Point]:
        """Its outside from the bottom up, as (distance outside the water's edge, z)."""
        foot, neck = self.inner_margin + self.foot_margin, fits.WALL_SETBACK + self.limits.wall
        rise = self.depth - fits.NECK
        step = rise / _RINGS / len(_ROUNDNESS)
        # Just round enough that the rings end at the neck.
        ease = (_STEEPEST - (foot - neck) / rise) * len(_ROUNDNESS) / sum(_ROUNDNESS)
        points: list[Point] = [(foot, 0)]
        for share in _ROUNDNESS * _RINGS:
            offset, z = points[-1]
            points.append((offset + step * (ease * share - _STEEPEST), z + step))
        return [*points, (neck, self.depth)]

    @property
    def basin_outline(self) -> tuple[float, float, float]:
        """Its length, width and corner radius."""
        return self.grown(max(offset for offset, _ in self.wall) - self.inner_margin)

    @property
    def footprint(self) -> tuple[float, float]:
        return self.basin_outline[:2]

    @property
    def board_outline(self) -> tuple[float, float, float]:
        return self.grown(self.scallop_radius)

    @property
    def board_size(self) -> tuple[float, float]:
        return self.board_outline[:2]

    @property
    def heap(self) -> float:
        """Room for pieces that are tumbled in; see tests/bench/bench_packing.py."""
        on_a_coin = _SWIMMER_HEADROOM * self.scale + self.coin.height + 0.1
        # The gaps between the seats do not grow, so larger pieces have less floor and lie deeper.
        return on_a_coin + 18 * max(self.scale - 1, 0)

    @property
    def depth(self) -> float:
        """The height of the basin's wall, on which the board lies."""
        return self.limits.whole_layers(self.floor + self.marking + self.heap)

    @property
    def water_height(self) -> float:
        """The ladder ends with the clips: alone, its layers would print too fast to cool."""
        return self.depth + fits.CLIP_HEIGHT

    @property
    def gaps(self) -> list[Pose2D]:
        """Halfway between each two seats, from the trampoline's own gap on, clockwise."""
        return [
            Pose2D((a.x + b.x) / 2, (a.y + b.y) / 2, math.degrees(math.atan2(a.x - b.x, b.y - a.y)))
            for a, b in pairwise([*self.seats, self.seats[0]])
        ]

    @property
    def clips(self) -> list[Pose2D]:
        """On the straight sides, between seats. No mirror image has the same pattern."""
        length, width, corner = self.pool
        room = corner + fits.TONGUE_WIDTH / 2
        far, near = (
            sorted(g.x for g in self.gaps if g.y * side > 0 and abs(g.x) < length / 2 - room)
            for side in (1, -1)
        )
        left, right = (
            sorted(g.y for g in self.gaps if g.x * side > 0 and abs(g.y) < width / 2 - room)
            for side in (-1, 1)
        )
        if self.is_square:
            # Its board may come in several segments, and each needs its clips.
            near, left, right = near[:2], [left[0], left[-1]], [right[0], right[-1]]
        else:
            left, right = left[:1], right[-1:]
        return [
            *(Pose2D(x, width / 2, -90) for x in (far[0], far[-1])),
            *(Pose2D(x, -width / 2, 90) for x in (near[0], near[-1])),
            *(Pose2D(-length / 2, y, 0) for y in left),
            *(Pose2D(length / 2, y, 180) for y in right),
        ]

    @property
    def ladder_spot(self) -> Pose2D:
        return Pose2D(*self.ladder, -90)

    @property
    def toes(self) -> list[Pose2D]:
        """Beside the trampoline, as far apart as the straight side allows."""
        length, width, corner = self.pool
        y = width / 2 - corner - fits.NOTCH_WIDTH / 2 - 0.5
        return [Pose2D(-length / 2, side * y, 0) for side in (1, -1)]

    @property
    def latch(self) -> Pose2D:
        return Pose2D(self.pool[0] / 2, 0, 180)

    @property
    def plank_cut_out(self) -> tuple[float, float, float]:
        """Its reach, width and corner radius in the lid, which swings up on two of its ledges."""
        pivot = self.pool[2] * (1 - math.sqrt(0.5))
        top = fits.TRAMPOLINE_LEVEL + TrampolineSize.mat_height
        swing = math.hypot(self.plank_tip - self.inner_margin - pivot, top)
        return pivot + swing + 1.2, self.plank_width + 3, 4 * self.scale + 1.5


@dataclass(frozen=True)
class TrampolineSize:
    """Seen from the middle of its mat, with the water at +x."""

    pool: PoolSize

    mat_height = 2.4
    rim_width = 3.0
    rim_height = 4.0

    @property
    def radius(self) -> float:
        return self.pool.trampoline_radius

    @property
    def tip(self) -> float:
        return self.pool.plank_tip

    @property
    def legs(self) -> list[Point]:
        """Under the rim, clear of the board's edge and slots. Uneven, so that it fits one way."""
        ring = self.radius - fits.BOSS_RADIUS + 0.6
        behind = self.pool.outer_margin - fits.LEG_RADIUS - 2.6
        ahead = self.pool.inner_margin - fits.LEG_RADIUS - 5
        angles = [math.degrees(math.acos(x / ring)) for x in (ahead, -behind)]
        return [polar(ring, side * angle) for angle in angles for side in (1, -1)]
