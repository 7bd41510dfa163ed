"""The size of the rules' booklet: strips of square pages, glued in a row and folded in a zigzag."""

from dataclasses import dataclass

#: Millimetres of office paper.
_PAPER_THICKNESS = 0.1


@dataclass(frozen=True)
class Strips:
    """They fit sideways on either paper."""

    side: float
    across: int
    down: int

    @property
    def thickness(self) -> float:
        """Folded, with a tab at each join."""
        return (self.across * self.down + self.down - 1) * _PAPER_THICKNESS


def strips_for(card_size: float) -> Strips:
    """A page may be a little larger than a card, since the box has room for sleeves."""
    return Strips(62, 4, 3) if card_size >= 60 else Strips(46.5, 5, 4)
