"""Sizes, backs and names of the cards, measured on the rendered pages."""

import re
from collections import Counter
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import pytest

from rules_engine.plumbs.cards import SHAPES
from rules_engine.plumbs.sheets import SHEETS
from rules_engine.plumbs.sheets.arranging import arrange
from rules_engine.sheets.as_html import as_html
from rules_engine.sheets.content import Booklet, Heading, Masthead, Paragraph, RuleSheet, Span, row
from rules_engine.sheets.documents import booklet_pdf, paper_edition_pdf
from rules_engine.sheets.locale import Locale
from rules_engine.sheets.options import PAPERS, CardOptions, SheetOptions, languages
from tests.rules_engine.sheets.poppler import Pdf, runs, square
from tests.rules_engine.sheets.samples import deck_of

PER_MM = 10


def cards(deck=None, paper="a4", lang="en", **choices):
    options = SheetOptions(lang, paper, cards=CardOptions(**choices))
    return Pdf(paper_edition_pdf("plumbs", options, deck=deck))


@pytest.fixture
def deck(tmp_path):
    rows = ((f"{c} {s}", "pipe", c, s, 100, 1) for c in ("red", "multi") for s in SHAPES)
    return deck_of(tmp_path, *rows)


def cuts(page, columns, rows):
    """The outermost evenly spaced marks, across and down."""
    found = []
    for dark, count in ((page < 150, columns + 1), (page.T < 150, rows + 1)):
        lines = ([(start + length / 2) / PER_MM for start, length in runs(line)] for line in dark)
        found.append(next(it for it in lines if len(it) == count and np.ptp(np.diff(it)) < 1))
    return found


def turned_over(pdf, paper):
    return pdf.grey(2, PER_MM)[:, : round(PAPERS[paper][0] * PER_MM)][:, ::-1]


