"""What one player of Plouf Party may know. Bots and prompts get this and nothing else."""

from typing import NamedTuple

from rules_engine.plouf.moves import Event, Turn, never_meet, open_directions, open_turns
from rules_engine.plouf.variants import RuleSet


class View(NamedTuple):
    rules: RuleSet
    #: Whose view it is, and their coin. Both are None for an onlooker.
    player: int | None
    color: str | None
    #: Each player's coin, or None while it is face down.
    coins: tuple[str | None, ...]
    players_in: tuple[int, ...]
    to_move: int
    #: What the game waits for: `pick`, `move`, `guess`, or `over`.
    step: str
    #: For each space, the colour on it, and its number if that has been shown.
    colors: tuple[str | None, ...]
    numbers: tuple[int | None, ...]
    #: The space of the swimmer that is in the mover's hand.
    picked: int | None
    #: The move that would go straight back, where the rules forbid that.
    barred: Turn | None
    #: The colours on the rim at the start, and all that has happened since.
    start: tuple[str | None, ...]
    events: tuple[Event, ...]

    def legal_turns(self) -> list[Turn]:
        return open_turns(self.colors, self.barred) if self.step == "pick" else []

    def legal_directions(self) -> tuple[str, ...]:
        return () if self.picked is None else open_directions(self.picked, self.barred)

    @property
    def visibly_locked(self) -> bool:
        """Whether the numbers that have been shown prove that nobody can be pushed."""
        shown = [(space, number) for space, number in enumerate(self.numbers) if number]
        all_shown = len(shown) == len(self.colors) - self.colors.count(None)
        return self.step != "over" and all_shown and never_meet(shown, self.rules.spaces)
