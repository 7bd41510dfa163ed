"""A drawing as a swimmer and as a coin, in the mesh and in the G-code."""

import math
from itertools import pairwise

import numpy as np
import pytest
import shapely
import trimesh

from parts.pictures.tracing import trace
from parts.plouf.animals import fits
from rules_engine import InputError
from rules_engine.base.input_notes import collected
from tests.parts import strength
from tests.parts.gcode import longest_bridge
from tests.parts.kits import area_of, build, section, solid_of
from tests.parts.pictures.overlap import agreement
from tests.parts.plouf.animals import color_paths, figures
from tests.parts.plouf.animals import swimmer_paths as paths
from tests.parts.plouf.animals.figures import drawn
from tests.parts.plouf.animals.pools import meshes_of, planned
from tests.parts.plouf.animals.test_seams import COINS, team
from tests.support import thorough


def swimmer_of(file, **settings):
    (part,) = planned(["swimmer-red-1"], {"figure": {"red": file}, **settings}).parts
    mesh = meshes_of({1: part.recipe})[1]
    return trimesh.Trimesh(mesh.vertices, mesh.faces, process=False)


def widest_ledge(solid, layer=0.2):
    """How far a layer above the number reaches past the one below it."""
    heights = np.arange(3 + layer / 2, solid.bounding_box()[5], layer)
    layers = [section(solid, z) for z in heights]
    return max(
        shapely.distance(shapely.points(shapely.get_coordinates(above)), below).max()
        for below, above in pairwise(layers)
    )


def is_sound(mesh, scale=1, layer=0.2):
    solid = solid_of(mesh)
    assert mesh.is_watertight and mesh.body_count == 1
    assert np.hypot(*mesh.vertices[:, :2].T).max() <= 10.5 * scale
    assert mesh.bounds[1, 2] <= 27 * scale
    assert widest_ledge(solid, layer) <= 1.5 * layer, "it needs support"
    *ground, height = mesh.center_mass
    assert math.degrees(math.atan2(7.2 * scale - math.hypot(*ground), height)) >= 27, "it tips"
    if scale == 1:
        strength.withstands(solid, 50, is_hollow=True)


@pytest.mark.parametrize("name", figures.PATHS)
def test_any_drawing_makes_a_sound_swimmer(tmp_path, name):
    is_sound(swimmer_of(drawn(tmp_path, name)))


@pytest.mark.parametrize("seed", [0, *thorough(*range(1, 30))])
def test_so_does_a_scribble(tmp_path, seed):
    is_sound(swimmer_of(figures.scribbled(tmp_path, seed)))


@pytest.mark.parametrize("seed", [33, *thorough(*range(30))])
def test_a_scribbles_insert_is_one_piece(tmp_path, seed):
    (part,) = planned(["insert-red"], {"figure": {"red": figures.scribbled(tmp_path, seed)}}).parts
    assert len(solid_of(meshes_of({1: part.recipe})[1]).decompose()) == 1


@pytest.mark.parametrize("size", [(0.75, 0.6), *thorough((0.75, 0.2), (1.5, 0.6), (1.13, 0.4))])
def test_other_sizes_and_nozzles(tmp_path, size):
    scale, nozzle = size
    is_sound(swimmer_of(drawn(tmp_path, "cat"), scale=scale, nozzle=nozzle), scale, nozzle / 2)


def test_a_thin_or_an_overhanging_swimmer_would_fail(tmp_path):
    solid = solid_of(swimmer_of(drawn(tmp_path, "stick figure")))
    with pytest.raises(AssertionError, match="snaps"):
        strength.withstands(solid.scale((1, 0.7, 1)), 50, is_hollow=True)
    assert widest_ledge(solid.scale((2, 1, 1))) > 0.3


def test_lines_that_run_together_get_a_note_or_an_error(tmp_path):
    def grid(side):
        return "".join(f"M{5 + n} 5v{side}M5 {5 + n}h{side}" for n in range(0, side, 3))

    with collected() as notes:
        swimmer_of(figures.saved(tmp_path, "busy", grid(36) + "M5 5h90v90h-90z", 0.6))
    assert "run together on a swimmer" in notes[-1]
    with pytest.raises(InputError, match=r"dense\.svg would print as one blot on a swimmer"):
        swimmer_of(figures.saved(tmp_path, "dense", grid(90), 0.4))


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    figure = {"red": drawn(folder, "cat"), "blue": drawn(folder, "antlers")}
    figure["green"] = drawn(folder, "separate things")
    return build(folder / "kit", figure=figure)


