"""A table that several devices share: it keeps them in step, moves bots, and saves the seats."""

import contextlib
import secrets
import threading
import time
from collections import defaultdict, deque
from collections.abc import Iterator

from rules_engine.browser import device_file
from rules_engine.browser.devices import Devices
from rules_engine.browser.host import Host
from rules_engine.browser.roster import Roster
from rules_engine.errors import KitError
from rules_engine.files.atomic import write_atomically

#: A long poll is answered after this many seconds, even if nothing has changed.
POLL_SECONDS = 10
#: A device's further long polls end its oldest, so that it cannot take every thread.
POLLS_PER_DEVICE = 2
#: Bots wait for pages to finish an animation, but at most this many seconds.
ANIMATION_SECONDS = 8
#: The `--pause` below which pages speed their animations up.
_USUAL_PAUSE = 0.6
_FILE_CHECK_SECONDS = 1


class Room:
    """Hold `lock` to read anything here or in `host`, and use `changing` to change it."""

    def __init__(self, host: Host, pause: float) -> None:
        self.host, self.pause = host, pause
        self.lock = threading.Condition()
        #: Changes whenever a page has something new to show.
        self.version = secrets.token_hex(8)
        self._published: tuple[object, ...] = ()
        self._written: object = None
        self._polls: defaultdict[int, deque[object]] = defaultdict(
            lambda: deque(maxlen=POLLS_PER_DEVICE)
        )
        #: The devices that are still showing the last change.
        self._animating: set[int] = set()
        self._changed_at = self._shown_at = time.monotonic()

        saved = device_file.read(device_file.path_for(host.latest), host.entry.name)
        self.devices = saved.devices if saved else Devices()
        self.roster = saved.roster if saved else Roster([], "")
        # The seats belong to one game, so it is on the table at once or not offered at all.
        if host.left_off and (saved.is_playing if saved else not host.left_off.is_over):
            host.go_on(host.ticket)
        host.left_off = None
        if not saved or (host.match and len(host.match.seats) != len(self.roster.seats)):
            self.roster.adopt(host.latest)
        self.follow_file()
        #: The faces of the game on the table, which stay as they were once it is over.
        self.faces = self.roster.faces
        with self.changing():
            pass

    @contextlib.contextmanager
    def changing(self) -> Iterator[None]:
        """Hold the lock, and `publish` afterwards, also after an error."""
        with self.lock:
            try:
                yield
            finally:
                self.publish()

    def follow_file(self) -> None:
        self.host.follow_file()
        if self.is_playing:
            self.roster.adopt(self.host.latest)

    @property
    def is_playing(self) -> bool:
        """While this is false, the roster is that of the next game."""
        return bool(self.host.match and not self.host.match.is_over)

    def wait_for_change(self, device: int, version: str) -> bool:
        """Wait while `version` is current. Return False if newer polls of the device took over."""
        with self.lock:
            if version != self.version:
                return True
            if device in self._animating:
                self._animating.remove(device)
                self._shown_at = time.monotonic()
            poll, polls = object(), self._polls[device]
            polls.append(poll)
            self.lock.notify_all()
            self.lock.wait_for(lambda: version != self.version or poll not in polls, POLL_SECONDS)
            if poll not in polls:
                return False
            polls.remove(poll)
            return True

    def run_bots(self) -> None:
        """Move the bots and follow the saved file, for as long as the process lives."""
        while True:
            delay: float = _FILE_CHECK_SECONDS
            try:
                delay = self.tick()
            except KitError as error:
                self._report(error)
            if delay:
                with self.lock:
                    self.lock.wait(min(delay, self._bot_delay()))
            else:
                # Locks are not fair: with no pause, requests would wait until the bots stop.
                time.sleep(0.001)

    def tick(self) -> float:
        """Take a bot's step if one is due. Return the seconds until the next call."""
        with self.changing():
            self.follow_file()
            delay = self._bot_delay()
            if self.host.match and not delay:
                # A page that is still not done has gone to sleep, and is not waited for again.
                self._animating.clear()
                self.host.match.bot_step()
            return delay

    def _bot_delay(self) -> float:
        match = self.host.match
        is_bots_turn = match and not match.is_over and match.game.to_move not in match.people
        if not is_bots_turn or self.host.is_following:
            return _FILE_CHECK_SECONDS
        longest = self._changed_at + ANIMATION_SECONDS * min(self.pause / _USUAL_PAUSE, 1)
        shown = longest if self._animating else min(self._shown_at, longest)
        return min(max(shown + self.pause - time.monotonic(), 0), _FILE_CHECK_SECONDS)

    def _report(self, error: KitError) -> None:
        with self.changing():
            if all(it["values"] != {"reason": str(error)} for it in self.host.notices):
                self.host.tell("table.failed", reason=str(error))

    def publish(self) -> None:
        """If anything has changed, wake the pages and save the seats."""
        host, roster = self.host, self.roster
        roster.guests = [it for it in roster.guests if it.device in self.devices.credentials]
        if self.is_playing or not host.match:
            self.faces = roster.faces
        for seat in () if self.is_playing else roster.seats:
            seat.is_covered = False
        saved = device_file.Saved(self.devices, self.roster, bool(host.match))
        data = device_file.encode(host.entry.name, saved)
        position = (host.ticket, host.match and host.match.state)
        told = (list(host.notices), host.split, host.is_following, self.devices.connected)
        current = (position, told, data)
        if current != self._published:
            # A device that keeps changing its name must not hold the bots up.
            if not self._published or position != self._published[0]:
                self._animating |= {device for device, polls in self._polls.items() if polls}
                self._changed_at = self._shown_at = time.monotonic()
            self._published, self.version = current, secrets.token_hex(8)
            self.lock.notify_all()
        path = device_file.path_for(host.latest)
        if path and (path, data) != self._written:
            # Noted first, so that a full disk fails one request and not every one.
            self._written = (path, data)
            write_atomically(path, data, private=True)