@pytest.mark.parametrize(
    ("size", "paper", "columns", "rows", "offset"),
    [(45, "letter", 4, 5, (0, 0)), (63.5, "a4", 3, 4, (1.5, -2)), (90, "a4", 2, 3, (-3, 2.5))],
)
def test_cards_have_their_size_their_pipes_meet_and_their_backs_move(
    deck, size, paper, columns, rows, offset
):
    pdf = cards(deck, paper, size=size, back_offset=offset)
    front, back = pdf.grey(1, PER_MM), turned_over(pdf, paper)
    across, down = cuts(front, columns, rows)
    assert [*np.diff(across), *np.diff(down)] == pytest.approx([size] * (columns + rows), abs=0.15)
    assert pdf.faults(PAPERS[paper], 6, pages=[1]) == []
    for index, (_, joints) in arrange(deck.cards, columns, rows)[0].items():
        x, y = across[index % columns], down[index // columns]
        face = square(front, PER_MM, x, y, size)
        for quarters, side in enumerate("NESW"):
            dark = np.nonzero(np.rot90(face, quarters)[3, 20:-20] < 128)[0] + 20
            span = [dark[0] / PER_MM, (dark[-1] + 1) / PER_MM] if len(dark) else []
            joint = [size * 23.1 / 63, size * 39.9 / 63] if side in joints else []
            assert span == pytest.approx(joint, abs=0.25)
        # Seen from the front, what moved right on the back has moved left.
        dark = np.nonzero(square(back, PER_MM, x - offset[0], y + offset[1], size) < 100)
        middle = [(axis.min() + axis.max() + 1) / 2 / PER_MM for axis in dark]
        assert middle == pytest.approx([size / 2] * 2, abs=0.25)


def test_without_backs_only_the_same_fronts_remain(deck):
    fronts, both = cards(deck, size=90, backs=False), cards(deck, size=90)
    assert (len(fronts.sizes), len(both.sizes)) == (2, 4)
    assert (fronts.grey(2, 2) == both.grey(3, 2)).all()


def numbers_on(pdf):
    """Each number on the first page, with its middle in millimetres."""
    page = pdf.run("pdftotext", "-bbox", "-l", 1, output=["-"]).decode()
    words = re.findall(r'xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(-?\d(?:\.5)?)<', page)
    boxes = np.array(words, float)
    return boxes[:, 4], (boxes[:, :2] + boxes[:, 2:4]) / 2 * 25.4 / 72


@pytest.mark.parametrize("paper", PAPERS)
def test_the_test_sheet_shows_the_offset_that_undoes_the_printers_error(paper):
    pdf = cards(paper=paper, back_test=True, back_offset=(3, 3))
    front, back = pdf.grey(1, PER_MM) < 128, turned_over(pdf, paper) < 128
    front, (values, places) = front[:, : back.shape[1]], numbers_on(pdf)

    def gaps(lines):
        """Each line with two strokes and a gap between: its index, its start and its middle."""
        for index, line in enumerate(lines):
            for (start, length), (end, other) in pairwise(runs(line)):
                if abs(np.array([length, end - start, other]) / PER_MM - (5, 17, 5)).max() < 0.4:
                    yield index, start, (start + length + end) // 2

    def reading(spots, behind):
        """The numbers beside the gaps that are filled."""
        filled = Counter(
            values[np.hypot(*(places - np.array(start) / PER_MM).T).argmin()]
            for start, (x, y) in spots
            if behind[y, x]
        )
        return [value for value, pixels in filled.items() if pixels > 2]

    upright = [((x, start), (x, middle)) for x, start, middle in gaps(front.T)]
    level = [((start, y), (middle, y)) for y, start, middle in gaps(front)]
    for right, down in ((0, 0), (1.5, -2), (-4, 0.5), (5, -4.5)):
        # The printer puts the back this far right and down, as the back is seen.
        behind = np.roll(back, (round(down * PER_MM), round(-right * PER_MM)), (0, 1))
        assert (reading(upright, behind), reading(level, behind)) == ([-right], [-down])


@pytest.mark.parametrize("lang", languages())
def test_the_test_sheet_fits_in_every_language(lang):
    pdf = cards(paper="letter", lang=lang, back_test=True)
    assert len(pdf.sizes) == 2 and pdf.faults(PAPERS["letter"], 6) == []
    assert min(pdf.letters_by_size()) > 11


def lines_of(pdf):
    """Each run of letters in one font, with its size in points."""
    options = ("-xml", "-i", "-stdout", "-zoom", 3, "-l", 1)
    root = ElementTree.fromstring(pdf.run("pdftohtml", *options, output=["unused"]))
    fonts = {font.get("id"): int(font.get("size")) / 3 for font in root.iter("fontspec")}
    return {"".join(run.itertext()).strip(): fonts[run.get("font")] for run in root.iter("text")}


def test_names_keep_one_face_and_their_words_whole_or_hyphenated(tmp_path):
    names = ["červená přímá", "σωλήνας 2", "Ƙasimu ❤\ufe0f", "Verbindungsstück"]
    names += ["Rohrverschraubungsdichtungsring", "Wasser\u00adleitungs\u00adrohr", "Kn\u00adie"]
    deck = deck_of(tmp_path, *((name, "pipe", "red", "bend", 5, 1) for name in names))
    lines = lines_of(cards(deck, lang="de", backs=False))
    wanted = {"σωλήνας 2", "Ƙasimu ❤", "Verbindungsstück", "Knie", "Wasser-", "leitungsrohr"}
    wanted |= {"Rohrverschrau-", "bungsdich-", "tungsring", "červená", "přímá"}
    assert wanted <= set(lines) and min(lines[line] for line in wanted) > 5


def test_a_heading_or_a_lead_with_a_rare_letter_keeps_one_face():
    locale = Locale.of(SheetOptions(), SHEETS.text_folder)
    blocks = Heading("Żółty"), Paragraph((Span("Kolor "), Span("żółć", "bold")), size="lead")
    banner = SHEETS.banner(locale)
    head, footnote = Masthead("Title", "Sub", banner, ()), (Span("Note"),)
    pdf = booklet_pdf("plumbs", Booklet(head, (row(*blocks),), footnote), locale)
    assert {"Żółty", "Kolor żółć"} <= set(lines_of(Pdf(pdf)))
    page = as_html(RuleSheet(head, ((row(*blocks),),), footnote), SHEETS.colors, locale)
    assert '<h2 class="other-face">Żółty' in page and 'class="lead other-face">Kolor' in page
