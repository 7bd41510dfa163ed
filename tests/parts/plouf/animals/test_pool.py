"""The real kits pass every check, and each of the pool's fails on a part broken on purpose."""

import pytest
import shapely
import trimesh
from manifold3d import Manifold

from rules_engine.plouf.components import COMPONENTS
from tests.parts.checks import nothing_collides
from tests.parts.plouf.animals import checks


@pytest.mark.parametrize("check", checks.FOR_ANIMALS)
def test_kit_passes(kit, check):
    check(kit)


@pytest.mark.parametrize("check", checks.FOR_THE_POOL)
def test_the_open_board_passes(open_kit, check):
    check(open_kit)


def test_parts_are_the_components_the_inserts_and_the_pools_fittings(kit):
    inserts = {f"insert-{c.color}" for c in COMPONENTS if c.kind == "coin"}
    assert set(kit.parts) == {c.id for c in COMPONENTS} | inserts | {"water", "trampoline"}
    filaments = {name: kit.parts[name]["filament"] for name in ("water", "board", "lid")}
    assert filaments == {"water": "blue", "board": "neutral", "lid": "neutral"}
    assert len(kit.manifest["plates"]) <= 9


def test_the_coins_print_close_together_in_the_middle_of_a_bed(kit, kids_kit):
    def furthest_from_the_middle(of):
        (plate,) = (plate for plate in of.manifest["plates"] if "coin-red" in plate["parts"])
        meshes = trimesh.load_scene(of.folder / plate["file"]).dump()
        coins = [mesh.bounds.mean(axis=0)[:2] for mesh in meshes if mesh.extents[0] < 30]
        assert len(coins) == 6
        return max(shapely.Point(coin).distance(shapely.Point(90, 90)) for coin in coins)

    assert furthest_from_the_middle(kit) < 50 < furthest_from_the_middle(kids_kit)


def block(size, at):
    return Manifold.cube(size, center=True).translate(at)


BREAKAGES = [
    (checks.seats_hold_swimmers, "board", lambda s: s + block((20, 20, 3), (13, 58, 1.6))),
    (checks.seats_hold_swimmers, "trampoline", lambda s: s - block((17, 30, 3), (0, 0, 2.7))),
    (checks.trampoline_stands_out, "trampoline", lambda s: s.scale((0.8, 0.8, 1))),
    (checks.trampoline_stands_out, "trampoline", lambda s: s - block((30, 30, 9), (31, 0, 0))),
    (checks.pool_cannot_tip, "water", lambda s: s.scale((0.98, 1, 1))),
    (checks.parts_go_on_one_way_only, "lid", lambda s: s ^ block((120, 78, 9), (0, 0, 0))),
    (checks.parts_go_on_one_way_only, "board", lambda s: s - block((134, 101, 9), (0, 0, 0))),
    (checks.parts_go_on_one_way_only, "board", lambda s: s ^ block((200, 200, 18), (0, 0, 0))),
    (checks.board_clicks_onto_the_water, "board", lambda s: s - block((12, 3, 9), (26.5, 48.6, 0))),
    (checks.board_clicks_onto_the_water, "water", lambda s: s.scale((1, 1.005, 1))),
    (checks.trampoline_grips_its_pegs, "trampoline", lambda s: s.scale((1.01, 1.01, 1))),
    (checks.lid_latches, "lid", lambda s: s - block((2, 9, 5), (64.3, 0, 0))),
    (checks.lid_latches, "lid", lambda s: s - block((20, 20, 9), (60, 0, 9))),
    (checks.lid_goes_in_past_the_trampoline, "lid", lambda s: s + block((4, 4, 8), (-55, 0, 4))),
    (checks.pieces_lie_under_the_lid, "swimmer-red-1", lambda s: s.scale((1, 1, 1.4))),
]


@pytest.mark.parametrize(("check", "part", "breakage"), BREAKAGES)
def test_check_fails_on_a_broken_part(kit, check, part, breakage):
    with pytest.raises(AssertionError):
        check(kit.with_part(part, breakage))


@pytest.mark.parametrize(
    ("part", "breakage"),
    [
        ("trampoline", lambda s: s.translate((0, 0, -0.05))),
        ("trampoline", lambda s: s + block((1, 1, 14), (-5, 5, -5))),
        ("insert-red", lambda s: s.scale((1.01, 1.01, 1))),
    ],
    ids=["sunk into its legs", "a spike into the board", "too wide for its coin"],
)
def test_a_press_fit_may_overlap_by_its_ribs_only(kit, part, breakage):
    with pytest.raises(AssertionError, match=part):
        nothing_collides(kit.with_part(part, breakage))


def test_every_check_is_shown_to_fail():
    assert {check for check, _, _ in BREAKAGES} == set(checks.FOR_THE_POOL)
