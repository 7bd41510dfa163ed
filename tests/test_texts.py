import re
import shutil
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from parts import guide
from parts.customiser.app import create_app
from parts.customiser.uploads import Uploads
from parts.guide.facts import ZipExport
from parts.kit.print_guide import credits_text, print_guide_pdf
from parts.mesh.mesh import Mesh
from parts.preview.viewer import viewer_data, viewer_page
from parts.settings.hardware.printers import SLICERS
from rules_engine.art.fonts import EVERYDAY, characters, check_printable
from rules_engine.base.palette import PALETTE
from rules_engine.errors import InputError, KitError
from rules_engine.plouf import sheets as plouf_sheets
from rules_engine.plouf.layout import STYLES
from rules_engine.plouf.sheets import SHEETS
from rules_engine.plouf.variants import RULE_SETS
from rules_engine.plumbs.variants import MODES
from rules_engine.sheets import documents, options
from rules_engine.sheets.language_files import entries
from rules_engine.sheets.locale import language_names
from rules_engine.sheets.options import TEXT_FOLDER, CardOptions, SheetOptions, languages
from rules_engine.sheets.texts import Texts
from tests.new_language import TEXT_FOLDERS, copy_english
from tests.parts.guide.samples import crowded_kit, plate, ready_kit, sample_kit, spool_kit
from tests.parts.kits import plan_for
from tests.rules_engine.sheets.poppler import Pdf
from tests.rules_engine.sheets.samples import deck_of
from tests.support import ROOT


def words(lang):
    """Every entry of a language, by its folder and its key."""
    files = (folder / f"{lang}.toml" for folder in TEXT_FOLDERS)
    return {(file.parent, key): text for file in files for key, text in entries(file).items()}


ENGLISH = words("en")


def differences(translation):
    """How a language's entries fail to mirror the English ones."""

    def marks(text):
        return Counter(re.findall(r"\{\w+\}|`[^`]*`", text)), text.count("*") % 2

    return [
        *(f"missing {key[1]}" for key in ENGLISH.keys() - translation.keys()),
        *(f"unused {key[1]}" for key in translation.keys() - ENGLISH.keys()),
        *(
            f"marks of {key[1]}"
            for key in ENGLISH.keys() & translation.keys()
            if marks(ENGLISH[key]) != marks(translation[key]) or not translation[key].strip()
        ),
    ]


@pytest.mark.parametrize("lang", languages())
def test_every_language_mirrors_english(lang):
    translation = words(lang)
    assert differences(translation) == []
    assert set("".join(translation.values())) <= characters()
    copied = [
        key
        for key, text in translation.items()
        if len(re.sub(r"\{\w+\}", "", text)) > 30 and text == ENGLISH[key]
    ]
    assert lang == "en" or copied == []


def test_a_missing_unused_or_mangled_entry_is_found():
    changes = {"sheet.extra": "?", "sheet.age": "Ages {years}", "sheet.turn": "*Turn"}
    broken = ENGLISH | {(TEXT_FOLDER, key): text for key, text in changes.items()}
    push = SHEETS.text_folder, "plouf.turn.push"
    broken[push] = broken[push].replace("{ours}", "")
    del broken[TEXT_FOLDER, "sheet.title"]
    assert sorted(differences(broken)) == [
        "marks of plouf.turn.push",
        "marks of sheet.age",
        "marks of sheet.turn",
        "missing sheet.title",
        "unused sheet.extra",
    ]


def named_by_the_table():
    """The entries that the browser's code spells out, and the beginnings that it completes."""
    files = [file for ending in ("js", "py") for file in ROOT.glob(f"rules_engine/**/*.{ending}")]
    code = "".join(
        file.read_text("utf-8") for file in files if "browser" in file.relative_to(ROOT).parts
    )
    key = r"(?:(?:plouf|plumbs)\.[\w.]+|(?:table|language)\.(?!js|html)[\w.]+)"
    return set(re.findall(rf'"({key})"', code)), tuple(re.findall(rf'[`"]({key}\.)\$?\{{', code))


def named_by_the_customiser():
    files = ROOT.glob("parts/customiser/**/*")
    code = "".join(it.read_text("utf-8") for it in files if it.suffix in (".py", ".js", ".html"))
    return {key for _, key in re.findall(r"""(["'])(form\.[\w.]+)\1""", code)}


