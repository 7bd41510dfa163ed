"""The private file beside a saved game, which keeps the join code and the seats over a restart."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

from rules_engine.browser.devices import HOST, Devices
from rules_engine.browser.roster import FACES, Guest, Roster, Seat
from rules_engine.core.match import Match
from rules_engine.errors import InputError
from rules_engine.files.paths import is_file
from rules_engine.files.reading import read_text

FORMAT = 1
_LARGEST = 100_000


class Saved(NamedTuple):
    devices: Devices
    roster: Roster
    #: False between games, when the seats are no longer those of the record.
    is_playing: bool


def path_for(match: Match) -> Path | None:
    """Return the file's path, or None if the game is not saved to a regular file."""
    if not match.file or (match.file.path.exists() and not is_file(match.file.path)):
        return None
    return match.file.path.with_name(f"{match.file.path.name}.devices")


def encode(game: str, saved: Saved) -> bytes:
    fields = {
        "format": FORMAT,
        "game": game,
        "code": saved.devices.code,
        "credentials": saved.devices.credentials,
        "is_playing": saved.is_playing,
        **asdict(saved.roster),
    }
    return json.dumps(fields, indent=1).encode()


def read(path: Path | None, game: str) -> Saved | None:
    """Return what the file holds for this game, if anything.

    Raises `InputError` if it is some other file, which must then not be replaced.
    """
    if not (path and path.exists()):
        return None
    try:
        fields = json.loads(read_text(path, _LARGEST))
        credentials = {int(number): it for number, it in fields["credentials"].items()}
        seats = [Seat(**seat) for seat in fields["seats"]]
        guests = [Guest(**guest) for guest in fields.get("guests", ())]
        is_valid = (
            fields["format"] == FORMAT
            and all(len(it.encode()) >= 16 for it in (fields["code"], *credentials.values()))
            and HOST in credentials
            and all(seat.face in FACES and seat.device in (0, *credentials) for seat in seats)
            and all(guest.face in FACES for guest in guests)
        )
        if not is_valid:
            raise ValueError
        roster = Roster(seats, fields["variant"], guests)
        saved = Saved(Devices(fields["code"], credentials), roster, fields["is_playing"])
        return saved if fields["game"] == game else None
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(
            f"{path} is not a list of this game's devices; move it away, and they can join again"
        ) from error
