"""A match in the terminal: asking people for their turns, and telling what happened."""

import sys
import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from itertools import zip_longest

from rich.text import Text

from rules_engine.base.names import printable
from rules_engine.command_line.shell_quoting import shell_word
from rules_engine.core.definition import HUMAN
from rules_engine.core.match import Match
from rules_engine.errors import IllegalMoveError, InputError
from rules_engine.terminal.console import console
from rules_engine.terminal.prompts import Prompts, Quit, number_from
from rules_engine.terminal.screen import screen_of


def player_names(seats: Sequence[str], called: Sequence[str] = ()) -> list[str]:
    """Each keeps its number, since that is what people type."""
    names = []
    for player, (seat, name) in enumerate(zip_longest(seats, called), 1):
        who = name if seat == HUMAN else f"{seat} bot"
        names.append(f"Player {player} ({who})" if who else f"Player {player}")
    return names


class Session:
    def __init__(self, match: Match, rules: Callable[[], str], pause: float) -> None:
        self.match, self.entry, self.game = match, match.entry, match.game
        self.screen = screen_of(match.entry)
        self.names = player_names(match.seats, match.names)
        self.people = match.people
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
        self._peeking = False
        #: What is to be said about the saved file. It waits, since a private screen gets wiped.
        self._notes: list[str] = []
        #: Whether to watch the bots once every person is out; None until that is asked.
        self._watching: bool | None = None

    def run(self) -> bool:
        """Returns whether the people want another game."""
        was_over = bool(self.game.ending)
        self.match.begin(self._notes.append)
        self._tell_notes()
        try:
            self._welcome()
            while not self.match.is_over:
                self._offer_to_skip()
                self._turn()
        except (Quit, KeyboardInterrupt):
            # Ctrl-C may have come between a turn's end and its saving.
            self.match.save_new_turns()
            self._goodbye()
            return False
        finally:
            self._tell_notes()
        self.prompts.say()
        if self.game.ending:
            self.prompts.show(self.screen.reveal(self.game, self.names, self.prompts.width))
        else:
            self._draw()
            self.prompts.say("The bots cannot finish this game, so they stop here.")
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
        if self.match.only_bots_left:
            question = "Only bots are left. Skip to the end?"
            self._watching = not self.prompts.confirm(question, default=True)
            if not self._watching:
                self.pause = 0

    def _welcome(self) -> None:
        self.prompts.say(f"{self.entry.title}!", "bold")
        if self.game.turns:
            self.prompts.say(f"Resuming after turn {self.game.turns}.")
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
        player, told = self.game.to_move, self._told
        if player not in self.people:
            time.sleep(self.pause)
            self.match.bot_turn()
        else:
            unseen = self.shared and self.screen.private_turns
            cover: AbstractContextManager[None] = (
                self.prompts.private(self.names[player - 1]) if unseen else nullcontext()
            )
            with cover:
                self._ask_for_turn(player)
            # What was told in private is wiped, so everyone hears it now.
            self._told = told if unseen else self._told
        self._tell()

    def _ask_for_turn(self, player: int) -> None:
        turn = self.game.turns
        self.prompts.say()
        self._draw()
        while True:
            try:
                action = self.screen.ask(self.game.view(player), self.names, self.prompts)
                self.match.act(player, self.match.state, action)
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
        self._tell_notes()

    def _tell_notes(self) -> None:
        if self.match.file:
            self.match.file.notice_split(self._notes.append)
        while self._notes and not self.prompts.in_private:
            print(printable(self._notes.pop(0)), file=sys.stderr)

    def _goodbye(self) -> None:
        if file := self.match.file:
            command = printable(f"{self.entry.name} play --resume {shell_word(file.path)}")
            self.prompts.show(Text(f"\nThe game is saved. To resume it: {command}"))
        else:
            self.prompts.say("\nBye! To be able to resume later, start a game with --save FILE.")
