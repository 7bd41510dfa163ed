"""The ladder and the lid's tab: the force that snaps them, and how the ladder's top prints."""

import re

import numpy as np
import pytest

from rules_engine.base.palette import COLORS
from tests.parts import slicers
from tests.parts.gcode import layer_seconds
from tests.parts.kits import mesh_of, solid_of
from tests.parts.plouf.animals.checks import bottom
from tests.parts.plouf.animals.pools import block, closed_pool, meshes_of, planned
from tests.parts.stock_profile import export_stock_profile
from tests.parts.strength import breaks, weakest
from tests.support import ROOT

LEAST_FORCE, LEAST_SECONDS = 40, 5


def ladder_force(water):
    """The clips are left out: the board encloses them, and no finger can reach them."""
    ladder = water ^ block((22, 200, 12), (0, 100, 4))
    return breaks(ladder.translate((0, 0, -bottom(ladder))))[0].newtons


def with_posts(water):
    """Like the first release's hoops, which stood 6 mm above the board."""
    posts = (block((2.2, 5.6, 7), (x, 44.5, 5.7)) for x in (-5.3, 5.3))
    return sum(posts, water)


@pytest.mark.parametrize(
    "settings", [{"clearance": 0.2}, {"scale": 0.75, "clearance": 0.5, "pool": "square"}], ids=str
)
def test_the_ladder_and_the_tab_withstand_a_pinch(settings):
    pool = closed_pool(**settings)
    assert ladder_force(pool["water"]) >= LEAST_FORCE
    assert weakest(pool["lid"]).newtons >= LEAST_FORCE


@pytest.mark.thorough
@pytest.mark.parametrize("scale", [1, 0.75])
def test_the_manual_gives_the_forces_that_snap_each_part(scale):
    plan = planned([f"swimmer-{color}-1" for color in COLORS], {"scale": scale})
    animals = meshes_of({part.color: part.recipe for part in plan.parts})
    pool = closed_pool(scale=scale)
    forces = [weakest(solid_of(animals[color]), is_hollow=True).newtons for color in COLORS]
    forces += [ladder_force(pool["water"]), weakest(pool["lid"]).newtons]
    row = re.search(rf"\| Scale {scale} \|(.*)\|", (ROOT / "docs/toy.md").read_text("utf-8"))[1]
    assert forces == pytest.approx(list(map(int, row.split("|"))), rel=0.03)


def test_tall_posts_and_a_thin_tab_would_snap():
    pool = closed_pool(clearance=0.2)
    assert ladder_force(with_posts(pool["water"])) < 20
    assert weakest(pool["lid"] - block((2, 12, 4), (60.2, 0, 2))).newtons < 30


@pytest.fixture(scope="module")
def seconds_on_a_mini(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mini")
    profile = export_stock_profile(folder / "mini.ini")
    return lambda model: np.array(layer_seconds(slicers.gcode_with_profile(model, profile, folder)))


@pytest.mark.thorough
def test_every_layer_of_the_blue_plate_has_time_to_cool(kit, seconds_on_a_mini):
    plate = next(plate for plate in kit.manifest["plates"] if "water" in plate["parts"])
    assert seconds_on_a_mini(kit.folder / plate["file"]).min() >= LEAST_SECONDS


def test_the_basins_top_has_time_to_cool_and_posts_would_not(seconds_on_a_mini, tmp_path):
    def hasty_layers(water):
        top = water.trim_by_plane((0, 0, 1), -1).translate((0, 0, 1))
        mesh_of(top).export(tmp_path / "top.stl")
        return (seconds_on_a_mini(tmp_path / "top.stl") < LEAST_SECONDS).sum()

    water = closed_pool(clearance=0.2)["water"]
    assert hasty_layers(water) == 0
    assert hasty_layers(with_posts(water)) > 20
