"""Pictures that are drawn here, degraded, and traced."""

from functools import cache

import numpy as np
import pillow_heif
import pytest
import shapely
from matplotlib.cbook import get_sample_data
from PIL import Image, ImageChops, ImageDraw
from shapely import affinity

from parts.pictures.outline_file import SIDE
from parts.pictures.tracing import trace
from rules_engine import InputError
from rules_engine.base.input_notes import collected
from tests.parts.pictures import drawings
from tests.parts.pictures.drawings import (
    as_a_phone_saves,
    in_crayon,
    on_transparent,
    photo,
    saved,
    scan,
    svg,
)
from tests.parts.pictures.overlap import agreement, aligned
from tests.support import thorough

#: On a lid, about a quarter of a millimetre.
SLACK = 0.003 * SIDE
WHITE = Image.new("RGB", (900, 636), "white")


@pytest.fixture
def traced(tmp_path):
    def outline_and_notes(data):
        (tmp_path / "picture").write_bytes(data)
        with collected() as notes:
            return trace(tmp_path / "picture").outline, notes

    return outline_and_notes


@cache
def sheet():
    return drawings.swimmer().image()


def in_black():
    return sheet().convert("L").point(lambda level: 255 * (level > 250))


def in_pencil():
    return in_black().convert("RGB").point(lambda level: 140 + level * 115 // 255)


def ruled(drawing, *, squared=False):
    """With a red margin."""
    lines = Image.new("RGB", drawing.size, "white")
    draw = ImageDraw.Draw(lines)
    for step in range(0, lines.width, 48):
        draw.line((0, step, lines.width, step), (170, 200, 235), 2)
        draw.line((step, 0, step, lines.height * squared), (170, 200, 235), 2)
    draw.line((110, 0, 110, lines.height), (235, 160, 170), 2)
    return ImageChops.multiply(drawing, lines)


def with_a_faint_sun():
    faint = np.array(in_black().convert("RGB"))
    faint[:520, :540] = np.maximum(faint[:520, :540], 220)
    return Image.fromarray(faint)


def above_a_cloth():
    """It is out of focus, and in part as pale as the paper."""
    noise = np.random.default_rng(1).integers(20, 215, (4, 22), np.uint8)
    cloth = Image.fromarray(noise).resize((sheet().width, 1500), Image.Resampling.BICUBIC)
    cloth = ImageChops.multiply(cloth.convert("RGB"), Image.new("RGB", cloth.size, "#f0e0d0"))
    cloth.paste(sheet())
    return cloth.crop((0, 0, cloth.width, 1350))


def under_a_thumb():
    held = sheet().copy()
    ImageDraw.Draw(held).ellipse((1660, 420, 1990, 590), (205, 150, 125))
    return held


def on_a_white_table():
    table = Image.new("RGB", (2100, 1630), "white")
    table.paste(sheet(), (150, 180))
    ImageDraw.Draw(table).line([(150, 1453), (1950, 1453), (1950, 180)], (165, 165, 165), 5)
    return table


def phone(image=None, form="JPEG", orientation=6, **light):
    pillow_heif.register_heif_opener()
    return as_a_phone_saves(photo(image or sheet(), **light), form, orientation)


QUICK = {
    "a photo": phone,
    "a scan": lambda: saved(scan(in_black())),
    "white on transparent": lambda: saved(on_transparent(sheet(), "white")),
}
THOROUGH = {
    "upside down": lambda: phone(orientation=3),
    "from a front camera": lambda: phone(orientation=2),
    "HEIC": lambda: phone(form="HEIF", size=(1200, 900)),
    "far away": lambda: phone(cover=0.6, orientation=8),
    "a hard shadow": lambda: phone(shadow=0.42, softness=0.001),
    "a pale table": lambda: phone(table=(215, 185, 145), cover=0.85),
    "a grey table": lambda: phone(table=(60, 60, 62), cover=0.9),
    "a white table": lambda: phone(on_a_white_table(), cover=1.05),
    "dim light, WebP": lambda: phone(form="WEBP", paper=(150, 120, 80), noise=8),
    "pink paper": lambda: phone(paper=(235, 180, 190)),
    "ruled paper": lambda: phone(ruled(sheet())),
    "pencil on ruled paper": lambda: phone(ruled(in_pencil())),
    "pencil on squared paper": lambda: phone(ruled(in_pencil(), squared=True)),
    "light pressure": lambda: phone(with_a_faint_sun()),
    "a cloth": lambda: phone(above_a_cloth()),
    "a red table": lambda: phone(table=(190, 60, 50), cover=0.8),
    "a thumb": lambda: phone(under_a_thumb()),
    "chalk": lambda: phone(ImageChops.invert(in_black()).convert("RGB"), cover=1.1),
    "colours on transparent": lambda: saved(on_transparent(sheet()), "WEBP"),
    "white on black": lambda: saved(ImageChops.invert(in_black()), "JPEG"),
    "one bit": lambda: saved(in_black().convert("1")),
    "16 bits": lambda: saved(Image.fromarray(np.uint16(scan(in_black())) * 257)),
    "a palette": lambda: saved(sheet().quantize(16)),
    "CMYK": lambda: saved(sheet().convert("CMYK"), "JPEG"),
}


@pytest.mark.parametrize("case", [*QUICK, *thorough(*THOROUGH)])
def test_the_outline_is_the_drawing_and_nothing_else(traced, case):
    outline, notes = traced((QUICK | THOROUGH)[case]())
    assert agreement(drawings.swimmer().of(), outline, SLACK) > 0.97 and not notes


def test_a_mirrored_stretched_or_incomplete_outline_would_be_noticed():
    drawing = drawings.swimmer()
    whole = affinity.scale(drawing.of(), 40, 40, origin=(0, 0))
    sunless = whole - affinity.scale(drawing.of(drawings.YELLOW), 40, 40, origin=(0, 0))
    assert agreement(drawing.of(), whole, SLACK) > 0.99
    for wrong in (affinity.scale(whole, -1, 1), affinity.scale(whole, 1, 1.03), sunless):
        assert agreement(drawing.of(), wrong, SLACK) < 0.93


def test_an_svg_of_hairlines_is_traced(traced):
    drawing = drawings.Drawing()
    drawing.fill(drawings.BLACK, [(20, 20), (270, 40), (60, 190)])
    outline, _ = traced(drawings.stroked_svg(drawing, 0.03))
    assert agreement(drawing.of().boundary.buffer(0.1), outline, SLACK) > 0.99


COLOURED_IN = {
    "crayon to the edges": (drawings.garden, lambda it: phone(in_crayon(it), cover=0.85)),
    "a cut-out": (drawings.coloured_in, lambda it: saved(on_transparent(it.image()))),
    "a face in crayon": (drawings.coloured_in, lambda it: phone(in_crayon(it))),
    "a face in felt pen": (drawings.coloured_in, lambda it: phone(it.image())),
    "paint to the edges": (drawings.garden, lambda it: phone(it.image(), cover=0.85)),
    "a computer's": (drawings.garden, lambda it: saved(it.image())),
}


@pytest.mark.parametrize("case", [*list(COLOURED_IN)[:1], *thorough(*list(COLOURED_IN)[1:])])
def test_a_coloured_picture_keeps_its_lines_and_the_borders_between_its_colours(traced, case):
    draw, degrade = COLOURED_IN[case]
    outline, notes = traced(degrade(draw()))
    wanted = aligned(draw().lines_and_borders(), outline).buffer(1)
    # An area with nothing in it may be raised whole, and then shows by its edge.
    shown, slack = outline - outline.buffer(-0.012 * SIDE), 0.02 * SIDE
    assert wanted.intersection(shown.buffer(slack)).area > 0.95 * wanted.area and not notes
    assert shown.intersection(wanted.buffer(slack)).area > 0.9 * shown.area


def test_a_straight_lawn_is_not_taken_for_a_table(traced):
    drawing = drawings.rocket()
    drawing.marks.insert(0, (shapely.box(0, 140, 297, 210), (110, 150, 100)))
    outline, _ = traced(saved(drawing.image(), "JPEG"))
    assert agreement(drawing.lines_and_borders().buffer(0.01), outline, 0.012 * SIDE) > 0.95


DISC, EYE = shapely.Point(50, 50).buffer(40), shapely.Point(35, 60).buffer(5)
FACE = '<circle cx="50" cy="50" r="40" fill="{}"/><circle cx="35" cy="40" r="5" fill="{}"/>'
GROUND = '<rect width="100" height="100" fill="{}"/>'
SHAPES = {
    "pale": (FACE.format("#dde", "#000"), DISC.boundary.buffer(0.3) | EYE),
    "white": (FACE.format("#fff", "#000"), DISC.boundary.buffer(0.3) | EYE),
    "white on black": (GROUND.format("#000") + FACE.format("#fff", "#000"), DISC - EYE),
    "a logo": (FACE.format("#d22", "#fff"), DISC - EYE),
    "three colours": (
        GROUND.format("#c22") + FACE.format("#fc0", "#2a4"),
        (DISC.boundary | EYE.boundary).buffer(0.3),
    ),
}


@pytest.mark.parametrize("case", [*list(SHAPES)[:1], *thorough(*list(SHAPES)[1:])])
def test_a_shape_shows_on_any_ground(traced, case):
    body, wanted = SHAPES[case]
    assert agreement(wanted, traced(svg(body))[0], 0.01 * SIDE) > 0.97


BLANK = {
    "a photo": lambda: phone(WHITE, size=(800, 600), cover=0.9, turn=3),
    "transparent": lambda: saved(Image.new("RGBA", (50, 50))),
    "a dusty scan": lambda: saved(scan(WHITE)),
    "a white SVG": lambda: svg('<rect x="5" y="5" width="90" height="90" fill="#fff"/>'),
    "one pixel": lambda: saved(Image.new("L", (1, 1), 255)),
    "a hard shadow": lambda: phone(
        WHITE, shadow=0.42, softness=0.001, table=(235, 232, 225), cover=0.85, turn=4
    ),
}


@pytest.mark.parametrize("case", [*list(BLANK)[:2], *thorough(*list(BLANK)[2:])])
def test_a_blank_page_is_an_error(traced, case):
    with pytest.raises(InputError, match="picture is blank"):
        traced(BLANK[case]())


def test_a_black_page_is_one_blot(traced):
    with pytest.raises(InputError, match="would print as one blot"):
        traced(saved(Image.new("RGB", (90, 60))))


@pytest.mark.thorough
def test_a_photograph_of_a_person_is_traced_with_no_warning(traced):
    with get_sample_data("grace_hopper.jpg") as file:
        outline, notes = traced(file.read())
    assert 0.1 < outline.area / outline.envelope.area < 0.7 and not notes
