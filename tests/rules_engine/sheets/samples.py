"""Palettes and decks for the sheets to describe."""

import csv

from rules_engine.base.palette import FILAMENTS, customised
from rules_engine.plumbs import load_deck

#: The longest and widest names that the settings accept, and shades that defeat a fixed ink.
AWKWARD = customised(
    {"red": "#000000", "yellow": "#ffffff", "green": "#808080", "neutral": "#000000"},
    {name: "W" * 15 + letter for name, letter in zip(FILAMENTS, "ABCDEFG", strict=True)},
)


def deck_of(folder, *rows):
    path = folder / "deck.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("name", "type", "color", "shape", "points", "count"), *rows])
    return load_deck(path)
