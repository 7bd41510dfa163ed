"""Sequences that spare a game work which would grow with the square of its length."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

T = TypeVar("T")


class Log(Sequence[T]):
    """Like a tuple, but `plus` takes no longer as it grows.

    A log is the start of a list that it shares with the longer logs made from it.
    """

    __slots__ = ("_items", "_length")

    def __init__(self, items: Iterable[T] = ()) -> None:
        self._items = list(items)
        self._length = len(self._items)

    def plus(self, item: T) -> "Log[T]":
        longer: Log[T] = Log()
        is_longest = len(self._items) == self._length
        longer._items = self._items if is_longest else list(self)
        longer._items.append(item)
        longer._length = self._length + 1
        return longer

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[T]:
        return islice(self._items, self._length)

    def __getitem__(self, index: Any) -> Any:
        places = range(self._length)[index]
        if isinstance(places, range):
            return tuple(self._items[place] for place in places)
        return self._items[places]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Log | tuple) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return Log, (tuple(self),)


class Runs(Sequence[T]):
    """Runs of known lengths, end to end. Only a run that is looked into is worked out."""

    def __init__(self, runs: Iterable[tuple[int, Callable[[], Iterable[T]]]]) -> None:
        self._runs = list(runs)

    def __len__(self) -> int:
        return sum(length for length, _ in self._runs)

    def __getitem__(self, index: Any) -> Any:
        for length, items in self._runs:
            if 0 <= index < length:
                return next(islice(items(), index, None))
            index -= length
        raise IndexError("the runs are shorter")
