"""One sitting: people and bots take turns, and each finished turn is saved."""

import sys
import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass

from rich.text import Text

from rules_engine.base.names import printable
from rules_engine.base.shells import shell_word
from rules_engine.core import records
from rules_engine.core.chance import Chance
from rules_engine.core.companion import HUMAN, Referee, companion_of
from rules_engine.core.saving import SaveFile
from rules_engine.errors import IllegalMoveError, InputError
from rules_engine.games import GameEntry
from rules_engine.terminal.console import console
from rules_engine.terminal.prompts import Prompts, Quit, number_from
from rules_engine.terminal.screen import screen_of


@dataclass(frozen=True)
class Sitting:
    game: Referee
    seats: Sequence[str]
    #: For the bots. Each turn's chance comes from it and the turn's number alone, which is why a
    #: resumed game goes on exactly as an unbroken one.
    seed: int
    save: SaveFile | None


def player_names(seats: Sequence[str]) -> list[str]:
    return [
        f"Player {player}" if seat == HUMAN else f"Player {player} ({seat} bot)"
        for player, seat in enumerate(seats, 1)
    ]


class Session:
    def __init__(
        self, entry: GameEntry, sitting: Sitting, rules: Callable[[], str], pause: float
    ) -> None:
        self.entry, self.sitting, self.game = entry, sitting, sitting.game
        self.companion, self.screen = companion_of(entry), screen_of(entry)
        self.names = player_names(sitting.seats)
        self.people = [player for player, seat in enumerate(sitting.seats, 1) if seat == HUMAN]
        self.shared = len(self.people) > 1
        self.prompts = Prompts(
            console(),
            {
                "help": lambda _: self._help(),
                "rules": lambda _: self.prompts.say(rules()),
                "look": lambda _: self._draw(),
                self.screen.secret_word: self._peek,
            },
        )
        self.pause = pause if self.prompts.console.is_terminal else 0
        self._told = len(self.game.events) if self.game.turns else 0
        self._saved_turns = self.game.turns
        self._peeking = False
        #: Whether to watch the bots once every person is out; None until that is asked.
        self._watching: bool | None = None

    def run(self) -> bool:
        """Returns whether the people want another game."""
        was_over = bool(self.game.ending)
        self._save()
        try:
            self._welcome()
            while not (self.game.ending or self.companion.cut_short(self.game, self.sitting.seats)):
                self._offer_to_skip()
                self._turn()
        except (Quit, KeyboardInterrupt):
            # Ctrl-C may have come between a turn's end and its saving.
            if self.game.turns > self._saved_turns:
                self._save()
            self._goodbye()
            return False
        self.prompts.say()
        if self.game.ending:
            self.prompts.show(self.screen.reveal(self.game, self.names, self.prompts.width))
        else:
            self._draw()
            self.prompts.say("The bots can get no further, so they stop here.")
        self.prompts.say(self.screen.result(self.game, self.names), "bold")
        if was_over or not (self.people and self.prompts.interactive):
            return False
        try:
            return self.prompts.confirm("Play again?", default=False)
        except (Quit, KeyboardInterrupt):
            return False

    def _offer_to_skip(self) -> None:
        if self._watching is not None or not (self.people and self.prompts.interactive):
            return
        if all(self.companion.is_out(self.game, player) for player in self.people):
            question = "Only bots are left. Skip to the end?"
            self._watching = not self.prompts.confirm(question, default=True)
            if not self._watching:
                self.pause = 0

    def _welcome(self) -> None:
        self.prompts.say(f"{self.entry.title}!", "bold")
        if self.game.turns:
            self.prompts.say(f"Going on after turn {self.game.turns}.")
        if self.people and not self.game.ending:
            self._help()
            if self.shared and not self.screen.private_turns:
                for player in self.people:
                    self._peek(str(player))
        self._tell()

    def _help(self) -> None:
        word = self.screen.secret_word
        self.prompts.say(self.screen.how_to_play)
        whose = f" ({word} {self.people[-1]} for player {self.people[-1]}'s)" if self.shared else ""
        self.prompts.say(f"At any time, type help, rules, look, {word}{whose} or quit.", "dim")

    def _peek(self, typed: str) -> None:
        word = self.screen.secret_word
        if not self.shared:
            self._show_secret(self.people[0])
            return
        hint = f"type {word} and your number, as in {word} {self.people[0]}"
        player = number_from(typed, hint) if typed else self.game.to_move
        if player not in self.people:
            raise InputError(f"only a person's own {word} may be seen; {hint}")
        if self._peeking or (self.prompts.in_private and player != self.game.to_move):
            raise InputError("it is one player at a time")
        if self.prompts.in_private:
            self._show_secret(player)
            return
        self._peeking = True
        try:
            with self.prompts.private(self.names[player - 1]):
                self._show_secret(player)
                self.prompts.wait("Remember it, then press Enter to hide it.")
        finally:
            self._peeking = False

    def _show_secret(self, player: int) -> None:
        self.prompts.show(self.screen.secret(self.game.view(player), self.prompts.width))

    def _draw(self) -> None:
        """On a shared screen, only what everyone may see."""
        viewer = self.people[0] if len(self.people) == 1 else None
        if self.prompts.in_private and not self._peeking:
            viewer = self.game.to_move
        self.prompts.show(self.screen.draw(self.game.view(viewer), self.names, self.prompts.width))

    def _turn(self) -> None:
        player, turn, told = self.game.to_move, self.game.turns, self._told
        if player not in self.people:
            time.sleep(self.pause)
            bot = self.companion.bots[self.sitting.seats[player - 1]]
            chance = Chance(self.sitting.seed, "bots", turn)
            while self.game.turns == turn:
                self.game.apply(bot(self.game.view(player), chance))
            self._save()
        else:
            unseen = self.shared and self.screen.private_turns
            cover: AbstractContextManager[None] = (
                self.prompts.private(self.names[player - 1]) if unseen else nullcontext()
            )
            with cover:
                self._ask_for_turn(player)
                self._save()
            # What was told in private is wiped, so everyone hears it now.
            self._told = told if unseen else self._told
        self._tell()

    def _ask_for_turn(self, player: int) -> None:
        turn = self.game.turns
        self.prompts.say()
        self._draw()
        while True:
            try:
                self.game.apply(self.screen.ask(self.game.view(player), self.names, self.prompts))
            except IllegalMoveError as error:
                self.prompts.refuse(error)
                continue
            if self.game.turns > turn:
                return
            self._tell()
            if self.screen.redraws:
                self._draw()

    def _tell(self) -> None:
        events = self.game.events
        if self._watching is not False:
            for line in self.screen.tell(events[self._told :], self.names):
                self.prompts.say(line)
        self._told = len(events)

    def _save(self) -> None:
        if file := self.sitting.save:
            record = records.record_of(self.entry, self.game)
            record["sitting"] = {"seats": list(self.sitting.seats), "seed": self.sitting.seed}
            file.write(record, lambda note: print(printable(note), file=sys.stderr))
        self._saved_turns = self.game.turns

    def _goodbye(self) -> None:
        if file := self.sitting.save:
            command = printable(f"{self.entry.name} play --resume {shell_word(file.path)}")
            self.prompts.show(Text(f"\nThe game is saved. To go on: {command}"))
        else:
            self.prompts.say("\nBye! To be able to go on later, start a game with --save FILE.")
