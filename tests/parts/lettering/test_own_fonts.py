"""Finding, opening and thickening a user's font, and refusing a bad one."""

import random
import shutil

import pytest
import shapely
from fontTools.ttLib import TTCollection, TTFont, newTable

from parts.lettering import font_files, glyph_outlines, installed_fonts, typesetting
from parts.plumbs import artwork
from parts.settings.print_limits import PrintLimits
from parts.shapes import outlines
from parts.storage.stored_kit import read_config
from rules_engine.errors import InputError
from tests.parts import checks
from tests.parts.kits import build, hollows
from tests.parts.lettering import fonts
from tests.parts.lettering.fonts import MATPLOTLIB, SOURCE_SANS, installed, saved
from tests.parts.lettering.lines import longest_line

SQUARE = [(0, 0), (0, 700), (700, 700), (700, 0)]


def set_in(font, text="Anna"):
    return typesetting.fitted(text, font and str(font), 47, 27)


def counters(shape):
    return [shapely.Polygon(ring) for piece in outlines.polygons(shape) for ring in piece.interiors]


@pytest.fixture
def font_folder(tmp_path, monkeypatch):
    """It stands for all the computer's fonts."""
    folder = tmp_path / "fonts"
    folder.mkdir()
    monkeypatch.setattr(installed_fonts, "_folders", lambda: [folder])
    for style in ("", "-Bold", "-BoldOblique"):
        shutil.copy(MATPLOTLIB / f"DejaVuSans{style}.ttf", folder)
    (folder / "broken.ttf").write_bytes(b"\0\1\0\0 not a font")
    return folder


@pytest.mark.parametrize(
    ("name", "style"),
    [
        ("dejavu sans", "-Bold"),
        ("DejaVu Sans Book", ""),
        ("DejaVuSans-BoldOblique", "-BoldOblique"),
    ],
)
def test_a_family_means_its_bold_unless_a_style_is_named(font_folder, name, style):
    assert set_in(name).equals(set_in(MATPLOTLIB / f"DejaVuSans{style}.ttf"))


def test_a_family_is_found_within_a_collection(font_folder):
    collection = TTCollection()
    collection.fonts = [TTFont(SOURCE_SANS / f"SourceSansPro-{s}.ttf") for s in ("It", "Bold")]
    collection.save(font_folder / "both.ttc")
    assert set_in("Source Sans Pro").equals(set_in(SOURCE_SANS / "SourceSansPro-Bold.ttf"))


def test_an_unknown_family_gets_a_suggestion(font_folder):
    with pytest.raises(InputError, match="nor an installed font; did you mean 'DejaVu Sans'"):
        set_in("DejaVu Sand")


def test_an_installed_font_is_offered_and_never_taken(font_folder):
    shutil.copy(MATPLOTLIB / "STIXGeneralBol.ttf", font_folder)
    with pytest.raises(InputError, match=r'U\+1D400.*use --lid-font "STIXGeneral"'):
        set_in(None, "𝐀va")
    assert set_in("STIXGeneral", "𝐀va").equals(set_in(MATPLOTLIB / "STIXGeneralBol.ttf", "𝐀va"))
    with pytest.raises(InputError, match=r"U\+674E.*with --lid-font$"):
        set_in(None, "李")


def test_a_familys_font_is_copied_so_that_the_lid_outlasts_it(font_folder, tmp_path, monkeypatch):
    (tmp_path / "kit.toml").write_text('lid-font = "DejaVu Sans"')
    assert read_config(tmp_path / "kit.toml") == {"lid_font": "DejaVu Sans"}
    options = {"game": "plumbs", "parts": ["lid"]}
    wanted = build(tmp_path / "other", lid_font="DejaVu Sans", lid_text="Mia", **options)
    kit = build(tmp_path / "kit", lid_font="DejaVu Sans", **options)
    assert kit.manifest["settings"]["lid_font"] == "inputs/lid-font.ttf"
    monkeypatch.setattr(installed_fonts, "_folders", list)
    lid = kit.folder / "neutral" / "lid.stl"
    before = lid.read_bytes()
    build(kit.folder, **options)
    assert lid.read_bytes() == before, "a spare is the stored mesh"
    build(kit.folder, lid_text="Mia", **options)
    assert lid.read_bytes() == (wanted.folder / "neutral" / "lid.stl").read_bytes() != before


def test_a_file_without_an_ending_is_still_a_file(tmp_path):
    (tmp_path / "mine").touch()
    (tmp_path / "kit.toml").write_text('lid-font = "mine"')
    assert read_config(tmp_path / "kit.toml") == {"lid_font": str(tmp_path / "mine")}


@pytest.mark.parametrize("flavor", ["woff", "woff2"])
def test_a_web_font_gives_the_same_letters(tmp_path, flavor):
    packed = saved(TTFont(typesetting.BUNDLED_FONT), tmp_path / f"web.{flavor}", flavor)
    assert set_in(packed, "AVa").equals(set_in(None, "AVa"))


def test_a_variable_opentype_font_is_set_bold_in_one_piece(tmp_path):
    cross = set_in(saved(fonts.variable_cff_font(), tmp_path / "variable.otf"), "A")
    assert cross.geom_type == "Polygon" and not cross.interiors
    assert cross.area / cross.envelope.area == pytest.approx(1 - (5 / 7) ** 2, abs=0.01)


