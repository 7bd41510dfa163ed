from itertools import combinations

import numpy as np
import pytest
from PIL import Image, ImageDraw

from rules_engine.art.svg import at
from rules_engine.base.palette import COLORS
from rules_engine.errors import InputError
from rules_engine.plouf.components import NUMBERS
from rules_engine.plouf.sheets import paper_edition as plouf_paper
from rules_engine.plumbs import load_deck
from rules_engine.plumbs.art import pipes
from rules_engine.plumbs.cards import SHAPES
from rules_engine.plumbs.sheets import paper_edition as plumbs_paper
from rules_engine.plumbs.sheets.arranging import arrange
from rules_engine.sheets.documents import paper_edition_pdf, write_paper_edition
from rules_engine.sheets.options import PAPERS, SheetOptions, languages
from tests.rules_engine.sheets.poppler import Pdf, runs, square
from tests.rules_engine.sheets.samples import AWKWARD, deck_of

CARD = 63


def locale(game, *options, **choices):
    return Pdf(paper_edition_pdf(game, SheetOptions(*options), **choices))


@pytest.mark.parametrize("lang", languages())
@pytest.mark.parametrize(("game", "pages", "margin"), [("plouf", 3, 12), ("plumbs", 16, 6)])
def test_every_language_fits_the_shorter_paper(game, pages, margin, lang):
    pdf = locale(game, lang, "letter", AWKWARD)
    assert len(pdf.sizes) == pages
    assert pdf.faults(PAPERS["letter"], margin, pages=(1, 2, 3)) == []


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(
    ("game", "page", "below_middle", "margin"),
    [("plouf", 1, 124, 12), ("plouf", 3, 124, 12), ("plumbs", 15, -134, 6)],
)
def test_the_bar_measures_100_mm(game, page, below_middle, margin, paper):
    pdf = locale(game, "en", paper)
    assert pdf.faults(PAPERS[paper], margin, pages=[page]) == []
    assert pdf.bar_length(page, PAPERS[paper][1] / 2 + below_middle) == pytest.approx(100, abs=0.2)


def test_a_paper_edition_is_only_a_pdf(tmp_path):
    with pytest.raises(InputError, match=r"choose from \.pdf"):
        write_paper_edition("plouf", tmp_path / "game.html", SheetOptions())
    write_paper_edition("plouf", tmp_path / "game.pdf", SheetOptions())
    assert [len(Pdf(path.read_bytes()).sizes) for path in tmp_path.iterdir()] == [3]


@pytest.mark.parametrize(("variant", "spaces"), [("classic", 18), ("open-board", 19)])
def test_the_paper_board_has_its_rule_sets_spaces(variant, spaces):
    page = locale("plouf", variant=variant).grey(1, 3)
    white = Image.fromarray(np.uint8(page > 253)).copy()
    seats = 0
    for y, x in zip(*np.nonzero(page[::20, ::20] > 253), strict=True):
        if white.getpixel(spot := (int(x) * 20, int(y) * 20)):
            before = white.histogram()[1]
            ImageDraw.floodfill(white, spot, 0)
            seats += 450 < (before - white.histogram()[1]) / 9 < 650
    assert seats + 1 == spaces, "every space but the trampoline is a white disc, 27 mm across"


def test_paper_swimmers_of_one_colour_differ_only_underneath():
    pdf = locale("plouf")
    second, third = pdf.grey(2, 5), pdf.grey(3, 5)
    rows = [
        page[top * 5 : (top + 96) * 5] for page, top in ((second, 66), (second, 169), (third, 66))
    ]
    for one, other in combinations(rows, 2):
        assert abs(one - other)[: 79 * 5].max() < 40
        for i in range(len(COLORS)):
            assert square(abs(one - other), 5, 22 + 30 * i, 80, 15).max() > 150
    digits = "".join(str(number) * len(COLORS) for number in NUMBERS[:2])
    assert digits in pdf.text.replace(" ", "")


def coin_panels():
    """The face, back and inner leaf of each coin, as the share of light that each lets through."""
    page = locale("plouf").grey(3, 5) / 255
    return [
        [square(page, 5, 16 + 30 * i, 170 + 30 * panel, 28) for panel in range(3)]
        for i in range(len(COLORS))
    ]


def show_through():
    """The most by which two folded coins differ when held to the light, with clear paper."""
    lit = [back * leaf[::-1] * face[::-1] for face, back, leaf in coin_panels()]
    return max(abs(one - other).max() for one, other in combinations(lit, 2))


def test_coin_backs_are_alike_and_their_faces_are_not():
    for (face, back, _), (other_face, other_back, _) in combinations(coin_panels(), 2):
        assert abs(back - other_back).max() < 0.03
        assert abs(face - other_face).max() > 0.5


def test_the_dark_leaf_stops_the_colour_from_showing_through(monkeypatch):
    assert show_through() < 0.06
    monkeypatch.setattr(plouf_paper, "_BLIND", "#ffffff")
    assert show_through() > 0.3


