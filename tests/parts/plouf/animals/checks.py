"""What the blue pool must be, measured on its meshes."""

import numpy as np
import shapely
from manifold3d import Manifold

from rules_engine.plouf.variants import RULE_SETS
from tests.parts.checks import TOUCHING
from tests.parts.kits import area_of, filled, hollows, overlap, section
from tests.parts.plouf.checks import FOR_BOTH_STYLES, seats, stands_in_its_seat, top


def bottom(solid):
    return solid.bounding_box()[2]


def assembled(kit, name):
    """A scene in which `board` is the whole board, even if it is in segments."""
    scene = kit.scene(name)
    segments = [scene.pop(part["id"]) for part in kit.of_kind("board")]
    return scene | {"board": sum(segments[1:], segments[0])}


def opening(kit):
    """The water, as the board frames it, without the board's notches."""
    board = assembled(kit, "play")["board"]
    ring = section(board, bottom(board) + 1).buffer(0.3).buffer(-0.3)
    largest = max(shapely.get_parts(filled(ring).difference(ring)), key=lambda hole: hole.area)
    return largest.buffer(-9).buffer(9)


def catches(fixed, lifted):
    """Where a lifted part is caught: each place's middle, and how far it must move to pass."""
    # A catch may be clear of a thin board again by the time that another takes hold.
    on_the_way = (fixed ^ lifted.translate((0, 0, lift)) for lift in (0.8, 1.2))
    caught = shapely.union_all([area_of(it.project()) for it in on_the_way])
    places = []
    for around in shapely.get_parts(caught.buffer(4)):
        left, front, right, back = caught.intersection(around).bounds
        places.append((np.array([left + right, front + back]) / 2, min(right - left, back - front)))
    return places


def seats_hold_swimmers(kit):
    scene, places, pool = assembled(kit, "play"), seats(kit), opening(kit)
    spaces, board = RULE_SETS[kit.settings.rules].spaces, scene["board"]
    floor = min(z for _, _, z in places.values())
    dishes = [p for p in shapely.get_parts(hollows(board, floor + 0.4)) if 80 < p.area < 900]
    assert len(dishes) == spaces - 1
    middles = np.array(list(places.values()))[:, :2]
    steps = np.sort(np.linalg.norm(middles - np.roll(middles, 1, axis=0), axis=1))
    pitch = 18 * kit.settings.scale + 8.55
    assert np.abs(steps[: len(places) - (spaces - len(places))] - pitch).max() < 0.05
    for name in list(places)[::3] + [name for name in places if places[name][2] > floor + 1]:
        stands_in_its_seat(kit, name, board + scene["trampoline"], pool)


def trampoline_stands_out(kit):
    """It shows all round any swimmer, stands well above the seats, and reaches over the water."""
    scene, scale = assembled(kit, "play"), kit.settings.scale
    trampoline, middle = scene["trampoline"], kit.matrices("play")["trampoline"][:2, 3]
    outline = filled(area_of(trampoline.project()))
    assert kit.parts["trampoline"]["filament"] == "yellow"
    assert outline.contains(shapely.Point(middle).buffer(10.5 * scale + 2))
    assert bottom(trampoline) > min(z for _, _, z in seats(kit).values()) + 6
    assert outline.bounds[2] > opening(kit).bounds[0] + 10 * scale and middle[1] == 0


def pool_cannot_tip(kit):
    footprint = section(assembled(kit, "play")["water"], 0.05)
    middles = [place[:2] for place in seats(kit).values()]
    for middle in [*middles, kit.matrices("play")["trampoline"][:2, 3]]:
        assert footprint.contains(shapely.Point(middle).buffer(0.4))


def parts_go_on_one_way_only(kit):
    scene = assembled(kit, "stowed")
    water, board, lid = scene["water"], scene["board"], scene["lid"]
    level, spot = bottom(board), kit.matrices("stowed")["trampoline"][:3, 3]
    thickness = min(z for _, _, z in seats(kit).values()) + 1.2 - level
    for angle in (90, 180, 270):
        assert overlap(water, board.rotate((0, 0, angle))) > 5
        assert overlap(water + board, lid.rotate((0, 0, angle))) > 5
    for turn in ((180, 0, 0), (0, 180, 0)):
        slab = board.trim_by_plane((0, 0, -1), -level - thickness)
        assert overlap(water, slab.rotate(turn).translate((0, 0, 2 * level + thickness))) > 5
    trampoline = kit.solids["trampoline"]
    for angle in range(10, 360, 10):
        assert overlap(board, trampoline.rotate((0, 0, angle)).translate(spot)) > 5, angle
    upside_down = trampoline.rotate((180, 0, 0)).translate((0, 0, top(trampoline)))
    assert overlap(board, upside_down.translate(spot)) > 5


