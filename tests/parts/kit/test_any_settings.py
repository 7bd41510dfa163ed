"""Plouf Party kits at a sample of settings pass every check.

The sample has every choice, and both ends of every range, of the settings that change a shape.
It has only a few of their combinations.
"""

import random
import re

import pytest

from parts.planning.plan import catalogue, make_plan
from parts.settings import kinds
from parts.settings.hardware.printers import PRINTERS
from parts.settings.merging import settings_from
from parts.settings.registry import SETTINGS, AllSettings
from rules_engine.errors import InputError
from tests.parts.kits import build
from tests.parts.plouf.animals.checks import FOR_ANIMALS
from tests.parts.plouf.kids.checks import FOR_KIDS
from tests.parts.slicers import needs_no_support
from tests.support import ROOT

TEXTS = ["Zoé & Loïc's", "W", "", "Großmutters Schwimmbad\\nfür Jürgen ©", "8 B % @ Ø å"]
PICTURE = str(ROOT / "tests" / "parts" / "fixtures" / "sailing-boat.svg")
ENDS = [
    {"scale": 0.75, "clearance": 0.5, "one_filament": True},
    {"scale": 0.75, "clearance": 0.1, "rules": "open-board", "multi_material": True},
    {"scale": 1.5, "clearance": 0.1, "printer": "bambu-p1s"},
    {"scale": 1.5, "clearance": 0.5, "printer": "prusa-xl", "rules": "open-board"},
    {"scale": 0.9, "nozzle": 0.2, "layer_height": 0.08, "pool": "square"},
    {"nozzle": 0.6, "layer_height": 0.32, "pool": "long"},
    {"scale": 0.75, "clearance": 0.5, "multi_material": True, "lid_picture": PICTURE},
]


def sample(seed):
    rng = random.Random(seed)
    return {
        "scale": round(rng.uniform(0.75, 1.5), 3),
        "clearance": round(rng.uniform(0.1, 0.5), 3),
        "rules": rng.choice(["classic", "reissue", "open-board"]),
        "coins": rng.choice(["insert", "insert", "paint"]),
        "printer": rng.choice(sorted(set(PRINTERS) - {"voron-0", "flashforge-adventurer-3"})),
        "lid_text": rng.choice(TEXTS),
        "one_filament": rng.random() < 0.3,
        "multi_material": rng.random() < 0.4,
        "nozzle": (nozzle := rng.choice([0.2, 0.3, 0.5, 0.6])),
        "layer_height": round(rng.uniform(0.08, min(0.32, 0.75 * nozzle - 0.005)), 2),
    }


def accepted(settings):
    """The same, with a shorter text or a smaller scale where the planner's error advises it."""
    try:
        make_plan(settings_from(settings))
    except InputError as error:
        if "shorten --lid-text" in str(error):
            return accepted(settings | {"lid_text": "Zoé"})
        advised = re.search(r"largest that fits is --scale ([\d.]+)$", str(error))[1]
        return settings | {"scale": float(advised)}
    return settings


KIDS = [
    settings | {"style": "kids"}
    for settings in (ENDS[0], ENDS[3], sample(2) | {"nozzle": 0.3, "layer_height": 0.16})
]
SAMPLE = [*ENDS, *map(sample, (0, 1, 3, 4, 5)), *KIDS]


@pytest.mark.thorough
@pytest.mark.parametrize("settings", SAMPLE, ids=str)
def test_kit_passes_every_check(tmp_path, settings):
    kit = build(tmp_path / "kit", **accepted(settings))
    for check in FOR_KIDS if kit.settings.style == "kids" else FOR_ANIMALS:
        check(kit)
    needs_no_support(kit.folder / "red" / "swimmer-red-2.stl", kit, tmp_path)


def values_to_try(kind):
    if isinstance(kind, kinds.Number):
        return kind.low, kind.high
    if isinstance(kind, kinds.Switch):
        return False, True
    return kind.choices if type(kind) is kinds.Choice else ()


def values_missing_from(cases):
    """Those that no case is built with, of the settings that change the default kit's shapes."""

    def shapes(**settings):
        return {part.recipe.key for part in catalogue(AllSettings(**settings))}

    built, default = [AllSettings(**accepted(case)) for case in cases], shapes()
    missing = set()
    # The card box has its own cases, in test_plumbs_kit.py.
    for name in SETTINGS.keys() - {"game"}:
        values = set(values_to_try(SETTINGS[name].type))
        if any(shapes(**{name: value}) != default for value in values):
            missing |= {(name, value) for value in values - {getattr(one, name) for one in built}}
    return missing


def test_the_cases_have_every_choice_and_both_ends_of_every_range():
    assert values_missing_from(SAMPLE) == set()


def test_a_value_that_no_case_builds_is_noticed():
    missing = values_missing_from([{"scale": 1.5, "printer": "prusa-mini", "clearance": 0.1}])
    assert {("scale", 1.5), ("clearance", 0.5), ("style", "kids")} <= missing
    assert ("clearance", 0.1) not in missing
