"""`--profile` and `--gcode`, with profiles that PrusaSlicer ships."""

import json
import re
import shutil
import sys

import numpy as np
import pytest

from parts import generate_kit
from parts.kit.jobs.request import Request
from parts.kit.run import build_kit
from parts.slicing.estimate import read_estimate
from parts.slicing.own_profile import read_profile
from parts.storage.stored_kit import read_config
from parts.validation.kit_checks import validate_kit
from rules_engine.errors import InputError, KitError
from tests.parts.gcode import read_layers
from tests.parts.kit.runs import guide_text
from tests.parts.kits import Kit, contents
from tests.parts.slicing.profiles import circle
from tests.parts.stock_profile import export_stock_profile
from tests.rules_engine.sheets.poppler import Pdf
from tests.support import program, run

TOOLS = ("perimeter_extruder", "infill_extruder", "solid_infill_extruder")


@pytest.fixture(scope="module")
def mini(tmp_path_factory):
    return export_stock_profile(tmp_path_factory.mktemp("my-profiles") / "mini.ini")


def edited(profile, path, **changes):
    lines = profile.read_text().splitlines()
    lines = [line for line in lines if line.split(" = ")[0] not in changes]
    lines += [f"{key} = {value}" for key, value in changes.items() if value is not None]
    path.write_text("\n".join(lines))
    return path


@pytest.fixture(scope="module")
def sliced(mini, tmp_path_factory):
    """Two inserts, on a bed whose origin is its middle, with a script that would leave a mark."""
    home = tmp_path_factory.mktemp("sliced")
    (home / "script").write_text(f"#!/bin/sh\ntouch {home}/ran\n")
    (home / "script").chmod(0o755)
    shape = "-90x-90,90x-90,90x90,-90x90"
    profile = edited(mini, home / "own.ini", bed_shape=shape, post_process=home / "script")
    flags = ["--part", "insert-red,insert-blue", "--profile", profile, "--gcode", "--json"]
    done = run("generate-parts", *flags, "-o", home / "kit")
    assert done.returncode == 0, done.stderr
    return Kit(home / "kit"), json.loads(done.stdout)


def test_the_gcode_is_the_profiles_and_the_guide_gives_its_true_figures(sliced):
    kit, report = sliced
    guide = " ".join(Pdf((kit.folder / "print-guide.pdf").read_bytes()).text.split())
    assert [entry["gcode"] for entry in report["print"]] == [
        "red/red.gcode",
        "blue/blue.gcode",
    ]
    for entry in report["print"]:
        gcode = (kit.folder / entry["gcode"]).read_text()
        assert 'M862.3 P "MINI"' in gcode
        walls = [point for loop in read_layers(gcode)[0].loops for point in loop.points]
        assert np.abs(walls).max() < 12
        true = read_estimate(gcode)
        assert report["estimate"]["plates"][entry["files"][0]] == vars(true)
        assert entry["gcode"] in guide
        assert f"{round(true.grams, 1):g} g · {round(true.seconds / 60)} min" in guide
    assert not (kit.folder.parent / "ran").exists()
    assert any("script was not run" in note for note in report["notes"])
    assert "the profile own.ini" in guide and str(kit.folder.parent) not in json.dumps(kit.manifest)


def slice_inserts(folder, profile, *colors, **more):
    own, parts = read_profile(profile), [f"insert-{color}" for color in colors]
    return build_kit(Request({}, folder, parts=parts, profile=own, gcode=True, **more))


@pytest.mark.parametrize("is_edited", [False, True])
def test_a_slicer_that_fails_costs_no_earlier_gcode(sliced, tmp_path, monkeypatch, is_edited):
    folder = shutil.copytree(sliced[0].folder, tmp_path / "kit")
    profile = sliced[0].folder.with_name("own.ini")
    if is_edited:
        (folder / "red" / "red.gcode").write_text("; with my pause")
    before = {path.read_bytes() for path in folder.rglob("*.gcode")}
    with monkeypatch.context() as patch:
        patch.setenv("PRUSA_SLICER", program("false"))
        for other in (
            profile,
            edited(profile, tmp_path / "wide.ini", bed_shape="0x0,250x0,250x210,0x210"),
        ):
            with pytest.raises(KitError, match="could not slice") as failure:
                slice_inserts(folder, other, "red", "blue", rebuild=True)
            assert "complete" not in str(failure.value)
            assert before < set(contents(folder).values())
    slice_inserts(folder, profile, "red", "blue")
    assert (folder / "red" / "red-yours.gcode").exists() == is_edited
    assert "M862.3" in (folder / "red" / "red.gcode").read_text()


def test_another_profile_puts_all_earlier_gcode_aside(sliced, tmp_path):
    folder = shutil.copytree(sliced[0].folder, tmp_path / "kit")
    before = {path.name: path.read_bytes() for path in folder.rglob("*.gcode")}
    other = edited(sliced[0].folder.with_name("own.ini"), tmp_path / "hot.ini", temperature=240)
    slice_inserts(folder, other, "red")
    assert contents(folder / "earlier") == before and not (folder / "blue/blue.gcode").exists()
    (made,) = Kit(folder).manifest["gcode"]
    assert "; temperature = 240" in (folder / made).read_text()
    assert "own.ini" not in guide_text(folder)


def test_edited_gcode_that_left_the_kit_stops_no_later_run(sliced, tmp_path):
    folder = shutil.copytree(sliced[0].folder, tmp_path / "kit")
    (folder / "red" / "red.gcode").write_text("; mine")
    generate_kit(folder, parts=["insert-red"], printer="prusa-mk4")
    slice_inserts(folder, sliced[0].folder.with_name("own.ini"), "red")
    assert (folder / "red" / "red-yours.gcode").read_text() == "; mine"


