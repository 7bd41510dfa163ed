"""The real kits pass every check, and each check fails on a part broken on purpose."""

from dataclasses import replace

import pytest
import trimesh
from manifold3d import Manifold

from rules_engine.plouf.components import COMPONENTS
from tests.parts import checks as common
from tests.parts.kits import Kit, build, hollows
from tests.parts.plouf import checks
from tests.parts.plouf.kids import checks as kids

pytestmark = pytest.mark.thorough


@pytest.fixture
def kit(kids_kit):
    return kids_kit


@pytest.fixture
def open_kit(kids_open_kit):
    return kids_open_kit


@pytest.mark.parametrize("check", kids.FOR_KIDS)
@pytest.mark.parametrize("which", ["kids_kit", "kids_open_kit"])
def test_kit_passes(request, which, check):
    check(request.getfixturevalue(which))


def test_parts_are_the_components_and_an_insert_for_each_coin(kit):
    inserts = {f"insert-{c.color}" for c in COMPONENTS if c.kind == "coin"}
    assert set(kit.parts) == {component.id for component in COMPONENTS} | inserts
    assert len(kit.of_kind("swimmer")) == 18 and len(inserts) == 6
    assert 27 <= kit.meshes["coin-red"].extents[0] <= 29


def test_open_board_leaves_the_trampoline_empty(kit, open_kit):
    def heights(of):
        return {of.matrices("play")[part["id"]][2, 3] for part in of.of_kind("swimmer")}

    assert len(heights(kit)) == 2 and len(heights(open_kit)) == 1


def test_painted_coins_have_a_shallow_well_and_no_inserts(tmp_path):
    kit = build(tmp_path, style="kids", coins="paint")
    assert not kit.of_kind("insert") and not list(tmp_path.rglob("insert*"))
    coin = kit.solids["coin-red"]
    assert hollows(coin, 3.4).area > 100 and hollows(coin, 3.0).is_empty
    checks.coins_are_secret(kit)


def block(size, at):
    return Manifold.cube(size, center=True).translate(at)


def as_part(name):
    return lambda kit: lambda solid: kit.solids[name]


def done(change):
    return lambda kit: change


BREAKAGES = [
    (common.meshes_are_sound, "lid", done(lambda s: s + block((2, 2, 2), (0, 0, 9)))),
    (common.meshes_are_sound, "lid", done(lambda s: s.translate((0, 0, 1)))),
    (common.nothing_overhangs, "swimmer-red-1", done(lambda s: s + block((22, 2, 2), (0, 0, 19)))),
    (common.nothing_overhangs, "lid", done(lambda s: s - block((12, 12, 0.8), (-62, 0, 0)))),
    (
        common.first_layer_is_printable,
        "board",
        done(lambda s: s - block((30, 0.3, 0.8), (0, 0, 0))),
    ),
    (common.nothing_collides, "swimmer-red-1", done(lambda s: s.scale((1, 1, 1.3)))),
    (common.nothing_collides, "lid", done(lambda s: s.scale((0.99, 0.99, 1)))),
    (checks.digits_read_rightly, "swimmer-red-2", done(lambda s: s.mirror((1, 0, 0)))),
    (checks.digits_read_rightly, "swimmer-red-3", done(lambda s: s.mirror((1, 0, 0)))),
    (checks.digits_read_rightly, "swimmer-red-1", as_part("swimmer-red-2")),
    (checks.digits_read_rightly, "swimmer-red-1", done(lambda s: s.scale((0.7, 0.7, 1)))),
    (checks.numbers_are_secret, "swimmer-red-2", done(lambda s: s - block((1, 1, 1), (9, 0, 3)))),
    (
        checks.numbers_are_secret,
        "swimmer-red-2",
        done(lambda s: s - block((20, 1, 0.8), (0, 0, 0))),
    ),
    (checks.emblems_are_right, "swimmer-red-1", as_part("swimmer-green-1")),
    (checks.emblems_are_right, "coin-blue", as_part("coin-orange")),
    (checks.coins_are_secret, "coin-blue", done(lambda s: s - block((2, 2, 1), (13.6, 0, 3)))),
    (checks.coins_are_secret, "coin-blue", done(lambda s: s - block((2, 2, 2), (-5, 0, 2.5)))),
    (checks.inserts_fit, "insert-red", done(lambda s: s.scale((1.03, 1.03, 1)))),
    (checks.inserts_fit, "insert-red", done(lambda s: s.scale((0.97, 0.97, 1)))),
    (checks.inserts_fit, "insert-red", done(lambda s: s.scale((1, 1, 1.3)))),
    (checks.inserts_are_keyed, "insert-purple", done(lambda s: s.scale((0.7, 0.7, 1)))),
    (kids.seats_hold_swimmers, "board", done(lambda s: s + block((20, 20, 2), (0, 58, 18.2)))),
    (kids.seats_hold_swimmers, "swimmer-red-1", done(lambda s: s.scale((1.1, 1.1, 1)))),
    (kids.pool_takes_the_swimmers, "board", done(lambda s: s + block((130, 99, 2), (0, 0, 1)))),
    (kids.box_closes_on_everything, "coin-red", done(lambda s: s.translate((90, 0, 0)))),
    (kids.box_closes_on_everything, "lid", done(lambda s: s.scale((1.01, 1.01, 1)))),
    (kids.box_closes_on_everything, "lid", done(lambda s: s + block((9, 9, 3), (0, 0, 2)))),
    (kids.detent_holds_the_lid, "lid", done(lambda s: s - block((30, 138.2, 6), (0, 0, 20)))),
    (
        kids.swimmers_are_sturdy,
        "swimmer-red-3",
        done(lambda s: s - block((4, 20, 1), (4, 0, 13))),
    ),
]


@pytest.mark.parametrize(("check", "part", "breakage"), BREAKAGES)
def test_check_fails_on_a_broken_part(kit, check, part, breakage):
    broken = kit.with_part(part, breakage(kit))
    with pytest.raises(AssertionError):
        check(broken)


def test_every_check_is_shown_to_fail():
    shown = {check for check, _, _ in BREAKAGES} | {common.plates_lie_on_the_bed}
    assert shown == set(kids.FOR_KIDS)


def test_an_open_mesh_and_a_small_bed_are_found(kit):
    broken = Kit(kit.folder)
    broken.meshes = {
        "lid": trimesh.Trimesh(kit.meshes["lid"].vertices, kit.meshes["lid"].faces[1:])
    }
    broken.settings = replace(kit.settings, bed="170x170")
    for check in (common.meshes_are_sound, common.plates_lie_on_the_bed):
        with pytest.raises(AssertionError):
            check(broken)
