"""Reading a count of the real box, and comparing it with what a game needs."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from rules_engine.base import checks
from rules_engine.base.names import choose
from rules_engine.core.components import Component, Findings, compare
from rules_engine.errors import InputError
from rules_engine.plouf.components import COMPONENTS
from rules_engine.plouf.teams import team_called
from rules_engine.sheets.vocabulary import Vocabulary
from rules_engine.tables import spreadsheets
from rules_engine.tables.cell_numbers import read_number

COLUMNS = ("part", "count")
_VOCABULARY = Vocabulary(Path(__file__).parent / "text")
MOST_OF_A_PART = 999
MOST_ROWS = 1000
_LONGEST_NAME = 200


def _words(name: str) -> tuple[str, ...]:
    """`Red swimmer 2`, `red-2`, `rouge 2`, `crab 2` and `swimmer-red-2` have the same."""
    words = re.findall(r"[^\W\d_]+|\d+", name.casefold()[:_LONGEST_NAME])
    meant = (_VOCABULARY.color(word) or team_called(word) or word for word in words)
    return tuple(sorted(word for word in meant if word != "swimmer"))


def compare_count(
    path: Path, found: Counter[str], wanted: Sequence[Component], what: str = "parts"
) -> Findings:
    """`what` is the summary's name for the wanted components."""
    missing, extra = compare(wanted, {part.id: found[part.id] for part in wanted})
    faults = [f"{part} is missing" for part in missing]
    faults += [f"{part}: {more} too many ({found[part]} counted)" for part, more in extra.items()]
    size = sum(part.quantity for part in wanted)
    return Findings(f"{path}: {size - missing.total()} of {size} {what} are there", faults)


def read_count(path: Path, extras: Sequence[str] = ()) -> Counter[str]:
    """`extras` are no components, but someone who counts a box may well list them."""
    by_words = {_words(part): part for part in (*(c.id for c in COMPONENTS), *extras)}
    layout = spreadsheets.Layout(
        COLUMNS,
        _VOCABULARY,
        "plouf components --csv",
        lambda cells: bool(cells["count"]) and _words(cells["part"]) in by_words,
        numbers=(),
    )
    table = spreadsheets.read_table(path, layout)
    rows = [row for row in table if row.error or not row.cells["part"].startswith("#")]
    if len(rows) > MOST_ROWS:
        raise InputError(f"{path} has {len(rows):,} rows; a count has at most {MOST_ROWS:,}")
    faults = checks.Faults()
    found: Counter[str] = Counter()
    first_row: dict[str, int] = {}
    for row in rows:
        place, name, count = f"{path}, row {row.number}", row.cells["part"], 0
        with faults.at(place):
            row.check()
            count = read_number("count", row.cells["count"], MOST_OF_A_PART)
        with faults.at(place):
            part = by_words.get(_words(name)) or choose("part", name, by_words.values())
            if (first := first_row.setdefault(part, row.number)) < row.number:
                raise InputError(f"{part} is in row {first} too; keep one row, with the total")
            found[part] = count
    faults.raise_any()
    return found
