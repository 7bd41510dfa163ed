"""Checking values from files and callers, so that every fault is reported at once."""

import difflib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import takewhile
from typing import Any, TypeVar

from rules_engine.base.names import choose, normalise, quoted
from rules_engine.errors import InputError, Lines, Message

T = TypeVar("T")

PLAYER_COUNTS = range(2, 7)
MOST_FAULTS = 200


class Faults:
    """Collects the `InputError`s of several checks."""

    def __init__(self) -> None:
        self.messages: list[str | Message] = []

    @property
    def lines(self) -> list[str]:
        return list(map(str, self.messages))

    @contextmanager
    def at(self, place: object = "") -> Iterator[None]:
        try:
            yield
        except InputError as error:
            for line in Lines([error.message]).items:
                self.add(Message("{place}: {line}", place=place, line=line) if place else line)

    def add(self, line: str | Message) -> None:
        self.messages.append(line)

    def numbered(self, items: Iterable[T]) -> Iterator[tuple[int, T]]:
        """The items from 1, until more faults are known than anyone would read."""
        return takewhile(lambda _: len(self.messages) <= MOST_FAULTS, enumerate(items, 1))

    def raise_any(self) -> None:
        if self.messages:
            shown = self.messages[:MOST_FAULTS]
            if len(self.messages) > MOST_FAULTS:
                shown.append(Message("and more faults"))
            raise InputError(Lines(shown))


def whole_number(what: str, value: object) -> int:
    """`2`, also when a tool has saved it as `2.0` or `"2"`."""
    if isinstance(value, str) and len(value) < 20 and value.strip().removeprefix("-").isdecimal():
        return int(value)
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, bool) or not isinstance(value, int):
        raise InputError(f"{what} must be a whole number, not {quoted(value)}")
    return value


def text(what: str, value: object) -> str:
    if not isinstance(value, str):
        raise InputError(f"{what} must be text, not {quoted(value)}")
    return value


def one_of(what: str, value: object, known: Iterable[str]) -> str:
    return choose(what, text(what, value), known)


def listed(what: str, value: object) -> Sequence[Any]:
    if not isinstance(value, list | tuple):
        raise InputError(f"{what} must be a list, not {quoted(value)}")
    return value


def player_count(value: object) -> int:
    players = whole_number("players", value)
    if players not in PLAYER_COUNTS:
        low, high = PLAYER_COUNTS[0], PLAYER_COUNTS[-1]
        raise InputError(f"the game is for {low} to {high} players, not {quoted(players)}")
    return players


def viewer(player: int | None, players: int) -> int | None:
    if player is not None and (type(player) is not int or not 0 < player <= players):
        raise InputError(f"there is no player {quoted(player)}; use 1 to {players}")
    return player


def fields(value: object, required: Sequence[str], optional: Sequence[str] = ()) -> dict[str, Any]:
    """An object's known fields, without those that are null.

    Other fields are the writer's own notes and are passed over, unless one looks like a
    misspelling: a guess under the name `gues` must not vanish silently.
    """
    known = [*required, *optional]
    if not isinstance(value, Mapping):
        raise InputError(f"expected an object with {', '.join(known)}, not {quoted(value)}")
    given = {normalise(str(key)): item for key, item in value.items()}
    if len(given) < len(value):
        raise InputError("a field is given twice, in two spellings; keep one")
    if "colour" in given and "color" not in given:
        given["color"] = given.pop("colour")
    faults = Faults()
    absent = [key for key in known if key not in given]
    for key in (key for key in given if key not in known):
        for meant in difflib.get_close_matches(key[:40], absent, n=1, cutoff=0.75):
            faults.add(f"unknown field {quoted(key)}; did you mean '{meant}'?")
            absent.remove(meant)
    for key in required:
        if key in absent or given.get(key, 0) is None:
            faults.add(f"the field '{key}' is missing")
    faults.raise_any()
    return {key: given[key] for key in known if given.get(key) is not None}
