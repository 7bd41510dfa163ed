"""The one table that every tab shows: which match is on it, and how the next one starts."""

import contextlib
import secrets
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from rules_engine.base import checks
from rules_engine.browser.adapter import adapter_of
from rules_engine.core import seating
from rules_engine.core.definition import HUMAN, GameOptions
from rules_engine.core.match import Match, OutOfStepError
from rules_engine.core.rng import seed_or_fresh
from rules_engine.errors import IllegalMoveError, InputError, KitError

#: How many of the latest notices a page gets.
NOTICES = 3


class Host:
    """Takes the flags of `play`, and refuses bad ones at once. `say` is told of files kept."""

    def __init__(
        self,
        game_options: GameOptions,
        seats: str | None,
        save: Path | None,
        resume: Path | None,
        say: Callable[[str], None],
    ) -> None:
        self.entry, self.adapter = game_options.entry, adapter_of(game_options.entry)
        self._asked, self._say = game_options, say
        self.match: Match | None = None
        #: Differs for each match and each run, so that an old tab cannot move in a new game.
        self.ticket = secrets.token_hex(8)
        #: Differs for each run, so that a page can tell that the command was started again.
        self.run = secrets.token_hex(8)
        #: What pages are to tell the players: an id, a key of the text files, and its values.
        self.notices: deque[dict[str, Any]] = deque(maxlen=NOTICES)
        #: The names of this game's file and of the other one, once the game has split in two.
        self.split: dict[str, str] | None = None
        #: Whether another program made the last move. Bots then wait, or both would play them.
        self.is_following = False
        #: The game that the file of `--save` already held, until a game is on the table.
        self.left_off: Match | None = None
        self._has_dealt = False
        if resume:
            self._proposed = seating.resumed_match(game_options, seats, save, resume)
            saved = self._saved_game()
            if saved and saved.continues(self._proposed) and not self._proposed.continues(saved):
                self.left_off = saved
            else:
                self._seat(self._proposed)
        else:
            self._proposed = seating.new_match(
                game_options, self._default_seats() if seats is None else seats, save
            )
            self.left_off = self._saved_game()

    def _default_seats(self) -> list[str]:
        players = self._asked.players
        rivals = (
            self.adapter.default_opponents if players is None else checks.player_count(players) - 1
        )
        return [HUMAN, *[self.adapter.levels[0]] * rivals]

    def _saved_game(self) -> Match | None:
        """Read the game that the file holds now. An `InputError` if it holds no record."""
        file = self.latest.file
        if file and file.earlier_game() == self.entry.name:
            # One that cannot be played on is still kept, when a new game takes its file.
            with contextlib.suppress(KitError):
                return seating.resumed_match(GameOptions(self.entry), None, file.path, file.path)
        return None

    def follow_file(self) -> None:
        """If something else has played on in the file, take up its turns, or else split off."""
        ours = self.match
        if not (ours and (file := ours.file)):
            return
        file.notice_split(self._say)
        if file.changed_elsewhere():
            theirs = None
            with contextlib.suppress(InputError):
                theirs = self._saved_game()
            if theirs and theirs.continues(ours):
                self._take_up(theirs, has_moved=not ours.continues(theirs))
            else:
                ours.save()
        if file.other:
            self.split = {"file": file.path.name, "other": file.other.name}

    def _take_up(self, theirs: Match, *, has_moved: bool) -> None:
        """Nothing is written, since the other program may be about to save again."""
        assert self.match and theirs.file
        theirs.say = self._say
        theirs.is_closed |= self.match.is_closed
        self.match, self.is_following = theirs, True
        self.notices.clear()
        self.renew_ticket()
        if has_moved:
            self.tell("table.notice.taken_up", file=theirs.file.path.name)

    def tell(self, key: str, **values: str | int) -> None:
        self.notices.append({"id": secrets.token_hex(8), "key": key, "values": values})

    @property
    def latest(self) -> Match:
        """The match on the table, or else the last one, or the one that the flags ask for."""
        return self.match or self._proposed

    def current(self, ticket: str) -> Match:
        self.check_ticket(ticket)
        if not self.match:
            raise OutOfStepError("no game has been started")
        return self.match

    def start(self, ticket: str, seats: Sequence[Any], names: object, variant: str) -> None:
        self.check_ticket(ticket)
        game_options = replace(self._asked, players=len(seats), variant=variant, seed=self._seed())
        file = self.latest.file
        self._seat(seating.new_match(game_options, seats, file.path if file else None, names))

    def go_on(self, ticket: str) -> None:
        self.check_ticket(ticket)
        # The file is read again, since the terminal may have played on meanwhile.
        if not self.left_off:
            raise OutOfStepError("there is no saved game to go on with")
        if not (match := self._saved_game()):
            self.left_off = None
            raise InputError("the file no longer holds a game that can go on; start a new game")
        self._seat(match)

    def clear(self, ticket: str) -> None:
        """Take the game off the table, so that the seats can change."""
        self._proposed, self.match = self.current(ticket), None
        self.split = None
        self.notices.clear()
        self.renew_ticket()

    def renew_ticket(self) -> None:
        self.ticket = secrets.token_hex(8)

    def play_again(self, ticket: str, seats: Sequence[str], names: Sequence[str]) -> None:
        last = self.current(ticket)
        if not last.is_over:
            raise IllegalMoveError("the game is not over yet")
        self._seat(seating.next_match(last, self._seed(), seats, names))

    def _seed(self) -> int:
        """Without `--seed`, the record of one game must not give the next deal away."""
        if self._asked.seed is None:
            return seed_or_fresh(None)
        return seating.next_seed(self.latest) if self._has_dealt else self._asked.seed

    def check_ticket(self, ticket: str) -> None:
        if ticket != self.ticket:
            raise OutOfStepError("that was meant for another game")

    def _seat(self, match: Match) -> None:
        match.begin(self._say)
        self.match, self.left_off, self._has_dealt = match, None, True
        self.split, self.is_following = None, False
        self.notices.clear()
        self.renew_ticket()
