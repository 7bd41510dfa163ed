"""Room for the prime tower, and plates that a slicer centres."""

from dataclasses import replace

import pytest
import shapely

from parts.settings.hardware.printers import PRINTERS
from parts.settings.registry import read_values
from tests.parts import slicers
from tests.parts.gcode import read_layers
from tests.parts.kits import build, plan_for
from tests.support import thorough

#: The brim reaches this far beyond the corner that PrusaSlicer is given.
BRIM = 2


def box(area):
    return shapely.box(area.x, area.y, area.right, area.back)


def usable(bed):
    return shapely.Polygon(bed.corners).difference(
        shapely.union_all([box(area) for area in bed.excluded])
    )


def centred_parts(plate, bed):
    def footprint(entry):
        (width, depth, _), m = entry.part.size, entry.matrix
        x, y = width / 2 - entry.part.corner, depth / 2 - entry.part.corner
        outline = shapely.box(-x, -y, x, y).buffer(entry.part.corner)
        return shapely.affinity.affine_transform(outline, [*m[0, :2], *m[1, :2], *m[:2, 3]])

    parts = shapely.union_all([footprint(entry) for entry in plate.objects])
    x, y = (plate.tower and plate.tower.parts_at) or bed.area.middle
    middle = parts.envelope.centroid
    return shapely.affinity.translate(parts, x - middle.x, y - middle.y)


def planned(colors=(), **settings):
    return plan_for(read_values(settings | {"lid_text": ""}), colors=colors)


#: With the brim, for 0.2 mm layers. Bambu Studio's and OrcaSlicer's are worked out from
#: `estimate_wipe_tower_size`, which gives sides of 24.0, 31.6, 37.5, 42.4 and 50.7 mm.
RIBBED = {2: 30.1, 3: 37.7, 4: 43.5, 5: 48.5, 7: 56.7}
#: The least size of each slicer's tower for so many filaments, and its distance from any edge.
TOWERS = {
    "prusa": (lambda filaments: (63.7, 3.7 + 15.4 * (filaments - 1)), 1),
    "bambu": (lambda filaments: (RIBBED[filaments],) * 2, 15),
    "orca": (lambda filaments: (RIBBED[filaments],) * 2, 15),
    "cura": (lambda filaments: (36, 36), 1),
}
KITS = {
    "details": {"details": "full", "extruders": 7},
    "spools": {"details": "eyes", "spools": "white,black,red,blue", "extruders": 4},
    "kids": {"style": "kids", "extruders": 5},
    "plumbs": {"game": "plumbs"},
}


def without_a_place(plan):
    """The plates whose tower has none. Every other tower must be within its slicer's reach."""
    bed, (size, margin) = plan.settings.print_bed, TOWERS[plan.settings.used_slicer]
    for plate in plan.plates:
        assert usable(bed).contains(centred_parts(plate, bed).buffer(2.9)), plate.file
        if plate.tower and plate.tower.corner:
            count = len({body.filament for entry in plate.objects for body in entry.bodies})
            (x, y), (width, depth) = plate.tower.corner, size(count)
            tower = shapely.box(x, y, x + width, y + depth)
            assert usable(bed).contains(tower.buffer(margin - 0.1)), plate.file
            assert not tower.dwithin(centred_parts(plate, bed), 2.9), plate.file
    return [plate.file for plate in plan.multi_material if not plate.tower.corner]


@pytest.mark.parametrize("kit", ["details", *thorough("spools", "kids", "plumbs")])
def test_every_printers_slicer_can_put_the_tower_where_we_say(kit):
    for (bed, _), printer in {(p.bed, p.slicer): name for name, p in PRINTERS.items()}.items():
        scale = 0.75 if bed.area.width < 180 and kit != "plumbs" else 1
        if bed.area.width < 180 and kit == "kids":
            continue
        plan = planned(printer=printer, multi_material=True, scale=scale, **KITS[kit])
        is_tight = bed.area.width < 180 or (bed.area.width == 180 and kit == "kids")
        assert plan.multi_material and (is_tight or not without_a_place(plan)), printer
        without_a_place(plan)


