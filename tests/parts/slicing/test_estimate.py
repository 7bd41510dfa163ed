import json
import os
import sys

import pytest

from parts.kit.jobs.request import Request
from parts.kit.run import build_kit
from parts.slicing import estimate, slicer
from parts.slicing.finding import find_slicer
from parts.validation.kit_checks import validate_kit
from rules_engine.errors import KitError
from tests.support import program, run


def fake_slicer(path, code):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!{sys.executable}\n{code}\n")
    path.chmod(0o755)
    return str(path)


def test_grams_and_time_come_from_the_real_slicer(kit, tmp_path):
    program("prusa-slicer")
    flags = ["--part", "coin-red", "--part", "insert-red", "--estimate", "--json"]
    figures = json.loads(run("generate-parts", *flags, "-o", tmp_path).stdout)["estimate"]
    solid_grams = kit.meshes["insert-red"].volume * 1.24 / 1000
    assert figures["filaments"]["red"]["grams"] == pytest.approx(solid_grams, rel=0.15)
    assert (
        figures["total"]["seconds"] == sum(p["seconds"] for p in figures["plates"].values()) > 300
    )


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("import sys; sys.exit('out of cheese')", "could not slice red/red.3mf: out of cheese"),
        (
            "print('10 => Working\\nThe cause\\nA detail'); raise SystemExit(1)",
            "could not slice red/red.3mf: The cause. A detail.",
        ),
        ("import os; os.kill(os.getpid(), 9)", "red/red.3mf: it crashed, with code -9"),
        ("import time; time.sleep(60)", "did not finish red/red.3mf in 1 seconds"),
        (None, "needs PrusaSlicer: install it"),
    ],
)
def test_a_slicer_that_fails_hangs_or_is_absent_leaves_the_kit(
    tmp_path, monkeypatch, code, message
):
    monkeypatch.setattr(slicer, "TIMEOUT_SECONDS", 1)
    monkeypatch.setenv("PATH", str(tmp_path))
    if code:
        fake_slicer(tmp_path / "prusa-slicer", code)
    with pytest.raises(KitError, match=message):
        build_kit(Request(output=tmp_path / "kit", colors=["red"], estimate=True))
    assert not validate_kit(tmp_path / "kit", "plouf", ["red"]).faults


@pytest.mark.parametrize(
    "place",
    [
        "Applications/Original Prusa Drivers/PrusaSlicer.app/Contents/MacOS/PrusaSlicer",
        "Prusa3D/PrusaSlicer/prusa-slicer-console.exe",
    ],
)
def test_it_is_found_where_macos_and_windows_install_it(tmp_path, monkeypatch, place):
    for name in ("HOME", "PROGRAMFILES"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("PATH", os.devnull)
    installed = fake_slicer(tmp_path / place, "")
    assert find_slicer(tmp_path) == [installed]


def test_times_of_more_than_a_day_are_read():
    gcode = (
        "; total filament used [g] = 1.50\n; estimated printing time (normal mode) = 1d 2h 3m 4s"
    )
    assert estimate.read_estimate(gcode) == estimate.Estimate(1.5, 93784)
