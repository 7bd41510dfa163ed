"""The referee of Plouf Party: the only code that changes a game."""

import copy
from collections.abc import Sequence
from typing import Self

from rules_engine.base import checks
from rules_engine.base.names import normalise, quoted
from rules_engine.base.palette import COLORS
from rules_engine.core.components import Component
from rules_engine.core.rng import seed_or_fresh
from rules_engine.errors import IllegalMoveError, InputError
from rules_engine.plouf import moves, position
from rules_engine.plouf.moves import Action, Event, Guess, Guessed, Move, Moved, Pick, Sank, Turn
from rules_engine.plouf.variants import RuleSet
from rules_engine.plouf.view import View

ENDINGS = ("last-player", "distance", "number", "tie")

_WAITING = {
    "pick": "a swimmer must be picked first",
    "move": "the picked swimmer must be moved first; a pick is binding",
    "guess": "the turn is not over: guess, or end the turn",
    "over": "the game is over",
}
DIRECTION_NAMES = {word: way for way, word in moves.DIRECTION_WORDS.items()} | {
    "anti-clockwise": moves.ANTICLOCKWISE,
    "counterclockwise": moves.ANTICLOCKWISE,
    "counter-clockwise": moves.ANTICLOCKWISE,
}


def read_direction(typed: object) -> str:
    name = normalise(checks.text("direction", typed))
    return DIRECTION_NAMES.get(name) or checks.one_of("direction", typed, moves.DIRECTIONS)


def _read_guess(guess: object) -> Guess:
    if not isinstance(guess, tuple) or len(guess) != 2:
        raise InputError(f"a guess is a player and a color, not {quoted(guess)}")
    return Guess(checks.whole_number("player", guess[0]), checks.one_of("color", guess[1], COLORS))


