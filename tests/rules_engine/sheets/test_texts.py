import re
from collections import Counter

import pytest

from rules_engine.errors import InputError, KitError
from rules_engine.palette import PALETTE
from rules_engine.plouf.rule_sets import RULE_SETS
from rules_engine.plumbs.modes import MODES
from rules_engine.sheets import documents, options
from rules_engine.sheets.fonts import EVERYDAY, characters, check_printable
from rules_engine.sheets.options import TEXT_FOLDER, SheetOptions, languages
from rules_engine.sheets.texts import Texts, entries
from tests.rules_engine.sheets.poppler import Pdf
from tests.rules_engine.sheets.samples import crowded_facts, deck_file, guide_facts

ENGLISH = entries(TEXT_FOLDER / "en.toml")


def differences(translation):
    """How a language's entries fail to mirror the English ones."""

    def marks(text):
        return Counter(re.findall(r"\{\w+\}|`[^`]*`", text)), text.count("*") % 2

    return [
        *(f"missing {key}" for key in ENGLISH.keys() - translation.keys()),
        *(f"unused {key}" for key in translation.keys() - ENGLISH.keys()),
        *(
            f"marks of {key}"
            for key in ENGLISH.keys() & translation.keys()
            if marks(ENGLISH[key]) != marks(translation[key]) or not translation[key].strip()
        ),
    ]


@pytest.mark.parametrize("lang", languages())
def test_every_language_mirrors_english(lang):
    translation = entries(TEXT_FOLDER / f"{lang}.toml")
    assert differences(translation) == []
    assert set("".join(translation.values())) <= characters()
    copied = [key for key, text in translation.items() if len(text) > 30 and text == ENGLISH[key]]
    assert lang == "en" or copied == []


def test_a_missing_unused_or_mangled_entry_is_found():
    broken = {**ENGLISH, "sheet.extra": "?", "sheet.age": "Ages {years}", "sheet.turn": "*Turn"}
    broken["plouf.turn.push"] = broken["plouf.turn.push"].replace("{ours}", "")
    del broken["sheet.title"]
    assert sorted(differences(broken)) == [
        "marks of plouf.turn.push",
        "marks of sheet.age",
        "marks of sheet.turn",
        "missing sheet.title",
        "unused sheet.extra",
    ]


def test_every_english_entry_is_used(monkeypatch, tmp_path):
    used, look_up = set(), Texts._entry
    monkeypatch.setattr(Texts, "_entry", lambda self, key: used.add(key) or look_up(self, key))
    monkeypatch.setattr(documents, "typeset", lambda *_: b"")
    small = deck_file(tmp_path, ("only", "pipe", "red", "bend", 5, 7))
    for game, choices in (
        *(("plouf", {"variant": name}) for name in RULE_SETS),
        *(("plumbs", {"variant": name}) for name in MODES),
        ("plumbs", {"deck": small}),
    ):
        documents.rules_pdf(game, SheetOptions(), **choices)
        documents.paper_edition_pdf(game, SheetOptions(), **choices)
    assert "guide.title" in ENGLISH.keys() - used
    for facts in (guide_facts(), guide_facts("plumbs", clearance=0.1), crowded_facts()):
        documents.print_guide_pdf(facts, SheetOptions())
    assert used == ENGLISH.keys()


@pytest.fixture
def new_language(tmp_path, monkeypatch):
    def add(old, new):
        english = (TEXT_FOLDER / "en.toml").read_text(encoding="utf-8")
        assert old in english
        (tmp_path / "pl.toml").write_text(english.replace(old, new), encoding="utf-8")
        return SheetOptions("pl")

    monkeypatch.setattr(options, "TEXT_FOLDER", tmp_path)
    return add


def test_a_new_language_is_only_a_file(new_language):
    polish = new_language("Who wins?", "Kto zwycięża?")
    assert "Kto zwycięża?" in Pdf(documents.rules_pdf("plouf", polish)).text


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('end = "Who wins?"', "", r"pl\.toml lacks the entry 'sheet\.end'"),
        ("Ages {age}", "Ages {years}", r"'sheet\.age' cannot use \{years\}"),
        ('"Who wins?"', '"Who wins?', r"pl\.toml is not valid TOML"),
        ("Who wins?", "誰", r"U\+8AB0"),
        ("The youngest", "The youngest " * 300, r"do not fit.*pl\.toml"),
        ("Whoever was there", "Whoever was there " * 20, r"do not fit.*pl\.toml"),
    ],
    ids=["missing", "placeholder", "syntax", "glyph", "long page", "long card"],
)
def test_a_faulty_language_is_refused_not_garbled(new_language, old, new, message):
    with pytest.raises(KitError, match=message):
        documents.rules_pdf("plouf", new_language(old, new))


def test_french_numbers_and_punctuation():
    french = Texts(TEXT_FOLDER / "fr.toml")
    assert french.plain("guide.clearance", clearance=0.25) == "Jeu 0,25\u00a0mm"
    assert french.plain("sheet.end") == "Qui gagne\u00a0?"


def test_the_fonts_have_what_is_taken_for_granted():
    assert characters() >= EVERYDAY


@pytest.mark.parametrize("character", ["漢", "🦆", "\n", "\x00", "\u202e", PALETTE["blue"].symbol])
def test_a_character_without_a_glyph_is_named(character):
    with pytest.raises(InputError, match=rf"the name .*U\+{ord(character):04X}"):
        check_printable("the name", f"Łódź Ωμέγα{character}")
