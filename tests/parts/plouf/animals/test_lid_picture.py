"""A user's picture on the lid: its place, its print, and the zip that passes it on."""

import shutil
import subprocess
import sys
import zipfile

import pytest
import shapely

from parts.building.make import checked_mesh, model_of
from parts.kit.jobs.request import Request
from parts.kit.run import build_kit
from parts.planning.plan import catalogue
from parts.plouf.animals import fits
from parts.plouf.animals.lid.lid import blank_lid
from parts.plouf.design import DESIGN
from parts.sculpting.csg_mesh import csg_mesh
from parts.settings.merging import settings_from
from parts.validation.kit_checks import validate_kit
from rules_engine import InputError
from rules_engine.base.input_notes import collected
from tests.parts.gcode import longest_bridge, read_layers
from tests.parts.kits import Kit, build, contents, section, solid_of
from tests.parts.pictures import drawings
from tests.parts.pictures.drawings import as_a_phone_saves, photo, svg
from tests.parts.pictures.overlap import agreement, intersection_over_union
from tests.parts.plouf.animals.checks import lid_goes_in_past_the_trampoline, lid_latches
from tests.parts.slicers import needs_no_support
from tests.support import ROOT, thorough

BOAT = ROOT / "tests" / "parts" / "fixtures" / "sailing-boat.svg"


@pytest.fixture(scope="module")
def pictured(kit, tmp_path_factory):
    """The default kit with a new lid, from a phone's photo."""
    home = tmp_path_factory.mktemp("pictured")
    path = home / "at grandmas.jpg"
    path.write_bytes(as_a_phone_saves(photo(drawings.swimmer().image())))
    folder = shutil.copytree(kit.folder, home / "kit")
    return build(folder, parts=["lid"], lid_picture=path, lid_text="")


def lid_of(**settings):
    return next(part for part in catalogue(settings_from(settings)) if part.kind == "lid")


def raised(**settings):
    return lid_of(**settings).recipe.arguments[2]


def block(folder, width, height):
    path = folder / f"{width}x{height}.svg"
    # With a window, since a plain one is refused as a blot.
    sides = f"M5 5h{width}v{height}h-{width}zm9 9v{height / 3}h{width / 3}v-{height / 3}z"
    path.write_bytes(svg(f'<path d="{sides}"/>'))
    return str(path)


def test_a_plain_block_is_refused_as_one_blot(tmp_path):
    (tmp_path / "block.svg").write_bytes(svg('<rect x="5" y="5" width="80" height="60"/>'))
    with pytest.raises(InputError, match="would print as one blot"):
        raised(lid_picture=str(tmp_path / "block.svg"))


def test_the_sliced_relief_is_the_drawing(pictured, tmp_path):
    gcode = needs_no_support(pictured.folder / pictured.parts["lid"]["stl"], pictured, tmp_path)
    layers, limits = read_layers(gcode), pictured.settings.limits
    top = fits.lid_plate(limits) + fits.picture_height(limits)
    plastic = next(layer for layer in layers if abs(layer.z - top) < 0.01).plastic
    rim, *lines = sorted(shapely.get_parts(plastic), key=lambda it: -it.envelope.area)
    inside = shapely.MultiPolygon(lines).intersection(rim.convex_hull.buffer(-6))
    # The warning sign is in the corner.
    inside -= shapely.box(0, 0, rim.bounds[0] + 26, 999)
    drawing = drawings.swimmer().of()
    assert agreement(drawing, inside, 0.2) > 0.97
    assert intersection_over_union(drawing, inside) > 0.7
    assert inside.bounds[2] - inside.bounds[0] > 88, "it does not fill the lid"
    assert longest_bridge(layers) < 0.5


def test_the_lid_is_one_solid_that_fits_and_latches(pictured, kit):
    assert pictured.meshes["lid"].is_watertight and pictured.meshes["lid"].body_count == 1
    lid_latches(pictured)
    lid_goes_in_past_the_trampoline(pictured)
    assert pictured.swaps == kit.swaps
    assert not validate_kit(pictured.folder, "plouf").faults


