"""Plates on the true outline of a round bed."""

import json

import numpy as np
import pytest
import shapely
import trimesh

from parts.formats.reading import read_placements
from parts.kit.jobs.request import Request
from parts.kit.run import build_kit
from parts.planning.plan import catalogue
from parts.settings.hardware.beds import Bed
from parts.settings.registry import read_values
from parts.slicing.own_profile import read_profile
from parts.validation.kit_checks import validate_kit
from parts.validation.plate_checks import layout_faults
from tests.parts.kit.runs import guide_text
from tests.parts.kits import Kit, area_of, build, plan_for
from tests.parts.slicing.profiles import circle, written


def test_every_part_stays_within_the_corners_that_it_claims(each_kit):
    for part in catalogue(each_kit.settings):
        if part.corner:
            x, y = (side / 2 - part.corner for side in part.size[:2])
            outline = shapely.box(-x, -y, x, y).buffer(part.corner + 0.05)
            assert shapely.contains_xy(outline, *each_kit.meshes[part.id].vertices.T[:2]).all()


def test_a_delta_printers_profile_gives_the_whole_kit_within_its_circle(kit, tmp_path):
    own, folder = read_profile(written(tmp_path, bed_shape=circle(100, 0))), tmp_path / "kit"
    build_kit(Request({}, folder, profile=own))
    manifest = json.loads((folder / "manifest.json").read_text())
    assert manifest["settings"]["bed"] == "round200"
    assert [part["id"] for part in manifest["parts"]] == list(kit.parts)
    for plate in manifest["plates"]:
        scene = trimesh.load_scene(folder / plate["file"], process=False)
        points = np.concatenate([mesh.vertices[:, :2] for mesh in scene.dump()])
        assert np.hypot(*points.T).max() <= 97.05, plate["file"]
    assert "Round bed, 200 mm" in guide_text(folder)
    assert validate_kit(folder, "plouf", ["blue"]).faults == []

    placed = read_placements(folder / "neutral/neutral-1.3mf")
    board = [max(placed, key=lambda it: np.ptp(it.mesh.vertices[:, 0]))]
    assert layout_faults(["board"], board, Bed.from_setting("178x178@-89x-89")) == []
    assert (
        "leaves the round 178" in layout_faults(["board"], board, Bed.from_setting("round178"))[0]
    )


def test_small_parts_use_more_than_the_square_within_it_and_do_not_overlap(kit):
    diameter = 260
    plan = plan_for(read_values({"bed": f"round{diameter}", "one_filament": True}))
    reach = 0
    for plate in plan.plates:
        hulls = []
        for entry in plate.objects:
            points = trimesh.transform_points(kit.meshes[entry.part.id].vertices, entry.matrix)
            assert np.hypot(*points.T[:2]).max() <= diameter / 2 - 2.95
            if entry.part.kind == "swimmer":
                reach = max(reach, np.abs(points[:, :2]).max())
            # The coins lie within the deck's hull.
            solid = kit.solids[entry.part.id].transform(entry.matrix[:3])
            hull = shapely.multipoints(points[::7, :2]).convex_hull
            hulls.append(area_of(solid.project()) if entry.part.opening else hull)
        assert shapely.union_all(hulls).area == pytest.approx(shapely.area(hulls).sum())
    assert reach > diameter / 2 / 2**0.5


def test_a_kit_for_the_square_within_a_round_bed_keeps_its_pool(tmp_path):
    """Earlier releases took that square from a delta printer's profile."""
    build(tmp_path / "kit", parts=["trampoline", "water"], bed="140x140@-70x-70", scale=0.95)
    own = read_profile(written(tmp_path, bed_shape=circle(100, 0)))
    stl = tmp_path / "kit" / "blue" / "water.stl"
    before = stl.read_bytes()
    build_kit(Request({}, tmp_path / "kit", parts=["trampoline"], profile=own))
    assert Kit(tmp_path / "kit").settings.bed == "140x140@-70x-70" and stl.read_bytes() == before
