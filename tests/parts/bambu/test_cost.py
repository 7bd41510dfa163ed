"""What filament changes add to a plate's cost, on each kind of printer."""

import pytest

from parts.planning.plates import Plate
from parts.slicing.cost import Cost, plate_cost
from parts.slicing.forecast import forecast
from tests.parts.bambu.blocks import block, settings_for

MESHES = {}


def cost_of(spools, printer, **values):
    """Ten layers, each with all of these spools."""
    entry = block("row", spools, 90, 90, MESHES)
    plate = Plate("row.3mf", tuple(spools), (entry,), multi_material=len(spools) > 1)
    return plate_cost(plate, MESHES, settings_for(printer, details="eyes", **values))


@pytest.mark.parametrize("printer", [None, "prusa-mk4", "bambu-h2d"])
def test_without_presets_the_parts_share_is_the_reference_profiles(printer):
    parts = forecast([MESHES[block("row", ["red", "blue"], 0, 0, MESHES).part.recipe.key]])
    cost = cost_of(["red", "blue"], printer)
    assert cost.changes == 10
    assert cost.grams - cost.purge_grams == pytest.approx(parts.grams, abs=0.011)
    assert cost.seconds - cost.purge_seconds == pytest.approx(parts.seconds, abs=1)
    assert cost_of(["red", "red"], printer) == Cost(parts.grams, parts.seconds, 0, 0, 0)


def test_a_toolchanger_purges_least_and_a_cutter_most():
    xl, mk4, p1s = (
        cost_of(["red", "neutral"], it) for it in ("prusa-xl", "prusa-mk4", "bambu-p1s")
    )
    assert 0 < xl.purge_grams < mk4.purge_grams < p1s.purge_grams / 2
    assert 0 < xl.purge_seconds < mk4.purge_seconds < p1s.purge_seconds


def test_black_and_white_flush_more_than_two_like_colors():
    stark, alike = (cost_of(it, "bambu-a1") for it in (["dark", "neutral"], ["blue", "purple"]))
    assert stark.changes == alike.changes and stark.purge_grams > 1.2 * alike.purge_grams


def test_objects_on_one_plate_share_their_changes():
    rows = tuple(block(f"row-{y}", ["red", "blue"], 90, y, MESHES) for y in (60, 120))
    both = plate_cost(Plate("rows.3mf", ("red", "blue"), rows), MESHES, settings_for("bambu-a1"))
    one = cost_of(["red", "blue"], "bambu-a1")
    assert both.purge_grams == one.purge_grams and both.grams > one.grams
