"""What a game supplies so that it can be played in the terminal."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, Generic

from rich.text import Text

from rules_engine.core.definition import A, G, V
from rules_engine.games import GameEntry
from rules_engine.terminal.prompts import Prompts


class Screen(ABC, Generic[G, V, A]):
    """A game's `terminal/screen.py` holds one of these as `SCREEN`.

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
    def draw(self, view: V, names: Sequence[str], width: int) -> Text:
        """The position. It shows the secret of the view's player, if it has one."""

    @abstractmethod
    def reveal(self, game: G, names: Sequence[str], width: int) -> Text:
        """The position with all its secrets."""

    @abstractmethod
    def secret(self, view: V, width: int) -> Text: ...

    @abstractmethod
    def ask(self, view: V, names: Sequence[str], prompts: Prompts) -> A:
        """The next step of a person's turn."""

    @abstractmethod
    def tell(self, events: Sequence[Any], names: Sequence[str]) -> Iterable[Text]:
        """What happened, in words."""

    @abstractmethod
    def result(self, game: G, names: Sequence[str]) -> str:
        """How a game ended, or how it stands."""


def screen_of(entry: GameEntry) -> Screen[Any, Any, Any]:
    screen: Screen[Any, Any, Any] = entry.module("terminal.screen").SCREEN
    return screen