@pytest.mark.parametrize("slicer", TOWERS)
@pytest.mark.parametrize("bed", ["180x180", "round260"])
def test_each_slicer_has_a_place_on_a_small_bed_and_on_a_round_one(slicer, bed):
    plan = planned(bed=bed, slicer=slicer, multi_material=True, details="full")
    assert without_a_place(plan) == []


def test_on_an_a1_mini_the_basin_must_move_since_prusaslicers_place_is_out_of_reach():
    def basin(slicer):
        plan = planned(["blue"], printer="bambu-a1-mini", slicer=slicer, multi_material=True)
        return plan, plan.multi_material[0].tower

    (plan, prusa), (_, bambu) = basin("prusa"), basin("bambu")
    assert bambu.parts_at and not prusa.parts_at
    with pytest.raises(AssertionError):
        without_a_place(replace(plan, settings=replace(plan.settings, slicer="bambu")))


def test_a_plate_with_no_room_for_its_tower_is_planned_all_the_same():
    settings = {"printer": "voron-0", "multi_material": True, "extruders": 7}
    (plate,) = plan_for(settings, parts=["coins"]).multi_material
    assert len(plate.parts) == 6 and plate.tower.corner is None


def tower_faults(kit, plate, corner, middle, scratch):
    """Slices the plate with its parts' middle and its tower there, as a slicer's window does."""
    count = len(plate["filaments"])
    purges = ("0" if a == b else "140" for a in range(count) for b in range(count))
    options = [
        f"--center={middle[0]},{middle[1]}",
        "--nozzle-diameter=" + ",".join([str(kit.settings.nozzle)] * count),
        "--extruder-offset=" + ",".join(["0x0"] * count),
        "--wiping-volumes-matrix=" + ",".join(purges),
        *("--wipe-tower", f"--wipe-tower-x={corner[0] + BRIM}"),
        f"--wipe-tower-y={corner[1] + BRIM}",
        *("--single-extruder-multi-material", "--no-single-extruder-multi-material-priming"),
        *("--use-relative-e-distances", "--layer-gcode=G92 E0"),
    ]
    gcode = slicers.prusa_gcode(kit.folder / plate["file"], kit, scratch, *options)
    layers = read_layers(gcode)
    points = [
        p for it in layers for path in it.paths if path.kind == "Wipe tower" for p in path.points
    ]
    tower = shapely.multipoints(points).envelope
    walls = [path for path in layers[0].paths if "perimeter" in path.kind]
    faults = [] if usable(kit.settings.print_bed).contains(tower) else ["off the bed"]
    if any(tower.dwithin(shapely.LineString(path.points), 2) for path in walls):
        faults.append("on a part")
    return faults, tower


@pytest.fixture(scope="module")
def colored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("colored")
    return build(folder, style="kids", colors=["neutral"], multi_material=True, extruders=7)


@pytest.mark.thorough
def test_the_tower_of_seven_filaments_prints_on_the_bed_and_off_the_centred_coins(
    colored, tmp_path
):
    coins = colored.manifest["multi_material"][0]
    faults, tower = tower_faults(colored, coins, coins["prime_tower"], (90, 90), tmp_path)
    assert faults == []
    (x, y), (width, depth) = coins["prime_tower"], coins["prime_tower_size"]
    assert tower.bounds == pytest.approx((x, y, x + width, y + depth), abs=4)
    faults, _ = tower_faults(colored, coins, (20, 110), (90, 90), tmp_path)
    assert faults == ["off the bed", "on a part"]


@pytest.mark.thorough
def test_where_centring_takes_the_room_the_move_that_is_named_makes_it(colored, tmp_path):
    lid = planned(["neutral"], style="kids", multi_material=True).multi_material[-1]
    listed = colored.manifest["multi_material"][-1]
    assert lid.file == listed["file"] and lid.tower.parts_at != (90, 90)
    assert (
        tower_faults(colored, listed, listed["prime_tower"], lid.tower.parts_at, tmp_path)[0] == []
    )
