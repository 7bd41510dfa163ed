import re
import shutil
import zipfile

import pytest

from parts.formats.archive import zipped
from parts.validation.kit_checks import validate_kit
from tests.parts.kits import build

UPRIGHT = "1 0 0 0 1 0 0 0 1"


@pytest.fixture(scope="module")
def red(tmp_path_factory):
    return build(tmp_path_factory.mktemp("red"), style="kids", colors=["red"], printer="p1s")


def findings_after(red, folder, pattern, replacement):
    plate = shutil.copytree(red.folder, folder / "kit") / "red" / "red.3mf"
    with zipfile.ZipFile(plate) as package:
        files = {name: package.read(name) for name in package.namelist()}
    model = files["3D/3dmodel.model"].decode()
    files["3D/3dmodel.model"] = re.sub(pattern, replacement, model, count=1)
    plate.write_bytes(zipped(files))
    return validate_kit(folder / "kit", "plouf", ["red"])


@pytest.mark.parametrize(
    ("transform", "fault"),
    [
        ("2 0 0 0 1 0 0 0 0.5 50 200 0", "is stretched"),
        ("1 0 0 0 1 0 0.3 0 1 50 200 0", "is stretched"),
        ("1 0 0 0 0 1 0 -1 0 50 200 9", "is tipped over"),
        (f"{UPRIGHT} 50 200 0.2", "floats 0.20 mm above the bed"),
        (f"{UPRIGHT} 50 200 -1", "is sunk 1.00 mm into the bed"),
        (f"{UPRIGHT} 250 200 0", "leaves the 256 × 256 mm bed by 3.0 mm"),
        (f"{UPRIGHT} 20 20 0", "lies where the printer cannot print, in x 0 to 18, y 0 to 28"),
        (f"{UPRIGHT} 132 132 0", "overlaps"),
    ],
)
def test_a_part_that_would_not_print_where_it_lies_is_found(red, tmp_path, transform, fault):
    findings = findings_after(red, tmp_path, r'transform="[^"]*"', f'transform="{transform}"')
    (found,) = findings.faults
    assert found.startswith(f"red/red.3mf: swimmer-red-1 {fault}")
    assert "--color red" in findings.remedies[0].command


def test_a_plate_in_another_unit_is_found(red, tmp_path):
    (found,) = findings_after(red, tmp_path, "millimeter", "inch").faults
    assert "not part of the kit" in found


def test_a_part_may_be_moved_and_turned(red, tmp_path):
    turned = 'transform="0.6 0.8 0 -0.8 0.6 0 0 0 1 50 200 0"'
    assert findings_after(red, tmp_path, r'transform="[^"]*"', turned).faults == []
