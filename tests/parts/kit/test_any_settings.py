"""Every accepted combination of settings gives a kit that passes every check."""

import random
import re

import pytest

from parts.settings.printers import PRINTERS
from rules_engine.errors import InputError
from tests.parts.kits import build
from tests.parts.plouf.animals.checks import FOR_ANIMALS
from tests.parts.plouf.kids.checks import FOR_KIDS
from tests.parts.slicers import needs_no_support
from tests.support import thorough

TEXTS = ["Zoé & Loïc's", "W", "", "Großmutters Schwimmbad\\nfür Jürgen ©", "8 B % @ Ø å"]
ENDS = [
    {"scale": 0.75, "clearance": 0.5, "one_filament": True},
    {"scale": 0.75, "clearance": 0.1, "rules": "open-board", "multi_material": True},
    {"scale": 1.5, "clearance": 0.1, "printer": "bambu-p1s"},
    {"scale": 1.5, "clearance": 0.5, "printer": "prusa-xl", "rules": "open-board"},
]


def sample(seed):
    chance = random.Random(seed)
    return {
        "scale": round(chance.uniform(0.75, 1.5), 3),
        "clearance": round(chance.uniform(0.1, 0.5), 3),
        "rules": chance.choice(["classic", "reissue", "open-board"]),
        "coins": chance.choice(["insert", "insert", "paint"]),
        "printer": chance.choice(sorted(set(PRINTERS) - {"voron-0", "flashforge-adventurer-3"})),
        "lid_text": chance.choice(TEXTS),
        "one_filament": chance.random() < 0.3,
        "multi_material": chance.random() < 0.4,
        "nozzle": (nozzle := chance.choice([0.2, 0.3, 0.5, 0.6])),
        "layer_height": round(chance.uniform(0.08, min(0.32, 0.75 * nozzle - 0.005)), 2),
    }


def built_or_scaled_as_advised(folder, settings):
    try:
        return build(folder, **settings)
    except InputError as refusal:
        if "shorten --lid-text" in str(refusal):
            return built_or_scaled_as_advised(folder, settings | {"lid_text": "Zoé"})
        advised = re.search(r"largest that fits is --scale ([\d.]+)$", str(refusal))[1]
        return build(folder, **settings | {"scale": advised})


ANIMALS = [*ENDS[1:3], sample(0), *thorough(ENDS[0], ENDS[3], *map(sample, (1, 3, 4, 5)))]
KIDS = [
    settings | {"style": "kids"}
    for settings in (ENDS[0], ENDS[3], sample(2) | {"nozzle": 0.3, "layer_height": 0.16})
]


@pytest.mark.parametrize("settings", [*ANIMALS, KIDS[2], *thorough(*KIDS[:2])], ids=str)
def test_kit_passes_every_check(tmp_path, settings):
    kit = built_or_scaled_as_advised(tmp_path / "kit", settings)
    for check in FOR_KIDS if kit.settings.style == "kids" else FOR_ANIMALS:
        check(kit)
    needs_no_support(kit.folder / "red" / "swimmer-red-2.stl", kit, tmp_path)
