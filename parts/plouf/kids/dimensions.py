"""The sizes of the `kids` style's parts, in millimetres: plain arithmetic, no CAD."""

from dataclasses import dataclass

from parts.plouf.coins import CoinSize
from parts.settings.print_limits import STANDARD
from rules_engine.plouf.layout import FOOT_RADIUS, PoolLayout

#: This style keeps the shapes that it has for the usual nozzle and layers.
ENGRAVING, WALL = STANDARD.engraving, STANDARD.wall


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
        return FOOT_RADIUS * self.scale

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
class BoardSize(PoolLayout):
    floor = 0.8
    #: How far the lanes and ripples stand above the floor.
    marking = ENGRAVING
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
    def coin(self) -> CoinSize:
        return CoinSize(self.scale, thinnest_insert=1.6, unit_radius=13.65)

    @property
    def deck(self) -> float:
        """The height of the rim: a swimmer's width above the lanes."""
        return STANDARD.whole_layers(self.floor + self.marking + 2 * self.swimmer.radius)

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
        return STANDARD.whole_layers(self.plate + self.board.floor + room - self.board.deck)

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
