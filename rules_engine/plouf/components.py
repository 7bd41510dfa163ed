"""What a complete game of Plouf Party holds. Everything else reads this list."""

from rules_engine.base.palette import COLORS
from rules_engine.core.components import Component

NUMBERS = (1, 2, 3)

SWIMMERS = tuple(
    Component(f"swimmer-{color}-{number}", "swimmer", color, number)
    for color in COLORS
    for number in NUMBERS
)
COINS = tuple(Component(f"coin-{color}", "coin", color) for color in COLORS)
COMPONENTS = (*SWIMMERS, *COINS, Component("board", "board"), Component("lid", "lid"))
