"""The checks on PDFs do fail, on PDFs that are broken on purpose."""

import pytest
import typst

from rules_engine.art.fonts import FONTS
from rules_engine.sheets.options import PAPERS
from tests.rules_engine.sheets.poppler import Pdf


def made(markup):
    source = f'#set text(font: "Fredoka One", fallback: false)\n{markup}'.encode()
    fonts = typst.Fonts(include_system_fonts=False, font_paths=[FONTS[0].path.parent])
    return Pdf(typst.compile(source, font_paths=fonts))


def test_a_sound_page_has_no_fault():
    assert made("Hello").faults(PAPERS["a4"], 12) == []


@pytest.mark.parametrize(
    ("markup", "fault"),
    [
        ('#set page("a5")\nHello', "page size"),
        ('#text(font: "Libertinus Serif")[Hello]', "fonts"),
        ("Hello 漢", "missing glyphs"),
        ("Hello #place(right, dx: 15mm)[there]", "margin"),
        ("Hello #pagebreak() #place(bottom, dy: 15mm)[there]", "margin"),
    ],
)
def test_each_fault_is_found(markup, fault):
    (found,) = made(markup).faults(PAPERS["a4"], 12)
    assert found.startswith(fault)


def test_a_font_that_is_not_embedded_is_found():
    stripped = Pdf(made("Hello").data.replace(b"/FontFile2", b"/FontFileX"))
    assert stripped.fonts() == {"FredokaOne-Regular": False}


def test_small_print_and_a_short_bar_are_measured():
    page = made(
        "#text(8pt)[tiny] #place(top, rect(width: 97mm, height: 2mm, fill: black), dy: 5mm)"
    )
    assert page.letters_by_size() == {8: 4}
    assert page.bar_length(1, 29) == pytest.approx(97, abs=0.15)
