"""Names in many scripts, beside Pillow's picture of them: FreeType, FriBiDi and Raqm."""

import numpy as np
import pytest
import shapely
from PIL import Image, ImageDraw, ImageFont, features

from parts.lettering import typesetting
from parts.plumbs import artwork
from parts.shapes import outlines
from rules_engine.art.fonts import DISPLAY_FACES, display_face
from tests.parts.lettering.fonts import installed
from tests.parts.lettering.lines import longest_line

FREDOKA, NUNITO, SOURCE_SANS, DEJAVU = DISPLAY_FACES
ALIKE = 0.9


def large(text, font=None):
    return typesetting.fitted(text, font and str(font), 3000, 60, face_down=False)


def similarity(shape, text, font, engine=ImageFont.Layout.RAQM, weight=None):
    if not features.check("raqm"):
        pytest.skip("Pillow finds no FriBiDi")
    face = ImageFont.truetype(font, 200, layout_engine=engine)
    if weight:
        face.set_variation_by_axes([weight])
    image = Image.new("L", (3000, 500))
    ImageDraw.Draw(image).text((100, 50), text, 255, face)
    typed = np.array(image.crop(image.getbbox()))[1::2, 1::2] > 127
    width, height = image.crop(image.getbbox()).size
    left, bottom, right, top = shape.bounds
    x = left + (np.arange(1, width, 2) + 0.5) / width * (right - left)
    y = top - (np.arange(1, height, 2) + 0.5) / height * (top - bottom)
    shapely.prepare(shape)
    ours = shapely.contains_xy(shape, *np.meshgrid(x, y))
    return (ours & typed).sum() / (ours | typed).sum()


@pytest.mark.parametrize(
    ("text", "family"),
    [
        ("AVATAR Toffi", "Noto Serif"),
        ("Nguyễn Ọ̀ṣun", "Noto Sans"),
        ("محمد عَبدالله", "Noto Naskh Arabic"),
        ("علی\u200cرضا", "Noto Sans Arabic"),
        ("שָׂרָה", "Noto Sans Hebrew"),
        ("किरण क्षितिज", "Noto Sans Devanagari"),
        ("கௌரி கொடி", "Noto Sans Tamil"),
        ("น้ำผึ้ง ปิ่น", "Noto Sans Thai"),
        ("Mia שרה (כהן) 12", "DejaVu Sans"),
        ("ليلى (Zoé) 2016!", "DejaVu Sans"),
    ],
)
def test_a_line_is_set_as_another_renderer_sets_it(text, family):
    font = installed(family)
    ours = large(text, family)
    assert similarity(ours, text, font) > ALIKE
    assert similarity(ours, text, font, ImageFont.Layout.BASIC) < ALIKE, "letter by letter"


@pytest.mark.parametrize(
    ("name", "face"),
    [
        ("Zoé", FREDOKA),
        *((name, NUNITO) for name in ("Łucja Żółć", "Jiří", "Ayşe İğdır", "Ștefăniță", "Nguyễn")),
        *((name, NUNITO) for name in ("Маша", "Їжак Ґеник", "Ђорђе Љиља", "Әлия Құрманғазы")),
        ("Ελένη", SOURCE_SANS),
        ("Ƙasimu Ɛsi", DEJAVU),
    ],
)
def test_with_no_font_a_name_is_set_wholly_in_one_bold_face(name, face):
    weight = face.weight if face is NUNITO else None
    assert similarity(large(name), name, face.path, weight=weight) > ALIKE
    on_the_box = artwork.bridgeable_words(name, None)
    assert on_the_box.bounds[2] > 10 and longest_line(on_the_box) < 9.6


def test_every_letter_of_the_three_alphabets_has_a_face():
    ranges = (0xC0, 0x250), (0x386, 0x3CF), (0x400, 0x482), (0x48A, 0x530), (0x1E00, 0x1EFA)
    letters = [chr(code) for first, end in ranges for code in range(first, end)]
    lacking = [c for c in letters if c.isalpha() and not display_face(f"Aaа{c}")]
    # These few served alphabets that are no longer written.
    assert all("\u0500" <= c < "\u0530" for c in lacking) and len(lacking) < 12


@pytest.mark.parametrize(
    "pasted",
    [
        "\ufeffMi\u200bra ♥",
        "Mi\u00adra ❤\ufe0f",
        "\u2066Mira\u2069 \u200b 💙\n\u200b",
        "\u202aMira\u200e ♥\u200d\u202c",
    ],
)
def test_invisible_characters_change_nothing(pasted):
    assert large(pasted).symmetric_difference(large("Mira ♥")).area < 1e-6


def test_only_invisible_characters_leave_the_lid_blank():
    assert large("\u200b\u200d \ufe0f").is_empty


@pytest.mark.parametrize(
    ("symbol", "color"),
    list(zip("♥▲★♣☾♦", ("red", "orange", "yellow", "green", "blue", "purple"), strict=True)),
)
def test_emblems_are_our_own_and_leave_the_face_alone(symbol, color):
    *letters, drawn = sorted(outlines.polygons(large(f"Mo {symbol}")), key=lambda p: p.bounds[0])

    def unit(shape):
        shape = outlines.moved(shape, -shape.centroid.x, -shape.centroid.y)
        return outlines.scaled(shape, shape.area**-0.5)

    assert unit(drawn).symmetric_difference(unit(outlines.emblem(color, 20))).area < 0.08
    assert similarity(shapely.union_all(letters), "Mo", FREDOKA.path) > ALIKE


def test_a_large_emblem_is_hollow_only_where_its_roof_would_be_a_bridge():
    engraved, raised = (typesetting.fitted("♥", None, 60, 40, face_down=d) for d in (True, False))
    assert len(engraved.interiors) == 1 and not raised.interiors
    assert engraved.buffer(-5).is_empty and not raised.buffer(-10).is_empty
