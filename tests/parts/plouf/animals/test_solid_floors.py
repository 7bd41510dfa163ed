"""No light gets through sparse infill under a coin's emblem, judged in the G-code."""

import zipfile

import pytest
import shapely
import trimesh

from parts.formats.archive import zipped
from rules_engine.base.palette import COLORS
from tests.parts import slicers
from tests.parts.gcode import read_layers
from tests.parts.kits import build, hollows
from tests.parts.plouf.animals.swimmer_paths import cut_out
from tests.parts.plouf.checks import floor_height

pytestmark = pytest.mark.thorough

COINS = [f"coin-{color}" for color in COLORS]


def sparse_layers(kit, gcode, count):
    """The heights in the floors of `count` coins at which plastic is missing."""
    size, floor = kit.meshes["coin-red"].extents[0], floor_height(kit)
    layers = [layer for layer in read_layers(gcode) if layer.z < floor + 0.001]
    coins = [
        loop.inside
        for loop in layers[-1].islands
        if abs(shapely.minimum_bounding_radius(loop.inside) - size / 2) < 0.5
    ]
    assert len(coins) == count and layers[-1].z > floor - 0.2

    def is_solid(layer):
        """Over the waves on the back, a bridge's round threads leave hairline gaps."""
        lines = [(shapely.LineString(path.points), path) for path in layer.paths]
        for coin in coins:
            own = [(line, path) for line, path in lines if coin.intersects(line)]
            covered = sum(line.length * path.width for line, path in own)
            if covered < 0.8 * coin.area or any(path.kind == "Internal infill" for _, path in own):
                return False
        return True

    return [layer.z for layer in layers if not is_solid(layer)]


def sliced(kit, tmp_path, *options, plates="plates"):
    (plate,) = (plate for plate in kit.manifest[plates] if "coin-red" in plate["parts"])
    return slicers.prusa_gcode(kit.folder / plate["file"], kit, tmp_path, *options)


def without_settings(plate, scratch):
    with zipfile.ZipFile(plate) as package:
        names = [name for name in package.namelist() if not name.endswith(".config")]
        (scratch / "bare.3mf").write_bytes(zipped({name: package.read(name) for name in names}))
    return scratch / "bare.3mf"


def test_the_kits_coins_have_solid_floors_only_by_the_plates_setting(kit, tmp_path):
    (plate,) = (plate for plate in kit.manifest["plates"] if "coin-red" in plate["parts"])
    assert sparse_layers(kit, slicers.plate_gcode(kit, plate), 6) == []
    bare = without_settings(kit.folder / plate["file"], tmp_path)
    assert sparse_layers(kit, slicers.prusa_gcode(bare, kit, tmp_path), 6) != []


def under_the_well(kit, name, plate, scratch):
    """The height of each layer that light from this part's well would pass, and if it is solid."""
    mesh, matrix = kit.meshes[name], trimesh.load_scene(plate).graph[name][0]
    well = hollows(kit.solids[name], mesh.extents[2] - 1).buffer(-0.8)
    found = []
    for layer in cut_out(
        read_layers(slicers.prusa_gcode(plate, kit, scratch)), matrix, mesh.bounds
    ):
        if kinds := {
            it.kind for it in layer.paths if well.intersects(shapely.LineString(it.points))
        }:
            found.append((layer.z, "Internal infill" not in kinds))
    return found


@pytest.mark.parametrize("settings", [{}, {"coins": "paint"}, {"layer_height": 0.12}], ids=str)
def test_the_torch_tile_has_the_solid_layers_of_a_coin(tmp_path, settings):
    def layers(part, name, change=lambda plate, _: plate):
        kit = build(tmp_path / part, parts=[part], **settings)
        (file,) = (plate["file"] for plate in kit.manifest["plates"] if name in plate["parts"])
        return under_the_well(kit, name, change(kit.folder / file, tmp_path), tmp_path)

    coin = layers("coin-yellow", "coin-yellow")
    assert coin[-1][0] > 2 and all(is_solid for _, is_solid in coin)
    assert layers("fit-test", "fit-test-torch") == coin
    assert layers("fit-test", "fit-test-torch", without_settings) != coin


@pytest.mark.parametrize(
    "settings",
    [
        {"layer_height": 0.12},
        {"nozzle": 0.6, "layer_height": 0.3},
        {"coins": "paint"},
        {"scale": 1.25},
    ],
    ids=str,
)
def test_spare_coins_have_solid_floors(tmp_path, settings):
    kit = build(tmp_path / "kit", parts=COINS[:1], style="animals", **settings)
    assert sparse_layers(kit, sliced(kit, tmp_path), 1) == []


def test_the_floors_stay_solid_if_the_user_slices_in_thinner_layers(kit, tmp_path):
    gcode = sliced(kit, tmp_path, "--layer-height=0.1")
    assert sparse_layers(kit, gcode, 6) == []


def test_the_floors_are_solid_with_one_filament(tmp_path):
    kit = build(tmp_path / "kit", one_filament=True)
    assert sparse_layers(kit, sliced(kit, tmp_path), 6) == []


def test_the_floors_are_solid_with_several_filaments(tmp_path):
    kit = build(tmp_path / "kit", parts=COINS, style="animals", multi_material=True, extruders=7)
    nozzles = "--nozzle-diameter=" + ",".join(["0.4"] * 7)
    assert sparse_layers(kit, sliced(kit, tmp_path, nozzles, plates="multi_material"), 6) == []
