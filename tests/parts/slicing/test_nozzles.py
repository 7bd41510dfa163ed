"""Whole kits for the finest and the widest common nozzle, judged in the G-code."""

from itertools import pairwise

import pytest
import shapely
import trimesh
from shapely import affinity

from parts.planning.plan import catalogue
from parts.settings.registry import AllSettings
from rules_engine.base.palette import COLORS
from rules_engine.errors import InputError
from tests.parts import slicers
from tests.parts.gcode import longest_bridge, read_layers
from tests.parts.kits import build, filled, hollows, plan_for
from tests.parts.plouf.animals import swimmer_paths as paths
from tests.rules_engine.sheets.poppler import Pdf

pytestmark = pytest.mark.thorough

PAIRS = [(0.25, 0.12), (0.6, 0.3)]


@pytest.fixture(scope="module", params=PAIRS, ids=str)
def other_kit(request, tmp_path_factory):
    nozzle, layer = request.param
    settings = {"nozzle": nozzle, "layer_height": layer, "two_color_lid": True}
    return build(tmp_path_factory.mktemp("nozzle"), **settings)


def plate_of(kit, name):
    return next(plate for plate in kit.manifest["plates"] if name in plate["parts"])


def first_layers(gcode, count):
    return read_layers(";LAYER_CHANGE".join(gcode.split(";LAYER_CHANGE")[: count + 1]))


def around(kit, name, area):
    """What is printed of one part, moved to where it is in its STL."""
    matrix = trimesh.load_scene(kit.folder / plate_of(kit, name)["file"]).graph[name][0]
    own = next(
        p for p in shapely.get_parts(filled(area)) if p.contains(shapely.Point(matrix[:2, 3]))
    )
    return affinity.translate(area.intersection(own), -matrix[0, 3], -matrix[1, 3])


def test_no_plate_needs_support(other_kit):
    for plate in other_kit.manifest["plates"]:
        gcode = slicers.plate_gcode(other_kit, plate)
        assert f"; nozzle_diameter = {other_kit.settings.nozzle}\n" in gcode


def test_the_digits_are_legible(other_kit):
    (layer,) = first_layers(slicers.plate_gcode(other_kit, plate_of(other_kit, "swimmer-red-1")), 1)
    for name in (f"swimmer-red-{number}" for number in (1, 2, 3)):
        foot = around(other_kit, name, layer.area)
        printed, drawn = filled(foot).difference(foot), hollows(other_kit.solids[name], 0.1)
        assert printed.intersection(drawn).area > 0.9 * printed.union(drawn).area, name


@pytest.mark.parametrize("color", ["red", "purple"])
def test_a_colours_seams_keep_its_numbers_secret(other_kit, color):
    team = paths.from_plate(other_kit, [f"swimmer-{color}-{number}" for number in (1, 2, 3)])
    assert paths.share_of_layers_whose_seams_differ(team) <= 0.02


def test_the_coins_keep_their_secret(other_kit):
    """Each pocket lies behind 1.6 mm of plastic, and their seams are alike."""
    layers = read_layers(slicers.plate_gcode(other_kit, plate_of(other_kit, "coin-red")))
    assert longest_bridge(layers) <= 10
    coins = paths.from_plate(other_kit, [f"coin-{color}" for color in COLORS])
    by_height = list(zip(*coins, strict=True))
    whole = [six for six in by_height if all(len(layer.loops) == 1 for layer in six)]
    assert len(whole) * other_kit.settings.layer_height >= 1.6
    for six in by_height:
        loops = [loop for layer in six for loop in layer.islands]
        seams = [complex(*(loop.seam - loop.inside.centroid.coords[0])) for loop in loops]
        edges = [seam for seam in seams if abs(seam) > 9]
        assert len(edges) == 6 and max(abs(a - b) for a in edges for b in edges) < 1.5


def first_layer_over(layers, changes):
    return next(
        n for n, (a, b) in enumerate(pairwise(layers), 2) if changes(a.area.area, b.area.area)
    )


def test_the_lids_swap_is_on_the_first_layer_of_the_lettering(other_kit):
    (swap,) = other_kit.swaps
    layers = first_layers(
        slicers.plate_gcode(other_kit, plate_of(other_kit, "lid")), swap.layer + 1
    )
    assert first_layer_over(layers, lambda below, above: above < below / 2) == swap.layer
    assert layers[swap.layer - 1].z == swap.height
    guide = Pdf((other_kit.folder / "print-guide.pdf").read_bytes()).text.replace("\xa0", " ")
    assert f"layer {swap.layer}, at {swap.height:g} mm" in guide
    assert f"{other_kit.settings.nozzle} mm nozzle" in guide


@pytest.mark.parametrize(
    "settings",
    [
        {"game": "plumbs", "nozzle": 0.25, "layer_height": 0.12},
        {"game": "plumbs", "nozzle": 0.6, "layer_height": 0.3},
        {"style": "kids", "layer_height": 0.28},
    ],
    ids=str,
)
def test_a_face_down_lids_colour_starts_on_the_roof_of_its_lettering(settings, tmp_path):
    kit = build(tmp_path, parts=["lid"], **settings)
    *_, colour, back = kit.swaps
    layers = first_layers(slicers.plate_gcode(kit, kit.manifest["plates"][0]), back.layer)
    assert first_layer_over(layers, lambda below, above: above > 1.08 * below) == colour.layer
    assert back.height - colour.height >= 0.4
    assert kit.settings.style == "kids" or longest_bridge(layers) <= 10


@pytest.mark.parametrize(
    ("settings", "way_out"),
    [
        (
            {"nozzle": 0.25, "layer_height": 0.2},
            "--layer-height 0.1875 or less, or --nozzle 0.3 or",
        ),
        ({"layer_height": 0.32}, "--layer-height 0.3 or less, or --nozzle 0.45 or more"),
        ({"style": "kids", "nozzle": 0.6}, "--nozzle 0.4 or less, or --style animals"),
    ],
)
def test_a_refused_pair_names_the_way_out(settings, way_out):
    with pytest.raises(InputError, match=way_out):
        plan_for(settings)


def test_the_limits_are_in_the_cache_key_of_every_part_but_the_first_styles():
    def keys(**settings):
        return {part.recipe.key for part in catalogue(AllSettings(**settings))}

    for game in ("plouf", "plumbs"):
        assert not keys(game=game) & keys(game=game, nozzle=0.3)
    assert keys(style="kids") == keys(style="kids", nozzle=0.3)
