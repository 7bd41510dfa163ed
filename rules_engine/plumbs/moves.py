"""What players do in Plumbs and Play, and what everyone then sees."""

from typing import NamedTuple

from rules_engine.plumbs.cards import Card
from rules_engine.plumbs.table import Spot


class Play(NamedTuple):
    """Play the card of that name. Each type of card uses only the fields that it needs."""

    card: str
    #: Where a pipe is laid or moved to, None for a new line, and its joints as it lies there.
    at: Spot | None = None
    joints: str | None = None
    #: The pipe that a hacksaw or a wrench takes.
    source: Spot | None = None
    #: Whom a swap, a steal or a padlock is played on.
    player: int | None = None
    #: The colour of the set to take, where there is a choice.
    take: str | None = None


class Discard(NamedTuple):
    """Only for a player with too many cards and no legal play."""

    card: str


#: One step of a turn. None ends the turn.
Action = Play | Discard | None
#: A whole turn, which ends after the last of these.
Turn = tuple[Play | Discard, ...]


class RoundBegan(NamedTuple):
    round: int
    first: int


class Drew(NamedTuple):
    player: int
    cards: int


class Played(NamedTuple):
    player: int
    card: Card
    play: Play
    #: The pipe that was laid, moved or sawn off.
    pipe: Card | None
    #: The set that it completed, itself included.
    taken: tuple[Card, ...]


class Discarded(NamedTuple):
    player: int
    card: Card


class FinalRound(NamedTuple):
    #: Who drew the last card, and so has the last turn.
    last: int


class RoundEnded(NamedTuple):
    round: int
    #: For each player: the points kept, the points left in hand, and the total of all rounds.
    kept: tuple[int, ...]
    penalties: tuple[int, ...]
    totals: tuple[int, ...]


Event = RoundBegan | Drew | Played | Discarded | FinalRound | RoundEnded
