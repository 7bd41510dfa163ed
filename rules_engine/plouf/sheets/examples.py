"""The examples on the rule sheet. Only their starts are written here; the referee plays them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rules_engine.base.palette import COLORS
from rules_engine.plouf.game import Game
from rules_engine.plouf.moves import (
    ANTICLOCKWISE,
    CLOCKWISE,
    Guess,
    Guessed,
    Moved,
    Sank,
    Turn,
    distance,
)
from rules_engine.plouf.position import SWIMMER_NAMES
from rules_engine.plouf.variants import RuleSet


@dataclass(frozen=True)
class Standing:
    space: int
    color: str
    number: int


def standing(game: Game) -> list[Standing]:
    found = ((space, SWIMMER_NAMES[name]) for space, name in enumerate(game.rim) if name)
    return [Standing(space, piece.color or "", piece.number or 0) for space, piece in found]


@dataclass(frozen=True)
class Played:
    """One turn, with the game on either side of it."""

    before: Game
    after: Game

    @property
    def move(self) -> Moved:
        return next(event for event in self.after.events if isinstance(event, Moved))

    @property
    def guess(self) -> Guessed:
        return next(event for event in self.after.events if isinstance(event, Guessed))

    @property
    def sunk(self) -> str:
        """The colour that left the rim for good."""
        return next(event.color for event in self.after.events if isinstance(event, Sank))

    def finalists(self) -> tuple[Standing, Standing]:
        """The swimmer nearest the trampoline of the winner, then of the other player."""
        game = self.after
        players = sorted(game.players_in, key=lambda player: player not in game.winners)
        winner, loser = (
            min(
                (one for one in standing(game) if one.color == game.secrets[player - 1]),
                key=lambda one: (distance(one.space, game.rules.spaces), -one.number),
            )
            for player in players
        )
        return winner, loser


def _position(rules: RuleSet, secrets: Sequence[str], swimmers: Mapping[int, str]) -> Game:
    """Negative spaces count back from the trampoline, so they suit a rim of any length."""
    placed = {space % rules.spaces: name for space, name in swimmers.items()}
    return Game(secrets, [placed.get(space) for space in range(rules.spaces)], rules.name)


def _played(game: Game, turn: Turn) -> Played:
    after = game.copy()
    after.play(turn._replace(space=turn.space % game.rules.spaces))
    return Played(game, after)


def setup(rules: RuleSet) -> Game:
    return Game.deal(4, rules.name, seed=5)


def push(rules: RuleSet) -> Played:
    swimmers = {3: "green-3", 5: "yellow-1", 6: "red-2", 11: "red-1", 14: "blue-2"}
    return _played(_position(rules, ("red", "green", "blue"), swimmers), Turn(3, CLOCKWISE))


def guess(rules: RuleSet, *, right: bool) -> Played:
    """The same guess, about a neighbour who holds one coin or another."""
    secrets = ("orange", "blue" if right else "green", "purple")
    swimmers = {-2: "purple-2", -1: "orange-1", 1: "blue-1", 2: "green-3"}
    return _played(_position(rules, secrets, swimmers), Turn(-2, CLOCKWISE, Guess(2, "blue")))


def last_push(rules: RuleSet, *, level: bool) -> Played:
    """A push that leaves two colours, at equal distances from the trampoline if `level`."""
    landing = 2 if level else 3
    swimmers = {-2: "yellow-1", landing: "green-1", landing + 3: "blue-3"}
    game = _position(rules, ("yellow", "blue", "green"), swimmers)
    return _played(game, Turn(landing + 3, ANTICLOCKWISE))


def three_threes(rules: RuleSet) -> Game:
    swimmers = {4: "red-3", 8: "yellow-3", 15: "purple-3"}
    return _position(rules, ("red", "yellow", "purple"), swimmers)


def reach(rules: RuleSet, swimmer: Standing) -> list[int]:
    """Every space on which a swimmer can land, found by having the referee move it on and on."""
    others = [color for color in COLORS if color != swimmer.color][:3]
    space, visited = swimmer.space, []
    while space not in visited:
        visited.append(space)
        # Other swimmers stand just behind it, out of its way, so that the game is not over.
        rim = {space - behind: f"{color}-1" for behind, color in enumerate(others, 1)}
        game = _position(rules, others, {**rim, space: f"{swimmer.color}-{swimmer.number}"})
        space = _played(game, Turn(space, CLOCKWISE)).move.landing
    return visited
