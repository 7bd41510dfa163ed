import pytest
import shapely

from tests.parts import checks
from tests.parts.kit.runs import report
from tests.parts.kits import build, contents, hollows, section


def test_each_column_has_the_gaps_that_its_clearance_gives_the_lid_and_the_inserts(tmp_path):
    kit = build(tmp_path, parts=["fit-test"], style="kids")
    assert set(contents(tmp_path)) == {
        "manifest.json",
        "settings.toml",
        "neutral/fit-test.stl",
        "neutral/fit-test.3mf",
    }
    checks.meshes_are_sound(kit)
    checks.nothing_overhangs(kit)
    piece = kit.solids["fit-test"]
    peg = shapely.minimum_bounding_radius(section(piece, 3))
    holes = sorted(shapely.get_parts(hollows(piece, 0.5)), key=lambda hole: hole.centroid.x)
    sliding, pressed = ([hole for hole in holes if hole.centroid.y * side > 0] for side in (1, -1))
    for clearance, slide, press in zip(
        (0.1, 0.15, 0.2, 0.3, 0.4, 0.5), sliding, pressed, strict=True
    ):
        assert slide.exterior.distance(slide.centroid) - peg == pytest.approx(clearance, abs=0.01)
        assert shapely.minimum_bounding_radius(press) - peg == pytest.approx(
            clearance / 2, abs=0.01
        )
        assert peg - press.exterior.distance(press.centroid) == pytest.approx(0.1, abs=0.01)
    labels = hollows(piece, 1.4).difference(shapely.union_all(holes).buffer(0.05))
    assert labels.buffer(-0.29).buffer(0.3).area > 0.92 * labels.area > 40


def test_it_joins_a_kit_without_disturbing_it(folder):
    before = contents(folder)
    (plate,) = report("--fit-test", cwd=folder)["print"]
    after = contents(folder)
    assert all(after[name] == data for name, data in before.items() if "/" in name)
    assert plate["files"][0] in after and "fit-test" in plate["parts"]
    assert after["print-guide.pdf"] == before["print-guide.pdf"]
