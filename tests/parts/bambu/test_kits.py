"""Whole kits, sliced with Bambu Studio's engine."""

import pytest

from parts import generate_kit
from parts.slicing.cost import plate_cost
from tests.parts import slicers
from tests.parts.bambu import engine
from tests.parts.bambu.projects import kit_project
from tests.support import thorough

pytestmark = pytest.mark.bambu

KITS = {
    "a1-mini": {"printer": "bambu-a1-mini"},
    "a1-mini-eyes": {"printer": "bambu-a1-mini", "details": "eyes"},
    "p1s": {"printer": "bambu-p1s"},
    "p1s-eyes": {"printer": "bambu-p1s", "details": "eyes"},
    "p1s-frogs": {"printer": "bambu-p1s", "details": "eyes", "colors": ["green"]},
    "x1c-full": {
        "printer": "bambu-x1c",
        "details": "full",
        "multi_material": True,
        "colors": ["green", "neutral"],
    },
    "a1-mini-four-spools": {
        "printer": "bambu-a1-mini",
        "spools": "white,black,blue,red",
        "details": "eyes",
        "multi_material": True,
    },
    "a1-plumbs": {"printer": "bambu-a1", "game": "plumbs", "multi_material": True},
}


def project_and_report(folder, kit, *flags):
    project = kit_project(folder, **KITS[kit])
    return project, engine.sliced(project.file, *flags)


def slices_cleanly(report):
    faults = {it["name"]: [it.get("error"), *it["warnings"]] for it in report["plates"]}
    assert not any(map(any, faults.values())), faults


def costs_are_near(project, report):
    costs = [plate_cost(plate, project.meshes, project.settings) for plate in project.plates]
    for cost, plate in zip(costs, report["plates"], strict=True):
        assert cost.grams == pytest.approx(plate["grams"], rel=0.12), plate["name"]
        assert cost.seconds == pytest.approx(plate["seconds"], rel=0.12), plate["name"]
        assert cost.changes == pytest.approx(plate["changes"], rel=0.12, abs=1), plate["name"]
    purged = sum(plate["flushed_grams"] + plate["tower_grams"] for plate in report["plates"])
    assert sum(cost.purge_grams for cost in costs) == pytest.approx(purged, rel=0.12, abs=1)


@pytest.mark.thorough
def test_the_default_kit_keeps_to_its_budget_on_a_stock_a1_mini(tmp_path):
    """Plate by plate, with the presets that the engine starts with."""
    project = kit_project(tmp_path, **KITS["a1-mini"])
    files = (project.file.parent / plate.file for plate in project.plates)
    plates = [engine.sliced(file)["plates"][0] for file in files]
    assert sum(plate["grams"] for plate in plates) <= 118
    assert sum(plate["seconds"] for plate in plates) <= 6 * 3600


@pytest.mark.parametrize("kit", ["p1s-frogs", *thorough(*(it for it in KITS if it != "p1s-frogs"))])
class TestWithStockPresets:
    def test_every_plate_slices_with_no_warning_or_error(self, tmp_path, kit):
        project, report = project_and_report(tmp_path, kit)
        slices_cleanly(report)
        slicers.lib3mf_finds_nothing_wrong(project.file)

    def test_each_plate_prints_its_own_parts_in_its_own_filaments(self, tmp_path, kit):
        project, report = project_and_report(tmp_path, kit)
        spools = project.settings.spool_colors
        for plate, found in zip(project.plates, report["plates"], strict=True):
            assert found["objects"] == list(plate.part_ids)
            shades = {spools[body.filament].shade.upper() for body in plate.bodies}
            assert {report["colors"][slot - 1] for slot in found["filaments"]} == shades
            assert not engine.pauses(engine.gcode_of(found))

    def test_each_plates_cost_is_within_12_percent(self, tmp_path, kit):
        costs_are_near(*project_and_report(tmp_path, kit))


@pytest.mark.parametrize("kit", ["a1-mini", *thorough("a1-mini-eyes", "p1s", "p1s-eyes")])
def test_no_plate_gets_supports_when_they_are_on(tmp_path, kit):
    _, report = project_and_report(tmp_path, kit, *engine.FOR_READING)
    slices_cleanly(report)
    for plate in report["plates"]:
        gcode = engine.gcode_of(plate)
        assert engine.setting(gcode, "enable_support") == "1"
        assert "; FEATURE: Support" not in gcode, plate["name"]


@pytest.mark.thorough
@pytest.mark.parametrize(
    "settings",
    [
        *({"printer": f"bambu-{model}"} for model in ("a2l", "p2s", "x1e", "h2s")),
        {"printer": "bambu-a1", "nozzle": 0.6},
        {"printer": "bambu-p1s", "nozzle": 0.2},
        {"printer": "bambu-x1c", "layer_height": 0.12},
    ],
    ids=str,
)
def test_the_cost_is_as_near_for_other_printers_nozzles_and_layers(tmp_path, settings):
    project = kit_project(tmp_path, colors=["green"], details="eyes", **settings)
    report = engine.sliced(project.file)
    slices_cleanly(report)
    costs_are_near(project, report)


@pytest.mark.parametrize(
    ("settings", "pause"),
    [
        ({"printer": "bambu-a1-mini"}, (5, 1.0)),
        pytest.param(
            {"printer": "bambu-p1s", "layer_height": 0.28}, (4, 1.12), marks=pytest.mark.thorough
        ),
    ],
    ids=str,
)
def test_the_two_color_lid_pauses_before_its_first_colored_layer(tmp_path, settings, pause):
    project = kit_project(tmp_path, two_color_lid=True, **settings)
    number = project.number_of("lid")
    (swap,) = project.plates[number - 1].swaps
    (plate,) = engine.sliced(project.file, "--plate", str(number))["plates"]
    assert engine.pauses(engine.gcode_of(plate)) == [(swap.layer, swap.height)] == [pause]


def test_a_looser_two_color_lid_pauses_too(tmp_path):
    generate_kit(tmp_path, parts=["lid"], printer="bambu-a1-mini", two_color_lid=True)
    generate_kit(tmp_path, parts=["lid"], clearance=0.3)
    (plate,) = engine.sliced(tmp_path / "spares" / "lid-clearance-0.3.3mf")["plates"]
    assert engine.pauses(engine.gcode_of(plate)) == [(5, 1.0)]
