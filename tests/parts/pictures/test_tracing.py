"""Pictures that are drawn here, degraded, and traced."""

from functools import cache

import numpy as np
import pillow_heif
import pytest
import shapely
from matplotlib.cbook import get_sample_data
from PIL import Image, ImageChops, ImageDraw, ImageFilter
from shapely import affinity

from parts.pictures.outline_file import SIDE
from parts.pictures.tracing import trace
from rules_engine import InputError
from rules_engine.base.input_notes import collected
from tests.parts.pictures import drawings
from tests.parts.pictures.drawings import as_a_phone_saves, on_transparent, photo, saved, scan, svg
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


def ruled():
    lines = Image.new("RGB", sheet().size, "white")
    for y in range(0, lines.height, 48):
        ImageDraw.Draw(lines).line((0, y, lines.width, y), (170, 200, 235), 2)
    return ImageChops.multiply(sheet(), lines)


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
    "ruled paper": lambda: phone(ruled()),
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


@pytest.mark.parametrize("degrade", [lambda it: saved(on_transparent(it)), *thorough(phone)])
def test_a_face_that_is_coloured_in_keeps_its_eyes(traced, degrade):
    outline, notes = traced(degrade(drawings.coloured_in().image()))
    face = aligned(drawings.coloured_in().of(), outline)
    assert outline.intersection(face).area > 0.75 * face.area and not notes
    eyes = [it for it in shapely.get_parts(outline) if 0.005 < it.area / face.area < 0.015]
    assert len([eye for eye in eyes if eye.area > 0.95 * eye.convex_hull.area]) >= 2


BLANK = {
    "a photo": lambda: phone(WHITE, size=(800, 600), cover=0.9, turn=3),
    "transparent": lambda: saved(Image.new("RGBA", (50, 50))),
    "a dusty scan": lambda: saved(scan(WHITE)),
    "a white SVG": lambda: svg('<rect x="5" y="5" width="90" height="90" fill="#fff"/>'),
    "black": lambda: saved(Image.new("RGB", (90, 60))),
    "one pixel": lambda: saved(Image.new("L", (1, 1), 255)),
    "a hard shadow": lambda: phone(
        WHITE, shadow=0.42, softness=0.001, table=(235, 232, 225), cover=0.85, turn=4
    ),
}


@pytest.mark.parametrize("case", [*list(BLANK)[:2], *thorough(*list(BLANK)[2:])])
def test_a_blank_page_is_an_error(traced, case):
    with pytest.raises(InputError, match="picture is blank"):
        traced(BLANK[case]())


def clouds():
    noise = np.random.default_rng(0).integers(0, 256, (30, 40), np.uint8)
    image = Image.fromarray(noise).resize((800, 600), Image.Resampling.BICUBIC)
    return saved(image.filter(ImageFilter.GaussianBlur(3)), "JPEG")


def portrait():
    with get_sample_data("grace_hopper.jpg") as file:
        return file.read()


@pytest.mark.parametrize("picture", [portrait, *thorough(clouds)])
def test_an_ordinary_photograph_is_told_what_works(traced, picture):
    try:
        _, (message,) = traced(picture())
    except InputError as error:
        message = str(error)
    assert "photograph" in message and "What works is a drawing" in message
