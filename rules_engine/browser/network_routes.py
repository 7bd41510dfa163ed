"""What a device can ask of a table on the network, and which requests are the host's alone."""

import contextlib
from collections.abc import Iterator, Sequence

import flask
from werkzeug.exceptions import Forbidden, Unauthorized

from rules_engine.base import checks
from rules_engine.browser.devices import HOST
from rules_engine.browser.room import Room
from rules_engine.browser.routes import Answer, Routes
from rules_engine.core.companion import HUMAN
from rules_engine.core.match import OutOfStepError
from rules_engine.errors import InputError
from rules_engine.serving.local_server import sent
from rules_engine.serving.network_server import print_qr, qr_svg
from rules_engine.sheets.options import SheetOptions, first_language

_FOR_ANY_DEVICE = ("state", "poll", "sit", "stand", "act", "skip", "secret", "hint", "review")
#: The record is among these because, with `--seed`, its seed gives the next deal away.
_FOR_THE_HOST = ("start", "again", "clear", "assign", "remove", "variant", "renew", "record")


def browser_language(default: str) -> str:
    """Return the first of the asking browser's languages that the game has."""
    return first_language(flask.request.accept_languages.values(), default)


class NetworkRoutes(Routes):
    """`origin` is where the server is reached, such as `http://192.168.1.20:8766`."""

    NAMES = (*_FOR_ANY_DEVICE, *_FOR_THE_HOST)

    def __init__(self, room: Room, origin: str) -> None:
        super().__init__(room.host)
        self._room, self._roster, self._origin = room, room.roster, origin
        self._qr = qr_svg(self.join_link)

    @property
    def join_link(self) -> str:
        return f"{self._origin}/join/{self._room.devices.code}"

    def print_invitation(self) -> None:
        print_qr(self.join_link)
        print(f"Join: {self.join_link}", flush=True)

    @property
    def _device(self) -> int:
        """The asking device, which the app has identified by its credential."""
        number: int = flask.g.device
        return number

    @contextlib.contextmanager
    def answering(self, name: str) -> Iterator[None]:
        if name in _FOR_THE_HOST and self._device != HOST:
            raise Forbidden("only the host may do that")
        with self._room.changing():
            # The code may have been renewed while this request waited for the lock.
            if self._device not in self._room.devices.credentials:
                raise Unauthorized("scan the QR code again")
            self._room.follow_file()
            yield

    def language(self, default: str) -> str:
        is_chosen = self._device == HOST and default != SheetOptions().lang
        return default if is_chosen else browser_language(default)

    def own_seats(self) -> Sequence[int]:
        return self._roster.held_by(self._device)

    def table_state(self) -> Answer:
        # First, so that the answer has the version that this request's own change made.
        self._room.publish()
        roster, is_host = self._roster, self._device == HOST
        room: Answer = {
            "version": self._room.version,
            "device": self._device,
            "is_host": is_host,
            "holders": roster.holders,
        }
        if is_host:
            devices = list(self._room.devices.credentials)
            room |= {"devices": devices, "link": self.join_link, "qr": self._qr}
        return super().table_state() | {
            "seats": roster.kinds,
            "names": roster.names,
            "variant": roster.variant,
            "faces": [seat.face for seat in roster.seats],
            "mine": self.own_seats(),
            "room": room,
        }

    def poll(self) -> Answer:
        is_newest = self._room.wait_for_change(self._device, sent("version", str))
        return {"version": self._room.version, "displaced": not is_newest}

    def start(self) -> None:
        self._check_between_games()
        roster = self._roster
        self.host.start(self.host.ticket, roster.kinds, roster.names, roster.variant)

    def again(self) -> None:
        super().again()
        self.host.tell("table.notice.new_game")

    def clear(self) -> None:
        self.host.clear(sent("ticket", str))
        self.host.tell("table.notice.new_game")

    def skip(self) -> None:
        if not self.own_seats() and self._device != HOST:
            raise Forbidden("only a player or the host may skip to the end")
        super().skip()

    def sit(self) -> None:
        """Take a free seat, or seat 0 for a new one, or change the name and face of one's own."""
        self.host.check_ticket(sent("ticket", str))
        number = sent("seat", int)
        if not self.host.match:
            # A family scans the code together, and everyone taps the same free seat.
            number = self._roster.open_seat(number, self._device)
        elif not number:
            self._check_between_games()
        is_arriving = number not in self.own_seats()
        self._roster.sit(number, self._device, sent("name", str), sent("face", int))
        if self.host.match and is_arriving:
            self.host.tell("table.notice.seated", seat=number, screen=self._device)
        self._reseat()

    def stand(self) -> None:
        """Only between games: in a game, a device could look at each free seat's secret in turn."""
        self._check_between_games()
        seat = self._roster.seat(self._own_seat())
        seat.name, seat.device = "", 0

    def assign(self) -> None:
        """Give a seat to a bot, to a device, or between games to nobody. Seat 0 is a new one."""
        self.host.check_ticket(sent("ticket", str))
        number, device = sent("seat", int), sent("device", int)
        kind = checks.one_of("seat", sent("kind", str), (HUMAN, *self.host.latest.companion.bots))
        if device and (kind != HUMAN or device not in self._room.devices.credentials):
            raise InputError(f"screen {device} cannot take that seat; choose another")
        if not number or (kind == HUMAN and not device):
            self._check_between_games()
        if not number:
            self._roster.add(kind)
            return
        seat = self._roster.seat(number)
        if (kind, device) == (seat.kind, seat.device):
            return
        if device:
            self.host.tell("table.notice.seated", seat=number, screen=device)
        elif kind != HUMAN and (seat.device or self.host.match):
            self.host.tell("table.notice.to_robot", seat=number)
        seat.kind, seat.device = kind, device
        if not (device or self.host.match):
            seat.name = ""
        self._reseat()

    def remove(self) -> None:
        self._check_between_games()
        self._roster.remove(sent("seat", int))
        # The seats after it have new numbers, so what was meant for the old ones is now stale.
        self.host.notices.clear()
        self.host.renew_ticket()

    def variant(self) -> None:
        self._check_between_games()
        self._roster.variant = self.host.entry.variant(sent("variant", str))

    def renew(self) -> None:
        self._room.devices.renew_code(set(self._roster.holders))
        self._qr = qr_svg(self.join_link)
        self.print_invitation()

    def _check_between_games(self) -> None:
        self.host.check_ticket(sent("ticket", str))
        if self.host.match:
            raise OutOfStepError("a game is on the table")

    def _reseat(self) -> None:
        if self.host.match:
            self.host.match.reseat(self._roster.kinds, self._roster.names)
