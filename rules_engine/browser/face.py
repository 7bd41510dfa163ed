"""What a game supplies so that it can be played in the browser."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Generic, NamedTuple

from rules_engine.art.picture import Picture
from rules_engine.core.chance import Chance
from rules_engine.core.companion import A, G, V
from rules_engine.games import GameEntry
from rules_engine.sheets.edition import Edition


class Hint(NamedTuple):
    action: Any
    #: The entry of the text files that says why, and what fills it in.
    why: str
    values: Mapping[str, str | int] = {}


class Looks(NamedTuple):
    """All that stays the same during a game. It may depend on no secret."""

    pictures: Mapping[str, Picture]
    #: For the game's own script, as JSON.
    layout: Mapping[str, Any]


class Face(ABC, Generic[G, V, A]):
    """A game's `browser/face.py` holds one of these as `FACE`.

    Whatever takes a rule to work out is worked out here, and never in the page's scripts. Only
    `reveal` sees more than a view, and it is asked only when the game is over.
    """

    #: Holds `table.js`, which exports `createTable`, and `table.css`.
    static_folder: Path
    #: The bots that are offered, from easy to hard.
    levels: tuple[str, str, str]
    #: How many easy bots a first game has.
    gentle_rivals: int
    #: Whether people who share a screen must take their whole turn unseen.
    private_turns: bool

    @abstractmethod
    def looks(self, edition: Edition, deck: Any) -> Looks:
        """Its pictures include `variant-NAME` for each way to play."""

    @abstractmethod
    def facts(self, view: V) -> dict[str, Any]:
        """What follows from a view by the rules."""

    @abstractmethod
    def preview(self, view: V, action: A) -> dict[str, Any]:
        """What the page needs to know of a legal action, to light it up."""

    @abstractmethod
    def hint(self, view: V, chance: Chance) -> Hint: ...

    @abstractmethod
    def reveal(self, game: G) -> dict[str, Any]: ...


AnyFace = Face[Any, Any, Any]


def face_of(entry: GameEntry) -> AnyFace:
    face: AnyFace = entry.module("browser.face").FACE
    return face
