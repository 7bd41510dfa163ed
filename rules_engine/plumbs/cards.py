"""The kinds of card that Plumbs and Play has."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules_engine.base.palette import COLORS

PIPE = "pipe"
SWAP, STEAL, DRAW = SPECIALS = ("swap", "steal", "draw")
HACKSAW, WRENCH, PADLOCK, KEY = TOOLS = ("hacksaw", "wrench", "padlock", "key")
#: The tools that a padlock locks away.
LOCKABLE = (HACKSAW, WRENCH, PADLOCK)
TYPES = (PIPE, *SPECIALS, *TOOLS)
#: Which types each part of the deck holds, and how many cards it has in the published game.
GROUPS = {"pipes": ((PIPE,), 61), "specials": (SPECIALS, 10), "toolbox cards": (TOOLS, 21)}

MULTI, GREY = "multi", "grey"
PIPE_COLORS = (*COLORS, MULTI, GREY)

#: Clockwise from the top. Joints are written as the sides that have one, in this order.
SIDES = "NESW"
#: Since cards may be turned, these five are all the shapes there are.
SHAPES = {"cap": "N", "straight": "NS", "bend": "NE", "tee": "NES", "cross": "NESW"}


def turned(joints: str, quarters: int) -> str:
    """The joints of a card that is turned clockwise."""
    return "".join(side for i, side in enumerate(SIDES) if SIDES[(i - quarters) % 4] in joints)


def read_joints(typed: str) -> str | None:
    """Sides in any order and letter case, such as `e, n`; None if that is not what they are."""
    sides = [letter for letter in typed.upper() if letter not in " ,+/-"]
    joints = "".join(side for side in SIDES if side in sides)
    return joints if len(joints) == len(sides) > 0 else None


#: For each shape, the different ways that it can lie.
TURNS = {
    shape: tuple(dict.fromkeys(turned(joints, quarters) for quarters in range(4)))
    for shape, joints in SHAPES.items()
}
SHAPE_OF = {joints: shape for shape, ways in TURNS.items() for joints in ways}


@dataclass(frozen=True, slots=True)
class Card:
    """One kind of card. Only a pipe has a colour, a shape and points."""

    name: str
    type: str
    #: A colour of the palette, `multi` or `grey`.
    color: str | None = None
    shape: str | None = None
    points: int = 0
    count: int = 1

    @property
    def joints(self) -> str:
        """The sides that have a joint when the card is not turned, such as `NE`."""
        return SHAPES[self.shape] if self.shape else ""


def points(held: Iterable[Card]) -> int:
    return sum(card.points for card in held)
