import numpy as np
import pytest
from manifold3d import Manifold

from parts.formats.reading import read_placements
from parts.mesh.mesh import Mesh
from parts.slicing.estimate import read_estimate
from parts.slicing.forecast import Estimate, forecast
from tests.parts.kits import mesh_of
from tests.parts.plouf.animals.test_solid_floors import without_settings
from tests.parts.slicers import prusa_gcode


def read_meshes(path):
    return [each.mesh for each in read_placements(path)]


def _tray(side, height, wall, floor):
    hollow = Manifold.cube((side - 2 * wall, side - 2 * wall, height))
    return Manifold.cube((side, side, height)) - hollow.translate((wall, wall, floor))


#: Each takes its time or its plastic in another way. They are functions because a module may
#: outlive the interpreter's shutdown, and manifold3d then reports the solids in it as leaked.
SHAPES = {
    "thin walls": lambda: _tray(50, 25, wall=1, floor=0.6),
    "infill": lambda: Manifold.cube((35, 35, 25)),
    "skins": lambda: Manifold.cylinder(3.6, 35) - Manifold.cylinder(3.6, 20),
    "slopes": lambda: Manifold.sphere(14, 64).translate((0, 0, 9)).trim_by_plane((0, 0, 1), 0),
    "cooling": lambda: Manifold.cylinder(20, 3),
}


def as_mesh(solid):
    mesh = mesh_of(solid)
    return Mesh(np.array(mesh.vertices), np.array(mesh.faces))


def is_near(forecasted, sliced):
    assert forecasted.grams == pytest.approx(sliced.grams, rel=0.15), "grams"
    assert forecasted.seconds == pytest.approx(sliced.seconds, rel=0.15), "seconds"


@pytest.mark.parametrize("shape", SHAPES)
def test_a_plain_shape_is_forecast_as_it_slices(kit, tmp_path, shape):
    model = tmp_path / "shape.stl"
    mesh_of(SHAPES[shape]()).export(model)
    is_near(forecast(read_meshes(model)), read_estimate(prusa_gcode(model, kit, tmp_path)))


@pytest.mark.parametrize("part", ["swimmer-purple-1", "insert-red"])
def test_a_lone_piece_is_forecast_as_it_slices(kit, tmp_path, part):
    model = kit.folder / kit.parts[part]["stl"]
    is_near(forecast(read_meshes(model)), read_estimate(prusa_gcode(model, kit, tmp_path)))


@pytest.mark.parametrize(
    ("nozzle", "layer"), [pytest.param(0.25, 0.12, marks=pytest.mark.thorough), (0.6, 0.3)]
)
def test_the_forecast_follows_the_nozzle_and_the_layer(kit, tmp_path, nozzle, layer):
    plate = without_settings(kit.folder / "red/red.3mf", tmp_path)
    options = [f"--nozzle-diameter={nozzle}", f"--layer-height={layer}"]
    gcode = prusa_gcode(plate, kit, tmp_path, *options, f"--first-layer-height={layer}")
    meshes, sliced = read_meshes(plate), read_estimate(gcode)
    is_near(forecast(meshes, nozzle, layer), sliced)
    with pytest.raises(AssertionError):
        is_near(forecast(meshes), sliced)


def test_small_parts_on_one_plate_share_their_time_to_cool():
    pin = as_mesh(SHAPES["cooling"]())
    one, two = forecast([pin]), forecast([pin, pin])
    assert two.grams == pytest.approx(2 * one.grams, abs=0.011)
    assert two.seconds < 1.5 * one.seconds


def test_where_a_part_lies_does_not_matter():
    tray = SHAPES["thin walls"]()
    elsewhere = tray.rotate((0, 0, 30)).translate((70, -20, 0))
    assert forecast([as_mesh(elsewhere)]) == forecast([as_mesh(tray)])


def test_an_empty_plate_takes_nothing():
    assert forecast([]) == Estimate(0, 0)
