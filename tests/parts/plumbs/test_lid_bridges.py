import pytest
import trimesh

from parts.plumbs import artwork
from parts.shapes import outlines
from tests.parts import checks
from tests.parts.gcode import longest_bridge, read_layers
from tests.parts.kits import build, hollows, section, solid_of
from tests.parts.lettering.lines import longest_line
from tests.parts.slicers import prusa_gcode

pytestmark = pytest.mark.thorough

LONG_TEXT = "The Wonderful\nPlumbing Family"


def bridges_are_short(model, kit, scratch, *options):
    longest = longest_bridge(read_layers(prusa_gcode(model, kit, scratch, *options)))
    assert 1 < longest <= 10, f"a bridge of {longest:.1f} mm"


def lid_kit(folder, text):
    return build(folder, game="plumbs", lid_text=text, parts=["lid"])


def test_the_default_plate_has_only_short_bridges(plumbs_kit, tmp_path):
    bridges_are_short(plumbs_kit.folder / "neutral/neutral.3mf", plumbs_kit, tmp_path)


@pytest.mark.parametrize(
    ("text", "options"),
    # Besides the slicer's own direction: along the stems of letters, and along the pipes.
    [("W", []), ("Il", ["--bridge-angle=90"]), (LONG_TEXT, ["--bridge-angle=180"])],
)
def test_a_lid_has_only_short_bridges(tmp_path, text, options):
    kit = lid_kit(tmp_path / "kit", text)
    checks.first_layer_is_printable(kit)
    bridges_are_short(kit.folder / kit.parts["lid"]["stl"], kit, tmp_path, *options)


def test_the_check_fails_without_ties(tmp_path, monkeypatch):
    monkeypatch.setattr(artwork, "bridgeable_words", artwork.whole_words)
    kit = lid_kit(tmp_path / "kit", "W")
    with pytest.raises(AssertionError, match=r"a bridge of [1-3]\d\.\d mm"):
        bridges_are_short(kit.folder / kit.parts["lid"]["stl"], kit, tmp_path)


@pytest.mark.parametrize("text", ["", "Mia", "Zoé & Loïc", "WMW\nMWM", "_________", LONG_TEXT])
def test_no_line_in_the_picture_is_too_long_in_any_direction(text):
    assert longest_line(artwork.lid_picture(artwork.bridgeable_words(text, None))) < 9.6


@pytest.mark.parametrize("text", ["Plumbs and Play", "Max\nEmma", "Hugo"])
def test_lettering_shrinks_a_little_rather_than_be_tied(text):
    words = artwork.bridgeable_words(text, None)
    assert len(outlines.polygons(words)) == len("".join(text.split()))
    assert words.bounds[2] - words.bounds[0] > 23.5


def test_the_multi_material_lid_keeps_whole_letters(tmp_path):
    kit = build(tmp_path, game="plumbs", lid_text="W", multi_material=True, slicer="bambu")
    bodies = trimesh.load_scene(tmp_path / "multi-material/lid.3mf", process=False).dump()
    inlay, lid = sorted(map(solid_of, bodies), key=lambda solid: solid.volume())
    engraving = hollows(lid, 0.2)
    assert longest_line(engraving) > 20 and longest_line(hollows(kit.solids["lid"], 0.2)) < 9.6
    assert engraving.symmetric_difference(section(inlay, 0.2)).area < 0.1