def relief_in(layers, side):
    """The plastic that stands well out of one face, seen from the front."""
    beyond = shapely.box(-20, side * 2.8, 20, side * 9)
    pieces = (
        (piece.bounds, layer.z)
        for layer in layers
        if layer.z > 7.3
        for piece in shapely.get_parts(layer.area & beyond)
        if not piece.is_empty
    )
    return shapely.union_all([shapely.box(it[0], z - 0.21, it[2], z) for it, z in pieces])


def drawing_of(kit, color):
    return trace(kit.folder / "inputs" / f"figure-{color}.svg").outline


@pytest.mark.parametrize("source", [paths.from_plate, *thorough(paths.from_stls)])
@pytest.mark.parametrize("color", ["red", *thorough("blue", "green")])
def test_the_three_print_alike_with_the_drawing_on_both_faces(own, color, source):
    swimmers = source(own, team(color))
    assert paths.share_of_layers_whose_seams_differ(swimmers) <= 0.02
    assert longest_bridge(swimmers[0][:9]) <= 10
    paths.digit_survives(swimmers[0], own.solids[team(color)[0]])
    for side in (-1, 1):
        relief = relief_in(swimmers[0], side)
        assert agreement(drawing_of(own, color), relief, 0.5) > 0.95
    assert agreement(drawing_of(own, "blue" if color == "red" else "red"), relief, 0.5) < 0.6


@pytest.mark.thorough
@pytest.mark.parametrize("color", ["red", "blue", "green"])
def test_cura_marks_none_of_the_three(own, color, tmp_path):
    swimmers = paths.from_cura(own, team(color), tmp_path)
    assert paths.share_of_layers_whose_seams_differ(swimmers) <= 0.02


def test_above_the_number_the_three_are_the_same(own):
    corners = (own.meshes[name].triangles for name in team("blue"))
    upper = [np.unique(it[it[:, :, 2].min(axis=1) > 3].reshape(-1, 9), axis=0) for it in corners]
    assert all(np.array_equal(upper[0], other) for other in upper)


@pytest.mark.parametrize("color", ["red", "green"])
def test_its_coin_shows_it_and_looks_like_the_others(own, kit, color):
    insert = own.solids[f"insert-{color}"]
    raised = section(insert, insert.bounding_box()[5] - 0.05)
    inside = raised & shapely.Point(0, 0).buffer(raised.bounds[2] - 1.6)
    lines = inside & shapely.box(-20, inside.bounds[1], 20, 20)
    drawing = drawing_of(own, color)
    circle = shapely.minimum_bounding_circle(drawing)
    factor = (raised.bounds[2] - 2.2) / shapely.minimum_bounding_radius(drawing)
    placed = shapely.transform(drawing, lambda it: (it - circle.centroid.coords[0]) * factor)
    assert (placed & lines.buffer(0.4)).area > 0.97 * placed.area
    assert lines.area < 0.5 * area_of(insert.project()).envelope.area, "it is one blot"
    for name in COINS:
        assert np.array_equal(own.meshes[name].triangles, kit.meshes[name].triangles)


def test_the_lids_row_shows_it_in_its_animals_place(own, kit):
    z = fits.lid_plate(kit.settings.limits) + 0.1
    new, old = (section(it.solids["lid"], z) for it in (own, kit))
    changed, pitch = new.symmetric_difference(old), 18.4
    middles = (shapely.box(x - 3, -99, x + 3, 99) for x in (np.arange(6) - 2.5) * pitch)
    assert [(changed & it).area > 5 for it in middles] == [True, False, False, True, True, False]


@pytest.mark.parametrize("details", ["eyes", *thorough("full")])
def test_with_details_its_lines_are_dark_in_fewer_changes_than_full_colour(tmp_path, details):
    figure = {"red": drawn(tmp_path, "cat")}
    kit = build(tmp_path / "kit", colors=["red"], figure=figure, details=details)
    sliced = color_paths.Team(kit, "red", walls="classic")
    assert 60 < sliced.changes <= 110
    color_paths.nothing_needs_support(sliced)
    color_paths.the_number_is_in_one_filament(sliced)
    color_paths.the_three_have_the_same_seams(sliced)
    swimmer = sliced.animals[0]
    for view in swimmer.views[:2]:
        shown = view[swimmer.heights > 7.4]
        assert 0.15 < (shown > color_paths.TEAM).sum() / (shown > 0).sum() < 0.45


@pytest.mark.parametrize(
    "settings", [{"multi_material": True}, *thorough({"coins": "paint"}, {"format": "step"})]
)
def test_its_other_forms_build(tmp_path, settings):
    figure, parts = {"red": drawn(tmp_path, "stick figure")}, ["coin-red", "swimmer-red-1"]
    assert {*parts} <= build(tmp_path / "kit", parts=parts, figure=figure, **settings).parts.keys()
