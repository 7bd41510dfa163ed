"""What a page can ask of the table. Each route is a POST of a JSON object."""

import contextlib
import threading
from collections.abc import Iterator, Sequence
from typing import Any

from rules_engine.browser import frames
from rules_engine.browser.host import Host
from rules_engine.core import records
from rules_engine.core.match import Match
from rules_engine.errors import IllegalMoveError
from rules_engine.serving.local_server import sent

Answer = dict[str, Any]


class Routes:
    """The table on one computer, where every page speaks for every person.

    Each of `NAMES` is a method. One that returns None answers with `table_state`.
    """

    NAMES: tuple[str, ...] = (
        *("state", "pulse", "start", "resume", "again", "act"),
        *("bot", "take_over", "skip", "secret", "hint", "review", "record"),
    )

    def __init__(self, host: Host) -> None:
        self.host = host
        self._lock = threading.Lock()

    def answer(self, name: str) -> Answer:
        # A malformed request is refused before it changes anything.
        for field in ("viewer", "seen"):
            sent(field, int)
        with self.answering(name):
            answer: Answer | None = getattr(self, name)()
            return answer or self.table_state()

    @contextlib.contextmanager
    def answering(self, name: str) -> Iterator[None]:
        """The context that a route runs in: one at a time, and in step with the saved file."""
        with self._lock:
            self.host.follow_file()
            yield

    def language(self, default: str) -> str:
        """Return the language that the asking page starts in."""
        return default

    def own_seats(self) -> Sequence[int]:
        """Return the seats whose secrets the asking page may see, and that it may move for."""
        return self.host.latest.people

    def is_shared(self) -> bool:
        """Return whether the asking page must cover a hand until its player is ready."""
        return len(self.own_seats()) > 1

    def _heading(self) -> Answer:
        host = self.host
        return {
            "game": host.entry.name,
            "run": host.run,
            "ticket": host.ticket,
            "notices": list(host.notices),
            "split": host.split,
            "is_following": host.is_following,
        }

    def table_state(self) -> Answer:
        host, heading = self.host, self._heading()
        if not (match := host.match):
            saved = host.left_off
            left_off = saved and {**frames.seating_plan(saved), "is_over": saved.is_over}
            return {**heading, **frames.seating_plan(host.latest), "left_off": left_off}
        is_same_game = sent("ticket", str) == host.ticket
        viewer, seen = (sent("viewer", int), sent("seen", int)) if is_same_game else (0, None)
        return heading | frames.frame(match, host.adapter, self._screen(), viewer, seen)

    def _screen(self) -> frames.Screen:
        return frames.Screen(self.own_seats(), self.is_shared())

    def _match(self) -> Match:
        return self.host.current(sent("ticket", str))

    def _own_seat(self) -> int:
        seat: int = sent("seat", int)
        if seat not in self.own_seats():
            raise IllegalMoveError(f"player {seat} does not play at this screen")
        return seat

    def state(self) -> None: ...

    def pulse(self) -> Answer:
        return self._heading() | {"state": self.host.match.state if self.host.match else None}

    def start(self) -> None:
        seats, names = sent("seats", list), sent("names", list)
        self.host.start(sent("ticket", str), seats, names, sent("variant", str))

    def resume(self) -> None:
        self.host.go_on(sent("ticket", str))

    def again(self) -> None:
        last = self._match()
        self.host.play_again(sent("ticket", str), last.seats, last.names)

    def act(self) -> None:
        match, seat, state = self._match(), self._own_seat(), sent("state", int)
        match.check_turn(seat, state)
        found = match.actions_like(sent("option", dict).get("action", "missing"))
        if not found:
            raise IllegalMoveError("that is not one of the legal actions")
        match.act(seat, state, found[0])
        self.host.is_following = False

    def bot(self) -> None:
        match = self._match()
        match.check_state(sent("state", int))
        if not (match.is_over or self.host.is_following):
            match.bot_step()

    def take_over(self) -> None:
        """Let the bots move here, though another program has been playing this game."""
        self._match()
        self.host.is_following = False

    def skip(self) -> None:
        match = self._match()
        if not match.only_bots_left:
            raise IllegalMoveError("a person is still playing")
        while not match.is_over:
            match.bot_turn()

    def secret(self) -> Answer:
        return frames.secret(self._match(), self.host.adapter, self._screen(), sent("seat", int))

    def hint(self) -> Answer:
        return frames.hint(self._match(), self.host.adapter, self._own_seat(), sent("state", int))

    def review(self) -> Answer:
        return frames.review_frame(self._match(), self.host.adapter, sent("turns", int))

    def record(self) -> Answer:
        return {"text": records.as_text(frames.finished_record(self._match()))}
