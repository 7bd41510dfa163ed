"""Real slicers and validators, on the real files."""

import re
import subprocess
import zipfile

import numpy as np
import pytest
import trimesh
from manifold3d import Manifold

from parts.formats.archive import zipped
from parts.slicing.estimate import read_estimate
from parts.slicing.forecast import Estimate
from tests.parts import slicers
from tests.parts.gcode import read_layers
from tests.parts.kits import build, mesh_of
from tests.support import ROOT, program

_sliced = {}


def sliced_plate(kit, plate):
    path = kit.folder / plate["file"]
    if (data := path.read_bytes()) not in _sliced:
        slicers.prusa_repairs_nothing(path, len(plate["parts"]))
        gcode = slicers.plate_gcode(kit, plate)
        moves = re.findall(r"^G1 X([\d.]+) Y([\d.]+) E", gcode, re.MULTILINE)
        low, high = trimesh.load_scene(path).bounds
        for axis, values in enumerate(zip(*moves, strict=True)):
            assert min(map(float, values)) == pytest.approx(low[axis], abs=0.6), "it was moved"
            assert max(map(float, values)) == pytest.approx(high[axis], abs=0.6), "it was moved"
        _sliced[data] = read_estimate(gcode)
    return _sliced[data]


def sliced_kit(kit):
    return sum((sliced_plate(kit, plate) for plate in kit.manifest["plates"]), Estimate(0, 0))


def test_every_plate_slices_as_it_is_and_within_15_percent_of_its_guide(kit_to_slice):
    pdf = kit_to_slice.folder / "print-guide.pdf"
    text = subprocess.check_output([program("pdftotext"), "-raw", pdf, "-"], text=True)
    said = re.findall(r"([\d.]+) g · (?:(\d+) h )?(\d+) min\s+(\S+\.3mf)", text)
    plates = {plate["file"]: plate for plate in kit_to_slice.manifest["plates"]}
    assert [file for *_, file in said] == list(plates)
    for grams, hours, minutes, file in said:
        sliced = sliced_plate(kit_to_slice, plates[file])
        assert float(grams) == pytest.approx(sliced.grams, rel=0.15), file
        seconds = int(hours or 0) * 3600 + int(minutes) * 60
        assert seconds == pytest.approx(sliced.seconds, rel=0.15), file


@pytest.mark.parametrize(
    ("page", "pattern"),
    [
        ("README.md", r"(\d+) g of PLA and (\d+) h (\d+) min"),
        ("docs/toy.md", r"default kit \| ([\d.]+) g \| (\d+) h (\d+) min"),
    ],
)
def test_the_default_kit_takes_what_the_manual_says(kit, page, pattern):
    total = sliced_kit(kit)
    grams, hours, minutes = re.search(pattern, (ROOT / page).read_text("utf-8")).groups()
    assert total.grams == pytest.approx(float(grams), rel=0.03)
    assert total.seconds == pytest.approx(int(hours) * 3600 + int(minutes) * 60, rel=0.03)


def test_the_default_kit_keeps_to_its_budget(kit):
    total = sliced_kit(kit)
    assert total.grams <= 118 and total.seconds <= 7.5 * 3600
    assert len(kit.manifest["plates"]) <= 9
    assert sum(path.stat().st_size for path in kit.folder.rglob("*.stl")) <= 16e6


def test_admesh_has_nothing_to_fix_in_any_stl(each_kit):
    for part in each_kit.parts.values():
        slicers.admesh_fixes_nothing(each_kit.folder / part["stl"])


@pytest.mark.thorough
@pytest.mark.parametrize("told_apart_by", ["kind", "id"])
def test_curaengine_fills_every_layer(kit_to_slice, told_apart_by, tmp_path):
    kit = kit_to_slice
    for part in {part[told_apart_by]: part for part in kit.parts.values()}.values():
        path, height = kit.folder / part["stl"], kit.meshes[part["id"]].extents[2]
        if path.read_bytes() not in _sliced:
            layers = _sliced[path.read_bytes()] = slicers.cura_layers(path, tmp_path)
            assert layers == pytest.approx(height / 0.2, abs=1.01), part["id"]


