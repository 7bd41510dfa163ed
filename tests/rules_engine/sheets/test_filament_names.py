"""What a filament's name says about its colour."""

import pytest

from rules_engine.art.shades import lab
from rules_engine.base.palette import PALETTE
from rules_engine.sheets.filament_names import color_word, filament_shade, is_see_through
from rules_engine.sheets.language_files import input_words
from rules_engine.sheets.options import TEXT_FOLDER, languages


@pytest.mark.parametrize(
    ("name", "same_as"),
    [
        ("Jade White", "white"),
        ("Galaxy Black", "black"),
        ("Matte Sakura Pink", "sakura"),
        ("PLA+ Silk 1.75mm BLUE #3", "blue"),
        ("Wasserblau", "blue"),
        ("Zitronengelb", "yellow"),
        ("Perldunkelbraun", "dark brown"),
        ("marron clair", "light brown"),
        ("Verde Oliva Mate", "olive"),
        ("Strawberry-Cherry Pink", "pink"),
        ("Parrot Green", "green"),
        ("Glow in the Dark Yellow", "yellow"),
        ("Green (Glows Blue)", "green"),
        ("No. 7 (Purple)", "purple"),
        ("Silver/Grey", "silver"),
        ("Clear Red", "red"),
        ("Matte Ice Blue", "light blue"),
        ("Bleu Nuit", "dark blue"),
        ("Cherry Blossom", "sakura"),
        ("PLA Light Weight Black", "black"),
    ],
)
def test_a_name_counts_by_its_colour_words(name, same_as):
    assert filament_shade(name) == filament_shade(same_as) is not None


@pytest.mark.parametrize(
    "name", ["Galaxy", "Dark", "Textured", "Red Blue", "Gold Copper", "Glow in the Dark", "", "42"]
)
def test_nothing_is_guessed(name):
    assert filament_shade(name) is None


def test_a_name_means_the_filament_and_not_the_web_colour():
    azure, lavender, plum, chocolate, yellow = map(
        lab, map(filament_shade, ("Azure", "Lavender", "Plum", "Chocolate", "light yellow"))
    )
    assert azure[2] < -30 and lavender[1] > 15 and yellow[2] > 35
    assert plum[0] < 40 and chocolate[0] < 35


def test_a_tone_lightens_or_darkens():
    tones = [lab(filament_shade(f"{tone} orange"))[0] for tone in ("deep", "", "pastel")]
    assert tones == sorted(set(tones)) and filament_shade("orange") == PALETTE["orange"].shade


def test_see_through_filaments_are_known_in_every_language():
    clear = ("Natural", "Clear", "Translucent Blue", "Transl. Rot", "naturel", "Trasparente")
    assert all(filament_shade(name) and is_see_through(name) for name in clear)
    assert all(map(is_see_through, ("Transp. Weiß", "Trans White", "Crystal Green", "Farblos")))
    assert not any(map(is_see_through, ("White", "bleu clair", "Nuclear Green", "azul claro")))


@pytest.mark.parametrize("lang", languages())
def test_every_listed_word_has_a_shade(lang):
    lists = input_words(TEXT_FOLDER / f"{lang}.toml")
    words = [word for key, own in lists.items() if key.startswith("spool.") for word in own]
    assert words and all(map(color_word, [*words, *lists.get("compound_ending", ())]))
