"""The sizes of the card box, in millimetres. The lid slides out towards -y."""

import math
from dataclasses import dataclass, replace

from parts.settings.print_limits import STANDARD, PrintLimits
from parts.shapes.limits import OVERHANG, RISE_PER_REACH
from rules_engine.plumbs.sheets.strips import strips_for
from rules_engine.sheets.options import CardOptions

#: A sleeve adds up to 3.5 mm to a card.
_CARD_ROOM = 4.5
WALL = 3.2
#: The pipes at the corners and round the walls stand this far proud.
TRIM = 2.2
FINGER_WIDTH = 22.0

GROOVE_DEPTH = 1.8
#: The groove is upright for this height, and then leans in over the lid.
GROOVE_FOOT = 0.6
LID_THICKNESS = GROOVE_FOOT + round(GROOVE_DEPTH * RISE_PER_REACH, 2)


@dataclass(frozen=True, kw_only=True)
class _Square:
    card_size: float = CardOptions.size

    @property
    def inside(self) -> float:
        return self.card_size + _CARD_ROOM

    @property
    def outside(self) -> float:
        return self.inside + 2 * WALL


@dataclass(frozen=True)
class BoxSize(_Square):
    cards: int
    card_thickness: float
    limits: PrintLimits = STANDARD

    @property
    def floor(self) -> float:
        return self.limits.whole_layers(1.2)

    @property
    def ledge(self) -> float:
        """Where the lid lies: above the stack, with room for worn cards and the rules' booklet."""
        rules = round(strips_for(self.card_size).thickness + 0.2, 2)
        return self.limits.whole_layers(
            self.floor + max(self.cards * self.card_thickness * 1.04 + rules, 12)
        )

    @property
    def height(self) -> float:
        return self.ledge + LID_THICKNESS

    def filled(self, height: float) -> "BoxSize":
        """With as many cards as a box of this height is made for."""
        box = replace(self, cards=1)
        while (fuller := replace(box, cards=box.cards + 1)).height < height + 0.01:
            box = fuller
        return box


@dataclass(frozen=True)
class LidSize(_Square):
    clearance: float
    limits: PrintLimits = STANDARD

    #: How far the lid must bow for its detents to pass over the front wall.
    detent_grip = 0.3

    @property
    def lift(self) -> float:
        """How far it can rise before the grooves hold it."""
        return self.clearance / math.sin(math.radians(OVERHANG))

    @property
    def detent_height(self) -> float:
        return self.lift + self.detent_grip

    @property
    def height(self) -> float:
        return LID_THICKNESS + self.detent_height
