"""A project names only presets that Bambu Studio has, and leaves the printer's unmodified."""

import json
from functools import cache
from itertools import product

import pytest

from parts.settings.hardware.bambu_presets import presets_for
from parts.settings.hardware.printers import PRINTERS
from parts.settings.print_limits import PrintLimits
from tests.parts.bambu import engine
from tests.parts.bambu.projects import kit_project

TWO_NOZZLES = {"bambu-x2d", "bambu-h2c", "bambu-h2d", "bambu-h2d-pro"}
BAMBUS = [name for name, printer in PRINTERS.items() if printer.maker == "Bambu Lab"]
ONE_NOZZLE = [name for name in BAMBUS if name not in TWO_NOZZLES]
NOZZLES = (0.2, 0.4, 0.6)
QUICK = {("bambu-a1-mini", 0.4), ("bambu-x1", 0.6)}


@cache
def stock_presets():
    found = (json.loads(path.read_bytes()) for path in engine.profiles_folder().rglob("*.json"))
    return {preset["name"]: preset for preset in found if "name" in preset}


def stock(name):
    """With all that it inherits."""
    preset = stock_presets()[name]
    return (stock(preset["inherits"]) if preset.get("inherits") else {}) | preset


def opens_with_stock_presets(project, modified=()):
    report = engine.sliced(project.file, *engine.NO_PLATE)
    presets = presets_for(project.settings.printer, project.settings.limits)
    assert report["is_project"] and not report["invalid_values"]
    assert report["unknown_presets"] == [], "unknown presets"
    assert report["modified"] == {"printer": [], "filament": [], "process": list(modified)}
    assert report["presets"]["printer"] == presets.printer
    assert report["presets"]["process"] == presets.process
    assert set(report["presets"]["filaments"]) == {presets.filament}
    assert report["bed_type"] == presets.bed_type


def test_only_bambu_printers_with_one_nozzle_of_a_stock_size_have_presets():
    for printer, nozzle in product([None, *PRINTERS], (0.2, 0.25, 0.4, 0.5, 0.6)):
        presets = presets_for(printer, PrintLimits(nozzle, nozzle / 2))
        assert bool(presets) == (printer in ONE_NOZZLE and nozzle in NOZZLES), (printer, nozzle)


@pytest.mark.parametrize(("layer", "stock_layer"), [(0.2, 0.2), (0.15, 0.16), (0.3, 0.28)])
def test_the_process_is_the_nearest(layer, stock_layer):
    process = presets_for("bambu-p1s", PrintLimits(0.4, layer)).process
    assert process.startswith(f"{stock_layer:.2f}mm ")


@pytest.mark.bambu
def test_the_printers_without_presets_have_two_nozzles():
    machines = {name: stock(f"{PRINTERS[name].name} 0.4 nozzle") for name in BAMBUS}
    assert {name for name, it in machines.items() if len(it["nozzle_diameter"]) > 1} == TWO_NOZZLES


@pytest.mark.bambu
@pytest.mark.parametrize("printer", ONE_NOZZLE)
def test_every_name_is_a_stock_preset_for_that_printer(printer):
    for nozzle, hundredths in product(NOZZLES, range(8, 33)):
        if (layer := hundredths / 100) > 0.75 * nozzle + 1e-6:
            continue
        presets = presets_for(printer, PrintLimits(nozzle, layer))
        machine, bed = stock(presets.printer), PRINTERS[printer].bed
        assert machine["printer_model"] == presets.model
        assert machine["printable_area"] == [f"{x}x{y}" for x, y in bed.corners]
        assert machine["nozzle_volume"][0] == str(presets.nozzle_volume)
        assert stock(presets.model)["default_bed_type"] == presets.bed_type
        for name in (presets.process, presets.filament):
            assert presets.printer in stock(name)["compatible_printers"], name
        heights = [
            float(stock(name)["layer_height"])
            for name, preset in stock_presets().items()
            if preset.get("type") == "process"
            and presets.printer in preset.get("compatible_printers", ())
        ]
        assert float(stock(presets.process)["layer_height"]) == presets.layer
        assert abs(presets.layer - layer) < min(abs(it - layer) for it in heights) + 1e-6


@pytest.mark.bambu
@pytest.mark.parametrize(
    ("printer", "nozzle"),
    [
        pytest.param(*case, marks=() if case in QUICK else pytest.mark.thorough)
        for case in product(ONE_NOZZLE, NOZZLES)
    ],
)
def test_the_project_opens_with_stock_presets(tmp_path, printer, nozzle):
    opens_with_stock_presets(kit_project(tmp_path, colors=["red"], printer=printer, nozzle=nozzle))


@pytest.mark.bambu
def test_another_layer_height_is_the_only_change_to_the_process(tmp_path):
    project = kit_project(tmp_path, colors=["red"], printer="bambu-a1", layer_height=0.3)
    # The engine lists the name of a process whenever it has a change.
    changed = ["initial_layer_print_height", "layer_height", "print_settings_id"]
    opens_with_stock_presets(project, changed)
    gcode = engine.gcode_of(engine.sliced(project.file)["plates"][0])
    assert "; Z_HEIGHT: 0.3\n" in gcode and "; Z_HEIGHT: 0.6\n" in gcode


@pytest.mark.bambu
def test_an_unknown_preset_name_would_fail(tmp_path):
    project = kit_project(tmp_path, colors=["red"], printer="bambu-a1-mini")
    with pytest.raises(AssertionError, match="unknown presets"):
        opens_with_stock_presets(project.with_settings(printer_settings_id="Bambu Lab A1 Mini"))
