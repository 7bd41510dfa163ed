"""Fonts for the tests: Debian's, our dependencies', and small ones built on the spot."""

from pathlib import Path

import font_source_sans_pro
import matplotlib
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.misc.psCharStrings import T2CharString
from fontTools.pens.ttGlyphPen import TTGlyphPen

from parts.lettering import installed_fonts

MATPLOTLIB = Path(matplotlib.get_data_path()) / "fonts/ttf"
SOURCE_SANS = Path(font_source_sans_pro.font_directory)


def installed(name):
    """Its file; without it the test skips, which fails in CI."""
    if not installed_fonts.is_installed(name):
        pytest.skip(f"the font {name} is not installed")
    return installed_fonts.find(name).path


def _begun(is_true_type):
    font = FontBuilder(1000, isTTF=is_true_type)
    font.setupGlyphOrder([".notdef", "A"])
    font.setupCharacterMap({ord("A"): "A"})
    font.setupNameTable({"familyName": "Test", "styleName": "Regular"})
    return font


def _finished(font):
    font.setupHorizontalMetrics(dict.fromkeys([".notdef", "A"], (800, 0)))
    font.setupHorizontalHeader()
    font.setupPost()
    return font


def polygon_font(*contours):
    """Its A is these polygons."""
    pen, font = TTGlyphPen(None), _begun(True)
    for first, *others in contours:
        pen.moveTo(first)
        for point in others:
            pen.lineTo(point)
        pen.closePath()
    font.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "A": pen.glyph()})
    return _finished(font)


def variable_cff_font():
    """Its A is a cross of two overlapping bars, 20 wide at weight 100 and 200 at 700."""
    font = _begun(False)
    font.setupFvar([("wght", 100, 100, 700, "Weight")], [])

    def blend(thin, bold):
        return [thin, bold - thin, 1, "blend"]

    upright = [*blend(340, 250), 0, "rmoveto", *blend(20, 200), 700, *blend(-20, -200), "hlineto"]
    level = [*blend(-340, -250), *blend(-360, -450), "rmoveto", 700, *blend(20, 200), -700]
    programs = {".notdef": [], "A": [*upright, *level, "hlineto"]}
    strings = {name: T2CharString(program=program) for name, program in programs.items()}
    font.setupCFF2(strings, regions=[{"wght": (0, 1, 1)}])
    return _finished(font)


def saved(font, path, flavor=None):
    font = getattr(font, "font", font)
    font.flavor = flavor
    font.save(path)
    return str(path)
