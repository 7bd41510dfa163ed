"""Which card goes where on the home sheets.

Cards lie as the rules want them on the table: joint against joint, and blank against blank. So one
cut parts two cards, and if it strays, each gets a sliver of what its own edge already shows.
"""

from collections import deque
from collections.abc import Iterable

from rules_engine.plumbs.cards import TURNS, Card

#: Each card with its joints as it lies, by its place in reading order. A place may stay empty.
Sheet = dict[int, tuple[Card, str]]

#: Those that need the most joints around them go first, and None is a card with no pipe. Each
#: shape can fill a sheet by itself, so places stay empty only where one shape follows another.
_ORDER = ("cross", "tee", "straight", "bend", "cap", None)


def _fits(joints: str, sheet: Sheet, place: int, across: int) -> bool:
    above, left = sheet.get(place - across), sheet.get(place - 1) if place % across else None
    return all(
        (own in joints) == (facing in neighbour[1])
        for neighbour, own, facing in ((above, "N", "S"), (left, "W", "E"))
        if neighbour
    )


def arrange(cards: Iterable[Card], across: int, down: int) -> list[Sheet]:
    piles = {shape: deque[Card]() for shape in _ORDER}
    for card in cards:
        piles[card.shape].append(card)
    sheets = []
    while any(piles.values()):
        sheet: Sheet = {}
        for place in range(across * down):
            ways = (
                (pile, joints)
                for shape, pile in piles.items()
                for joints in (TURNS[shape] if shape else [""])
                if pile and _fits(joints, sheet, place, across)
            )
            if way := next(ways, None):
                sheet[place] = way[0].popleft(), way[1]
        sheets.append(sheet)
    return sheets
