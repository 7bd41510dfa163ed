import re
from dataclasses import replace

import pytest

from parts.customiser.words import Words
from parts.kit.print_guide import print_guide_pdf
from parts.settings.registry import SETTINGS
from parts.settings.spools import spool_name
from rules_engine.errors import InputError
from rules_engine.games import GAMES
from rules_engine.sheets.options import PAPERS, languages
from tests.parts.guide.samples import crowded_kit, plate, ready_kit, sample_kit
from tests.rules_engine.sheets.poppler import Pdf, runs
from tests.rules_engine.sheets.samples import AWKWARD


def guide(kit, **changes):
    settings, facts = kit
    return Pdf(print_guide_pdf(replace(settings, **changes), facts))


@pytest.mark.parametrize("lang", languages())
@pytest.mark.parametrize("game", GAMES)
def test_a_kits_guide_lists_every_plate_on_two_sheets_at_most(game, lang):
    _, facts = kit = sample_kit(game)
    pdf = guide(kit, lang=lang, paper="letter")
    assert len(pdf.sizes) <= 4
    assert pdf.faults(PAPERS["letter"], margin=12) == []
    assert all(plate.files[0] in pdf.text for plate in facts.plates)
    assert pdf.picture_count() == len(facts.plates) + 1


def test_a_crowded_kit_runs_on_and_loses_nothing():
    _, facts = kit = crowded_kit()
    shades = {name: color.shade for name, color in AWKWARD.items()}
    labels = {name: color.label for name, color in AWKWARD.items()}
    pdf = guide(kit, lang="de", shade=shades, color_name=labels)
    assert pdf.faults(PAPERS["a4"], margin=12) == []
    plates = facts.plates
    assert [name for plate in plates for name in plate.files if name not in pdf.text] == []
    assert pdf.picture_count() == len(plates) + 1
    assert f"7: {AWKWARD['purple'].label}" in pdf.text
    assert "PrusaSlicer" in pdf.text


@pytest.mark.parametrize(
    ("slicer", "lang", "present", "absent"),
    [
        (
            "prusa",
            "en",
            ["Answer No", "advanced mode", "Move the parts to X 90, Y 73", "does not fit"],
            ["Add Pause", "Drag the"],
        ),
        (
            "bambu",
            "en",
            ["Add Pause", "Answer OK", "Do not use Import", "each slot’s colour", "engine"],
            ["advanced mode", "kit.3mf"],
        ),
        ("orca", "de", ["In OrcaSlicer", "Filamentplätze", "Add Pause", "nicht erprobt"], ["Cura"]),
        (
            "cura",
            "fr",
            ["Dans Cura", "Filament Change", "tour sur 122", "X 90, Y 73"],
            ["Glissez la tour"],
        ),
    ],
)
def test_the_guide_has_lines_for_the_slicer_and_each_tower(slicer, lang, present, absent):
    pdf = guide(ready_kit(slicer), lang=lang)
    text = " ".join(pdf.text.split())
    assert pdf.faults(PAPERS["a4"], margin=12) == []
    assert [words for words in present if words not in text] == []
    assert [words for words in absent if words in text] == []


@pytest.mark.parametrize("game", GAMES)
def test_the_fit_test_and_the_slicers_notes_come_before_the_plates(game):
    text = guide(sample_kit(game)).text
    headings = "Start with the fit test", "In PrusaSlicer", "Print these plates", "Pack the box"
    assert sorted(headings, key=text.index) == list(headings)


def test_orcaslicers_user_is_warned_of_its_dialogue_and_of_import():
    text = guide(ready_kit("orca")).text
    assert "an old OrcaSlicer version generated the file" in text
    assert "Do not use Import" in text
    assert "OrcaSlicer" not in guide(ready_kit("bambu")).text


