"""What a device can ask of a table on the network, and which requests are the host's alone."""

import contextlib
from collections.abc import Iterator, Sequence

import flask
from werkzeug.exceptions import Forbidden, Unauthorized

from rules_engine.base import checks
from rules_engine.browser.devices import HOST
from rules_engine.browser.room import Room
from rules_engine.browser.roster import Guest, Roster, Seat
from rules_engine.browser.routes import Answer, Routes
from rules_engine.core import seating
from rules_engine.core.definition import HUMAN
from rules_engine.core.match import OutOfStepError
from rules_engine.errors import InputError
from rules_engine.serving.local_server import sent
from rules_engine.serving.network_server import print_qr, qr_svg
from rules_engine.sheets.options import SheetOptions, first_language

_FOR_ANY_DEVICE = ("state", "poll", "sit", "stand", "act", "secret", "hint", "review")
_FOR_PLAYERS = ("skip", "take_over")
#: The record is among these because, with `--seed`, its seed gives the next deal away.
_FOR_THE_HOST = ("start", "again", "clear", "assign", "remove", "variant", "renew", "record")


def browser_language(default: str) -> str:
    """Return the first of the asking browser's languages that the game has."""
    return first_language(flask.request.accept_languages.values(), default)


def _described(person: Seat | Guest) -> Answer:
    about = {"id": person.id, "name": person.name, "face": person.face, "device": person.device}
    return about | {"is_unnamed": isinstance(person, Seat) and person.is_unnamed}


def _plan(roster: Roster) -> Answer:
    return {"seats": roster.kinds, "names": roster.names, "faces": roster.faces}


class NetworkRoutes(Routes):
    """`origin` is where the server is reached, such as `http://192.168.1.20:8766`."""

    NAMES = (*_FOR_ANY_DEVICE, *_FOR_PLAYERS, *_FOR_THE_HOST)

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
            if name in _FOR_PLAYERS and self._device != HOST and not self.own_seats():
                raise Forbidden("only a player or the host may do that")
            yield

    def language(self, default: str) -> str:
        is_chosen = self._device == HOST and default != SheetOptions().lang
        return default if is_chosen else browser_language(default)

    def own_seats(self) -> Sequence[int]:
        return self._roster.held_by(self._device)

    def is_shared(self) -> bool:
        own = map(self._roster.seat, self.own_seats())
        return super().is_shared() or any(seat.is_covered for seat in own)

    def table_state(self) -> Answer:
        roster, devices, match = self._roster, self._room.devices, self.host.match
        viewer = sent("viewer", int) if sent("ticket", str) == self.host.ticket else 0
        if match and viewer == match.game.to_move and viewer in self.own_seats():
            # Its own player has lifted the cover, so the device is in the right hands.
            roster.seat(viewer).is_covered = False
        # First, so that the answer has the version that this request's own change made.
        self._room.publish()
        people = {it: list(map(_described, roster.people_at(it))) for it in devices.credentials}
        room: Answer = {
            "version": self._room.version,
            "device": self._device,
            "is_host": self._device == HOST,
            "connected": devices.connected,
            "plan": _plan(roster),
            "next_plan": _plan(roster.for_next_game()),
            "holders": roster.holders,
            "ids": [seat.id for seat in roster.seats],
            "waiting": list(map(_described, roster.waiting)),
            "people": people,
        }
        if self._device == HOST:
            room |= {"link": self.join_link, "qr": self._qr}
        between_games = {} if match else {**_plan(roster), "variant": roster.variant}
        own = {"faces": self._room.faces, "mine": self.own_seats(), "room": room}
        return super().table_state() | between_games | own

    def poll(self) -> Answer:
        is_newest = self._room.wait_for_change(self._device, sent("version", str))
        return {"version": self._room.version, "displaced": not is_newest}

    def start(self) -> None:
        self._check_between_games()
        roster = self._roster
        self.host.start(self.host.ticket, roster.kinds, roster.names, roster.variant)

    def again(self) -> None:
        # Nobody is seated yet, since the game may not be over, or the deck too small for them all.
        planned = self._roster.for_next_game()
        self.host.play_again(sent("ticket", str), planned.kinds, planned.names)
        self._roster.seat_the_waiting()
        self.host.tell("table.notice.new_game")

    def clear(self) -> None:
        self.host.clear(sent("ticket", str))
        self._reseat()
        self.host.tell("table.notice.new_game")

    def sit(self) -> None:
        """Take a seat or wait for one, or change the name and face of the `person` with this id.

        It takes no ticket, since what was typed must count whatever the host did meanwhile.
        """
        [name] = seating.read_names([sent("name", str)], 1)
        person = Guest(name, sent("face", int), self._device, id=sent("person", str))
        named = [seat.id for seat in self._roster.seats if not seat.is_unnamed]
        seat = self._roster.sit(person, sent("seat", int))
        if seat and seat.id not in named:
            self._announce(seat)
        self._reseat()

    def stand(self) -> None:
        """Give up a seat, or stop waiting for one. The host may end anyone's wait."""
        roster = self._roster
        people = [
            *roster.people_at(self._device),
            *(roster.waiting if self._device == HOST else ()),
        ]
        person = next((it for it in people if it.id == sent("person", str)), None)
        if isinstance(person, Guest):
            person.is_waiting = False
        elif person and not self._room.is_playing:
            roster.vacate(person)
            person.name = ""
            self._reseat()
        else:
            # In a game, a device could otherwise look at each free seat's secret in turn.
            raise OutOfStepError("that seat cannot be left now")

    def assign(self) -> None:
        """Give a seat to a bot, to a device, or between games to nobody. Seat 0 is a new one."""
        self.host.check_ticket(sent("ticket", str))
        number, device = sent("seat", int), sent("device", int)
        kind = checks.one_of("seat", sent("kind", str), (HUMAN, *self.host.latest.definition.bots))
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
        if device and seat.device:
            self.host.tell("table.notice.moved", seat=number, name=seat.name)
        elif kind != HUMAN and seat.kind == HUMAN and (seat.device or self._room.is_playing):
            self.host.tell("table.notice.to_robot", seat=number, name=seat.name)
        self._roster.vacate(seat)
        if device:
            self._roster.hand_over(seat, device)
            self._announce(seat)
        else:
            seat.kind, seat.name = kind, seat.name if self._room.is_playing else ""
        self._reseat()

    def remove(self) -> None:
        self._check_between_games()
        self._roster.remove(sent("seat", int))
        self._reseat()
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

    def _announce(self, seat: Seat) -> None:
        if self._room.is_playing and not seat.is_unnamed:
            number = self._roster.seats.index(seat) + 1
            self.host.tell("table.notice.seated", seat=number, name=seat.name)

    def _reseat(self) -> None:
        if self.host.match:
            self.host.match.reseat(self._roster.kinds, self._roster.names)
        else:
            self._roster.seat_the_waiting()
