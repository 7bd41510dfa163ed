"""G-code belongs to its printer and its profile."""

import re

import pytest

from parts.validation.kit_checks import validate_kit
from tests.parts.kit.runs import guide_text, report
from tests.parts.kits import Kit, contents
from tests.parts.slicing import profiles
from tests.support import program

pytestmark = pytest.mark.thorough

MK3S = {"bed_shape": "0x0,250x0,250x210,0x210", "max_print_height": 210}


@pytest.fixture(autouse=True)
def slicer():
    program("prusa-slicer")


def sliced(home, *flags, **profile):
    slicing = ["--profile", profiles.written(home, **MK3S | profile), "--gcode"]
    done = report("--part", "insert-red", *slicing, *flags, "-o", "kit", cwd=home)
    return (home / "kit" / done["print"][0]["gcode"]).read_bytes()


def test_it_stays_until_the_profile_or_the_printer_changes(tmp_path):
    kit, flags = tmp_path / "kit", ["--part", "insert-red", "-o", "kit"]
    report(*flags, "--printer", "prusa-mk3s", cwd=tmp_path)
    first = sliced(tmp_path)
    settings = Kit(kit).manifest["settings"]
    assert [settings[it] for it in ("printer", "slicer", "layer_height")] == [
        "prusa-mk3s",
        None,
        None,
    ]
    before = contents(kit)
    assert sliced(tmp_path) == first and contents(kit) == before
    assert report(*flags, "--lang", "de", cwd=tmp_path)["print"][0]["gcode"] == "red/red.gcode"

    hotter = sliced(tmp_path, temperature=231)
    assert b"S231" in hotter and contents(kit)["earlier/red.gcode"] == first
    assert report(*flags, "--printer", "prusa-mk4", cwd=tmp_path)["print"][0]["gcode"] is None
    assert contents(kit)["earlier/red-2.gcode"] == hotter and not (kit / "red/red.gcode").exists()
    assert "gcode" not in guide_text(kit) and not validate_kit(kit, "plouf", ["green"]).notes


def test_another_profile_for_a_spare_takes_the_kits_gcode_off_the_list(tmp_path):
    first = sliced(tmp_path)
    slicing = ["--profile", profiles.written(tmp_path, **MK3S, temperature=231), "--gcode"]
    (spare,) = report("--part", "insert-blue", *slicing, "-o", "kit", cwd=tmp_path)["print"]
    assert spare["gcode"] == "spares/insert-blue.gcode"
    assert not any(plate["gcode"] for plate in Kit(tmp_path / "kit").manifest["plates"])
    assert contents(tmp_path / "kit")["earlier/red.gcode"] == first


def test_it_holds_no_login_and_no_path(tmp_path):
    private = ("print_host", "printhost_user", "printhost_password", "printhost_apikey")
    private += ("printhost_cafile", "bed_custom_texture")
    gcode = sliced(tmp_path, **dict.fromkeys(private, "hunter2"), notes="visible")
    assert b"visible" in gcode and tmp_path.name.encode() not in gcode
    assert not any(b"hunter2" in data for data in contents(tmp_path / "kit").values())


@pytest.mark.parametrize(("given", "height"), [("100%", 0.2), ("150%", 0.3)])
def test_a_first_layer_in_percent_slices(tmp_path, given, height):
    gcode = sliced(tmp_path, first_layer_height=given).decode()
    assert float(re.search(r"(?m)^;Z:(.*)", gcode)[1]) == height


def test_a_whole_kit_gets_the_gcode_of_its_fit_test(tmp_path):
    slicing = ["--profile", profiles.written(tmp_path, **MK3S), "--gcode"]
    done = report("--game", "plumbs", *slicing, "-o", ".", cwd=tmp_path)
    assert "extras/fit-test/fit-test.gcode" in done["files"] and len(done["print"]) == 1
    assert "extras/fit-test/fit-test.gcode" in guide_text(tmp_path)


def test_a_cleared_setting_is_left_to_the_profile(tmp_path):
    sliced(tmp_path, "--layer-height", "", "--printer", "", layer_height=0.15)
    settings = Kit(tmp_path / "kit").manifest["settings"]
    assert (settings["layer_height"], settings["bed"]) == (0.15, "250x210x210")
