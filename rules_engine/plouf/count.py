"""Checking a count of the real box, and saying what to print to make it whole."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from rules_engine import checks, tables
from rules_engine.components import Component, Findings, Remedy, compare
from rules_engine.errors import InputError
from rules_engine.names import choose
from rules_engine.palette import COLORS, NEUTRAL
from rules_engine.plouf.components import COINS, COMPONENTS

COLUMNS = {
    "part": ("id", "name", "piece", "component", "item", "parts", "part-id"),
    "count": ("quantity", "qty", "amount", "have", "found"),
}
MOST_OF_A_PART = 999
MOST_ROWS = 1000
#: Not components, but someone who counts a box may well list them.
_INSERTS = tuple(f"insert-{color}" for color in COLORS)


def _words(name: str) -> tuple[str, ...]:
    """`Red swimmer 2`, `red-2` and `swimmer-red-2` have the same."""
    return tuple(sorted(word for word in re.findall(r"[^\W\d_]+|\d+", name) if word != "swimmer"))


_BY_WORDS = {_words(part): part for part in (*(c.id for c in COMPONENTS), *_INSERTS)}


def check_count(path: Path, colors: Sequence[str]) -> Findings:
    """With `colors`, only the parts that print in those filaments are looked at."""
    found = _read_count(path)
    wanted = [part for part in COMPONENTS if not colors or _filament(part) in colors]
    missing, extra = compare(wanted, {part.id: found[part.id] for part in wanted})
    faults = [f"{part} is missing" for part in missing]
    faults += [f"{part}: {more} too many ({found[part]} counted)" for part, more in extra.items()]
    lost = [part for part in wanted if part.id in missing]
    bare = [
        insert
        for color, insert in zip(COLORS, _INSERTS, strict=True)
        if found.get(insert) == 0 and (not colors or color in colors)
    ]
    notes = [f"{insert} is missing; a coin that is painted needs none" for insert in bare]
    size = sum(part.quantity for part in wanted)
    what = f"{' and '.join(colors)} parts" if colors else "parts"
    summary = f"{path}: {size - missing.total()} of {size} {what} are there"
    return Findings(summary, faults, notes, _remedies(lost, bare))


def _filament(part: Component) -> str:
    return part.color if part.color and part.kind == "swimmer" else NEUTRAL


def _read_count(path: Path) -> Counter[str]:
    rows = tables.read_table(path, COLUMNS, tuple(COLUMNS))
    if len(rows) > MOST_ROWS:
        raise InputError(f"{path} has {len(rows):,} rows; a count has at most {MOST_ROWS:,}")
    faults = checks.Faults()
    found: Counter[str] = Counter()
    first_row: dict[str, int] = {}
    for row in rows:
        place, name, count = f"{path}, row {row.number}", row.cells["part"], 0
        with faults.at(place):
            row.check_width()
            count = tables.read_number("count", row.cells["count"], MOST_OF_A_PART)
        with faults.at(place):
            part = _BY_WORDS.get(_words(name.casefold())) or choose(
                "part", name, _BY_WORDS.values()
            )
            if (first := first_row.setdefault(part, row.number)) < row.number:
                raise InputError(f"{part} is in row {first} too; keep one row, with the total")
            found[part] = count
    faults.raise_any()
    return found


def _command(flag: str, values: Iterable[str]) -> str:
    return " ".join(["generate-parts", *(f"--{flag} {value}" for value in values)])


def _remedies(lost: Sequence[Component], bare: Sequence[str]) -> list[Remedy]:
    remedies = []
    if lost:
        remedies.append(Remedy("Print what is missing", _command("part", (p.id for p in lost))))
    coins = [part for part in lost if part.kind == "coin"]
    if inserts := dict.fromkeys([*(f"insert-{coin.color}" for coin in coins), *bare]):
        purpose = "Unless your coins are painted, print the coloured inserts too"
        remedies.append(Remedy(purpose, _command("part", inserts)))
    swimmers = Counter(str(part.color) for part in lost if part.kind == "swimmer")
    per_color = Counter(part.color for part in COMPONENTS if part.kind == "swimmer")
    if marked := [color for color, count in swimmers.items() if count < per_color[color]]:
        purpose = (
            "A swimmer from another spool gives its number away; if so, print the whole colour"
        )
        remedies.append(Remedy(purpose, _command("color", marked)))
    if 0 < len(coins) < len(COINS):
        purpose = "A coin from another spool gives its colour away; if so, print all the coins"
        remedies.append(Remedy(purpose, _command("part", (coin.id for coin in COINS))))
    return remedies