def test_every_english_entry_is_used(monkeypatch, tmp_path):
    used, look_up = set(), Texts._entry
    monkeypatch.setattr(Texts, "_entry", lambda self, key: used.add(key) or look_up(self, key))
    monkeypatch.setattr(documents, "typeset", lambda *_: b"")
    small = deck_of(tmp_path, ("only", "pipe", "red", "bend", 5, 7))
    for game, choices in (
        *(("plouf", {"variant": name}) for name in RULE_SETS),
        *(("plumbs", {"variant": name}) for name in MODES),
        ("plumbs", {"deck": small}),
    ):
        documents.rules_pdf(game, SheetOptions(), **choices)
        documents.paper_edition_pdf(game, SheetOptions(), **choices)
    for style in STYLES:
        documents.rules_pdf("plouf", SheetOptions(style=style))
        documents.rules_text("plouf", SheetOptions(style=style, by_figure=True))
    documents.paper_edition_pdf("plumbs", SheetOptions(cards=CardOptions(back_test=True)))
    documents.folded_rules_pdf("plumbs", SheetOptions())
    keys = {key for _, key in ENGLISH}
    assert "guide.title" in keys - used
    for kit in (
        sample_kit(),
        sample_kit("plumbs", clearance=0.1),
        sample_kit("plumbs", backs=False),
        sample_kit("plumbs", card_layout="shop"),
        sample_kit("plumbs", card_layout="shop", backs=False, zip_export=ZipExport(None, None)),
        crowded_kit(),
        spool_kit(),
        sample_kit(one_filament=True, plates=(plate("one.3mf", (), coin=6),)),
        sample_kit(style="kids"),
        sample_kit(steps={"segments": b""}),
        *map(ready_kit, SLICERS),
        sample_kit(plates=ready_kit("prusa")[1].plates[:1] * 2),
        sample_kit(style="kids", slicer="bambu"),
    ):
        print_guide_pdf(*kit)
    credits_text(sample_kit()[0])
    language_names()
    viewer_data(plan_for({"multi_material": True}), {}, "en")
    plan, triangle = plan_for(), Mesh(np.eye(3), np.array([[0, 1, 2]]))
    viewer_page(plan, {recipe.key: triangle for recipe in plan.recipes})
    assert create_app({}, 80, None, Uploads({})).test_client().get("/").status_code == 200
    named, stems = named_by_the_table()
    named, stems = named | named_by_the_customiser(), (*stems, "form.joint.")
    on_the_table = {key for key in keys if key in named or key.startswith(stems)}
    assert used | on_the_table == keys
    assert named <= keys


@pytest.fixture
def new_language(tmp_path, monkeypatch):
    shared = shutil.copytree(TEXT_FOLDER, tmp_path / "shared")
    own = shutil.copytree(SHEETS.text_folder, tmp_path / "own")

    def add(old, new):
        files = {file: file.read_text("utf-8") for file in copy_english("pl", [shared, own])}
        assert any(old in text for text in files.values())
        for file, text in files.items():
            file.write_text(text.replace(old, new), "utf-8")
        return SheetOptions("pl")

    monkeypatch.setattr(options, "TEXT_FOLDER", shared)
    monkeypatch.setattr(plouf_sheets, "SHEETS", replace(SHEETS, text_folder=own))
    return add


def test_a_new_language_needs_no_code(new_language):
    polish = new_language("Who wins?", "Kto zwycięża?")
    assert "Kto zwycięża?" in Pdf(documents.rules_pdf("plouf", polish)).text


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('end = "Who wins?"', "", r"pl\.toml lacks the entry 'sheet\.end'"),
        ('hint = "Print', 'hunt = "Print', r"own.pl\.toml lacks the entry 'plouf\.reminder\.hint'"),
        ("Ages {age}", "Ages {years}", r"'sheet\.age' cannot use \{years\}"),
        ('"Who wins?"', '"Who wins?', r"pl\.toml is not valid TOML"),
        ("Who wins?", "誰", r"U\+8AB0"),
        ("The youngest", "The youngest " * 300, r"do not fit.*pl\.toml"),
        ("Whoever was there", "Whoever was there " * 20, r"do not fit.*pl\.toml"),
    ],
    ids=[
        "missing",
        "missing from a game",
        "placeholder",
        "syntax",
        "glyph",
        "long page",
        "long card",
    ],
)
def test_a_faulty_language_is_refused_not_garbled(new_language, old, new, message):
    with pytest.raises(KitError, match=message):
        documents.rules_pdf("plouf", new_language(old, new))


def test_french_numbers_and_punctuation():
    french = Texts(TEXT_FOLDER / "fr.toml", guide.TEXT_FOLDER / "fr.toml")
    assert french.plain("guide.clearance", clearance=0.25) == "Jeu 0,25\u00a0mm"
    assert french.plain("sheet.end") == "Qui gagne\u00a0?"


def test_the_fonts_have_what_is_taken_for_granted():
    assert characters() >= EVERYDAY


@pytest.mark.parametrize("character", ["漢", "🦆", "\n", "\x00", "\u202e", PALETTE["blue"].symbol])
def test_a_character_without_a_glyph_is_named(character):
    with pytest.raises(InputError, match=rf"the name .*U\+{ord(character):04X}"):
        check_printable("the name", f"Łódź Ωμέγα{character}")