@pytest.fixture
def ten_cards(tmp_path):
    rows = ((f"{c} {s}", "pipe", c, s, 100, 1) for c in ("red", "multi") for s in SHAPES)
    return deck_of(tmp_path, *rows)


def cuts(page, per_mm):
    """Where the crop marks are, across and down, found on the outermost lines that have ink."""
    found = []
    for dark, count in ((page < 150, 4), (page.T < 150, 5)):
        lines = (runs(line) for line in dark)
        marks = next(it for it in lines if len(it) == count and max(n for _, n in it) < per_mm)
        found.append([(start + length / 2) / per_mm for start, length in marks])
    return found


def joint_faults(deck):
    """Each edge of each card, turned to face up, is blank or has the one joint that all share."""
    page = locale("plumbs", deck=deck).grey(1, 10)
    across, down = cuts(page, 10)
    faults = []
    for index, (card, joints) in arrange(deck.cards, 3, 4)[0].items():
        face = square(page, 10, across[index % 3], down[index // 3], CARD)
        for quarters, side in enumerate("NESW"):
            dark = np.nonzero(np.rot90(face, quarters)[3, 20:-20] < 128)[0] + 20
            span = (dark[0] / 10, (dark[-1] + 1) / 10) if len(dark) else None
            wanted = pytest.approx((23.1, 39.9), abs=0.2) if side in joints else None
            if span != wanted:
                faults.append((card.name, side, span))
    return faults


def test_pipes_meet_at_the_middle_of_the_edges_in_all_four_turns(ten_cards, monkeypatch):
    assert joint_faults(ten_cards) == []
    joint = pipes._joint
    monkeypatch.setattr(pipes, "_joint", lambda style: at(0.5, 0, joint(style)))
    assert len(joint_faults(ten_cards)) == 2 * len("".join(SHAPES.values()))


def misplaced_backs(deck, paper):
    """The squares of the front that have a card with no centred back behind it, or the reverse."""
    pdf = locale("plumbs", "en", paper, deck=deck)
    across, down = cuts(pdf.grey(1, 10), 10)
    assert np.diff(across) == pytest.approx(CARD, abs=0.15)
    assert np.diff(down) == pytest.approx(CARD, abs=0.15)
    turned_over = pdf.grey(2, 10)[:, : round(PAPERS[paper][0] * 10)][:, ::-1]
    misplaced, [sheet] = [], arrange(deck.cards, 3, 4)
    for index in range(12):
        dark = np.nonzero(square(turned_over, 10, across[index % 3], down[index // 3], CARD) < 100)
        middle = [(axis.min() + axis.max() + 1) / 20 for axis in dark if len(axis)]
        if middle != pytest.approx([CARD / 2] * 2 if index in sheet else [], abs=0.25):
            misplaced.append(index)
    return misplaced


@pytest.mark.parametrize("paper", PAPERS)
def test_cards_are_63_mm_and_their_backs_line_up(ten_cards, paper):
    assert misplaced_backs(ten_cards, paper) == []


def test_backs_that_are_not_mirrored_are_found(ten_cards, monkeypatch):
    corner = plumbs_paper._Grid.corner
    monkeypatch.setattr(plumbs_paper._Grid, "corner", lambda grid, i, **_: corner(grid, i))
    assert misplaced_backs(ten_cards, "a4") == [6, 8, 9, 11]


def test_every_card_is_printed_once_and_in_the_language():
    text = locale("plumbs", "fr").text
    counts = {kind.type: kind.count for kind in load_deck().kinds}
    assert text.count("Cadenas") == counts["padlock"]
    assert text.count("Scie") == counts["hacksaw"]
    assert text.count("Rouge Coude") == sum(
        (card.color, card.shape) == ("red", "bend") for card in load_deck().cards
    )
    assert text.count("notre création") == 8


def test_a_users_card_names_stay_text_and_stay_on_their_cards(tmp_path):
    names = ['#panic("x") *a* <b> $1', "W" * 40, "=1+1 @x {ours} `Труба`"]
    rows = [(name, "pipe", "red", "bend", 9999, 3) for name in names]
    rows.append(("M" * 40, "hacksaw", "", "", "", 3))
    pdf = locale("plumbs", deck=deck_of(tmp_path, *rows))
    printed = pdf.text.replace(" ", "")
    assert [printed.count(row[0].replace(" ", "")) for row in rows] == [3] * 4
    assert pdf.faults(PAPERS["a4"], 6) == []
    assert "your deck file" in pdf.text


def test_a_card_name_without_glyphs_is_refused(tmp_path):
    deck = deck_of(tmp_path, ("管", "pipe", "red", "bend", 5, 7))
    with pytest.raises(InputError, match=r"the card name '管'.*U\+7BA1"):
        locale("plumbs", deck=deck)
