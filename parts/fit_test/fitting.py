"""What a game tells the customiser about its fits. Its `repairs.py` has `fitting(settings)`."""

from collections.abc import Callable
from dataclasses import dataclass

from parts.fit_test.layout import CLEARANCES
from parts.fit_test.picture import card_picture
from parts.settings.shared import Settings
from rules_engine.art.picture import Picture
from rules_engine.games import GAMES
from rules_engine.sheets.texts import Texts


@dataclass(frozen=True)
class Fitting:
    """The defaults are for a kit that is tested with the card."""

    #: The numbers on the fit test, its picture, and how to read it.
    clearances: tuple[float, ...] = CLEARANCES
    picture: Callable[[], Picture] = card_picture
    reading: Callable[[Texts], str] = lambda texts: texts.plain("guide.test.card")
    #: The kinds of part that a smaller clearance makes no tighter.
    glued: tuple[str, ...] = ()


def fitting_of(settings: Settings) -> Fitting:
    fitting: Fitting = GAMES[settings.game].module("repairs", "parts").fitting(settings)
    return fitting
