from pathlib import Path

import font_source_sans_pro
import matplotlib
import pytest
import shapely

from parts.lettering import stencil, typesetting
from parts.shapes import outlines
from parts.shapes.outlines import disc, moved, rectangle
from tests.parts.lettering.lines import longest_line

SERIF = Path(matplotlib.get_data_path()) / "fonts/ttf/DejaVuSerif-BoldItalic.ttf"
THIN = Path(font_source_sans_pro.__file__).parent / "files/SourceSansPro-Regular.ttf"


def unprintable_area(shape):
    """What is narrower than an engraved stroke."""
    return shape.area - shape.buffer(-0.29).buffer(0.3, join_style="mitre").area


@pytest.mark.parametrize("font", [None, SERIF, THIN], ids=["bundled", "serif", "thin"])
@pytest.mark.parametrize("text", ["W", "Il", "Mia", "Zoé & Loïc", "@#8"])
def test_letters_are_parted_into_short_printable_pieces(text, font):
    whole = typesetting.fitted(text, font and str(font), 47, 27)
    tied = stencil.add_ties(whole)
    assert longest_line(tied) < 9.6 < longest_line(whole)
    assert tied.within(whole.buffer(0.06)) and tied.area > 0.8 * whole.area
    assert unprintable_area(tied) < unprintable_area(whole) + 0.005 * whole.area
    assert min(piece.area for piece in outlines.polygons(tied)) > 1


@pytest.mark.parametrize(("length", "pieces"), [(9, 1), (12, 2), (18, 2), (21, 3), (45, 5)])
@pytest.mark.parametrize("turn", [0, 31, 90])
def test_a_bar_is_parted_evenly_by_the_fewest_ties(length, pieces, turn):
    parts = outlines.polygons(stencil.add_ties(moved(rectangle(length, 2), turn=turn)))
    even_length = (length - (pieces - 1) * stencil.TIE) / pieces
    assert [part.area / 2 for part in parts] == pytest.approx([even_length] * pieces, abs=0.7)


def test_a_ring_needs_no_tie_if_no_line_within_it_is_long():
    ring = disc(9).difference(disc(8))
    assert stencil.add_ties(ring).equals(ring)


def test_a_blot_is_parted_both_ways():
    assert longest_line(stencil.add_ties(disc(12))) < 9.6


def test_a_gap_too_narrow_to_print_is_no_tie():
    def bars(gap):
        return shapely.MultiPolygon([moved(rectangle(8, 2), x) for x in (0, 8 + gap)])

    assert stencil.add_ties(bars(0.5)).equals(bars(0.5))
    left, right = outlines.polygons(stencil.add_ties(bars(0.1)))
    assert left.distance(right) == pytest.approx(stencil.TIE, abs=0.01)


def test_at_its_untied_scale_a_letter_stays_whole():
    letter = typesetting.label("K", 20)
    (scale,) = stencil.scales_without_ties(letter)
    smaller = outlines.scaled(letter, scale)
    assert stencil.add_ties(smaller).equals(smaller) and longest_line(smaller) > 8.8
