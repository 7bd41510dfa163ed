"""What players do in Plouf Party, and what everyone then sees."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from math import gcd
from typing import NamedTuple

from rules_engine.plouf.variants import TRAMPOLINE, RuleSet

CLOCKWISE, ANTICLOCKWISE = DIRECTIONS = ("cw", "ccw")
STEP = {CLOCKWISE: 1, ANTICLOCKWISE: -1}
OPPOSITE = {CLOCKWISE: ANTICLOCKWISE, ANTICLOCKWISE: CLOCKWISE}
DIRECTION_WORDS = {CLOCKWISE: "clockwise", ANTICLOCKWISE: "anticlockwise"}


class Guess(NamedTuple):
    player: int
    color: str


class Turn(NamedTuple):
    """A whole turn: the swimmer on `space` moves `cw` or `ccw`, and perhaps a guess follows."""

    space: int
    direction: str
    guess: Guess | None = None


@dataclass(frozen=True, slots=True)
class Pick:
    space: int


@dataclass(frozen=True, slots=True)
class Move:
    direction: str


#: One step of a turn. None lets the chance to guess go by.
Action = Pick | Move | Guess | None


class Moved(NamedTuple):
    player: int
    space: int
    color: str
    number: int
    direction: str
    landing: int
    #: The colour that went into the pool, if any.
    pushed: str | None


class Guessed(NamedTuple):
    player: int
    guess: Guess
    right: bool


class Sank(NamedTuple):
    """The last of a colour is in the pool, so its owner, if it has one, shows their coin."""

    color: str
    owner: int | None


Event = Moved | Guessed | Sank


@cache
def turns_by_space(spaces: int) -> tuple[tuple[Turn, ...], ...]:
    return tuple(tuple(Turn(space, way) for way in DIRECTIONS) for space in range(spaces))


def open_turns(colors: Sequence[str | None], barred: Turn | None) -> list[Turn]:
    """Every legal turn that has no guess."""
    turns: list[Turn] = []
    for color, both_ways in zip(colors, turns_by_space(len(colors)), strict=True):
        if color:
            turns += both_ways
    if barred in turns:
        turns.remove(barred)
    return turns


def open_directions(space: int, barred: Turn | None) -> tuple[str, ...]:
    if barred and barred.space == space:
        return (OPPOSITE[barred.direction],)
    return DIRECTIONS


def earns_guess(rules: RuleSet, space: int, steps: int) -> bool:
    """Whether a move of `steps`, negative for anticlockwise, reaches the trampoline."""
    to_go = (TRAMPOLINE - space if steps > 0 else space - TRAMPOLINE) % rules.spaces
    return 0 < to_go <= abs(steps) if rules.guess_on_passing else to_go == abs(steps)


def distance(space: int, spaces: int) -> int:
    """From the trampoline, the shorter way round."""
    return min((space - TRAMPOLINE) % spaces, (TRAMPOLINE - space) % spaces)


def never_meet(swimmers: Sequence[tuple[int, int]], spaces: int) -> bool:
    """Whether no two of these (space, number) can ever land on one space.

    A swimmer that keeps its direction visits every gcd(number, spaces)-th space, so the ban on
    moving straight back changes nothing.
    """
    return all(
        (space - other) % gcd(number, its_number, spaces)
        for (space, number), (other, its_number) in combinations(swimmers, 2)
    )
