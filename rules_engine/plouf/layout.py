"""The real pool from above, in millimetres, with y up. Parts and pictures both follow it."""

import math
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from rules_engine.base.geometry import Point
from rules_engine.base.palette import COLORS

#: What the pieces look like, the default first.
ANIMALS, KIDS = STYLES = ("animals", "kids")
#: Each team's animal, whose drawing and whose model are in modules of this name.
ANIMAL_OF = dict(zip(COLORS, ("crab", "cat", "duck", "frog", "shark", "octopus"), strict=True))
#: Round a coin's edge.
SCALLOPS = 12
FOOT_RADIUS = 7.2
#: The seats are spaced for pieces this wide, with this gap for a child's fingers.
_PIECE_WIDTH, _FINGER_GAP = 18, 8.0
#: Round a swimmer's foot in its seat; loose however the pool was made.
_SEAT_PLAY = 0.25
#: Its start, its middle and its end.
Arc = tuple[Point, Point, Point]


@dataclass(frozen=True)
class Pose2D:
    x: float
    y: float
    #: The way to the water, in degrees.
    heading: float


# The line through the seats is a rounded rectangle. In units of the seats' pitch, this length
# keeps the box at scale 1 just under 174 mm; the width follows from the number of seats.
_TRACK_LENGTH = 5.62
_TRACK_CORNER = 1.0


def _along_track(length: float, width: float, distance: float) -> Pose2D:
    """The place this far clockwise from the middle of the left side."""
    short, long = width - 2 * _TRACK_CORNER, length - 2 * _TRACK_CORNER
    place, way = complex(-length / 2, 0), 1j
    for straight in (short / 2, long, short, long):
        if distance <= straight:
            break
        bend = min(distance - straight, math.pi / 2 * _TRACK_CORNER) / _TRACK_CORNER
        turned = way * complex(math.cos(bend), -math.sin(bend))
        place += way * straight + (turned - way) * 1j * _TRACK_CORNER
        way, distance = turned, distance - straight - bend * _TRACK_CORNER
    place += way * distance
    return Pose2D(place.real, place.imag, math.degrees(math.atan2(-way.real, way.imag)))


@cache
def _track(seats: int, length: float) -> tuple[float, tuple[Pose2D, ...]]:
    """The width at which that many equal steps, in a straight line each, go once round."""
    width = seats / 2 - length + 1
    for _ in range(12):
        distance, places = 0.0, [_along_track(length, width, 0)]
        for _ in range(seats):
            last, step = places[-1], 0.0
            for _ in range(8):
                distance += 1 - step
                place = _along_track(length, width, distance)
                step = math.hypot(place.x - last.x, place.y - last.y)
            places.append(place)
        width += places[-1].y / 2
    return width, tuple(places[:-1])


@dataclass(frozen=True)
class PoolLayout:
    scale: float
    seat_count: int
    #: For a small bed.
    is_square: bool = False

    seat_depth = 1.2
    #: Gives a slope of 19°, against 45° on the other sides of a seat.
    ramp_length = 3.4

    @property
    def _length(self) -> float:
        """Of the line through the seats, in pitches. A square one has the same way round."""
        if not self.is_square:
            return _TRACK_LENGTH
        return (_TRACK_LENGTH + _track(self.seat_count, _TRACK_LENGTH)[0]) / 2

    @property
    def pitch(self) -> float:
        return _PIECE_WIDTH * self.scale + _FINGER_GAP + 2 * _SEAT_PLAY + 0.05

    @property
    def seats(self) -> tuple[Pose2D, ...]:
        """Clockwise from the trampoline, which is in the middle of the left side."""
        unit = _track(self.seat_count, self._length)[1]
        return tuple(
            Pose2D(seat.x * self.pitch, seat.y * self.pitch, seat.heading) for seat in unit
        )

    @property
    def seat_radius(self) -> float:
        return FOOT_RADIUS * self.scale + _SEAT_PLAY

    @property
    def outer_margin(self) -> float:
        """From the middle of a seat to the board's edge."""
        return self.seat_radius + 3.4

    @property
    def inner_margin(self) -> float:
        """From the middle of a seat to the water."""
        return self.seat_radius + self.ramp_length + 0.9

    def grown(self, margin: float) -> tuple[float, float, float]:
        """Length, width and corner radius of the line this far outside the seats' middles."""
        return (
            self._length * self.pitch + 2 * margin,
            _track(self.seat_count, self._length)[0] * self.pitch + 2 * margin,
            _TRACK_CORNER * self.pitch + margin,
        )

    @property
    def outside(self) -> tuple[float, float, float]:
        return self.grown(self.outer_margin)

    @property
    def pool(self) -> tuple[float, float, float]:
        return self.grown(-self.inner_margin)

    @property
    def plank_length(self) -> float:
        """How far the trampoline's plank juts over the water."""
        return 13 * self.scale

    @property
    def plank_width(self) -> float:
        return 12 * self.scale

    @property
    def trampoline_radius(self) -> float:
        """Of the `animals` one: a millimetre short of the widest swimmer on the next seat."""
        return self.pitch - 10.5 * self.scale - 1.05

    @property
    def plank_tip(self) -> float:
        """How far its plank reaches from the middle of its mat."""
        return self.inner_margin + self.plank_length + 2

    @property
    def ladder(self) -> Point:
        """At the water's edge, between the two seats nearest the middle of the far side."""
        far = sorted((seat for seat in self.seats if seat.y > 0), key=lambda seat: abs(seat.x - 1))
        return (far[0].x + far[1].x) / 2, self.pool[1] / 2

    @property
    def scallop_radius(self) -> float:
        return self.seat_radius + 2.4

    def scallops(self, inset: float = 0) -> list[Arc]:
        """The outer edge of the `animals` deck, clockwise: round each seat, and in between.

        Beside the trampoline it runs nearly straight, to carry the legs.
        """
        radius = self.scallop_radius
        middles = [complex(seat.x, seat.y) for seat in self.seats]
        bays = []
        for index, (here, there) in enumerate(pairwise([*middles, middles[0]])):
            bay = 150 if index in (0, self.seat_count - 1) else 0.26 * self.pitch
            outward, half = (there - here) / abs(there - here) * 1j, abs(there - here) / 2
            centre = (here + there) / 2 + outward * math.sqrt((radius + bay) ** 2 - half**2)
            share = (radius - inset) / (radius + bay)
            ends = here + (centre - here) * share, there + (centre - there) * share
            bays.append((ends[0], centre - outward * (bay + inset), ends[1]))
        arcs = []
        for middle, before, after in zip(middles, [bays[-1], *bays], bays, strict=False):
            outward = (after[0] - before[2]) / abs(after[0] - before[2]) * 1j
            arcs += [(before[2], middle + outward * (radius - inset), after[0]), after]
        return [((a.real, a.imag), (b.real, b.imag), (c.real, c.imag)) for a, b, c in arcs]
