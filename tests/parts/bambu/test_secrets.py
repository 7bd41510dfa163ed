"""Look-alikes print alike, and no light gets through a coin, with Bambu Studio's engine."""

from functools import lru_cache
from pathlib import Path
from types import SimpleNamespace

import pytest
import trimesh

from rules_engine.base.palette import COLORS
from tests.parts.bambu import engine
from tests.parts.bambu.projects import kit_project
from tests.parts.gcode import read_layers
from tests.parts.kits import solid_of
from tests.parts.plouf.animals import swimmer_paths as paths
from tests.parts.plouf.animals.figures import drawn
from tests.parts.plouf.animals.test_coins import LEAST_SOLID, least_solid_plastic
from tests.parts.plouf.animals.test_seams import COINS, team
from tests.parts.plouf.animals.test_solid_floors import sparse_layers
from tests.parts.plouf.checks import floor_height
from tests.support import thorough

pytestmark = pytest.mark.bambu


@pytest.fixture(scope="module", params=["bambu-a1-mini", *thorough("bambu-p1s")])
def project(request, tmp_path_factory):
    return kit_project(tmp_path_factory.mktemp("secrets"), printer=request.param)


def plate_report(project, part):
    return engine.sliced(project.file, *engine.FOR_READING)["plates"][project.number_of(part) - 1]


def entry_of(project, part):
    plate = project.plates[project.number_of(part) - 1]
    return plate.objects[plate.part_ids.index(part)]


@lru_cache(1)
def layers_in(file):
    gcode = Path(file).read_text("utf-8")
    return read_layers(engine.as_prusa_writes(gcode), engine.nozzle_offset(gcode))


def printed(project, report, names):
    entries = [entry_of(project, name) for name in names]
    layers = layers_in(report["gcode"])
    return [
        paths.cut_out(layers, it.matrix, project.meshes[it.part.recipe.key].bounds)
        for it in entries
    ]


def differing_share(project, names):
    pieces = printed(project, plate_report(project, names[0]), names)
    assert all(len(layers) > 15 and layers[10].islands for layers in pieces)
    return paths.share_of_layers_whose_seams_differ(pieces)


def floors_with_gaps(project, report):
    coin = project.meshes[entry_of(project, "coin-red").part.recipe.key]
    meshes = {"coin-red": trimesh.Trimesh(coin.vertices, coin.faces)}
    kit = SimpleNamespace(meshes=meshes, solids={"coin-red": solid_of(coin)})
    return sparse_layers(kit, engine.as_prusa_writes(engine.gcode_of(report)), len(COINS))


@pytest.mark.parametrize("color", COLORS)
def test_a_team_prints_alike(project, color):
    assert differing_share(project, team(color)) <= 0.02


def test_a_drawn_team_prints_alike(tmp_path):
    figure = {"purple": drawn(tmp_path, "stick figure")}
    project = kit_project(tmp_path, ["purple"], printer="bambu-a1-mini", figure=figure)
    assert differing_share(project, team("purple")) <= 0.02


def test_the_coins_print_alike(project):
    assert differing_share(project, COINS) <= 0.02


def test_other_seams_would_fail(project):
    names, number = team("green"), project.number_of("swimmer-green-1")
    flags = "--plate", str(number), "--set", "seam_position=random", *engine.FOR_READING
    (report,) = engine.sliced(project.without_object_setting("seam_").file, *flags)["plates"]
    # The engine's random seams follow the shape, so they are compared with the usual ones.
    usual = printed(project, plate_report(project, names[0]), names[:1])
    pieces = usual + printed(project, report, names[1:])
    assert paths.share_of_layers_whose_seams_differ(pieces) > 0.5


def test_a_bare_coin_hides_its_colour(kit):
    stl = kit.folder / kit.parts["coin-red"]["stl"]
    (report,) = engine.sliced(stl, *engine.FOR_READING)["plates"]
    gcode = engine.as_prusa_writes(engine.gcode_of(report))
    assert least_solid_plastic(gcode, floor_height(kit)) >= LEAST_SOLID


def test_the_coins_have_solid_floors_by_the_projects_setting(project):
    assert floors_with_gaps(project, plate_report(project, "coin-red")) == []
    bare = project.without_object_setting("bottom_shell_")
    flags = "--plate", str(project.number_of("coin-red")), *engine.FOR_READING
    assert floors_with_gaps(project, engine.sliced(bare.file, *flags)["plates"][0]) != []
