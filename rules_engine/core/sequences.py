"""Sequences that keep a game's cost linear in its length, where tuples would be quadratic."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

T = TypeVar("T")


class PersistentList(Sequence[T]):
    """An immutable sequence with a constant-time `appended`. It compares equal to a tuple.

    It is a prefix of a list that it shares with the longer sequences made from it.
    """

    __slots__ = ("_items", "_length")

    def __init__(self, items: Iterable[T] = ()) -> None:
        self._items = list(items)
        self._length = len(self._items)

    def appended(self, item: T) -> "PersistentList[T]":
        """Return a new sequence with the item at its end."""
        longer: PersistentList[T] = PersistentList()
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
        indices = range(self._length)[index]
        if isinstance(indices, range):
            return tuple(self._items[position] for position in indices)
        return self._items[indices]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PersistentList | tuple) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return PersistentList, (tuple(self),)


class LazyChain(Sequence[T]):
    """Concatenated segments, each a length and a function that is called only when indexed."""

    def __init__(self, segments: Iterable[tuple[int, Callable[[], Sequence[T]]]]) -> None:
        self._segments = list(segments)

    def __len__(self) -> int:
        return sum(length for length, _ in self._segments)

    def __getitem__(self, index: Any) -> Any:
        for length, items in self._segments:
            if 0 <= index < length:
                return items()[index]
            index -= length
        raise IndexError("index out of range")


class LazyMap(Sequence[T]):
    """A function's results for some items, each worked out only when it is indexed."""

    def __init__(self, function: Callable[[Any], T], items: Sequence[Any]) -> None:
        self._function, self._items = function, items

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, index: Any) -> Any:
        return self._function(self._items[index])
