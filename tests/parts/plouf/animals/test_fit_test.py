"""The fit test, read on model printers, and the kit that each then prints."""

from functools import cache
from itertools import combinations

import numpy as np
import pytest
import shapely
from shapely import affinity

from parts.building.make import checked_mesh, model_of
from parts.lettering.typesetting import label
from parts.planning.plan import catalogue
from parts.plouf.animals.style import Animals
from parts.settings.registry import AllSettings
from rules_engine.base.palette import COLORS
from tests.parts import checks, slicers
from tests.parts.gcode import read_layers
from tests.parts.kits import build, filled, hollows, section, solid_of
from tests.parts.plouf.animals.model_printer import Printed, contact, play, rib_grips, undercuts

#: How fat each printer lays every surface, and what it should read.
PRINTERS = {-0.05: 0.1, 0: 0.2, 0.05: 0.4, 0.1: 0.5}
LEAST_GRIP = 0.03


@pytest.fixture(scope="module")
def pieces(tmp_path_factory):
    return build(tmp_path_factory.mktemp("fit"), parts=["fit-test"], style="animals")


def slots(outline):
    """From left to right."""
    bays = shapely.get_parts(outline.convex_hull.difference(outline).buffer(-0.5).buffer(0.5))
    return sorted(bays, key=lambda bay: bay.centroid.x)


def number_at(gauge, x):
    """The clearance that is engraved nearest to this slot, by its last digit."""
    engraved = shapely.get_parts(hollows(gauge, gauge.bounding_box()[5] - 0.1))
    *_, digit = sorted(
        (sign for sign in engraved if abs(sign.centroid.x - x) < 6), key=lambda s: s.centroid.x
    )
    left, low, right, high = digit.bounds
    digit = affinity.translate(digit, -(left + right) / 2, -(low + high) / 2)
    return min(range(10), key=lambda n: (label(str(n), high - low) ^ digit).area) / 10


def reading(pieces, offset):
    """The smallest number whose slot the key slides into, lying flat; None if there is none."""
    gauge, key = (Printed(pieces.solids[name], offset) for name in ("fit-test", "fit-test-key"))
    tip, fitting = key.solid.bounding_box()[4], []
    for slot in slots(section(gauge.solid, 1.5)):
        x, end = slot.centroid.x, slot.bounds[3] - tip
        if all(contact(gauge, key, x, end - short).is_empty for short in (0.6, 4)):
            fitting.append(number_at(gauge.solid, x))
    return min(fitting, default=None)


_solids = {}


class PrintedKit:
    """Each part lies on the one below it, so a fat surface on both lifts it."""

    def __init__(self, offset, **settings):
        self.offset, self.settings = offset, AllSettings(**settings)
        self.parts = {part.id: part for part in catalogue(self.settings)}
        self.scenes = Animals(self.settings).scenes()
        self.part = cache(self._part)
        self.segments = [name for name in self.parts if name.startswith("board")]

    def _solid(self, name, scene):
        recipe = self.parts[name].recipe
        if recipe.key not in _solids:
            _solids[recipe.key] = solid_of(checked_mesh(model_of(recipe), name))
        return _solids[recipe.key].transform(self.scenes[scene][name][:3])

    def _part(self, name, scene="stowed"):
        first, *others = (
            self._solid(each, scene) for each in (self.segments if name == "board" else [name])
        )
        below = {"water": 0, "coin": 0, "trampoline": 2, "swimmer": 2}.get(name.split("-")[0], 1)
        lifted = sum(others, first).translate((0, 0, 2 * below * self.offset))
        return Printed(lifted, self.offset)


def only_ribs_touch(ribbed, smooth, z, count):
    grips = rib_grips(ribbed, smooth, z)
    touching = shapely.get_parts(contact(ribbed, smooth))
    is_ribs = len(touching) <= count and not any(shapely.minimum_bounding_radius(touching) > 1)
    assert is_ribs, "more than the ribs touch"
    assert len(grips) == count and min(grips) >= LEAST_GRIP, "a rib does not grip"
    return grips


def inserts_grip(kit):
    pairs = ((kit.part(f"insert-{color}"), kit.part(f"coin-{color}")) for color in COLORS)
    grips = []
    for insert, coin in pairs:
        assert insert.top < coin.top
        grips += only_ribs_touch(insert, coin, (insert.bottom + insert.top) / 2, 5)
    return min(grips), max(grips)


def trampoline_grips(kit):
    trampoline = kit.part("trampoline")
    grips = only_ribs_touch(trampoline, kit.part("board"), trampoline.bottom + 2, 12)
    return min(grips), max(grips)


def clips_hold(kit):
    """Also with the board pushed as far as it goes, each way."""
    water, board = kit.part("water"), kit.part("board")
    assert contact(water, board).is_empty, "the board jams"
    found = []
    for way in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        held = undercuts(water, board, *np.multiply(way, play(water, board, *way)))
        assert len(held) >= 6 and min(held) >= 0.25, "a clip lets go"
        found += held
    return min(found)


