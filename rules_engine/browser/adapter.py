"""What a game supplies so that it can be played in the browser."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Generic, NamedTuple

from rules_engine.art.picture import Picture
from rules_engine.core.definition import A, G, V
from rules_engine.core.rng import Rng
from rules_engine.games import GameEntry
from rules_engine.sheets.locale import Locale


class Hint(NamedTuple):
    action: Any
    #: The entry of the text files that says why, and what fills it in.
    why: str
    values: Mapping[str, str | int] = {}


class Assets(NamedTuple):
    """All that stays the same during a game. It may depend on no secret."""

    pictures: Mapping[str, Picture]
    #: For the game's own script, as JSON.
    layout: Mapping[str, Any]


class BrowserAdapter(ABC, Generic[G, V, A]):
    """A game's `browser/adapter.py` holds one of these as `ADAPTER`.

    Whatever takes a rule to work out is worked out here, and never in the page's scripts. Only
    `reveal` sees more than a view, and it is asked only when the game is over.
    """

    #: Holds `table.js`, which exports `createTable`, and `table.css`.
    static_folder: Path
    #: The bots that are offered, from easy to hard.
    levels: tuple[str, str, str]
    #: How many easy bots a first game has.
    default_opponents: int
    #: Whether people who share a screen must take their whole turn unseen.
    private_turns: bool

    @abstractmethod
    def assets(self, locale: Locale, deck: Any) -> Assets:
        """Return the layout and the pictures, which include `variant-NAME` for each variant."""

    @abstractmethod
    def facts(self, view: V) -> dict[str, Any]:
        """Return what follows from a view by the rules."""

    @abstractmethod
    def preview(self, view: V, action: A) -> dict[str, Any]:
        """Return what the page needs to highlight a legal action."""

    @abstractmethod
    def hint(self, view: V, rng: Rng) -> Hint: ...

    @abstractmethod
    def reveal(self, game: G) -> dict[str, Any]: ...


AnyAdapter = BrowserAdapter[Any, Any, Any]


def adapter_of(entry: GameEntry) -> AnyAdapter:
    """Return a game's adapter, importing it on first use."""
    adapter: AnyAdapter = entry.module("browser.adapter").ADAPTER
    return adapter
