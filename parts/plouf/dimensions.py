"""The sizes of Plouf Party's parts, in millimetres: plain arithmetic, no CAD."""

import math
from dataclasses import dataclass
from functools import cache

from parts.shapes.limits import ENGRAVING, WALL, whole_layers
from rules_engine.base.palette import Point

#: Between neighbouring swimmers, for a child's fingers.
FINGER_GAP = 8.0
#: Round a swimmer's foot in its seat; loose on any printer, so `--clearance` leaves it alone.
SEAT_PLAY = 0.25


@dataclass(frozen=True)
class SwimmerSize:
    scale: float

    #: Four layers, so that the digit still casts a shadow if its roof sags.
    digit_depth = 0.8
    emblem_height = 1.0

    @property
    def radius(self) -> float:
        return 9 * self.scale

    @property
    def foot_radius(self) -> float:
        return 7.2 * self.scale

    @property
    def cap_top(self) -> float:
        return 26.2 * self.scale

    @property
    def height(self) -> float:
        return self.cap_top + self.emblem_height

    @property
    def emblem_radius(self) -> float:
        return 4.5 * self.scale

    @property
    def digit_height(self) -> float:
        return max(7.2, 9 * self.scale)


@dataclass(frozen=True)
class CoinSize:
    scale: float

    #: Leaves 1.8 mm under the back's engraving; 1.6 mm hides a colour in light plastic.
    floor = 2.2
    insert_height = 1.6
    #: The insert lies two layers below the rim.
    pocket_depth = insert_height + 0.4
    paint_depth = 1.0
    height = floor + pocket_depth

    @property
    def radius(self) -> float:
        """Just under 14, so that all six fit in a row beside the board on a 180 mm bed."""
        return 13.65 * self.scale

    @property
    def emblem_radius(self) -> float:
        return 9.6 * self.scale


@dataclass(frozen=True)
class Seat:
    x: float
    y: float
    #: The way to the water, in degrees.
    heading: float


# The line through the seats is a rounded rectangle. In units of the seats' pitch, this length
# makes the lid at scale 1 just fit a 180 mm bed; the width follows from the number of seats.
_TRACK_LENGTH = 5.62
_TRACK_CORNER = 1.0


def _along_track(width: float, distance: float) -> Seat:
    """The place this far clockwise from the middle of the left side."""
    short, long = width - 2 * _TRACK_CORNER, _TRACK_LENGTH - 2 * _TRACK_CORNER
    place, way = complex(-_TRACK_LENGTH / 2, 0), 1j
    for straight in (short / 2, long, short, long):
        if distance <= straight:
            break
        bend = min(distance - straight, math.pi / 2 * _TRACK_CORNER) / _TRACK_CORNER
        turned = way * complex(math.cos(bend), -math.sin(bend))
        place += way * straight + (turned - way) * 1j * _TRACK_CORNER
        way, distance = turned, distance - straight - bend * _TRACK_CORNER
    place += way * distance
    return Seat(place.real, place.imag, math.degrees(math.atan2(-way.real, way.imag)))


@cache
def _track(seats: int) -> tuple[float, tuple[Seat, ...]]:
    """The width at which that many equal steps, in a straight line each, go once round."""
    width = seats / 2 - _TRACK_LENGTH + 1
    for _ in range(12):
        distance, places = 0.0, [_along_track(width, 0)]
        for _ in range(seats):
            last, step = places[-1], 0.0
            for _ in range(8):
                distance += 1 - step
                place = _along_track(width, distance)
                step = math.hypot(place.x - last.x, place.y - last.y)
            places.append(place)
        width += places[-1].y / 2
    return width, tuple(places[:-1])


