"""Seeded randomness that is the same on every machine and in every Python version."""

import os
import random
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from rules_engine.base.names import quoted
from rules_engine.errors import InputError

T = TypeVar("T")

#: The largest whole number that every JSON reader keeps exactly.
LARGEST_SEED = 2**53 - 1


class Rng:
    """One stream of random choices for each seed and purpose.

    Python promises that only `random()` stays the same between versions, not `shuffle` or
    `choice`, and saved games depend on every draw. So all else is built on `random()` here.
    """

    __slots__ = ("fraction",)

    def __init__(self, seed: int, *purpose: str | int) -> None:
        self.fraction = random.Random("/".join(map(str, (seed, *purpose)))).random

    def below(self, limit: int) -> int:
        return int(self.fraction() * limit)

    def choice(self, items: Sequence[T]) -> T:
        return items[int(self.fraction() * len(items))]

    def best(self, values: Mapping[T, float]) -> T:
        """One of the options that have the highest value."""
        highest = max(values.values())
        return self.choice([option for option, value in values.items() if value == highest])

    def shuffled(self, items: Iterable[T]) -> list[T]:
        result = list(items)
        fraction = self.fraction
        for last in range(len(result) - 1, 0, -1):
            other = int(fraction() * (last + 1))
            result[last], result[other] = result[other], result[last]
        return result


def nth_seed(seed: int, number: int) -> int:
    """The seed of one game of a series."""
    return Rng(seed, "game", number).below(LARGEST_SEED)


def seed_or_fresh(seed: int | None) -> int:
    """The seed, checked; or a new one that nobody can foresee."""
    if seed is None:
        return int.from_bytes(os.urandom(6))
    if type(seed) is not int or abs(seed) > LARGEST_SEED:
        raise InputError(f"seed {quoted(seed)} must be a whole number of at most {LARGEST_SEED}")
    return seed