def lid_holds(kit):
    """Also when it is pushed away from its nose, or from its toes."""
    board, lid = kit.part("board"), kit.part("lid")
    for name in ("board", "water", "trampoline"):
        assert contact(kit.part(name), lid).is_empty, "the lid jams"
    found = []
    for way in (-1, 1):
        held = undercuts(board, lid, way * play(board, lid, way, 0))
        assert len(held) == 3 and min(held) >= 0.5, "the lid lets go"
        found += held
    plate = lid.section(lid.bottom + 0.6)
    slit = max(shapely.get_parts(filled(plate) - plate), key=lambda hole: hole.area)
    travel = slit.intersection(shapely.LineString([(0, 0), (999, 0)])).length
    assert travel > undercuts(board, lid)[-1], "the nose cannot spring back"
    return min(found)


def the_rest_is_free(kit):
    swimmer = kit.part("swimmer-green-1", "play")
    assert contact(kit.part("board"), swimmer).is_empty
    for a, b in combinations(kit.segments, 2):
        assert contact(kit.part(a), kit.part(b)).is_empty, "the segments jam"


JOINTS = inserts_grip, trampoline_grips, clips_hold, lid_holds, the_rest_is_free


def test_the_pieces_are_printable_and_share_one_plate(pieces):
    checks.meshes_are_sound(pieces)
    checks.nothing_overhangs(pieces)
    checks.plates_lie_on_the_bed(pieces)
    assert [plate["file"] for plate in pieces.manifest["plates"]] == ["neutral/fit-test.3mf"]


@pytest.mark.parametrize(("offset", "wanted"), [*PRINTERS.items(), (0.025, 0.3), (0.15, None)])
def test_a_printer_reads_its_clearance_with_room_for_error(pieces, offset, wanted):
    assert {reading(pieces, offset + error) for error in (-0.01, 0.01)} == {wanted}


def test_a_wider_key_or_a_bulging_first_layer_changes_the_reading(pieces):
    wider = pieces.with_part("fit-test-key", lambda key: key.scale((1.02, 1, 1)))
    assert reading(wider, 0) == 0.3

    def with_foot(bulge):
        def spread(solid):
            return solid + solid.slice(0.1).offset(bulge).extrude(0.2)

        gauge = pieces.with_part("fit-test", spread)
        gauge.solids["fit-test-key"] = spread(pieces.solids["fit-test-key"])
        return gauge

    assert reading(with_foot(0.3), 0) == 0.2, "the chamfers take this much"
    assert reading(with_foot(0.5), 0) != 0.2


def test_the_gcode_keeps_each_slots_gap_and_has_no_seam_in_one(pieces):
    (plate,) = pieces.manifest["plates"]
    layers = read_layers(slicers.plate_gcode(pieces, plate))
    top = pieces.meshes["fit-test"].extents[2]
    for layer in [it for it in layers if it.z < top + 0.01][3:-2:3]:
        # The torch tile is the one piece that is square.
        long = (it for it in layer.islands if np.ptp(np.ptp(it.points, axis=0)) > 1)
        key, gauge = sorted(long, key=lambda loop: loop.inside.area)
        blade, comb = (loop.inside.buffer(loop.width / 2) for loop in (key, gauge))
        handle = shapely.get_point(shapely.maximum_inscribed_circle(blade, 0.01), 0)
        blade -= handle.buffer(8)
        width, *widths = (
            2 * shapely.maximum_inscribed_circle(shape, 0.001).length
            for shape in (blade, *slots(comb))
        )
        gaps = (np.array(widths) - width) / 2
        for offset, wanted in PRINTERS.items():
            assert (np.argmax(gaps > 2 * offset) + 1) / 10 == wanted
            assert np.abs(gaps - 2 * offset).min() > 0.015
        assert blade.distance(shapely.Point(key.seam)) > 0.5
        nearest = min(slots(comb), key=shapely.Point(gauge.seam).distance)
        assert abs(gauge.seam[0] - nearest.centroid.x) < 1


def _slow(*cases):
    return [pytest.param(*case, marks=pytest.mark.thorough) for case in cases]


@pytest.mark.parametrize(
    ("offset", "settings"),
    [
        (0.05, {}),
        *_slow((-0.05, {}), (0, {}), (0.1, {})),
        *_slow((0.1, {"bed": "150x150"}), (-0.05, {"scale": 0.75})),
    ],
    ids=str,
)
def test_the_kit_fits_at_the_clearance_that_its_printer_reads(pieces, offset, settings):
    """Run with `-s` for the figures in the manual."""
    kit = PrintedKit(offset, clearance=reading(pieces, offset), **settings)
    for joint in JOINTS:
        print(offset, joint.__name__, joint(kit))


@pytest.mark.parametrize(
    ("joint", "offset", "settings", "fault"),
    [
        (inserts_grip, 0, {"clearance": 0.4}, "does not grip"),
        (trampoline_grips, 0, {"clearance": 0.4}, "does not grip"),
        *_slow(
            (inserts_grip, 0.05, {"clearance": 0.1}, "more than the ribs"),
            (clips_hold, 0.1, {"clearance": 0.2}, "jams"),
            (clips_hold, 0, {"clearance": 0.5}, "lets go"),
            (lid_holds, 0.1, {"clearance": 0.2}, "jams"),
            (lid_holds, -0.05, {"clearance": 0.5}, "lets go"),
            (the_rest_is_free, 0.1, {"clearance": 0.1, "bed": "150x150"}, "segments jam"),
        ),
    ],
)
def test_at_a_wrong_clearance_the_kit_does_not_fit(joint, offset, settings, fault):
    with pytest.raises(AssertionError, match=fault):
        joint(PrintedKit(offset, **settings))