class Game:
    """A game with all its secrets. Hand players a `view`, never this.

    `secrets` is each player's colour; `rim` has a name such as `red-2`, or None, for each space.
    A refused action raises `IllegalMoveError`, or `InputError` if malformed, and changes nothing.
    """

    def __init__(
        self, secrets: Sequence[str], rim: Sequence[str | None], rules: str = "classic"
    ) -> None:
        rule_set = position.rule_set(rules)
        self._set_up(rule_set, *position.checked(secrets, rim, rule_set))

    @classmethod
    def deal(cls, players: int, rules: str = "classic", seed: int | None = None) -> Self:
        rule_set = position.rule_set(rules)
        coins, rim = position.dealt(checks.player_count(players), rule_set, seed_or_fresh(seed))
        game = cls.__new__(cls)
        game._set_up(rule_set, tuple(coins), [position.SWIMMER_NAMES.get(s or "") for s in rim])
        return game

    def _set_up(
        self, rules: RuleSet, secrets: tuple[str, ...], swimmers: Sequence[Component | None]
    ) -> None:
        self.rules = rules
        self.secrets = secrets
        self.players = len(secrets)
        self.ending: str | None = None
        self.winners: tuple[int, ...] = ()
        self.step = "pick"
        #: How many turns are finished.
        self.turns = 0
        self._colors = [swimmer.color if swimmer else None for swimmer in swimmers]
        self._numbers = [(swimmer and swimmer.number) or 0 for swimmer in swimmers]
        self._shown: list[int | None] = [None] * rules.spaces
        self._picked: int | None = None
        self._barred: Turn | None = None
        self._events: list[Event] = []
        self._start = tuple(self._colors)
        self._start_numbers = tuple(self._numbers)
        self._take_stock()
        self.to_move = self.players_in[0]

    @property
    def rim(self) -> list[str | None]:
        return _names(self._colors, self._numbers)

    @property
    def first_rim(self) -> list[str | None]:
        return _names(self._start, self._start_numbers)

    @property
    def events(self) -> tuple[Event, ...]:
        return tuple(self._events)

    @property
    def history(self) -> list[Turn]:
        """The finished turns."""
        turns: list[Turn] = []
        for event in self._events:
            if isinstance(event, Moved):
                turns.append(Turn(event.space, event.direction))
            elif isinstance(event, Guessed):
                turns[-1] = turns[-1]._replace(guess=event.guess)
        return turns[: self.turns]

    @property
    def locked(self) -> bool:
        """Whether the game has not ended and no sequence of moves can push anybody."""
        swimmers = [(space, number) for space, number in enumerate(self._numbers) if number]
        return self.ending is None and moves.never_meet(swimmers, self.rules.spaces)

    def view(self, player: int | None = None) -> View:
        """What `player` knows; with None, what an onlooker knows."""
        return View(
            self.rules,
            checks.viewer(player, self.players),
            self.secrets[player - 1] if player else None,
            self._coins,
            self.players_in,
            self.to_move,
            self.step,
            tuple(self._colors),
            tuple(self._shown),
            self._picked,
            self._barred,
            self._start,
            tuple(self._events),
        )

    def legal_turns(self) -> list[Turn]:
        """Every turn that could be played now, without its guess."""
        return moves.open_turns(self._colors, self._barred) if self.step == "pick" else []

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin._colors, twin._numbers = self._colors[:], self._numbers[:]
        twin._shown, twin._events = self._shown[:], self._events[:]
        return twin

    def pick(self, space: int) -> int:
        """Lift the swimmer on `space`, and return the number that everyone now sees."""
        self._check_pick(space)
        self._picked, self.step = space, "move"
        self._shown[space] = self._numbers[space]
        return self._numbers[space]

    def move(self, direction: str) -> None:
        """Move the picked swimmer. If `step` is then `guess`, call `guess` or `end_turn`."""
        direction = read_direction(direction)
        if self._picked is None:
            raise IllegalMoveError(_WAITING[self.step])
        self._check_direction(self._picked, direction)
        if self._move(self._picked, direction):
            self.step = "guess"
        else:
            self._next_turn()

    def guess(self, player: int, color: str) -> bool:
        """Name another player's colour, and return whether that was right."""
        guess = _read_guess((player, color))
        self._check_may_guess()
        if not 0 < guess.player <= self.players:
            raise IllegalMoveError(f"there is no player {quoted(guess.player)} in this game")
        if guess.player == self.to_move:
            raise IllegalMoveError(f"player {guess.player} must name another player")
        if guess.player not in self.players_in:
            raise IllegalMoveError(f"player {guess.player} is already out")
        right = self.secrets[guess.player - 1] == guess.color
        self._events.append(Guessed(self.to_move, guess, right))
        loser = self.secrets[(guess.player if right else self.to_move) - 1]
        for space, standing in enumerate(self._colors):
            if standing == loser:
                self._colors[space], self._numbers[space], self._shown[space] = None, 0, None
        self._sink(loser)
        self._next_turn()
        return right

    def end_turn(self) -> None:
        """Let the chance to guess go by."""
        self._check_may_guess()
        self._next_turn()

    def apply(self, action: Action) -> None:
        """One step of a turn, as a bot or a prompt chose it."""
        match action:
            case Pick(space):
                self.pick(space)
            case Move(direction):
                self.move(direction)
            case Guess(player, color):
                self.guess(player, color)
            case None:
                self.end_turn()
            case _:
                raise InputError(f"{quoted(action)} is not a step of a turn")

    def play(self, turn: Turn) -> None:
        """A whole turn, or nothing at all if any step of it is refused."""
        if not isinstance(turn, Turn):
            raise InputError(f"{quoted(turn)} is not a Turn")
        space, direction, guess = turn
        if direction not in moves.DIRECTIONS:
            direction = read_direction(direction)
        if guess is not None:
            guess = _read_guess(guess)
        self._check_pick(space)
        if self._barred:
            self._check_direction(space, direction)
        if guess is None:
            self._move(space, direction)
            self._next_turn()
        else:
            # Only the move shows whether a guess is allowed, so a copy tries it first.
            self.copy()._move_and_guess(space, direction, guess)
            self._move_and_guess(space, direction, guess)

    def _move_and_guess(self, space: int, direction: str, guess: Guess) -> None:
        if self._move(space, direction):
            self.step = "guess"
            self.guess(*guess)
        elif self.ending:
            raise IllegalMoveError("the push ended the game, which leaves no guess")
        elif self.to_move not in self.players_in:
            raise IllegalMoveError(f"the push put player {self.to_move} out, which leaves no guess")
        else:
            self._check_may_guess()

    def _check_pick(self, space: int) -> None:
        if type(space) is not int:
            raise InputError(f"a space must be a whole number, not {quoted(space)}")
        if self.step != "pick":
            raise IllegalMoveError(_WAITING[self.step])
        if not 0 <= space < self.rules.spaces:
            last = self.rules.spaces - 1
            raise IllegalMoveError(f"there is no space {quoted(space)}; the rim has 0 to {last}")
        if not self._numbers[space]:
            raise IllegalMoveError(f"space {space} is empty")

    def _check_direction(self, space: int, direction: str) -> None:
        if direction not in moves.open_directions(space, self._barred):
            raise IllegalMoveError(
                f"the swimmer on space {space} has just moved, and may not go straight back"
            )

    def _check_may_guess(self) -> None:
        if self.step == "pick":
            reach = "lands on or passes over" if self.rules.guess_on_passing else "lands on"
            raise IllegalMoveError(f"a guess needs a move that {reach} the trampoline")
        if self.step != "guess":
            raise IllegalMoveError(_WAITING[self.step])

    def _move(self, space: int, direction: str) -> bool:
        """Make a move that is known to be legal, and return whether a guess may follow."""
        rules, colors, numbers, shown = self.rules, self._colors, self._numbers, self._shown
        color, number = colors[space], numbers[space]
        assert color
        steps = number * moves.STEP[direction]
        landing = (space + steps) % rules.spaces
        pushed = colors[landing]
        colors[space] = shown[space] = self._picked = None
        numbers[space] = 0
        colors[landing] = color
        numbers[landing] = shown[landing] = number
        self._events.append(Moved(self.to_move, space, color, number, direction, landing, pushed))
        if not rules.may_move_straight_back:
            self._barred = Turn(landing, moves.OPPOSITE[direction])
        if pushed and pushed not in colors:
            self._sink(pushed)
            if self.ending or self.to_move not in self.players_in:
                return False
        return moves.earns_guess(rules, space, steps)

    def _sink(self, color: str) -> None:
        owner = self.secrets.index(color) + 1 if color in self.secrets else None
        self._events.append(Sank(color, owner))
        self._take_stock()

    def _take_stock(self) -> None:
        """Work out who is in, and whether the game has ended."""
        left = set(self._colors) - {None}
        self._coins = tuple(None if secret in left else secret for secret in self.secrets)
        self.players_in = tuple(seat for seat, coin in enumerate(self._coins, 1) if not coin)
        if len(self.players_in) == 1:
            self.ending, self.winners = "last-player", self.players_in
        elif len(left) <= self.rules.last_colors(self.players):
            self._compare_last_two()
        if self.ending:
            self.step = "over"

    def _compare_last_two(self) -> None:
        def nearest(player: int) -> tuple[int, int]:
            return min(
                (moves.distance(space, self.rules.spaces), -self._numbers[space])
                for space, color in enumerate(self._colors)
                if color == self.secrets[player - 1]
            )

        best, other = sorted(self.players_in, key=nearest)
        if nearest(best) == nearest(other):
            self.ending = "tie"
        else:
            self.ending = "distance" if nearest(best)[0] < nearest(other)[0] else "number"
            self.winners = (best,)

    def _next_turn(self) -> None:
        self.turns += 1
        if self.ending is None:
            self.step = "pick"
            following = self.to_move % self.players + 1
            while self._coins[following - 1]:
                following = following % self.players + 1
            self.to_move = following


def _names(colors: Sequence[str | None], numbers: Sequence[int]) -> list[str | None]:
    return [color and f"{color}-{number}" for color, number in zip(colors, numbers, strict=True)]
