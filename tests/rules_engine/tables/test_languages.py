"""The headings and words of users' spreadsheets come from the text files alone."""

import os
import re
import shutil
import subprocess
import sys
from collections import defaultdict

import pytest

from parts.planning.plan import catalogue
from parts.settings.registry import AllSettings
from rules_engine.errors import InputError
from rules_engine.games import GAMES
from rules_engine.plouf import count
from rules_engine.plumbs import cards, words
from rules_engine.plumbs.deck import load_deck
from rules_engine.sheets import filament_names
from rules_engine.sheets.language_files import entries, input_words
from rules_engine.sheets.options import TEXT_FOLDER
from rules_engine.sheets.vocabulary import Vocabulary, lookup_key
from tests.new_language import TEXT_FOLDERS, copy_english, text_folders
from tests.support import ROOT

POLISH_DECK = """Nazwa;Rodzaj;Kolor;Kształt;Punkty;Ilość
kolanko;Rura;Czerwony;Kolanko;200;9
prosta;rura;czerwona;Prosta;100;9
piła;Piła;brak;brak;brak;2
Łącznie;;;;;20
"""
POLISH_COUNT = "Część;Ilość\nczerwony 2;1\nŁącznie;1\n"
#: By folder, English lines and what a translator makes of them.
POLISH = {
    "sheets": {
        'red = "Red"': 'red = "Czerwony"',
        "red = []": 'red = ["czerwona"]',
        'total = ["total"': 'total = ["łącznie"',
        'blank = ["n/a"': 'blank = ["brak"',
        'count = ["quantity"': 'count = ["ilość"',
    },
    "plouf": {'part = ["element"': 'part = ["część"'},
    "plumbs": {
        'hacksaw = "Hacksaw"': 'hacksaw = "Piła"',
        'straight = "Straight"': 'straight = "Prosta"',
        "pipe = []": 'pipe = ["rura"]',
        'bend = ["corner"': 'bend = ["kolanko"',
        "name = []": 'name = ["nazwa"]',
        "type = []": 'type = ["rodzaj"]',
        "color = []": 'color = ["kolor"]',
        "shape = []": 'shape = ["kształt"]',
        'points = ["score"': 'points = ["punkty"',
    },
}