@pytest.mark.parametrize("plates", [1, 3])
def test_each_plate_has_a_tick_box(plates):
    _, facts = sample_kit()
    own = guide(sample_kit(plates=facts.plates[:plates]))
    # A box's top edge is a straight line of about 4 mm, darker than the disc with the number.
    page, y = own.place_of(facts.plates[0].files[0])
    lower = own.grey(page, 10)[round(10 * y) - 300 : round(10 * y)] < 60
    assert max(sum(38 <= length <= 56 for _, length in runs(row)) for row in lower) == plates


@pytest.mark.parametrize(
    ("changes", "present", "absent"),
    [
        (
            {"style": "kids"},
            ["Press in the inserts", "insert-red"],
            ["Paint", "several colours", "Build the pool", "solid bottom", "each slot"],
        ),
        (
            {},
            ["Build the pool", "Try each slot", "Neutral is white", "--part trampoline"],
            ["seam", "solid bottom"],
        ),
        ({"slicer": "bambu"}, ["11 solid bottom layers", "torch"], ["Use a filament"]),
        ({"slicer": "bambu", "layer_height": 0.12}, ["19 solid bottom layers"], []),
        ({"slicer": "bambu", "style": "kids"}, ["seam at the rear"], ["solid bottom"]),
        (
            {"slicer": "bambu", "coins": "paint"},
            ["Paint the coins", "11 solid"],
            ["Press in", "insert-red"],
        ),
        ({"plates": (plate("a.3mf", (), coin=6),)}, ["not see-through", "torch"], ["Neutral is"]),
        (
            {
                "plates": (plate("a.3mf", ("red",), swimmer=3),),
                "slicer": "bambu",
                "packed_picture": None,
            },
            ["Pack"],
            ["Paint the coins", "start to play", "torch", "solid bottom"],
        ),
        ({"game": "plumbs"}, ["cards.pdf", "Slide the lid"], ["choking", "swimmer"]),
    ],
)
def test_the_guide_says_what_this_kit_needs(changes, present, absent):
    text = guide(sample_kit(**changes)).text
    assert [words for words in present if words not in text] == []
    assert [words for words in absent if words in text] == []


@pytest.mark.parametrize(
    ("clearance", "offered"),
    [(0.2, ["0.3", "0.1"]), (0.45, ["0.5", "0.35"]), (0.5, ["0.4"]), (0.1, ["0.2"])],
)
def test_the_refit_commands_stay_in_range(clearance, offered):
    text = guide(sample_kit(clearance=clearance, scale=1.25), lang="fr").text
    command = r"generate-parts --part lid --clearance (\S+)"
    assert re.findall(command, text) == offered


def test_the_guides_range_of_clearances_is_the_settings():
    allowed = SETTINGS["clearance"].type
    assert f"from {allowed.low} to {allowed.high} mm" in guide(sample_kit()).text


def test_file_names_stay_text_or_are_refused():
    def with_file(name):
        return guide(sample_kit(plates=(plate(name, ("red",), swimmer=1),)))

    assert "#a*b_$c.3mf" in with_file("#a*b_$c.3mf").text
    with pytest.raises(InputError, match=r"the file name.*U\+8D64"):
        with_file("赤.3mf")


def test_a_long_spool_name_wraps_in_its_card_as_it_was_typed():
    name = "Maker's *Finest* PLA+ Matte Dusty #2 Sky Blue"
    plates = (replace(plate("a.3mf", (), lid=1), spools=((None, spool_name(name)),)),)
    pdf = guide(sample_kit("plumbs", spools=(name,), plates=plates), lang="de")
    assert "Maker's *Finest*" in pdf.text and pdf.faults(PAPERS["a4"], margin=12) == []
    assert pdf.place_of("*Finest*")[1] < pdf.place_of("Blue")[1]


@pytest.mark.parametrize("lang", languages())
def test_repairs_are_explained_in_the_words_of_the_page(lang):
    text, page = " ".join(guide(sample_kit("plumbs"), lang=lang).text.split()), Words(lang).texts
    for section in ("open", "lost", "joints", "fit"):
        assert page.plain(f"form.{section}.title") in text