def board_clicks_onto_the_water(kit):
    scene, clearance = assembled(kit, "play"), kit.settings.clearance
    clips = catches(scene["water"], scene["board"])
    assert len(clips) >= 6
    assert all(abs(undercut - (0.9 - clearance)) < 0.03 for _, undercut in clips)
    assert (
        shapely.MultiPoint([place for place, _ in clips]).convex_hull.area > 0.5 * opening(kit).area
    )
    assert overlap(scene["water"], scene["board"].translate((0, 0, -0.2))) > 20, (
        "it rests on nothing"
    )
    for way in ((1, 0), (0, 1)):
        play = np.array([*way, 0]) * clearance
        assert overlap(scene["water"], scene["board"].translate(0.9 * play)) < TOUCHING
        assert overlap(scene["water"], scene["board"].translate(play + np.sign(play) * 0.1)) > 0.1


def trampoline_grips_its_pegs(kit):
    scene = assembled(kit, "play")
    z = bottom(scene["trampoline"]) + 2
    pegs, sockets = shapely.get_parts(section(scene["board"], z)), section(scene["trampoline"], z)
    assert len(pegs) == 4
    for peg in pegs:
        grip = np.sqrt(peg.area / np.pi) - sockets.distance(peg.centroid)
        assert abs(grip - (0.2 - kit.settings.clearance / 2)) < 0.03


def lid_latches(kit):
    scene, clearance = assembled(kit, "stowed"), kit.settings.clearance
    lid, pool = scene["lid"], opening(kit)
    *toes, (place, nose) = sorted(catches(scene["board"], lid), key=lambda catch: catch[0][0])
    assert len(toes) == 2 and all(middle[0] < 0 and depth > 1 for middle, depth in toes)
    assert place[0] > 0 and abs(nose - (0.8 + clearance / 2)) < 0.03
    assert overlap(scene["water"], lid.translate((0, 0, -0.2))) > 0.8, "it rests on nothing"
    plate = filled(section(lid, bottom(lid) + 0.6))
    assert pool.buffer(2).contains(plate) and plate.area > 0.95 * pool.buffer(-clearance).area
    assert abs(plate.bounds[1] - pool.bounds[1] - clearance) < 0.03
    tab = lid.trim_by_plane((0, 0, 1), bottom(lid) + 7.5).bounding_box()
    assert tab[4] - tab[1] >= 9 and tab[3] > pool.bounds[2] + 1.5, "no tab for a thumb"


def lid_goes_in_past_the_trampoline(kit):
    """Tilted, it slides toes first into their notches, and then swings down as far as its nose."""
    scene = assembled(kit, "stowed")
    pool = scene["water"] + scene["board"] + scene["trampoline"]
    hinge = np.array([opening(kit).bounds[0], 0, bottom(scene["lid"])])
    for slide, lift, tilt in ((1.8, 3.4, 4), (1.8, 1.5, 4), (1.8, 0, 4), (1, 0, 3), (0.1, 0, 2.5)):
        moved = scene["lid"].translate(-hinge).rotate((0, -tilt, 0))
        assert overlap(pool, moved.translate(hinge + np.array([slide, 0, lift]))) < 0.1, slide


def pieces_lie_under_the_lid(kit):
    scene = assembled(kit, "stowed")
    lid, basin = scene["lid"], filled(section(scene["water"], 0.1))
    for part in kit.of_kind("swimmer") + kit.of_kind("coin"):
        assert top(scene[part["id"]]) <= bottom(lid), part["id"]
        assert basin.contains(area_of(scene[part["id"]].project())), part["id"]
    heap = Manifold.cylinder(31 * kit.settings.scale, 20).translate(
        (0, 0, bottom(scene["coin-red"]))
    )
    assert overlap(lid, heap) < TOUCHING, "tumbled pieces would not fit"


FOR_THE_POOL = (
    seats_hold_swimmers,
    trampoline_stands_out,
    pool_cannot_tip,
    parts_go_on_one_way_only,
    board_clicks_onto_the_water,
    trampoline_grips_its_pegs,
    lid_latches,
    lid_goes_in_past_the_trampoline,
    pieces_lie_under_the_lid,
)
FOR_ANIMALS = (*FOR_BOTH_STYLES, *FOR_THE_POOL)