def python_in(folder, code, *arguments):
    return subprocess.run(
        [sys.executable, "-c", code, *arguments],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(folder), "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )


def test_a_language_added_by_text_files_alone_is_understood_in_spreadsheets(tmp_path):
    for package in ("parts", "rules_engine"):
        shutil.copytree(ROOT / package, tmp_path / package)
    shutil.copy(ROOT / "cli.py", tmp_path)
    (tmp_path / "deck.csv").write_text(POLISH_DECK, "utf-8")
    (tmp_path / "count.csv").write_text(POLISH_COUNT, "utf-8")

    def read_both():
        deck = python_in(tmp_path, "import cli; cli.plumbs()", "components", "--deck", "deck.csv")
        box = python_in(tmp_path, "import cli; cli.plouf()", "validate", "count.csv")
        return deck.stdout + deck.stderr, box.stdout + box.stderr

    assert all("has no header row" in output for output in read_both())
    for file in copy_english("pl", text_folders(tmp_path)):
        text = file.read_text("utf-8")
        if "rules_engine" in file.relative_to(tmp_path).parts:
            for english, polish in POLISH[file.parents[1].name].items():
                assert english in text
                text = text.replace(english, polish)
        file.write_text(text, "utf-8")
    deck, box = read_both()
    assert [line.split() for line in deck.splitlines()[2:5]] == [
        ["kolanko", "pipe", "red", "bend", "200", "9"],
        ["prosta", "pipe", "red", "straight", "100", "9"],
        ["piła", "hacksaw", "2"],
    ]
    assert re.search(r"count.csv: 1 of \d+ parts", box)
    assert "swimmer-red-1 is missing" in box and "swimmer-red-2 is missing" not in box


@pytest.mark.parametrize(
    "table",
    [
        "nom;type;couleur;forme;points;nombre\na;tuyau;verte;coude;100;9\nSomme;;;;;9",
        "Karte;Art;Farbe;Form;Wert;Stückzahl\na;Rohr;gruen;Kurve;100;9\nGesamt;;;;;9",
        "nombre;tipo;color;forma;puntos;número\na;tubería;verde;curva;100;9\nSuma;;;;;9",
        "nome;tipo;colore;forma;valore;qta\na;tubo;verde;gomito;100;9\nTotale;;;;;9",
    ],
    ids=["fr", "de", "es", "it"],
)
def test_a_deck_in_each_released_language_is_read(tmp_path, table):
    (tmp_path / "deck.csv").write_text(table, "utf-8")
    assert load_deck(tmp_path / "deck.csv").kinds == (
        cards.Card("a", "pipe", "green", "bend", 100, 9),
    )


@pytest.mark.parametrize("game", ["plouf", "plumbs"])
def test_setup_and_help_read_no_text_file(game, tmp_path):
    code = f"""
import sys
sys.addaudithook(lambda event, args: event == "open" and print(args[0], file=sys.stderr))
import cli
cli.{game}(sys.argv[1:])
"""

    def text_files_read(*arguments):
        done = python_in(ROOT, code, *arguments)
        assert done.returncode == 0, done.stderr
        return re.findall(r"text.\w+\.toml", done.stderr)

    assert text_files_read("setup") == text_files_read("--help") == []
    assert text_files_read("rules", "-o", tmp_path / "rules.html") != []


@pytest.mark.parametrize("folder", TEXT_FOLDERS, ids=lambda path: str(path.relative_to(ROOT)))
def test_a_translation_has_only_word_lists_that_english_has(folder):
    for file in folder.glob("*.toml"):
        assert input_words(file).keys() <= input_words(folder / "en.toml").keys(), file


def test_every_english_word_list_is_for_something_that_exists():
    tiers = ("preferred_heading", "heading", "ambiguous_heading")
    names = dict.fromkeys(tiers, (*words.COLUMNS, *count.COLUMNS)) | {
        "color": (*cards.PIPE_COLORS, "neutral"),
        "spool": filament_names._WORDS,
        "filament": (*filament_names._TONES, *filament_names._UNDYED, "other"),
        "type": cards.TYPES,
        "shape": cards.SHAPES,
        "part": {part.kind for game in GAMES for part in catalogue(AllSettings(game=game))},
    }
    known = {f"{table}.{name}" for table in names for name in names[table]}
    known |= {"total", "blank", "compound_ending"}
    listed = {key for folder in TEXT_FOLDERS for key in input_words(folder / "en.toml")}
    assert listed and listed <= known


def words_with_two_meanings(*folders):
    """One language's word must not change how another language's spreadsheet is read."""
    same_kind = {"plumbs.card": "type", "plumbs.shape": "shape", "preferred_heading": "heading"}
    meanings = defaultdict(set)
    for file in (file for folder in folders for file in folder.glob("*.toml")):
        shown = {key: [text] for key, text in entries(file).items()}
        for key, listed in (*shown.items(), *input_words(file).items()):
            table, _, name = key.rpartition(".")
            if (kind := same_kind.get(table, table)) in ("color", "type", "shape", "heading"):
                for word in listed:
                    meanings[kind, lookup_key(word)].add(name)
    return [word for (_, word), names in meanings.items() if len(names) > 1]


@pytest.mark.parametrize("game", ["plouf", "plumbs"])
def test_no_word_has_two_meanings(game, tmp_path):
    folders = TEXT_FOLDER, ROOT / "rules_engine" / game / "text"
    assert words_with_two_meanings(*folders) == []
    (tmp_path / "xx.toml").write_text('input.color.blue = ["rot"]\ninput.heading.name = ["qty"]')
    assert sorted(words_with_two_meanings(*folders, tmp_path)) == ["qty", "rot"]


@pytest.mark.parametrize("value", ['"rood"', "[1]"])
def test_a_word_list_that_is_not_one_is_named(tmp_path, value):
    (tmp_path / "nl.toml").write_text(f"input.color.red = {value}")
    with pytest.raises(InputError, match=r"nl\.toml: 'input\.color\.red' must be a list of words"):
        Vocabulary(tmp_path).color("rood")
