"""Palettes and decks for the sheets to describe."""

import csv
import re

from rules_engine.base.palette import FILAMENTS, customised
from rules_engine.plumbs import load_deck

#: The longest and widest names that the settings accept, and shades that defeat a fixed ink.
AWKWARD = customised(
    {"red": "#000000", "yellow": "#ffffff", "green": "#808080", "neutral": "#000000"},
    {name: "W" * 15 + letter for name, letter in zip(FILAMENTS, "ABCDEFG", strict=True)},
)

_FIGURES = {
    "en": (
        "the crab, the cat, the duck, the frog, the shark, the octopus",
        "the heart, the triangle, the star, the clover, the moon, the diamond",
    ),
    "fr": (
        "le crabe, le chat, le canard, la grenouille, le requin, la pieuvre",
        "le cœur, le triangle, l’étoile, le trèfle, la lune, le losange",
    ),
    "de": (
        "die Krabbe, die Katze, die Ente, der Frosch, der Hai, der Krake",
        "das Herz, das Dreieck, der Stern, das Kleeblatt, der Mond, die Raute",
    ),
    "es": (
        "el cangrejo, el gato, el pato, la rana, el tiburón, el pulpo",
        "el corazón, el triángulo, la estrella, el trébol, la luna, el rombo",
    ),
    "it": (
        "il granchio, il gatto, la papera, la rana, lo squalo, il polpo",
        "il cuore, il triangolo, la stella, il quadrifoglio, la luna, il rombo",
    ),
}
#: By language and style, what the teams are called when colour does not name them.
NAMES = {
    lang: {"animals": animals.split(", "), "kids": emblems.split(", ")}
    for lang, (animals, emblems) in _FIGURES.items()
}
_COLOR_WORDS = {
    "en": r"colou?r\w*|red|orange|yellow|green|blue|purple",
    "fr": r"couleurs?|rouges?|oranges?|jaunes?|verte?s?|bleue?s?|violet\w*",
    "de": r"\w*farb\w*|(?:rot|orange|gelb|grün|blau|lila|violett)(?:e[mnrs]?)?",
    "es": r"color\w*|roj[oa]s?|naranjas?|amarill[oa]s?|verdes?|azul\w*|morad[oa]s?|violetas?",
    "it": r"color\w*|ross[oaie]|arancion[ei]|giall[oaie]|verd[ei]|blu|viola",
}


def color_words(text, lang):
    """The names of the teams' colours in a text, and the word for colour itself."""
    return set(re.findall(rf"\b(?:{_COLOR_WORDS[lang]})\b", text.lower()))


def deck_of(folder, *rows):
    path = folder / "deck.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("name", "type", "color", "shape", "points", "count"), *rows])
    return load_deck(path)
