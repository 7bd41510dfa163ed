"""Seams, bridges and details of the swimmers and coins, read from the slicers' paths."""

import pytest
from manifold3d import Manifold

from parts.plouf.animal_size import AnimalSize
from parts.plouf.animals.swimmers.swimmer import swimmer
from parts.sculpting.csg_mesh import csg_mesh
from rules_engine.base.palette import COLORS
from tests.parts import slicers
from tests.parts.gcode import longest_bridge, read_layers
from tests.parts.kits import mesh_of, solid_of
from tests.parts.plouf.animals import swimmer_paths as paths
from tests.parts.plouf.animals.swimmer_checks import emblem_face
from tests.support import thorough

COINS = [f"coin-{color}" for color in COLORS]
SOURCES = (paths.from_plate, paths.from_stls)
#: As Cura's own profile for Creality printers has it.
CURAS_BACK_SEAM = {
    "z_seam_type": "back",
    "z_seam_corner": "z_seam_corner_weighted",
    "z_seam_x": 90,
    "z_seam_y": 180,
}


def team(color):
    return [f"swimmer-{color}-{number}" for number in (1, 2, 3)]


def sliced(kit, solid, scratch):
    mesh = mesh_of(solid)
    mesh.export(scratch / "part.stl")
    gcode = slicers.prusa_gcode(scratch / "part.stl", kit, scratch)
    return read_layers(gcode, mesh.bounds.mean(axis=0)[:2] - 90)


@pytest.mark.parametrize("source", [paths.from_plate, *thorough(paths.from_stls)])
@pytest.mark.parametrize("color", COLORS)
def test_a_team_prints_alike_and_keeps_its_details(kit, color, source):
    swimmers = source(kit, team(color))
    assert paths.share_of_layers_whose_seams_differ(swimmers) <= 0.02
    for name, layers in zip(team(color), swimmers, strict=True):
        assert not paths.seams_on_the_face(layers)
        assert 1 < longest_bridge(layers[:9]) <= 10
        paths.digit_survives(layers, kit.solids[name])
    paths.face_survives(swimmers[0], color)
    paths.emblem_survives(swimmers[0], kit.meshes[team(color)[0]], color)


@pytest.mark.parametrize("source", SOURCES)
def test_the_coins_print_alike(kit, source):
    coins = source(kit, COINS)
    assert paths.share_of_layers_whose_seams_differ(coins) <= 0.02
    assert all(1 < longest_bridge(layers[:6]) <= 10 for layers in coins)


@pytest.mark.thorough
@pytest.mark.parametrize("color", COLORS)
def test_cura_marks_no_swimmer_and_hardly_a_face(kit, color, tmp_path):
    for settings, most_on_the_face in (({}, 8), (CURAS_BACK_SEAM, 2)):
        swimmers = paths.from_cura(kit, team(color), tmp_path, **settings)
        assert paths.share_of_layers_whose_seams_differ(swimmers) <= 0.02
        assert all(len(paths.seams_on_the_face(one)) <= most_on_the_face for one in swimmers)


def test_cura_marks_no_coin(kit, tmp_path):
    assert paths.share_of_layers_whose_seams_differ(paths.from_cura(kit, COINS, tmp_path)) <= 0.02


def test_a_child_and_a_random_seam_would_fail_in_cura(kids_kit, tmp_path):
    (child,) = paths.from_cura(kids_kit, ["swimmer-red-1"], tmp_path)
    (marked,) = paths.from_cura(kids_kit, ["swimmer-red-2"], tmp_path, z_seam_type="random")
    assert len(paths.seams_on_the_face(child)) > 7
    assert paths.share_of_layers_whose_seams_differ([child, marked]) > 0.02


@pytest.mark.thorough
def test_the_children_and_their_coins_would_fail(kids_kit):
    children = paths.from_stls(kids_kit, team("red"))
    assert paths.seams_on_the_face(children[0])
    assert paths.share_of_layers_whose_seams_differ(children) > 0.02
    assert paths.share_of_layers_whose_seams_differ(paths.from_stls(kids_kit, COINS)) > 0.02


def test_lost_details_are_noticed(kit, tmp_path):
    solid, mesh = kit.solids["swimmer-green-1"], kit.meshes["swimmer-green-1"]
    normal, corners = emblem_face(mesh)
    without_emblem = solid.trim_by_plane(-normal, 0.65 - corners[0, 0] @ normal)
    worn_smooth = sliced(kit, without_emblem.hull(), tmp_path)
    with pytest.raises(AssertionError, match=r"an eye|a glint"):
        paths.face_survives(worn_smooth, "green")
    with pytest.raises(AssertionError, match="emblem"):
        paths.emblem_survives(worn_smooth, mesh, "green")
    with pytest.raises(AssertionError, match="digit"):
        paths.digit_survives(worn_smooth, solid)


def test_the_shallow_eyes_of_a_coloured_animal_are_no_pupils(kit, tmp_path):
    shallow = solid_of(csg_mesh(swimmer(AnimalSize(1), "green", 1, is_plain=False))[0])
    with pytest.raises(AssertionError, match="an eye"):
        paths.pupils_are_deep_with_a_glint(sliced(kit, shallow, tmp_path), "green")


def test_a_long_bridge_is_measured(kit, tmp_path):
    hollow = Manifold.cylinder(2, 6).translate((0, 0, -1))
    layers = sliced(kit, Manifold.cylinder(3, 9) - hollow, tmp_path)
    assert longest_bridge(layers) == pytest.approx(12, abs=0.3)
