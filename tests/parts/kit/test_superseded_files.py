"""What the summary and the guide say about multi-material plates."""

import json

import pytest

from parts.kit.request import Request
from parts.kit.run_plan import plan_for
from parts.kit.superseded_files import replaced_files
from parts.settings.registry import read_values
from rules_engine.base.palette import COLORS
from tests.rules_engine.sheets.poppler import Pdf
from tests.support import run

#: Filled coins need none.
INSERTS = {f"{color}/{color}.3mf": False for color in COLORS}


@pytest.mark.parametrize(
    ("settings", "wanted"),
    [
        (
            {"style": "kids"},
            INSERTS | {"neutral/neutral-1.3mf": True, "neutral/neutral-2.3mf": True},
        ),
        ({}, INSERTS | {"neutral/neutral-2.3mf": True, "neutral/neutral-3.3mf": True}),
        ({"extruders": 4}, {"blue/blue.3mf": False, "neutral/neutral-2.3mf": True}),
        ({"game": "plumbs", "format": "stl"}, {"neutral/lid.stl": True}),
    ],
)
def test_only_files_whose_parts_are_all_replaced_may_be_skipped(settings, wanted):
    plan = plan_for(Request(read_values(settings | {"multi_material": True})))
    assert {it.file: it.is_whole for it in replaced_files(plan, plan.all_plates)} == wanted


def test_what_the_coloured_animals_leave_on_a_plate_is_named():
    plan = plan_for(Request(read_values({"details": "eyes"})))
    left = {it.file: dict(it.remaining) for it in replaced_files(plan, plan.all_plates)}
    assert left["red/red.3mf"] == {"insert": 1}
    assert left["yellow/yellow.3mf"] == {"insert": 1, "trampoline": 1}
    assert left["blue/blue.3mf"] == {"insert": 1, "water": 1}


def test_the_card_box_is_not_lost_and_the_printers_slicer_is_explained(plumbs_kit, tmp_path):
    flags = ["--game", "plumbs", "--multi-material", "--printer", "Bambu Lab A1", "-o", tmp_path]
    summary = " ".join(run("generate-parts", *flags).stdout.split())
    cure = "replaced by multi-material/lid.3mf, and print the rest"
    assert f"neutral/neutral.3mf delete the lid, {cure}" in summary
    (plate,) = json.loads((tmp_path / "manifest.json").read_text())["multi_material"]
    (x, y), (width, _) = plate["prime_tower"], plate["prime_tower_size"]
    assert f"drag the tower into x {x:.0f} to {x + width:.0f}, y {y:.0f} to" in summary
    guide = " ".join(Pdf((tmp_path / "print-guide.pdf").read_bytes()).text.split())
    for words in (
        "Delete 1 × Lid, replaced by multi-material/lid.3mf",
        f"X {x:.0f} to",
        "In Bambu Studio",
        "slots first",
    ):
        assert words in guide
    assert "not tried in it" in guide and "PrusaSlicer" not in guide
