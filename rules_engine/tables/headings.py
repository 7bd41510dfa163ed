"""Matching the cells of a header row to a table's columns."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from rules_engine.base.names import normalise, unaccented

_LONGEST_HEADING = 200


class Headings(NamedTuple):
    """The headings that a column may have besides its own name, in order of priority.

    So a `card` beside a `name`, or a `number` beside a `quantity`, is a column of the user's own.
    """

    #: Matched with their accents.
    preferred: Sequence[str]
    #: These and the ambiguous ones are matched with or without accents.
    other: Sequence[str]
    #: Words that may mean something else: `nombre` is a count in French, and a name in Spanish.
    ambiguous: Sequence[str]


@lru_cache(maxsize=1024)
def _key(heading: str) -> str:
    """Return a heading without its unit and punctuation: `Qty. (pcs):` is `qty`."""
    return normalise(re.sub(r"\(.*\)|[#:*.]", "", heading))


def _unaccented_key(heading: str) -> str:
    return unaccented(_key(heading))


def column_names(
    cells: Sequence[str], columns: Sequence[str], headings_of: Callable[[str], Headings]
) -> list[str | None]:
    """Return the column that each cell of a header row names, or None for an unknown heading.

    `headings_of` is called only for a column that the row does not call by its own name.
    """
    cells = [cell[:_LONGEST_HEADING] for cell in cells]
    names: list[str | None] = [key if key in columns else None for key in map(_key, cells)]
    missing = {column: headings_of(column) for column in columns if column not in names}

    def assign(key_of: Callable[[str], str], words_of: Callable[[Headings], Sequence[str]]) -> None:
        keys = list(map(key_of, cells))
        for column in [column for column in missing if column not in names]:
            accepted = set(map(key_of, words_of(missing[column])))
            for index, key in enumerate(keys):
                if names[index] is None and key in accepted:
                    names[index] = column

    assign(_key, lambda headings: headings.preferred)
    assign(_unaccented_key, lambda headings: headings.other)
    assign(_unaccented_key, lambda headings: headings.ambiguous)
    return names
