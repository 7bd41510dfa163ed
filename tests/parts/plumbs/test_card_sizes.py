"""The box and the guide for cards of any size, and the settings that make them."""

import re
import shlex

import numpy as np
import pytest
import shapely

from parts.kit.print_guide import print_guide_pdf
from parts.mesh.fingerprint import Fingerprint
from parts.plumbs import artwork
from parts.settings.command import command_line
from parts.settings.config import config_text
from parts.settings.registry import AllSettings, read_values
from parts.shapes import outlines
from parts.storage.stored_kit import read_config
from rules_engine.errors import InputError
from tests.parts.guide.samples import sample_kit
from tests.parts.kits import build
from tests.parts.lettering.lines import longest_line
from tests.parts.plumbs import checks
from tests.rules_engine.sheets.poppler import Pdf
from tests.rules_engine.sheets.samples import deck_of
from tests.support import run

pytestmark = pytest.mark.thorough

#: With no lid text. The box is the first release's; the lid has had ties in its pipes since.
RELEASED = {
    "box": Fingerprint(37704.455, 30408.552, (0.0, 2.89059, -2.91868)),
    "lid": Fingerprint(12595.418, 11015.032, (-0.01821, -0.46511, -0.25451)),
}


def test_the_usual_size_keeps_the_released_box_and_lid(tmp_path):
    kit = build(tmp_path, game="plumbs", lid_text="", backs=False)
    for name, released in RELEASED.items():
        assert Fingerprint.from_data(kit.parts[name]["likeness"]).matches(released)
    assert len(Pdf((tmp_path / "cards.pdf").read_bytes()).sizes) == 8
    with pytest.raises(InputError, match="made with --card-size 63"):
        build(tmp_path, game="plumbs", parts=["lid"], card_size=64)


@pytest.mark.parametrize("size", [45, 90])
def test_the_box_follows_the_cards(tmp_path, size):
    kit = build(tmp_path, game="plumbs", card_size=size, card_thickness="100gsm", backs=False)
    for check in checks.FOR_PLUMBS:
        check(kit)


@pytest.mark.parametrize("size", [*np.arange(45, 90, 3.5), 90])
def test_the_lids_picture_fits_and_prints_at_every_size(size):
    pipes = artwork.lid_picture(shapely.MultiPolygon(), size)
    words = outlines.moved(artwork.whole_words("WMWM\nMWMW", None, card_size=size), y=3)
    half = size / 2 + 2.25
    assert pipes.within(shapely.box(1.5 - half, -half - 2, half - 1.5, half - 1.5))
    pieces = [*outlines.polygons(pipes), words]
    assert len(shapely.STRtree(pieces).query(pieces, "dwithin", 0.7)[0]) == len(pieces)
    assert not any(piece.buffer(-0.5).is_empty for piece in pieces)
    assert longest_line(pipes) < 9.6


@pytest.mark.parametrize(
    "typed", ["1.5,-2", " 1.5 , -2 ", "1,5;-2", "1,5 -2", "1,5, -2", "(1.5mm, −2mm)", [1.5, -2]]
)
def test_an_offset_is_read_as_people_type_it(typed):
    assert read_values({"back-offset": typed}) == {"back_offset": "1.5,-2"}


@pytest.mark.parametrize("typed", ["1", "1,5,2", "6,0", "a,b", "nan,0", [1, 2, 3], True])
def test_a_bad_offset_is_refused(typed):
    with pytest.raises(InputError, match="back-offset"):
        read_values({"back-offset": typed})


@pytest.mark.parametrize(
    "typed",
    ["160gsm", " 160 GSM", "160\u00a0g/m²", "160g/m2", "160 g", "18.4/92", "1,84 cm / 92", 0.2],
)
def test_a_thickness_is_read_from_the_papers_weight_or_the_decks_height(typed):
    assert read_values({"card-thickness": typed}) == {"card_thickness": 0.2}
    assert read_values({"card-thickness": "9.2/92"}) == {"card_thickness": 0.1}, "the least"


@pytest.mark.parametrize("typed", ["40gsm", "18", "160", "18/0", "18/9", "x/92", "65 lb", "/92"])
def test_a_bad_thickness_is_refused_with_forms_that_work(typed):
    with pytest.raises(InputError, match=r"card-thickness.*160gsm.*18/92"):
        read_values({"card-thickness": typed})


def test_the_guide_asks_for_the_paper_before_the_box_and_its_commands_fit_the_deck(tmp_path):
    deck = deck_of(tmp_path, ("only", "pipe", "red", "bend", 5, 150))
    own = {"deck": str(tmp_path / "deck.csv"), "card_layout": "shop"}
    text = Pdf(print_guide_pdf(*sample_kit("plumbs", **own))).text
    assert text.index("a deck 48 mm high: 150 cards") < text.index("Print these plates")
    assert "The last page is the back" in text and "--back-" not in text
    typed = re.findall(r"generate-parts --card-thickness (\S+)", text)
    assert typed == ["160gsm", f"30/{len(deck)}"]
    assert [read_values({"card-thickness": it})["card_thickness"] for it in typed] == [0.2, 0.2]


def test_the_card_settings_survive_toml_and_the_command_line(tmp_path):
    chosen = {"game": "plumbs", "card_size": 70.5, "backs": False, "back_offset": "-1,0.5"}
    chosen["low_ink"] = True
    settings = AllSettings(**chosen)
    (tmp_path / "kit.toml").write_text(config_text(settings.to_save))
    assert AllSettings(**read_config(tmp_path / "kit.toml")).sheet_options == settings.sheet_options
    flags = shlex.split(command_line(chosen))[3:]
    assert flags == ["--card-size", "70.5", "--no-backs", "--back-offset", "-1,0.5", "--low-ink"]
    for name, words in (("flags", flags), ("file", ["--config", "kit.toml"])):
        run("plumbs", "print-and-play", *words, "-o", f"{name}.pdf", cwd=tmp_path)
    assert (tmp_path / "flags.pdf").read_bytes() == (tmp_path / "file.pdf").read_bytes()
    assert len(Pdf((tmp_path / "flags.pdf").read_bytes()).sizes) == 16, "six cards a page"


def test_the_guide_follows_the_cards_and_its_command_makes_the_test_sheet(tmp_path):
    fronts = Pdf(print_guide_pdf(*sample_kit("plumbs", card_size=70.5, backs=False))).text
    assert "70.5 mm" in fronts and "on one side" in fronts and "--back-" not in fronts
    both = Pdf(print_guide_pdf(*sample_kit("plumbs", back_offset="1,-2"))).text
    assert "--back-offset 1,-2" in both and "on both sides" in both
    command = both[both.index("plumbs print-and-play") : both.index("back-test.pdf")]
    run(*shlex.split(command), "test.pdf", cwd=tmp_path)
    assert "Do the backs line up?" in Pdf((tmp_path / "test.pdf").read_bytes()).text


def test_validate_reports_what_would_stop_the_printing(tmp_path):
    rows = ["管,pipe,red,bend,5,900", "水,pipe,red,tee,5,7", f"{'W' * 30},pipe,red,cap,5,1"]
    deck = tmp_path / "deck.csv"
    deck.write_text("\n".join(["name,type,color,shape,points,count", *rows]), "utf-8")
    done = run("plumbs", "validate", deck)
    said = " ".join(done.stdout.split())
    assert done.returncode == 1 and "U+7BA1" in said and "U+6C34" in said
    assert "may print very small" in said and "its box is 308 mm tall" in said
