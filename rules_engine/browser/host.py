"""The one table that every tab shows: which match is on it, and how the next one starts."""

import contextlib
import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from rules_engine.base import checks
from rules_engine.browser.adapter import adapter_of
from rules_engine.core import seating
from rules_engine.core.chance import seed_or_fresh
from rules_engine.core.companion import HUMAN, Asked
from rules_engine.core.match import Match, OutOfStepError
from rules_engine.errors import IllegalMoveError, KitError


class Host:
    """Takes the flags of `play`, and refuses bad ones at once. `say` is told of files kept."""

    def __init__(
        self,
        asked: Asked,
        seats: str | None,
        save: Path | None,
        resume: Path | None,
        say: Callable[[str], None],
    ) -> None:
        self.entry, self.adapter = asked.entry, adapter_of(asked.entry)
        self._asked, self._say = asked, say
        self.match: Match | None = None
        #: Differs for each match and each run, so that an old tab cannot move in a new game.
        self.ticket = secrets.token_hex(8)
        #: The unfinished game that the file of `--save` already held.
        self.left_off: Match | None = None
        if resume:
            self._proposed = seating.resumed_match(asked, seats, save, resume)
            self._seat(self._proposed)
        else:
            self._proposed = seating.new_match(
                asked, self._gentle() if seats is None else seats, save
            )
            self.left_off = self._unfinished_game()

    def _gentle(self) -> list[str]:
        players = self._asked.players
        rivals = (
            self.adapter.default_opponents if players is None else checks.player_count(players) - 1
        )
        return [HUMAN, *[self.adapter.levels[0]] * rivals]

    def _unfinished_game(self) -> Match | None:
        file = self._proposed.file
        if file and file.earlier_game() == self.entry.name:
            # One that cannot be played on is still kept, when a new game takes its file.
            with contextlib.suppress(KitError):
                match = seating.resumed_match(Asked(self.entry), None, file.path, file.path)
                return None if match.is_over else match
        return None

    @property
    def latest(self) -> Match:
        """The match on the table, or else the one that the flags ask for."""
        return self.match or self._proposed

    def current(self, ticket: str) -> Match:
        self._check(ticket)
        if not self.match:
            raise OutOfStepError("no game has been started")
        return self.match

    def start(self, ticket: str, seats: Sequence[Any], names: object, variant: str) -> None:
        self._check(ticket)
        asked = replace(self._asked, players=len(seats), variant=variant, seed=self._seed())
        file = self.latest.file
        self._seat(seating.new_match(asked, seats, file.path if file else None, names))

    def go_on(self, ticket: str) -> None:
        self._check(ticket)
        # The file is read again, since the terminal may have played on meanwhile.
        if not (self.left_off and (match := self._unfinished_game())):
            raise OutOfStepError("there is no saved game to go on with")
        self._seat(match)

    def play_again(self, ticket: str) -> None:
        last = self.current(ticket)
        if not last.is_over:
            raise IllegalMoveError("the game is not over yet")
        self._seat(seating.next_match(last, self._seed()))

    def _seed(self) -> int:
        """Without `--seed`, the record of one game must not give the next deal away."""
        if self._asked.seed is None:
            return seed_or_fresh(None)
        return seating.next_seed(self.match) if self.match else self._asked.seed

    def _check(self, ticket: str) -> None:
        if ticket != self.ticket:
            raise OutOfStepError("that was meant for another game")

    def _seat(self, match: Match) -> None:
        match.begin(self._say)
        self.match, self.left_off, self.ticket = match, None, secrets.token_hex(8)
