"""The rules that fold up to lie in the cards' box."""

import re
from itertools import product

import numpy as np
import pytest

from rules_engine.errors import InputError, KitError
from rules_engine.plumbs.sheets import SHEETS, folded_rules
from rules_engine.sheets.content import ItemList, Paragraph
from rules_engine.sheets.documents import folded_rules_pdf, write_folded_rules
from rules_engine.sheets.locale import Locale
from rules_engine.sheets.options import PAPERS, CardOptions, SheetOptions, languages
from tests.rules_engine.sheets.poppler import POINT, Pdf, runs
from tests.rules_engine.sheets.samples import AWKWARD, deck_of
from tests.support import thorough

PER_MM = 5


def squeezed(text):
    return re.sub(r"[\s*\u2060]", "", text)


def rules_in(options, deck):
    """Every sentence of the rule sheet."""
    sheet = SHEETS.rule_sheet(Locale.of(options, SHEETS.text_folder), "single", deck)
    cells = (cell for page in sheet.pages for row in page for cell in row.cells)
    texts = [sheet.footnote]
    for block in (block for cell in cells for block in cell.blocks):
        texts += block.items if isinstance(block, ItemList) else ()
        texts += [block.text] if isinstance(block, Paragraph) else ()
        texts += [it.text for it in getattr(block, "exhibits", ())]
    return [squeezed("".join(span.text for span in text)) for text in texts]


def lines(pdf):
    """Where the long lines are, to cut or to fold along: across, and down."""
    dark = pdf.grey(1, PER_MM) < 170
    dashed = dark[:-6] | dark[6:]
    long = dashed.mean(axis=0) > 0.72, dark.mean(axis=1) > 0.72
    return [np.array([start + length / 2 for start, length in runs(it)]) / PER_MM for it in long]


@pytest.mark.parametrize(
    "case",
    [
        ("fr", 63, "letter"),
        ("de", 45, "a4"),
        *thorough(*product(languages(), (59.5, 60), ["letter"])),
    ],
    ids=str,
)
def test_it_has_every_rule_on_pages_that_fit_the_box(case):
    lang, size, paper = case
    options = SheetOptions(lang, paper, AWKWARD, cards=CardOptions(size))
    pdf = Pdf(folded_rules_pdf("plumbs", options))
    assert len(pdf.sizes) == 1 and pdf.faults(PAPERS[paper][::-1], 6) == []
    text = squeezed(pdf.text)
    assert [rule for rule in rules_in(options, None) if rule not in text] == []
    assert pdf.letters_by_size().most_common(1)[0][0] >= 7

    across, down = lines(pdf)
    assert len(across) > 4 and max(*np.diff(across), *np.diff(down)) < size + 2.3
    page = pdf.run("pdftotext", "-bbox", output=["-"]).decode()
    found = re.findall(r'xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)"', page)
    left, top, right, bottom = np.array(found, float).T[:, :, None] * POINT
    inside = (top > down[0]) & (bottom < down[-1])
    assert not (inside & (left < across + 1) & (right > across - 1)).any(), "a fold cuts a word"
    assert not ((top < down) & (bottom > down)).any(), "a cut does"


def test_it_describes_the_users_deck(tmp_path):
    deck = deck_of(tmp_path, ("only", "pipe", "red", "bend", 5, 7))
    text = Pdf(folded_rules_pdf("plumbs", SheetOptions(), deck=deck)).text
    assert "7 cards" in text and "your deck file" in text and "Padlock" not in text


def test_words_that_do_not_fit_are_refused_and_so_is_any_file_but_a_pdf(tmp_path, monkeypatch):
    with pytest.raises(InputError, match=r"choose from \.pdf"):
        write_folded_rules("plumbs", tmp_path / "rules.html", SheetOptions())
    monkeypatch.setattr(folded_rules, "_TEXT_SIZES", (12,))
    with pytest.raises(KitError, match="do not fit"):
        folded_rules_pdf("plumbs", SheetOptions())
