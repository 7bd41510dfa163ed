"""What a game supplies so that the shared commands can deal, play, replay and simulate it."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeVar

from rules_engine.chance import Chance
from rules_engine.components import Findings

if TYPE_CHECKING:
    from rich.text import Text

    from rules_engine.simulation.statistics import Section
    from rules_engine.terminal.prompts import Prompts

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
class Setup:
    players: int
    variant: str
    deck: Path | None = None


class Lottery(NamedTuple):
    """One part of a deal: what fell to each place, and how many of each thing there are."""

    places: Mapping[str, str]
    stock: Mapping[str, int]


class Companion(ABC, Generic[G, V, A]):
    """A game's `companion.py` holds one of these as `COMPANION`."""

    bots: Mapping[str, Callable[[V, Chance], A]]
    #: The bot that people play against unless they name another. Every game has `random` too.
    opponent: str
    #: Those of the rules, then the reasons that `cut_short` gives.
    endings: tuple[str, ...]

    @abstractmethod
    def components(self, deck: Path | None) -> tuple[Sequence[str], list[Sequence[object]]]:
        """The header and rows of what a complete game holds. The last column is a count."""

    @abstractmethod
    def check_file(self, path: Path, colors: Sequence[str]) -> Findings:
        """Check a CSV file of the form that `components` has."""

    @abstractmethod
    def dealer(self, setup: Setup) -> Callable[[int], G]:
        """Deals a game for each seed. It can be sent to another process."""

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
    def cut_short(self, game: G, seats: Sequence[str]) -> str | None:
        """Why these bots should stop playing a game that has not ended, if they should."""

    @abstractmethod
    def measure(self, game: G, seats: Sequence[str], counts: Counts) -> None:
        """Add what is worth counting about a simulated game."""

    @abstractmethod
    def sections(self, counts: Counts, games: int) -> "list[Section]":
        """Those counts as figures."""


class Screen(ABC, Generic[G, V, A]):
    """A game in the terminal. A game's `screen.py` holds one of these as `SCREEN`.

    `names` says what to call each player. Only `reveal` and `result` see more than a view.
    """

    #: What a person types to see their secret.
    secret_word: str
    #: Whether people who share a screen must take their whole turn unseen.
    private_turns: bool
    #: Whether the position is drawn again after each step of a turn.
    redraws: bool
    how_to_play: str

    @abstractmethod
    def draw(self, view: V, names: Sequence[str], width: int) -> "Text":
        """The position. It shows the secret of the view's player, if it has one."""

    @abstractmethod
    def reveal(self, game: G, names: Sequence[str], width: int) -> "Text":
        """The position with all its secrets."""

    @abstractmethod
    def secret(self, view: V, width: int) -> "Text": ...

    @abstractmethod
    def ask(self, view: V, names: Sequence[str], prompts: "Prompts") -> A:
        """The next step of a person's turn."""

    @abstractmethod
    def tell(self, events: Sequence[Any], names: Sequence[str]) -> "Iterable[Text]":
        """What happened, in words."""

    @abstractmethod
    def result(self, game: G, names: Sequence[str]) -> str:
        """How a game ended, or how it stands."""


AnyCompanion = Companion[Any, Any, Any]
AnyScreen = Screen[Any, Any, Any]
