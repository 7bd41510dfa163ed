"""One game with its seats, its bots and its file. The terminal and the browser both play this."""

from collections.abc import Callable, Sequence
from typing import Any

from rules_engine.core import records
from rules_engine.core.definition import HUMAN, Referee, definition_of
from rules_engine.core.rng import Rng
from rules_engine.core.saving import SaveFile
from rules_engine.core.tagged import tagged
from rules_engine.errors import IllegalMoveError
from rules_engine.games import GameEntry

#: After a change of seats, bots play this many turns before they may give up, so it can be undone.
TURNS_TO_UNDO = 20


class OutOfStepError(IllegalMoveError):
    """The action was meant for an earlier state, or for a seat that is not to move."""


class Match:
    """`seats` has `human` or a bot for each player, and `names` what they are called, or ''.

    The bots' random numbers come from `seed` and the turn's number alone, which is why a
    resumed game goes on exactly as an unbroken one.
    """

    def __init__(
        self,
        entry: GameEntry,
        game: Referee,
        seats: Sequence[str],
        seed: int,
        file: SaveFile | None = None,
        names: Sequence[str] = (),
    ) -> None:
        self.entry, self.definition, self.game = entry, definition_of(entry), game
        self.seats, self.seed, self.file = tuple(seats), seed, file
        self.names = tuple(names) or ("",) * len(seats)
        self.variant: str = self.definition.write_record(game)[entry.variant_flag]
        #: Counts every step taken, so that an action can say which position it is meant for.
        self.state = 0
        self._rng = Rng(seed, "bots", game.turns)
        self._saved = (game.turns, self.state)
        #: The steps of the turn in progress, as JSON.
        self._steps: list[Any] = []
        #: Told of any file that had to be kept, and of a split.
        self.say: Callable[[str], None] = lambda note: None
        #: Whether the secrets have been shown, though the game has no ending.
        self.is_closed = False
        self._least_turns = 0

    @property
    def people(self) -> list[int]:
        return [player for player, seat in enumerate(self.seats, 1) if seat == HUMAN]

    @property
    def is_over(self) -> bool:
        """Whether the game has ended, or only bots are left and they can get no further."""
        if self.game.ending or self.is_closed:
            return True
        may_stop = not self._steps and self.game.turns >= self._least_turns
        return may_stop and bool(self.definition.cut_short(self.game, self.seats))

    @property
    def only_bots_left(self) -> bool:
        return all(self.definition.is_out(self.game, player) for player in self.people)

    def begin(self, say: Callable[[str], None]) -> None:
        """Save for the first time. From now on `say` is told of any file that had to be kept."""
        self.say = say
        self.save(is_repeatable=True)

    def reseat(self, seats: Sequence[str], names: Sequence[str]) -> None:
        """Change who plays each seat, and save that. A game that is over keeps its players."""
        if self.is_over:
            return
        if tuple(seats) != self.seats:
            self._least_turns = self.game.turns + TURNS_TO_UNDO
        self.seats, self.names = tuple(seats), tuple(names)
        self.save()

    def close(self) -> None:
        """End the game for good, whoever sits down later. Call it before showing every secret."""
        if not (self.game.ending or self.is_closed):
            self.is_closed = True
            self.save()

    def continues(self, earlier: "Match") -> bool:
        """Return whether this is the same deal, with every step that `earlier` has taken."""
        ours, theirs = (self.definition.write_record(it.game) for it in (self, earlier))
        if ours | {"turns": []} != theirs | {"turns": []}:
            return False
        if self.game.turns <= earlier.game.turns:
            return ours == theirs and _starts_with(self._steps, earlier._steps)
        return _starts_with(self.game.events, earlier.game.events)

    def restore_turn(self, saved: object) -> None:
        """Take the steps of a record's unfinished turn again, as far as they are legal.

        Releases that do not know the field carry it along unchanged, so it names its turn.
        """
        turn = self.game.turns
        if not isinstance(saved, dict) or saved.get("number") != turn + 1:
            return
        for step in saved["steps"] if isinstance(saved.get("steps"), list) else ():
            found = self.actions_like(step)
            if not found or self.game.turns > turn:
                return
            if self.game.to_move not in self.people:
                # The bot draws the same random numbers as before, so its next step is the same.
                self._bot_action()
            self._apply(found[0])

    def actions_like(self, step: object) -> list[Any]:
        """Return the mover's legal actions whose JSON is `step`: one, or none."""
        return [it for it in self.legal_actions(self.game.to_move) if tagged(it) == step]

    def legal_actions(self, seat: int) -> Sequence[Any]:
        if self.is_over or seat != self.game.to_move:
            return ()
        return self.definition.legal_actions(self.game.view(seat))

    def check_state(self, state: int) -> None:
        if state != self.state:
            raise OutOfStepError(f"that was meant for state {state}, but this is {self.state}")

    def check_turn(self, seat: int, state: int) -> None:
        """Raise `OutOfStepError` unless a person has this seat, and is to move in this state."""
        self.check_state(state)
        if self.is_over:
            raise OutOfStepError("the game is over")
        if seat != self.game.to_move:
            raise OutOfStepError(f"it is the turn of player {self.game.to_move}, not of {seat}")
        if seat not in self.people:
            raise OutOfStepError(f"player {seat} is a bot, and moves by itself")

    def act(self, seat: int, state: int, action: Any) -> None:
        """One step of a person's turn. One that is refused changes nothing."""
        self.check_turn(seat, state)
        self._apply(action)
        self.save()

    def bot_step(self) -> None:
        self._apply(self._bot_action())
        self.save()

    def bot_turn(self) -> None:
        turn = self.game.turns
        while self.game.turns == turn:
            self._apply(self._bot_action())
        self.save(is_repeatable=True)

    def record(self) -> dict[str, Any]:
        """The game so far, with every secret."""
        sitting: dict[str, Any] = {"seats": list(self.seats), "seed": self.seed}
        if any(self.names):
            sitting["names"] = list(self.names)
        if self._steps:
            turn = {"number": self.game.turns + 1, "steps": list(self._steps)}
            sitting[records.UNFINISHED_TURN] = turn
        if self.is_closed:
            sitting[records.CLOSED] = True
        return records.record_of(self.entry, self.game) | {"sitting": sitting}

    def save(self, *, is_repeatable: bool = False) -> None:
        if self.file:
            self.file.write(self.record(), self.say, is_repeatable=is_repeatable)
        self._saved = (self.game.turns, self.state)

    def save_new_turns(self) -> None:
        if (self.game.turns, self.state) != self._saved:
            self.save()

    def _bot_action(self) -> Any:
        player = self.game.to_move
        if self.game.ending or player in self.people:
            raise OutOfStepError("no bot is to move")
        bot = self.definition.bots[self.seats[player - 1]]
        return bot(self.game.view(player), self._rng)

    def _apply(self, action: Any) -> None:
        turn = self.game.turns
        self.game.apply(action)
        self.state += 1
        if self.game.turns == turn:
            self._steps.append(tagged(action))
        else:
            self._steps = []
            self._rng = Rng(self.seed, "bots", self.game.turns)


def _starts_with(items: Sequence[Any], start: Sequence[Any]) -> bool:
    return items[: len(start)] == start
