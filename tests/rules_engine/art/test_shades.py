from itertools import combinations

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from rules_engine.art.shades import contrast, ink_on
from rules_engine.base.palette import COLORS, PALETTE, customised
from rules_engine.sheets.documents import paper_edition_pdf
from rules_engine.sheets.options import SheetOptions
from tests.rules_engine.sheets.poppler import Pdf, square


def test_contrast_is_wcags():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#ffffff", "#767676") == pytest.approx(4.54, abs=0.01)


@given(st.binary(min_size=3, max_size=3))
@example(b"\x00\x00\x00")
@example(b"\xff\xff\xff")
@example(b"\x95\x95\x95")
def test_the_ink_reads_on_any_shade(rgb):
    shade = f"#{rgb.hex()}"
    assert contrast(shade, ink_on(shade)) >= 3


def least_difference(palette):
    """The area, in mm², by which the two most alike swimmers differ in greyscale."""
    page = Pdf(paper_edition_pdf("plouf", SheetOptions(palette=palette))).grey(2, 5)
    swimmers = [square(page, 5, 16 + 30 * i, 115, 28) for i in range(len(COLORS))]
    return min(np.sum(abs(a - b) > 80) for a, b in combinations(swimmers, 2)) / 25


@pytest.mark.parametrize("shade", ["#000000", "#808080", "#ffffff"])
def test_emblems_tell_swimmers_of_one_shade_apart(shade):
    assert least_difference(customised(dict.fromkeys(COLORS, shade), {})) > 3


def test_without_their_own_emblems_they_are_alike():
    assert least_difference(dict.fromkeys(PALETTE, PALETTE["red"])) == 0
