"""The rule sets, as data."""

from dataclasses import dataclass, replace

from rules_engine.plouf.components import SWIMMERS

TRAMPOLINE = 0


@dataclass(frozen=True)
class RuleSet:
    name: str
    #: Spaces on the rim. With one more than there are swimmers, the trampoline starts empty.
    spaces: int = len(SWIMMERS)
    guess_on_passing: bool = False
    may_move_straight_back: bool = True
    #: A game that began with two players ends when this many colours are left.
    two_player_colors: int = 2

    def last_colors(self, players: int) -> int:
        """A game that began with so many players ends when this many colours are left."""
        return self.two_player_colors if players == 2 else 2


_CLASSIC = RuleSet("classic")
_REISSUE = RuleSet(
    "reissue", guess_on_passing=True, may_move_straight_back=False, two_player_colors=3
)
_OPEN_BOARD = replace(_REISSUE, name="open-board", spaces=len(SWIMMERS) + 1)

RULE_SETS = {rules.name: rules for rules in (_CLASSIC, _REISSUE, _OPEN_BOARD)}
VARIANTS = tuple(RULE_SETS)
