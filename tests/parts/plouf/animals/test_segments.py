"""A board that is too large for the bed comes in segments, and the pool may be square."""

import re
import shlex
import shutil
from itertools import combinations

import numpy as np
import pytest
import shapely
from manifold3d import Manifold

from parts.settings.registry import read_values
from parts.validation.kit_checks import validate_kit
from rules_engine.errors import InputError
from tests.parts import slicers
from tests.parts.checks import TOUCHING
from tests.parts.kits import area_of, build, filled, overlap, plan_for, section
from tests.parts.plouf.animals.checks import FOR_ANIMALS, assembled, bottom, catches
from tests.parts.plouf.checks import seats
from tests.rules_engine.sheets.poppler import Pdf
from tests.support import run


def planned(parts=(), **settings):
    return plan_for(read_values(settings | {"style": "animals"}), parts=parts)


def segments_of(kit):
    scene = kit.scene("play")
    return [scene[part["id"]] for part in kit.of_kind("board")]


def joints_lock(kit):
    """Neighbours touch nowhere, and cannot be pulled apart in any level direction."""
    segments = segments_of(kit)
    for a, b in combinations(segments, 2):
        assert overlap(a, b) < TOUCHING
    z = bottom(segments[0]) + 1
    outlines = [section(segment, z) for segment in segments]
    for outline in outlines:
        rest = shapely.union_all([other for other in outlines if other is not outline])
        joints = shapely.get_parts(outline.buffer(0.6).intersection(rest).buffer(1))
        assert len(joints) == 2
        for joint, angle in ((j, a) for j in joints for a in np.radians(range(0, 360, 15))):
            end = outline.intersection(joint.buffer(2))
            pulled = shapely.affinity.translate(end, 2 * np.cos(angle), 2 * np.sin(angle))
            assert pulled.intersection(rest).area > 0.2


def no_joint_crosses_a_seat(kit):
    segments = segments_of(kit)
    outlines = [filled(area_of(segment.project())) for segment in segments]
    for place in seats(kit).values():
        dish = shapely.Point(place[:2]).buffer(7.2 * kit.settings.scale + 1.5)
        assert any(outline.contains(dish) for outline in outlines)


def a_pressed_seat_opens_no_joint(kit):
    """A segment could only tip about the wall by the seat, and something far behind holds it."""
    water, segments = assembled(kit, "play")["water"], segments_of(kit)
    for segment in segments:
        outline = filled(area_of(segment.project()))
        wall = filled(section(water, bottom(segment) - 0.05))
        others = sum((other for other in segments if other is not segment), water)
        clips = np.array([place for place, _ in catches(others, segment)]).reshape(-1, 2)
        for place in seats(kit).values():
            if outline.contains(seat := shapely.Point(place[:2])):
                pivot = np.array(shapely.shortest_line(seat, wall).coords[1])
                inward = (pivot - place[:2]) / (lever := np.linalg.norm(pivot - place[:2]))
                assert len(clips) and ((clips - pivot) @ inward).max() > 1.5 * lever


CHECKS = (joints_lock, no_joint_crosses_a_seat, a_pressed_seat_opens_no_joint)


@pytest.fixture(scope="module")
def split_kit(tmp_path_factory):
    return build(tmp_path_factory.mktemp("split"), bed="160x160")


@pytest.mark.parametrize(
    ("settings", "count"),
    [
        ({"bed": "176x143"}, 1),
        ({"bed": "160x160"}, 2),
        ({"bed": "160x160", "rules": "open-board"}, 2),
        ({"bed": "150x150"}, 2),
        ({"scale": 1.15}, 2),
    ],
    ids=str,
)
def test_as_few_segments_as_will_do(settings, count):
    plan = planned(parts=["board"], **settings)
    assert [part.id for part in plan.parts] == (
        ["board"] if count == 1 else [f"board-{number + 1}" for number in range(count)]
    )


def test_the_segments_lock_and_print(split_kit):
    for check in CHECKS:
        check(split_kit)
    assert slicers.plate_gcode(
        split_kit, next(p for p in split_kit.manifest["plates"] if "board-1" in p["parts"])
    )
    assert "First, the segments" in Pdf((split_kit.folder / "print-guide.pdf").read_bytes()).text


def test_validate_knows_the_segments(split_kit, tmp_path):
    folder = shutil.copytree(split_kit.folder, tmp_path / "kit")
    assert not validate_kit(folder, "plouf", ["neutral"]).faults
    (folder / "neutral" / "board-2.stl").unlink()
    findings = validate_kit(folder, "plouf", ["neutral"])
    ((fault,), (remedy,)) = findings.faults, findings.remedies
    assert "board-2" in fault and run(*shlex.split(remedy.command)).returncode == 0
    assert not validate_kit(folder, "plouf", ["neutral"]).faults


@pytest.mark.thorough
def test_the_smallest_printer_is_told_a_scale_at_which_the_whole_kit_passes(tmp_path):
    done = run("generate-parts", "--printer", "voron-0", cwd=tmp_path)
    assert done.returncode == 2
    kit = build(tmp_path, printer="voron-0", scale=re.search(r"--scale ([\d.]+)", done.stderr)[1])
    for check in (*FOR_ANIMALS, *CHECKS):
        check(kit)


def test_a_square_pool_can_be_named_for_a_spare_from_another_printer():
    def lid(**settings):
        return planned(parts=["lid"], **settings).parts[0].recipe.key

    assert lid(bed="150x150") == lid(pool="square") != lid() == lid(pool="long", bed="150x150")
    with pytest.raises(InputError, match="its pool is long"):
        plan_for({"style": "kids", "pool": "square"})


def block(size, at):
    return Manifold.cube(size, center=True).translate(at)


@pytest.mark.parametrize(
    ("check", "change"),
    [
        (joints_lock, lambda s: s ^ block((74, 200, 30), (0, 0, 0))),
        (no_joint_crosses_a_seat, lambda s: s - block((200, 0.2, 30), (0, 0, 0))),
        (a_pressed_seat_opens_no_joint, lambda s: s - block((70, 102, 30), (0, 0, 0))),
    ],
    ids=lambda value: value.__name__,
)
def test_each_check_fails_on_a_broken_segment(split_kit, check, change):
    with pytest.raises(AssertionError):
        check(split_kit.with_part("board-2", change))