def test_every_plate_passes_the_strict_reader_with_names_colours_and_thumbnail(each_kit):
    for plate in each_kit.manifest["plates"]:
        model = slicers.lib3mf_finds_nothing_wrong(each_kit.folder / plate["file"])
        assert model.HasPackageThumbnailAttachment()
        objects, names = model.GetMeshObjects(), []
        while objects.MoveNext():
            names.append(objects.GetCurrentMeshObject().GetName())
            group, index, _ = objects.GetCurrentMeshObject().GetObjectLevelProperty()
            shade = model.GetBaseMaterialGroupByID(group).GetDisplayColor(index)
            wanted = each_kit.settings.palette[plate["filament"]].rgb
            assert (shade.Red, shade.Green, shade.Blue) == wanted
        assert names == plate["parts"]


@pytest.mark.thorough
def test_a_rear_seam_runs_down_each_swimmers_back_whatever_its_number(kids_kit, tmp_path):
    kit = kids_kit

    def bearings(plate):
        """From each swimmer's middle to where each of its outer walls starts, in degrees."""
        graph = trimesh.load_scene(plate).graph
        middles = [complex(*graph[node][0][:2, 3]) for node in graph.nodes_geometry]
        height, nozzle, found = 0, 0, []
        for line in slicers.prusa_gcode(plate, kit, tmp_path).split("\n"):
            if line.startswith(";Z:"):
                height = float(line[3:])
            elif move := re.match(r"G1 X([\d.]+) Y([\d.]+)", line):
                nozzle = complex(float(move[1]), float(move[2]))
            elif line.startswith(";TYPE:External") and 2 < height < 26:
                found.append(min((nozzle - middle for middle in middles), key=abs))
        return np.angle(found, deg=True)

    plate, bare = kit.folder / "red" / "red.3mf", tmp_path / "bare.3mf"
    with zipfile.ZipFile(plate) as package:
        names = [name for name in package.namelist() if not name.endswith(".config")]
        bare.write_bytes(zipped({name: package.read(name) for name in names}))
    assert np.mean(np.abs(bearings(plate) - 90) < 30) > 0.9
    assert np.mean(np.abs(bearings(bare) - 90) < 30) < 0.9


@pytest.mark.thorough
def test_every_kids_coin_has_its_seam_at_the_rear(kids_kit):
    (plate,) = (plate for plate in kids_kit.manifest["plates"] if "coin-red" in plate["parts"])
    for layer in read_layers(slicers.plate_gcode(kids_kit, plate))[:20:4]:
        coins = [loop for loop in layer.islands if 25 < np.ptp(loop.points, axis=0).max() < 28]
        assert len(coins) == 6
        assert all(coin.points[:, 1].max() - coin.seam[1] < 1 for coin in coins)


@pytest.mark.parametrize(("style", "minutes"), [("animals", 25), ("kids", 20)])
def test_the_fit_test_is_a_short_print(tmp_path, style, minutes):
    kit = build(tmp_path / "kit", parts=["fit-test"], style=style)
    (plate,) = kit.manifest["plates"]
    assert sliced_plate(kit, plate).seconds < minutes * 60


def test_the_slicers_notice_a_broken_part(kids_kit, tmp_path):
    kit = kids_kit
    swimmer, broken = kit.meshes["swimmer-red-1"], tmp_path / "broken.stl"
    trimesh.Trimesh(swimmer.vertices, swimmer.faces[5:]).export(broken)
    with pytest.raises(AssertionError):
        slicers.admesh_fixes_nothing(broken)
    with pytest.raises(AssertionError):
        slicers.prusa_repairs_nothing(broken, 1)

    arms_out = Manifold.cube((30, 2, 2), center=True).translate((0, 0, 19))
    mesh_of(kit.solids["swimmer-red-1"] + arms_out).export(broken)
    with pytest.raises(AssertionError, match=r"broken\.stl"):
        slicers.needs_no_support(broken, kit, tmp_path)

    beheaded = Manifold.cube((30, 30, 3), center=True).translate((0, 0, 13))
    mesh_of(kit.solids["swimmer-red-1"] - beheaded).export(broken)
    assert slicers.cura_layers(broken, tmp_path) < swimmer.extents[2] / 0.2 - 10


def test_the_strict_reader_notices_a_missing_triangle(kit, tmp_path):
    with zipfile.ZipFile(kit.folder / "red" / "red.3mf") as package:
        files = {name: package.read(name) for name in package.namelist()}
    files["3D/3dmodel.model"] = re.sub(rb"<triangle .*?/>", b"", files["3D/3dmodel.model"], count=1)
    (tmp_path / "open.3mf").write_bytes(zipped(files))
    with pytest.raises(AssertionError):
        slicers.lib3mf_finds_nothing_wrong(tmp_path / "open.3mf")
