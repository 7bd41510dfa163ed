"""What a game supplies so that the shared commands can deal, play, replay and simulate it."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from rules_engine.core.rng import Rng
from rules_engine.core.statistics import Section
from rules_engine.games import GameEntry

HUMAN = "human"


class Referee(Protocol):
    """A game in progress. Its views, actions, turns and events are of the game's own types."""

    players: int
    to_move: int
    ending: str | None
    winners: tuple[int, ...]

    @property
    def turns(self) -> int: ...

    @property
    def events(self) -> Sequence[Any]: ...

    def view(self, player: int | None = None) -> Any: ...

    def apply(self, action: Any) -> None: ...

    def play(self, turn: Any) -> None: ...


G = TypeVar("G", bound=Referee)
V = TypeVar("V")
A = TypeVar("A")

#: Whole numbers only, so that the tallies of several processes add up alike in any order.
Counts = Counter[tuple[str | int, ...]]


@dataclass(frozen=True)
class GameOptions:
    """The game that someone asked for. What they left open is None."""

    entry: GameEntry
    players: int | None = None
    variant: str | None = None
    deck: Path | None = None
    seed: int | None = None


@dataclass(frozen=True)
class Setup:
    players: int
    variant: str
    deck: Path | None = None


class Lottery(NamedTuple):
    """One part of a deal: what fell to each place, and how many of each thing there are."""

    places: Mapping[str, str]
    stock: Mapping[str, int]


class GameDefinition(ABC, Generic[G, V, A]):
    """A game's `definition.py` holds one of these as `DEFINITION`."""

    bots: Mapping[str, Callable[[V, Rng], A]]
    #: The bot that people play against unless they name another. Every game has `random` too.
    opponent: str
    #: Those of the rules, then the reasons that `cut_short` gives.
    endings: tuple[str, ...]

    @abstractmethod
    def components(self, deck: Path | None) -> tuple[Sequence[str], list[Sequence[object]]]:
        """The header and rows of what a complete game holds. The last column is a count."""

    def read_deck(self, path: Path | None) -> object:
        """For a game that has a deck: the one in this file, or else its own."""
        return None

    def deck_of(self, game: G) -> object:
        """For a game that has a deck: the one that is being played with."""
        return None

    @abstractmethod
    def dealer(self, setup: Setup) -> Callable[[int], G]:
        """Deals a game for each seed. It can be sent to another process."""

    @abstractmethod
    def deal_again(self, game: G, players: int, seed: int) -> G:
        """A new game that is played the same way."""

    @abstractmethod
    def lotteries(self, game: G) -> dict[str, Lottery]:
        """What chance decided in a new game, by title."""

    @abstractmethod
    def write_record(self, game: G) -> dict[str, Any]:
        """A record's fields, apart from `format` and `game`."""

    @abstractmethod
    def read_record(self, record: Mapping[str, Any]) -> tuple[G, list[Any]]:
        """The game at its start, and the turns to play."""

    @abstractmethod
    def public_facts(self, view: V) -> dict[str, Any]:
        """A new game as an onlooker sees it, for JSON."""

    @abstractmethod
    def outcome(self, game: G) -> dict[str, Any]:
        """What `replay` reports besides the ending and the winners."""

    @abstractmethod
    def legal_actions(self, view: V) -> Sequence[A]:
        """Every step that is open to the player to move, from their own view."""

    def is_out(self, game: G, player: int) -> bool:
        """Whether the game goes on without this player."""
        return False

    @abstractmethod
    def cut_short(self, game: G, seats: Sequence[str]) -> str | None:
        """Why these bots should stop playing a game that has not ended, if they should."""

    @abstractmethod
    def measure(self, game: G, seats: Sequence[str], counts: Counts) -> None:
        """Add what is worth counting about a simulated game."""

    @abstractmethod
    def sections(self, counts: Counts, games: int) -> list[Section]:
        """Those counts as figures."""


AnyDefinition = GameDefinition[Any, Any, Any]


def definition_of(entry: GameEntry) -> AnyDefinition:
    definition: AnyDefinition = entry.module("definition").DEFINITION
    return definition
