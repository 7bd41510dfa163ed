"""The games there are. Light to import, since `--help` reads it."""

from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from rules_engine.names import choose
from rules_engine.plouf.rule_sets import RULE_SETS
from rules_engine.plumbs.modes import MODES

if TYPE_CHECKING:
    from rules_engine.companion import AnyCompanion, AnyScreen


@dataclass(frozen=True)
class Listing:
    #: The command, and the game's folder in this package.
    name: str
    title: str
    #: The flag and record field that choose a way to play, and its values, the default first.
    variant_flag: str
    variants: tuple[str, ...]
    has_deck: bool = False

    def variant(self, typed: str | None) -> str:
        return (
            self.variants[0] if typed is None else choose(self.variant_flag, typed, self.variants)
        )

    @property
    def companion(self) -> "AnyCompanion":
        found: AnyCompanion = import_module(f"rules_engine.{self.name}.companion").COMPANION
        return found

    @property
    def screen(self) -> "AnyScreen":
        found: AnyScreen = import_module(f"rules_engine.{self.name}.screen").SCREEN
        return found


@dataclass(frozen=True)
class Asked:
    """The game that someone asked for. What they left open is None."""

    listing: Listing
    players: int | None = None
    variant: str | None = None
    deck: Path | None = None
    seed: int | None = None


GAMES = {
    listing.name: listing
    for listing in (
        Listing("plouf", "Plouf Party", "rules", tuple(RULE_SETS)),
        Listing("plumbs", "Plumbs and Play", "mode", tuple(MODES), has_deck=True),
    )
}
