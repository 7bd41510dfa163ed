import pytest
import shapely
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.TupleVariation import TupleVariation

from parts.lettering import typesetting
from parts.shapes import outlines
from rules_engine.errors import InputError
from tests.parts import checks
from tests.parts.kits import build, hollows


def variable_font(path):
    """Its + is two overlapping bars, too thin at the default weight; its O has a dot inside."""

    def glyph(*boxes):
        pen = TTGlyphPen(None)
        for left, bottom, right, top in boxes:
            pen.moveTo((left, bottom))
            for point in ((left, top), (right, top), (right, bottom)):
                pen.lineTo(point)
            pen.closePath()
        return pen.glyph()

    glyphs = {
        ".notdef": glyph((0, 0, 500, 700)),
        "plus": glyph((0, 347, 700, 353), (347, 0, 353, 700)),
        "O": glyph((0, 0, 700, 700), (600, 100, 100, 600), (250, 250, 450, 450)),
    }
    font = FontBuilder(1000)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord("+"): "plus", ord("O"): "O", ord("א"): "O"})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (800, 0)))
    font.setupHorizontalHeader()
    font.setupNameTable({"familyName": "Test", "styleName": "Thin"})
    font.setupPost()
    font.setupFvar([("wght", 100, 100, 700, "Weight")], [])
    bolder = [(0, -60), (0, 60), (0, 60), (0, -60), (-60, 0), (-60, 0), (60, 0), (60, 0)]
    font.setupGvar({"plus": [TupleVariation({"wght": (0, 1, 1)}, bolder + [(0, 0)] * 4)]})
    font.save(path)
    return path


def counters(shape):
    return sum(len(piece.interiors) for piece in outlines.polygons(shape))


def test_accents_and_counters_are_all_there():
    shape = typesetting.fitted("Zoé & Bä's", None, 140, 20)
    assert len(outlines.polygons(shape)) == 8 + 3
    assert counters(shape) == 6


def test_long_text_breaks_and_shrinks_until_it_would_not_print():
    text = "The Alexander and Wilhelmina Featherstonehaugh family"
    left, bottom, right, top = typesetting.fitted(text, None, 140, 64).bounds
    assert right - left == pytest.approx(140, abs=0.1) and 14 < top - bottom < 30
    with pytest.raises(InputError, match=r"too fine to print.*shorten --lid-text"):
        typesetting.fitted(text * 2, None, 100, 64)


def test_missing_characters_are_all_named():
    with pytest.raises(
        InputError, match=r"'李' \(U\+674E.*'🎉' \(U\+1F389 PARTY POPPER\).*--lid-font"
    ):
        typesetting.fitted("Li 李 🎉", None, 140, 64)


def test_a_variable_font_with_overlapping_contours_makes_a_sound_lid(tmp_path):
    font = variable_font(tmp_path / "mine.ttf")
    union = typesetting.fitted("+", str(font), 30, 30)
    assert union.geom_type == "Polygon" and union.contains(shapely.Point(0, 0).buffer(2))
    kit = build(tmp_path / "kit", style="kids", parts=["lid"], lid_text="O+O", lid_font=font)
    checks.meshes_are_sound(kit)
    engraved = hollows(kit.solids["lid"], 0.2).intersection(shapely.box(-80, -33, 80, 33))
    assert (len(outlines.polygons(engraved)), counters(engraved)) == (5, 2)
    assert typesetting.fitted("א", str(font), 30, 30).equals(
        typesetting.fitted("O", str(font), 30, 30)
    )


def test_the_lid_reads_rightly_from_outside(kids_kit):
    lid = kids_kit.scene("stowed")["lid"]
    middle = shapely.box(-80, -33, 80, 33)
    seen = hollows(lid, lid.bounding_box()[5] - 0.2).intersection(middle)
    name = typesetting.fitted("Plouf\nParty", None, 200, seen.bounds[3] - seen.bounds[1])
    assert seen.symmetric_difference(name).area < 0.02 * name.area
    assert outlines.seen_from_below(seen).symmetric_difference(name).area > 0.5 * name.area


@pytest.mark.parametrize("keep", [0, 40, 3000])
def test_a_damaged_font_is_named(tmp_path, keep):
    (tmp_path / "bad.ttf").write_bytes(typesetting.BUNDLED_FONT.read_bytes()[:keep])
    with pytest.raises(InputError, match=r"bad\.ttf is not a whole"):
        typesetting.fitted("Zoe", str(tmp_path / "bad.ttf"), 100, 50)