def test_gcode_stays_only_while_its_plate_does_and_is_checked(sliced, tmp_path):
    folder = shutil.copytree(sliced[0].folder, tmp_path / "kit")
    generate_kit(folder, parts=["insert-red"])
    assert len(list(folder.rglob("*.gcode"))) == 2
    # With a swimmer on it, the red plate is another print.
    result = build_kit(Request({}, folder, parts=["swimmer-red-1"]))
    assert list(Kit(folder).manifest["gcode"]) == ["blue/blue.gcode"]
    assert not (folder / "red/red.gcode").exists()
    assert any("is kept: earlier/red.gcode" in note for note in result.notes)
    (folder / "blue" / "blue.gcode").write_text("G28")
    faults = validate_kit(folder, "plouf", ["blue"]).faults
    assert any(fault.startswith("blue/blue.gcode is damaged") for fault in faults)


def test_no_stored_file_and_no_earlier_run_brings_a_profile_in(sliced, mini, tmp_path):
    folder = shutil.copytree(sliced[0].folder, tmp_path / "kit")
    with pytest.raises(InputError, match="--gcode needs --profile"):
        build_kit(Request(output=folder, parts=["insert-red"], gcode=True))
    (tmp_path / "kit.toml").write_text(f"profile = '{mini}'")
    with pytest.raises(InputError, match="unknown setting 'profile'"):
        read_config(tmp_path / "kit.toml")
    manifest = Kit(folder).manifest
    manifest["settings"]["profile"] = str(mini)
    (folder / "manifest.json").write_text(json.dumps(manifest))
    with pytest.raises(InputError, match="unknown setting 'profile'"):
        generate_kit(folder, parts=["insert-red"])


def test_a_slicer_that_fails_after_writing_leaves_the_kit_and_no_gcode(mini, tmp_path, monkeypatch):
    figures = "; total filament used [g] = 1\\n; estimated printing time (normal mode) = 1m"
    slicer = tmp_path / "slicer"
    slicer.write_text(
        f"#!{sys.executable}\nimport sys\n"
        f"if sys.argv[2:]: open(sys.argv[-2], 'w').write('{figures}')\nsys.exit('disk full')\n"
    )
    slicer.chmod(0o755)
    monkeypatch.setenv("PRUSA_SLICER", str(slicer))
    folder, own = tmp_path / "kit", read_profile(mini)
    with pytest.raises(
        KitError, match=r"could not slice .*disk full.\n.*was written, but without new G-code"
    ):
        build_kit(Request({}, folder, ["red"], profile=own, gcode=True))
    assert not validate_kit(folder, "plouf", ["red"]).faults and not list(folder.rglob("*.gcode"))


@pytest.mark.parametrize(
    ("changes", "supplied"),
    [
        ({}, {"bed": "180x180x180", "nozzle": 0.4, "layer_height": 0.2}),
        ({"nozzle_diameter": "0.6,0.4", "layer_height": 0.3}, {"nozzle": 0.6, "layer_height": 0.3}),
        (
            {"nozzle_diameter": "0.6,0.4"} | dict.fromkeys(TOOLS, 2),
            {"nozzle": 0.4},
        ),
        ({"bed_shape": circle(100, 0)}, {"bed": "round200x180"}),
        ({"bed_shape": circle(90, 90)}, {"bed": "round180x180@0x0"}),
        ({"bed_shape": "3x3,228x3,228x228,3x228"}, {"bed": "225x225x180@3x3"}),
        ({"bed_shape": "100x0,0x100,-100x0,0x-100"}, {"bed": "100x100x180@-50x-50"}),
    ],
)
def test_it_supplies_the_bed_the_nozzle_and_the_layers(mini, tmp_path, changes, supplied):
    assert (
        supplied.items() <= read_profile(edited(mini, tmp_path / "p", **changes)).supplied.items()
    )


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (
            {"bed_shape": None, "nozzle_diameter": None},
            "lacks bed_shape, nozzle_diameter; .*Export",
        ),
        ({"bed_shape": "0x0,nanx1"}, "is not the outline of a bed"),
        ({"printer_technology": "SLA"}, "not for a filament printer"),
        ({"nozzle_diameter": 0.8}, "nozzle '0.8' is out of range"),
        (
            {"nozzle_diameter": "0.4,0.8"} | dict.fromkeys(TOOLS, 2),
            "extruder 2 prints the parts, and its nozzle '0.8' is out of range",
        ),
        ({"nozzle_diameter": "0.4,0.6", "infill_extruder": 2}, "0.4 mm in extruder 1 and 0.6 mm"),
        ({"printable_area": "0x0,1x1"}, "OrcaSlicer or Bambu Studio.*Leave out --profile"),
        ({"[print:mine]\nx": 1}, "bundle of presets"),
        ({"notes": "x" * 1_000_000}, "too large"),
    ],
    ids=range(9),
)
def test_a_file_that_will_not_do_names_the_cause(mini, tmp_path, changes, message):
    with pytest.raises(InputError, match=rf"bad\.ini.*{message}"):
        read_profile(edited(mini, tmp_path / "bad.ini", **changes))


def test_flags_may_add_to_it_but_not_contradict_it(mini):
    own = read_profile(mini)
    agreed = own.with_flags({"printer": "bambu-a1-mini", "nozzle": 0.4})
    assert "bed" not in agreed and agreed["slicer"] == "prusa"
    with pytest.raises(InputError) as refusal:
        own.with_flags({"printer": "prusa-xl", "layer_height": 0.1})
    assert re.findall(r"--[a-z-]+", str(refusal.value)) == ["--layer-height", "--printer"]