@dataclass(frozen=True)
class BoardSize:
    scale: float
    seat_count: int

    floor = 0.8
    #: How far the lanes and ripples stand above the floor.
    marking = ENGRAVING
    seat_depth = 1.2
    #: Gives a slope of 19°, against 45° on the other sides of a seat.
    ramp_length = 3.4
    trampoline_height = 3.0
    ladder_rise = 5.0
    #: The upright band that the lid grips, and the groove in it for the lid's detent.
    band_height = 5.6
    #: How far the wall under the band leans out for each millimetre of height.
    wall_lean = 0.85
    groove_depth = 0.7
    groove_drop = 3.0

    @property
    def swimmer(self) -> SwimmerSize:
        return SwimmerSize(self.scale)

    @property
    def pitch(self) -> float:
        return 2 * self.swimmer.radius + FINGER_GAP + 2 * SEAT_PLAY + 0.05

    @property
    def seats(self) -> tuple[Seat, ...]:
        """Clockwise from the trampoline, which is in the middle of the left side."""
        unit = _track(self.seat_count)[1]
        return tuple(Seat(seat.x * self.pitch, seat.y * self.pitch, seat.heading) for seat in unit)

    @property
    def seat_radius(self) -> float:
        return self.swimmer.foot_radius + SEAT_PLAY

    @property
    def outer_margin(self) -> float:
        """From the middle of a seat to the board's edge."""
        return self.seat_radius + 3.4

    @property
    def inner_margin(self) -> float:
        """From the middle of a seat to the water."""
        return self.seat_radius + self.ramp_length + 0.9

    def _offset(self, margin: float) -> tuple[float, float, float]:
        return (
            _TRACK_LENGTH * self.pitch + 2 * margin,
            _track(self.seat_count)[0] * self.pitch + 2 * margin,
            _TRACK_CORNER * self.pitch + margin,
        )

    @property
    def outside(self) -> tuple[float, float, float]:
        """Length, width and corner radius."""
        return self._offset(self.outer_margin)

    @property
    def pool(self) -> tuple[float, float, float]:
        return self._offset(-self.inner_margin)

    @property
    def deck(self) -> float:
        """The height of the rim: a swimmer's width above the lanes."""
        return whole_layers(self.floor + self.marking + 2 * self.swimmer.radius)

    @property
    def plank_length(self) -> float:
        """How far the trampoline's plank juts over the water."""
        return 13 * self.scale

    @property
    def plank_width(self) -> float:
        return 12 * self.scale

    @property
    def ladder(self) -> Point:
        """At the water's edge, between the two seats nearest the middle of the far side."""
        far = sorted((seat for seat in self.seats if seat.y > 0), key=lambda seat: abs(seat.x - 1))
        return (far[0].x + far[1].x) / 2, self.pool[1] / 2

    @property
    def height(self) -> float:
        return self.deck + self.ladder_rise


@dataclass(frozen=True)
class LidSize:
    board: BoardSize
    clearance: float

    #: Four layers behind the lettering.
    plate = ENGRAVING + 0.8
    wall = WALL
    #: How far the detent reaches into the board's groove, and so how far a wall must flex.
    detent_grip = 0.45
    overlap = 5.4
    #: Room for pieces that are tumbled in, in swimmers' widths; see tests/bench/bench_packing.py.
    heap = 1.9

    @property
    def inside(self) -> tuple[float, float, float]:
        length, width, corner = self.board.outside
        return length + 2 * self.clearance, width + 2 * self.clearance, corner + self.clearance

    @property
    def outside(self) -> tuple[float, float, float]:
        length, width, corner = self.inside
        return length + 2 * self.wall, width + 2 * self.wall, corner + self.wall

    @property
    def rest(self) -> float:
        """From the lid's top to the deck."""
        room = self.board.marking + self.heap * 2 * self.board.swimmer.radius
        return whole_layers(self.plate + self.board.floor + room - self.board.deck)

    @property
    def shoulder(self) -> float:
        """The height of the sloping edge, which saves plastic and keeps the walls stiff."""
        return 8.6 * self.board.scale

    @property
    def top(self) -> tuple[float, float]:
        """The flat face inside the shoulder."""
        length, width, _ = self.board.outside
        inset = self.shoulder * self.board.wall_lean - self.wall
        return length - 2 * inset, width - 2 * inset

    @property
    def height(self) -> float:
        return self.rest + self.overlap