def test_slivers_of_overlapping_contours_are_dropped():
    sliver = [(700, 0), (800, 0), (800, 1e-13), (700, 0)]
    rings = [shapely.LineString(ring) for ring in ([*SQUARE, SQUARE[0]], sliver)]
    assert glyph_outlines.fill_contours(rings).equals(shapely.Polygon(SQUARE))


@pytest.mark.parametrize(
    ("font", "nozzle"),
    [
        (SOURCE_SANS / "SourceSansPro-ExtraLight.otf", 0.4),
        (SOURCE_SANS / "SourceSansPro-LightIt.ttf", 0.6),
        (MATPLOTLIB / "cmr10.ttf", 0.4),
        (MATPLOTLIB / "STIXGeneralItalic.ttf", 0.4),
        (MATPLOTLIB / "DejaVuSerif.ttf", 0.6),
    ],
    ids=lambda value: getattr(value, "stem", value),
)
def test_thin_strokes_are_thickened_and_counters_stay_open(font, nozzle, monkeypatch):
    limits = PrintLimits(nozzle)
    words = artwork.whole_words("Plumbs and Play", str(font), limits)
    half = limits.stroke / 2 - 0.02
    assert words.buffer(-half).buffer(half).area > 0.92 * words.area
    assert len(counters(words)) >= len("PbadPa")
    assert not any(each.buffer(-nozzle / 2 + 0.03).is_empty for each in counters(words))
    assert words.within(shapely.box(-23.6, -13.6, 23.6, 13.6))
    tied = artwork.bridgeable_words("Plumbs and Play", str(font), limits)
    assert longest_line(tied) < 9.6
    monkeypatch.setattr(typesetting, "_MOST_GROWTH", 0)
    with pytest.raises(InputError, match="too fine to print"):
        artwork.whole_words("Plumbs and Play", str(font), limits)


def test_a_counter_that_cannot_stay_open_is_refused(tmp_path):
    pinhole = [(345, 345), (355, 345), (355, 355), (345, 355)]
    with pytest.raises(InputError, match="'A' is too fine to print"):
        set_in(saved(fonts.polygon_font(SQUARE, pinhole), tmp_path / "a.ttf"), "A")


@pytest.mark.parametrize(
    ("settings", "family", "text"),
    [
        ({"game": "plumbs"}, "Noto Sans Devanagari Regular", "किरण ♥"),
        ({"style": "kids"}, "Noto Naskh Arabic", "محمد عبدالله"),
        ({"style": "animals"}, "Noto Serif Display Italic", "Nguyễn Thị ★"),
    ],
)
def test_each_lid_is_one_sound_solid(tmp_path, settings, family, text):
    installed(family)
    kit = build(tmp_path, parts=["lid"], lid_text=text, lid_font=family, **settings)
    checks.meshes_are_sound(kit)
    checks.first_layer_is_printable(kit)
    if kit.settings.game == "plumbs":
        assert longest_line(hollows(kit.solids["lid"], 0.2)) < 9.6


def test_a_colour_only_font_is_called_that(tmp_path):
    layered = fonts.polygon_font()
    layered.setupCOLR({"A": [(".notdef", 0)]})
    layered.setupCPAL([[(1, 0, 0, 1)]])
    for font in (saved(layered, tmp_path / "layers.ttf"), installed("Noto Color Emoji")):
        with pytest.raises(InputError, match="is a colour-only font"):
            set_in(font, "A")


@pytest.mark.parametrize("flavor", ["woff", "woff2"])
def test_a_web_font_that_unpacks_too_far_is_refused(tmp_path, flavor, monkeypatch):
    font = fonts.polygon_font(SQUARE).font
    font["junk"] = newTable("junk")
    font["junk"].data = bytes(300_000)
    monkeypatch.setattr(font_files, "LARGEST_FONT", 100_000)
    with pytest.raises(InputError, match="too large once unpacked: the limit is 100,000"):
        set_in(saved(font, tmp_path / "big", flavor), "A")


def test_a_scribble_is_refused_before_it_is_untangled(tmp_path):
    rng = random.Random(1)
    scribble = [(rng.randrange(1000), rng.randrange(1000)) for _ in range(3000)]
    with pytest.raises(InputError, match="too intricate"):
        set_in(saved(fonts.polygon_font(scribble), tmp_path / "a.ttf"), "A")


@pytest.mark.parametrize("flavor", [None, "woff", "woff2"])
def test_damage_anywhere_gives_letters_or_a_refusal(tmp_path, flavor):
    saved(fonts.polygon_font(SQUARE), tmp_path / "whole", flavor)
    whole, rng = (tmp_path / "whole").read_bytes(), random.Random(1)
    refusals = 0
    for number in range(100):
        data = bytearray(whole)
        for _ in range(4):
            data[rng.randrange(len(data))] = rng.randrange(256)
        (tmp_path / f"{number}.ttf").write_bytes(data)
        try:
            assert set_in(tmp_path / f"{number}.ttf", "A").is_valid
        except InputError:
            refusals += 1
    assert refusals > 10
