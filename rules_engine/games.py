"""The games there are. `--help` reads this, so it loads no referee."""

from dataclasses import dataclass
from importlib import import_module
from types import ModuleType

from rules_engine.base.names import choose

#: The default port of the customiser. Each game's table takes one of those that follow.
CUSTOMISER_PORT = 8765


@dataclass(frozen=True)
class GameEntry:
    #: The command, and the game's folder in each package.
    name: str
    title: str
    #: The flag and record field that choose a way to play.
    variant_flag: str
    has_deck: bool = False
    #: Whether its teams are printed figures, so that its sheets depend on the spools.
    has_figures: bool = False

    def module(self, name: str, package: str = "rules_engine") -> ModuleType:
        """A module in the game's folder. This is the only way from shared code to a game."""
        return import_module(f"{package}.{self.name}.{name}")

    @property
    def variants(self) -> tuple[str, ...]:
        """The ways to play, the default first."""
        return tuple(self.module("variants").VARIANTS)

    @property
    def table_port(self) -> int:
        """The default port for playing in the browser."""
        return CUSTOMISER_PORT + 1 + list(GAMES).index(self.name)

    def variant(self, typed: str | None) -> str:
        if typed is None:
            return self.variants[0]
        return choose(self.variant_flag, typed, self.variants)


GAMES = {
    entry.name: entry
    for entry in (
        GameEntry("plouf", "Plouf Party", "rules", has_figures=True),
        GameEntry("plumbs", "Plumbs and Play", "mode", has_deck=True),
    )
}