@pytest.mark.thorough
def test_a_zip_holds_only_the_outline_and_gives_the_same_lid_again(pictured, tmp_path):
    folder = shutil.copytree(pictured.folder, tmp_path / "kit")
    build_kit(Request({}, folder, parts=["lid"], jobs=0, zip=tmp_path / "gift.zip"))
    with zipfile.ZipFile(tmp_path / "gift.zip") as archive:
        archive.extractall(tmp_path)
    gift, secrets = tmp_path / "plouf", (drawings.PLACE, drawings.CAMERA, "grandmas")
    original = pictured.folder.with_name("at grandmas.jpg").read_bytes()
    assert drawings.PLACE.encode() in original and drawings.CAMERA.encode() in original
    for name, data in contents(gift).items():
        assert not any(secret.encode() in data for secret in secrets), name
        assert original[-3000:-2900] not in data, name
    assert [path.name for path in gift.rglob("lid-picture*")] == ["lid-picture.svg"]
    assert 'lid-picture = "inputs/lid-picture.svg"' in (gift / "settings.toml").read_text()
    findings = validate_kit(gift, "plouf")
    assert not findings.faults and not findings.notes

    stl = pictured.parts["lid"]["stl"]
    (gift / stl).unlink()
    build(gift, parts=["lid"], lid_text="Zoé")
    assert (gift / stl).read_bytes() != (pictured.folder / stl).read_bytes()
    build(gift, parts=["lid"], lid_text="")
    assert (gift / stl).read_bytes() == (pictured.folder / stl).read_bytes()
    assert Kit(gift).settings.lid_picture.endswith("lid-picture.svg")


@pytest.mark.parametrize(
    "settings",
    [
        {"scale": 0.75, "clearance": 0.5},
        *thorough({"scale": 1.5, "clearance": 0.5}, {"pool": "square"}, {"rules": "open-board"}),
    ],
    ids=str,
)
def test_a_solid_picture_clears_the_rim_and_does_not_move_the_swap(tmp_path, settings):
    lid = lid_of(lid_picture=block(tmp_path, 80, 80), lid_text="", **settings)
    size, clearance, picture, _ = lid.recipe.arguments
    blank, plate = solid_of(csg_mesh(blank_lid(size, clearance))[0]), fits.lid_plate(size.limits)
    assert section(blank, plate - 0.1).contains(picture)
    assert 1 < section(blank, plate + 0.1).distance(picture) < 2.6
    pictured = checked_mesh(model_of(lid.recipe), "lid")
    plain = checked_mesh(blank_lid(size, clearance), "lid")
    assert DESIGN.swaps(settings_from(settings), pictured) == DESIGN.swaps(
        settings_from(settings), plain
    )


@pytest.mark.parametrize(("width", "height", "is_beside"), [(90, 45, False), (30, 90, True)])
def test_the_name_goes_under_a_wide_picture_and_beside_a_tall_one(
    tmp_path, width, height, is_beside
):
    shape = raised(lid_picture=block(tmp_path, width, height), lid_text="Zoé")
    picture, *letters = sorted(shapely.get_parts(shape), key=lambda piece: -piece.area)
    (left, bottom, right, top), name = picture.bounds, shapely.MultiPolygon(letters).bounds
    assert len(letters) == 4, "our own decoration is still there"
    assert (right - left) / (top - bottom) == pytest.approx(width / height, rel=0.02)
    assert name[0] > right + 3 if is_beside else name[3] < bottom - 3
    assert max(right - left, top - bottom) > 75 and name[3] - name[1] > 15


@pytest.mark.parametrize("nozzle", [0.4, *thorough(0.2, 0.6)])
def test_hairlines_are_thickened_to_what_the_nozzle_prints(nozzle):
    shape = raised(lid_picture=str(BOAT), lid_text="", nozzle=nozzle)
    radius = 0.9 * 1.5 * nozzle / 2
    printable = shape.buffer(-radius).buffer(radius)
    assert printable.area > 0.97 * shape.area
    assert len(shapely.get_parts(printable)) == len(shapely.get_parts(shape)) == 5
    lines = max(shapely.get_parts(shape), key=lambda piece: piece.length)
    assert 2 * lines.area / lines.length < 1.5 * nozzle + 0.25


@pytest.mark.thorough
def test_lines_that_run_together_get_a_note(tmp_path):
    lines = "".join(f"M{5 + n} 5v90" for n in range(90))
    (tmp_path / "dense.svg").write_bytes(
        svg(f'<path d="{lines}" stroke="#000" stroke-width=".2"/>')
    )
    with collected() as notes:
        raised(lid_picture=str(tmp_path / "dense.svg"))
    assert "run together" in notes[-1]


@pytest.mark.parametrize("other", [{"style": "kids"}, {"game": "plumbs"}])
def test_another_lid_has_no_place_for_a_picture(tmp_path, other):
    with pytest.raises(InputError, match="has no place for a picture; drop --lid-picture, or use"):
        build(tmp_path, lid_picture=BOAT, **other)


def test_a_kit_without_a_picture_loads_nothing_for_one():
    code = (
        "import sys, parts.kit.run; from parts.settings.merging import settings_from;"
        "from parts.planning.plan import make_plan; make_plan(settings_from()); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"parts.pictures", "scipy.ndimage", "contourpy", "bs4"}.intersection(loaded)
