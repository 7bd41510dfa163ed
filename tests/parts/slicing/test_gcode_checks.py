"""Each check of G-code, on PrusaSlicer's own and on copies that are broken on purpose."""

import re

import numpy as np
import pytest

from parts.guide.facts import Swap
from parts.mesh.mesh import Mesh
from parts.settings.hardware.beds import Area, Bed
from parts.settings.print_limits import STANDARD, PrintLimits
from parts.slicing.estimate import read_estimate
from parts.slicing.gcode_checks import gcode_faults
from parts.slicing.toolpaths import read_toolpaths
from tests.parts.gcode import read_layers
from tests.parts.slicing.profiles import sliced, written

BED = Bed(Area(0, 0, 180, 180))
#: A purge line off the bed, as a Prusa draws it.
START = r"G28\nG1 X0 Y-4 Z0.2\nG1 X60 E9\nG92 E0"


@pytest.fixture(scope="module")
def gcode(kit, tmp_path_factory):
    profile = written(
        tmp_path_factory.mktemp("checks"),
        start_gcode=START,
        end_gcode="G1 X200 Y200 E5",
        use_relative_e_distances=1,
        layer_gcode="G92 E0",
        first_layer_height=0.3,
    )
    return sliced(kit, profile, "insert-red")[0]


def faults(kit, gcode, bed=BED, limits=STANDARD, swaps=()):
    mesh = kit.meshes["insert-red"]
    meshes = [Mesh(mesh.vertices, mesh.faces)]
    return "; ".join(gcode_faults(read_toolpaths(gcode), meshes, bed, limits, swaps))


def before_layer(gcode, number, lines):
    layers = gcode.split(";LAYER_CHANGE\n")
    layers[number] = f"{lines}\n{layers[number]}"
    return ";LAYER_CHANGE\n".join(layers)


def test_the_printers_own_code_and_a_thicker_first_layer_pass(kit, gcode):
    assert "G1 X60 E9" in gcode and "G1 X200 Y200 E5" in gcode
    assert faults(kit, gcode) == ""


def test_it_reads_the_weight_and_the_layers_that_others_read(gcode):
    paths = read_toolpaths(gcode)
    assert paths.volume.sum() * 1.24 / 1000 == pytest.approx(read_estimate(gcode).grams, abs=0.02)
    assert paths.layer_tops.tolist() == [layer.z for layer in read_layers(gcode)]


@pytest.mark.parametrize(
    ("lines", "fault"),
    [
        (";TYPE:Skirt/Brim\nG1 X-0.5 Y90 E0.1", "the skirt or brim would leave the 180 × 180"),
        (";TYPE:Perimeter\nG1 X179.9 Y90 E0.1", "the parts would leave"),
        (";TYPE:Perimeter\nG1 X90 Y90\nG91\nG1 X95 E0.1\nG90", "reach x 8.* to 185.0"),
        (";TYPE:Perimeter\nG1 X5 Y80\nG2 X5 Y100 I0 J10 E0.1", "reach x -5.0 to"),
        (";TYPE:Perimeter\nG1 X5 Y80\nG2 X5 Y100 R10 E0.1", "reach x -5.0 to"),
        (";TYPE:Perimeter\nG1 X5 Y80\nG3 X5 Y100 I0 J10 E0.1", "^$"),
        (";TYPE:Wipe tower\nG1 X170 Y9\nG1 X230 E1", "the prime tower would leave"),
        (";TYPE:Wipe tower\nG1 X70 Y70\nG1 X110 E1\nG1 Y110 E1\nG1 X70 E1", "run into a part"),
        (";TYPE:Support material\nG1 X80 Y80 E0.1", "has supports"),
        (";COLOR_CHANGE,T0\nM600", r"before the layers \[2\], and belong before \[\]"),
    ],
)
def test_a_wrong_line_is_found(kit, gcode, lines, fault):
    assert re.search(fault, faults(kit, before_layer(gcode, 2, f"{lines}\n;TYPE:Perimeter")))


@pytest.mark.parametrize(
    ("other", "fault"),
    [
        ({"bed": Bed(BED.area, excluded=(Area(0, 0, 88, 88),))}, "where the printer cannot print"),
        ({"bed": Bed(Area(0, 0, 100, 100), is_round=True)}, "leave the round 100 mm bed"),
        ({"limits": PrintLimits(0.6, 0.2)}, "a 0.4 mm nozzle, and the parts are made for 0.6"),
        ({"limits": PrintLimits(0.4, 0.15)}, "layer 2 is 0.2 mm thick"),
        ({"swaps": [Swap("insert-red", 3, 0.7, "blue")]}, r"\[\], and belong before \[3\]"),
    ],
)
def test_gcode_for_another_printer_or_other_parts_is_found(kit, gcode, other, fault):
    assert re.search(fault, faults(kit, gcode, **other))


def test_the_nozzle_that_counts_is_that_of_the_tool_that_prints(kit, gcode):
    two = gcode.replace("; nozzle_diameter = 0.4", "; nozzle_diameter = 0.4,0.8")
    assert faults(kit, two) == ""
    assert "extruder 2 prints with a 0.8 mm" in faults(kit, before_layer(two, 2, "T1"))


@pytest.mark.parametrize("share", [0.3, 2])
def test_too_little_or_too_much_plastic_is_found(kit, gcode, share):
    scaled = re.sub(r"(?m)^(G1 X.* E)([\d.]+)", lambda m: f"{m[1]}{float(m[2]) * share:f}", gcode)
    assert "g of PLA, and need" in faults(kit, scaled)


def test_gcode_that_stops_early_or_is_unmarked_is_found(kit, gcode):
    first = ";LAYER_CHANGE".join(gcode.split(";LAYER_CHANGE")[:2])
    tall = kit.meshes["swimmer-red-1"]
    found = gcode_faults(read_toolpaths(first), [Mesh(tall.vertices, tall.faces)], BED, STANDARD)
    assert "it ends at a height of 0.3 mm" in found[-1]
    assert "nothing in it is marked" in faults(kit, gcode.replace(";TYPE:", ";"))


def test_offsets_and_volumetric_extrusion_are_undone():
    moves = ";LAYER_CHANGE\n;TYPE:Perimeter\nT1\nG1 X1 Y1 Z.3\nG1 X2 E3\nG92 E0\nG1 X3 E4\n"
    settings = "; extruder_offset = 0x0,20x5\n; z_offset = 0.1\n; use_volumetric_e = 1\n"
    paths = read_toolpaths(moves + settings)
    assert paths.lines[:, 1].tolist() == [[22, 6], [23, 6]] and paths.volume.tolist() == [3, 4]
    assert np.allclose(paths.z, 0.2)
