"""Which column of a table is which."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules_engine.base.names import normalise, unaccented


class Headings(NamedTuple):
    """What a column may be headed besides its own name. Each group gives way to those before it.

    So a `card` beside a `name`, or a `number` beside a `quantity`, is a column of the user's own.
    """

    usual: Sequence[str]
    #: Rarer words, and those of other languages, without their accents.
    rarer: Sequence[str] = ()
    #: Words that may well mean something else.
    vague: Sequence[str] = ()


#: For a column that says how many there are.
HOW_MANY = (
    *("quantity", "qty", "amount", "copies", "counts", "how-many", "pcs"),
    *("quantite", "qte", "exemplaires", "anzahl", "menge", "stuck", "stuckzahl"),
    *("cantidad", "copias", "unidades", "quantita", "qta", "copie"),
)
# `Nombre` is a count in French, and a name in Spanish.
PERHAPS_HOW_MANY = ("number", "num", "number-of-cards", "nombre", "nb", "numero", "zahl")
NAME = ("nom", "nome", "bezeichnung")


def column_names(cells: Sequence[str], columns: Mapping[str, Headings]) -> list[str | None]:
    """For each cell of a header row, the column that it heads, if it is one of these."""
    keys = [normalise(re.sub(r"\(.*\)|[#:*.]", "", cell[:200])) for cell in cells]
    bare = list(map(unaccented, keys))
    names: list[str | None] = [key if key in columns else None for key in keys]
    for group, spellings in enumerate((keys, bare, bare)):
        for name in [name for name in columns if name not in names]:
            for index, key in enumerate(spellings):
                if names[index] is None and key in columns[name][group]:
                    names[index] = name
    return names
