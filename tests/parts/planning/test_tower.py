"""Room for the prime tower, and plates that a slicer centres."""

import pytest
import shapely

from parts.kit.request import Request
from parts.kit.run_plan import plan_for
from parts.settings.printers import PRINTERS
from parts.settings.registry import read_values
from tests.parts import slicers
from tests.parts.gcode import read_layers
from tests.parts.kits import build

#: The brim reaches this far beyond the corner that PrusaSlicer is given.
BRIM = 2


def box(area):
    return shapely.box(area.x, area.y, area.right, area.back)


def usable(bed):
    return box(bed.area).difference(shapely.union_all([box(area) for area in bed.excluded]))


def centred_parts(plate, bed):
    def footprint(entry):
        (width, depth, _), m = entry.part.size, entry.matrix
        outline = shapely.box(-width / 2, -depth / 2, width / 2, depth / 2)
        return shapely.affinity.affine_transform(outline, [*m[0, :2], *m[1, :2], *m[:2, 3]])

    parts = shapely.union_all([footprint(entry) for entry in plate.objects])
    x, y = (plate.tower and plate.tower.parts_at) or bed.area.middle
    middle = parts.envelope.centroid
    return shapely.affinity.translate(parts, x - middle.x, y - middle.y)


def planned(colors=(), **settings):
    return plan_for(Request(read_values(settings | {"lid_text": ""}), colors=colors))


def test_on_every_bed_centred_parts_leave_the_tower_and_the_excluded_areas_free():
    for bed, printer in {p.bed: name for name, p in PRINTERS.items()}.items():
        if bed.area.width >= 180:
            plan = planned(printer=printer, multi_material=True, one_filament=True)
            for plate in plan.all_plates:
                assert usable(bed).contains(centred_parts(plate, bed).buffer(2.9)), printer
            for plate in plan.multi_material:
                (x, y), (width, depth) = plate.tower.corner, plate.tower.size
                tower = shapely.box(x, y, x + width, y + depth).buffer(2.9)
                assert plate.tower.parts_at is None, printer
                assert usable(bed).contains(tower), printer
                assert not tower.intersects(centred_parts(plate, bed)), printer


def test_a_plate_with_no_room_for_its_tower_is_planned_all_the_same():
    request = Request(
        read_values({"printer": "voron-0", "multi_material": True}),
        parts=[f"coin-{c}" for c in ("red", "orange", "yellow", "green", "blue", "purple")],
    )
    (plate,) = plan_for(request).multi_material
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
    return build(folder, style="kids", colors=["neutral"], multi_material=True)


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


def test_where_centring_takes_the_room_the_move_that_is_named_makes_it(colored, tmp_path):
    lid = planned(["neutral"], style="kids", multi_material=True).multi_material[-1]
    listed = colored.manifest["multi_material"][-1]
    assert lid.file == listed["file"] and lid.tower.parts_at != (90, 90)
    assert (
        tower_faults(colored, listed, listed["prime_tower"], lid.tower.parts_at, tmp_path)[0] == []
    )
