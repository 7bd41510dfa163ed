"""The seats of a table on the network: who plays each, with which name, face and device."""

from dataclasses import dataclass

from rules_engine.base import checks
from rules_engine.core import seating
from rules_engine.core.companion import HUMAN
from rules_engine.core.match import Match, OutOfStepError
from rules_engine.errors import InputError

FACES = range(1, max(checks.PLAYER_COUNTS) + 1)


@dataclass
class Seat:
    #: `human` or a bot.
    kind: str
    name: str
    #: No two seats have the same.
    face: int
    #: The number of the device that holds it, or 0 for a bot's seat and a free one.
    device: int = 0


@dataclass
class Roster:
    """Seats are numbered from 1. A method that raises has changed nothing."""

    seats: list[Seat]
    variant: str

    @property
    def kinds(self) -> list[str]:
        return [seat.kind for seat in self.seats]

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def holders(self) -> list[int]:
        return [seat.device for seat in self.seats]

    def held_by(self, device: int) -> list[int]:
        return [number for number, seat in enumerate(self.seats, 1) if seat.device == device]

    def adopt(self, match: Match) -> None:
        """Take over a match's seating. A device keeps a seat only if the same person has it."""
        if len(match.seats) != len(self.seats):
            self.seats = [Seat(HUMAN, "", face) for face in FACES[: len(match.seats)]]
        for seat, kind, name in zip(self.seats, match.seats, match.names, strict=True):
            if (seat.kind, seat.name) != (kind, name):
                seat.kind, seat.name, seat.device = kind, name, 0
        self.variant = match.variant

    def seat(self, number: int) -> Seat:
        if not 0 < number <= len(self.seats):
            raise InputError(f"there is no seat {number}; use 1 to {len(self.seats)}")
        return self.seats[number - 1]

    def add(self, kind: str) -> None:
        checks.player_count(len(self.seats) + 1)
        self.seats.append(Seat(kind, "", min(set(FACES) - {seat.face for seat in self.seats})))

    def remove(self, number: int) -> None:
        self.seat(number)
        checks.player_count(len(self.seats) - 1)
        del self.seats[number - 1]

    def open_seat(self, wanted: int, device: int) -> int:
        """Return `wanted`, or if another device has it a free seat, or else 0 for a new one."""
        if not wanted or self.seat(wanted).device in (0, device):
            return wanted
        return next((it for it in self.held_by(0) if self.seat(it).kind == HUMAN), 0)

    def sit(self, number: int, device: int, name: str, face: int) -> None:
        """Give a device a free seat, or one more for number 0, or change a seat that it has.

        If another person has taken the face meanwhile, the seat keeps its own.
        """
        seat = self.seat(number) if number else None
        if seat and (seat.kind != HUMAN or seat.device not in (0, device)):
            raise OutOfStepError(f"seat {number} is taken")
        if face not in FACES:
            raise InputError(f"there is no face {face}; use {FACES[0]} to {FACES[-1]}")
        index = number - 1 if seat else len(self.seats)
        names = [*self.names[:index], name, *self.names[index + 1 :]]
        name = seating.read_names(names, len(names))[index]
        if not seat:
            self.add(HUMAN)
            seat = self.seats[-1]
        wearer = next((it for it in self.seats if it.face == face), None)
        if not wearer:
            seat.face = face
        elif not wearer.device:
            wearer.face, seat.face = seat.face, face
        seat.name, seat.device = name or seat.name, device
