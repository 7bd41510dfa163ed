import re
from itertools import combinations

import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from parts.planning.packing import Item, pack
from parts.settings.hardware.printers import PRINTERS
from parts.settings.registry import read_values
from rules_engine.errors import InputError
from tests.parts.kits import plan_for
from tests.support import run


def plan(**settings):
    return plan_for(read_values({"style": "kids"} | settings))


sides = st.floats(5, 110)


@given(st.lists(st.tuples(sides, sides), min_size=1, max_size=12), st.sampled_from(list(PRINTERS)))
def test_packed_items_keep_clear_of_each_other_the_edges_and_excluded_areas(sizes, printer):
    bed = PRINTERS[printer].bed
    plates = pack([[Item(str(index), *size)] for index, size in enumerate(sizes)], bed)
    assert sorted(int(spot.name) for plate in plates for spot in plate) == list(range(len(sizes)))
    usable = shapely.box(bed.area.x, bed.area.y, bed.area.right, bed.area.back)
    for area in bed.excluded:
        usable -= shapely.box(area.x, area.y, area.right, area.back)
    for plate in plates:
        boxes = []
        for spot in plate:
            width, depth = sizes[int(spot.name)][:: -1 if spot.turned else 1]
            x, y = spot.x - width / 2, spot.y - depth / 2
            boxes.append(shapely.box(x, y, x + width, y + depth))
        assert all(usable.contains(box.buffer(2.99)) for box in boxes)
        assert all(a.distance(b) > 1.99 for a, b in combinations(boxes, 2))


@pytest.mark.parametrize(
    ("settings", "count"),
    [
        ({}, 6 + 2),
        ({"printer": "prusa-xl"}, 6 + 1),
        ({"printer": "prusa-mk4", "scale": 0.75}, 6 + 1),
        ({"one_filament": True}, 3),
        ({"one_filament": True, "printer": "bambu-p1s"}, 2),
        ({"one_filament": True, "printer": "prusa-xl"}, 1),
    ],
)
def test_as_few_plates_as_will_do(settings, count):
    assert len(plan(**settings).plates) == count


#: One for each bed, of those that take the kit at some scale but not at every one.
BEDS = {p.bed: name for name, p in PRINTERS.items() if 180 <= p.bed.area.width <= 260}


@pytest.mark.thorough
@pytest.mark.parametrize("printer", BEDS.values())
def test_the_advised_scale_is_the_largest_that_works(printer):
    settings = {"printer": printer, "rules": "open-board", "multi_material": True}
    try:
        assert plan(scale=1.5, **settings).plates
    except InputError as refusal:
        advised = float(re.search(r"--scale ([\d.]+)$", str(refusal))[1])
        assert plan(scale=advised, **settings).plates
        with pytest.raises(InputError):
            plan(scale=advised + 0.01, **settings)


def test_when_no_scale_fits_the_bed_that_would_is_named():
    with pytest.raises(InputError, match="no --scale is small enough") as refusal:
        plan(printer="voron-0")
    width, depth = map(int, re.search(r"needs a bed of (\d+) × (\d+)", str(refusal.value)).groups())
    assert plan(bed=f"{width}x{depth}", scale=0.75).plates
    for smaller in (f"{width - 1}x{depth}", f"{width}x{depth - 1}"):
        with pytest.raises(InputError):
            plan(bed=smaller, scale=0.75)


def test_one_colour_prints_on_a_small_bed_with_a_warning_about_the_rest(kit, tmp_path):
    done = run("generate-parts", "--color", "red", "--printer", "voron-0", "-o", tmp_path)
    assert done.returncode == 0 and "Before you print" in done.stdout
