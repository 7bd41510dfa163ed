"""The people at a table on the network: who has each seat, and who waits for one."""

import secrets
from dataclasses import dataclass, field, replace

from rules_engine.base import checks
from rules_engine.core.definition import HUMAN
from rules_engine.core.match import Match
from rules_engine.errors import InputError

MOST_SEATS = max(checks.PLAYER_COUNTS)
MOST_WAITING = 12
FACES = range(1, MOST_SEATS + 1)


def _new_id() -> str:
    return secrets.token_hex(4)


@dataclass
class Seat:
    #: `human` or a bot.
    kind: str
    name: str
    #: No two seats have the same.
    face: int
    #: The number of the device that holds it, or 0 for a bot's seat and a free one.
    device: int = 0
    #: The person's, who keeps it while seats are renumbered or taken away.
    id: str = field(default_factory=_new_id)
    #: The device was given this seat, and has yet to say who sits there.
    is_unnamed: bool = False
    #: The device has lost another seat, whose player may still be looking on.
    is_covered: bool = False


@dataclass
class Guest:
    """A person without a seat, who waits for one or has given one up."""

    name: str
    face: int
    device: int
    is_waiting: bool = True
    id: str = field(default_factory=_new_id)


@dataclass
class Roster:
    """Seats are numbered from 1. A method that raises has changed nothing."""

    seats: list[Seat]
    variant: str
    guests: list[Guest] = field(default_factory=list)

    @property
    def kinds(self) -> list[str]:
        return [seat.kind for seat in self.seats]

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def faces(self) -> list[int]:
        return [seat.face for seat in self.seats]

    @property
    def holders(self) -> list[int]:
        return [seat.device for seat in self.seats]

    @property
    def waiting(self) -> list[Guest]:
        return [guest for guest in self.guests if guest.is_waiting]

    def held_by(self, device: int) -> list[int]:
        return [number for number, seat in enumerate(self.seats, 1) if seat.device == device]

    def people_at(self, device: int) -> list[Seat | Guest]:
        people: list[Seat | Guest] = [*self.seats, *self.guests]
        return [person for person in people if person.device == device]

    def adopt(self, match: Match) -> None:
        """Take over a match's seating. A device keeps a seat only if the same person has it."""
        if len(match.seats) != len(self.seats):
            self.seats = [Seat(HUMAN, "", face) for face in FACES[: len(match.seats)]]
        for seat, kind, name in zip(self.seats, match.seats, match.names, strict=True):
            if (seat.kind, seat.name) != (kind, name):
                self.vacate(seat)
                seat.kind, seat.name = kind, name
        self.variant = match.variant

    def seat(self, number: int) -> Seat:
        if not 0 < number <= len(self.seats):
            raise InputError(f"there is no seat {number}; use 1 to {len(self.seats)}")
        return self.seats[number - 1]

    def add(self, kind: str) -> Seat:
        checks.player_count(len(self.seats) + 1)
        self.seats.append(Seat(kind, "", min(set(FACES) - set(self.faces))))
        return self.seats[-1]

    def remove(self, number: int) -> None:
        seat = self.seat(number)
        checks.player_count(len(self.seats) - 1)
        self.vacate(seat)
        del self.seats[number - 1]

    def vacate(self, seat: Seat) -> None:
        """Take a seat from its device, where its person stays known as a guest."""
        if not seat.device:
            return
        if not seat.is_unnamed:
            self.guests.append(Guest(seat.name, seat.face, seat.device, False, seat.id))
        for number in self.held_by(seat.device):
            self.seat(number).is_covered = True
        seat.device, seat.id, seat.is_unnamed, seat.is_covered = 0, _new_id(), False, False

    def hand_over(self, seat: Seat, device: int) -> None:
        """Give a vacant seat to the guest at a device, or else to someone who has yet to say."""
        guests = [guest for guest in self.guests if guest.device == device]
        guests.sort(key=lambda guest: (guest.name != seat.name, not guest.is_waiting))
        self._place(guests[0] if guests else Guest("", seat.face, device), seat)
        seat.is_unnamed = not guests

    def sit(self, person: Guest, wanted: int) -> Seat | None:
        """Rename a seated person, or give a new one the seat `wanted`, or any other free one.

        Return None if there is none, and the person waits. So whatever has happened to the seats
        since a page showed them, what was typed there counts.
        """
        if person.face not in FACES:
            raise InputError(f"there is no face {person.face}; use {FACES[0]} to {FACES[-1]}")
        known = next((it for it in self.people_at(person.device) if it.id == person.id), None)
        if isinstance(known, Seat):
            return self._place(person, known)
        free = [number for number in self.held_by(0) if self.seat(number).kind == HUMAN]
        if not free and known not in self.waiting and len(self.waiting) >= MOST_WAITING:
            raise InputError(f"{MOST_WAITING} people are waiting already; try again later")
        if known:
            self.guests[self.guests.index(known)] = person
        else:
            # Whoever gave up a seat at this device is back, or has passed the device on.
            self.guests = [it for it in self.guests if it.is_waiting or it.device != person.device]
            self.guests.append(person := replace(person, id=_new_id()))
        if not free:
            return None
        seat = self._place(person, self.seat(wanted if wanted in free else free[0]))
        # In a resumed game the name came with the seat that was tapped, and another got that.
        if person.name and self.names.count(person.name) > 1 and wanted not in free:
            seat.name, seat.is_unnamed = "", True
        return seat

    def seat_the_waiting(self) -> None:
        """Between games: on free seats, then on new ones, then in place of bots."""
        for guest in self.waiting:
            vacant = [seat for seat in self.seats if not seat.device]
            if free := [seat for seat in vacant if seat.kind == HUMAN]:
                self._place(guest, free[0])
            elif len(self.seats) < MOST_SEATS:
                self._place(guest, self.add(HUMAN))
            elif vacant:
                self._place(guest, vacant[-1])

    def for_next_game(self) -> "Roster":
        """Return a copy in which those who wait are seated."""
        roster = Roster([replace(seat) for seat in self.seats], self.variant, self.guests)
        roster.seat_the_waiting()
        return roster

    def _place(self, person: Guest, seat: Seat) -> Seat:
        """If another seated person has the face, the seat keeps its own."""
        self.guests = [guest for guest in self.guests if guest.id != person.id]
        wearer = next((it for it in self.seats if it.face == person.face), None)
        if not wearer:
            seat.face = person.face
        elif not wearer.device:
            wearer.face, seat.face = seat.face, person.face
        seat.kind, seat.name, seat.device, seat.id = HUMAN, person.name, person.device, person.id
        seat.is_unnamed = False
        return seat
