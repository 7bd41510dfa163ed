"""What the animal swimmers must be, measured on their meshes."""

import math
from itertools import combinations

import numpy as np
import shapely
from shapely import affinity

from parts.plouf.animal_size import AnimalSize
from rules_engine.base.palette import COLORS, PALETTE
from tests.parts import strength
from tests.parts.kits import area_of, hollows, section

#: At scale 1.
RING_TOP = 7.2


def one_of_each(things):
    return {color: things[f"swimmer-{color}-1"] for color in COLORS}


def similarity(one, other):
    return one.intersection(other).area / one.union(other).area


def _outlines(solid, ring_top):
    """From the front and from the side, above the ring, and one unit tall."""
    above = solid.trim_by_plane((0, 0, 1), ring_top).translate((0, 0, -ring_top))
    stretched = above.scale((1, 1, 1 / above.bounding_box()[5]))
    return [
        area_of(stretched.rotate((0, 0, turn)).rotate((-90, 0, 0)).project()) for turn in (0, 90)
    ]


def outlines_differ(kit):
    ring_top = RING_TOP * kit.settings.scale
    seen = {color: _outlines(solid, ring_top) for color, solid in one_of_each(kit.solids).items()}
    for one, other in combinations(COLORS, 2):
        assert 1 - min(map(similarity, seen[one], seen[other])) >= 0.2, (one, other)


def keeps_to_its_size(mesh, color, scale):
    size = AnimalSize(scale)
    reach, heights = np.hypot(*mesh.vertices[:, :2].T), mesh.vertices[:, 2]
    assert heights.min() == 0
    assert 2 * reach.max() <= 21 * scale and heights.max() <= 27 * scale, "the manual says less"
    # Plates and the box are planned from these sizes, before any mesh exists.
    assert heights.max() <= size.height, "the planned height is wrong"
    assert 0 <= size.radius - reach.max() <= 1.0 * scale, "the planned radius is wrong"
    assert abs(reach[heights == 0].max() - 7.2 * scale) < 0.03
    assert (reach <= size.foot_radius + heights * math.tan(math.radians(42)) + 0.03).all()


def sizes_are_true(kit):
    for color, mesh in one_of_each(kit.meshes).items():
        keeps_to_its_size(mesh, color, kit.settings.scale)


def none_tips_easily(kit):
    """Even if it were solid, each rights itself from a lean of 30°."""
    for color, mesh in one_of_each(kit.meshes).items():
        *ground, height = mesh.center_mass
        to_edge = section(kit.solids[f"swimmer-{color}-1"], 0.01).convex_hull.exterior
        lean = math.atan2(to_edge.distance(shapely.Point(ground)), height)
        assert math.degrees(lean) >= 30, color


def _thick_parts(area, thickness):
    return area.buffer(-thickness / 2, quad_segs=4).buffer(thickness / 2, quad_segs=4)


def nothing_is_thin(kit):
    """Only a rounded tip or an edge, within 1.3 mm of something 1.6 mm thick, may be thinner."""
    for color, solid in one_of_each(kit.solids).items():
        heights = np.arange(RING_TOP - 2, solid.bounding_box()[5], 0.4)
        layers = [section(solid, z).simplify(0.02) for z in heights]
        thick = [_thick_parts(layer, 1.6) for layer in layers]
        for index in range(3, len(layers)):
            nearby = shapely.union_all(thick[index - 3 : index + 1]).buffer(1.3)
            assert nearby.contains(layers[index]), (color, heights[index])


def roots_are_sturdy(kit):
    """Whatever stands free for another 3 mm is at least 2.2 mm thick."""
    for color, solid in one_of_each(kit.solids).items():
        for z in np.arange(RING_TOP, solid.bounding_box()[5] - 3):
            for piece in solid.trim_by_plane((0, 0, 1), z).decompose():
                if piece.bounding_box()[5] > z + 3:
                    assert not section(piece, z + 0.01).buffer(-1.1).is_empty, (color, z)


def each_withstands_a_childs_pinch(kit):
    for solid in one_of_each(kit.solids).values():
        strength.withstands(solid, 50, is_hollow=True)


def in_unit_box(area):
    left, bottom, right, top = area.bounds
    moved = affinity.translate(area, -left, -bottom)
    return affinity.scale(moved, 1 / (right - left), 1 / (top - bottom), origin=(0, 0))


def color_of_emblem(area):
    drawn = {color: in_unit_box(shapely.Polygon(PALETTE[color].outline)) for color in COLORS}
    scores = {color: similarity(in_unit_box(area), drawn[color]) for color in COLORS}
    best = max(scores, key=scores.get)
    return best if scores[best] > 0.7 else None


def emblem_face(mesh):
    """The foremost flat face that looks at a seated player: its normal and its corners."""
    x, _, z = mesh.face_normals.T
    faces = np.flatnonzero((abs(x) < 0.01) & (z > 0.3) & (z < 0.6) & (mesh.face_normals[:, 1] < 0))
    assert len(faces), "nothing flat faces the player"
    normal = mesh.face_normals[faces[mesh.area_faces[faces].argmax()]]
    # A facet of a forehead may lean as the medal does.
    is_low = mesh.triangles_center[:, 2] < mesh.extents[2] / 2
    parallel = is_low & (mesh.face_normals @ normal > 0.9995)
    levels = mesh.triangles_center @ normal
    foremost = levels[parallel & (mesh.area_faces > 0.5)].max(initial=-np.inf)
    return normal, mesh.triangles[parallel & (abs(levels - foremost) < 0.01)]


def emblems_face_the_player(kit):
    for color, mesh in one_of_each(kit.meshes).items():
        _, corners = emblem_face(mesh)
        seen = shapely.union_all(shapely.polygons(corners[:, :, ::2]))
        assert seen.area > 8 and color_of_emblem(seen) == color, color


def gaps_in_the_digits_stay_open(kit):
    for number in (1, 2, 3):
        digit_has_wide_gaps(kit.solids[f"swimmer-red-{number}"], kit.settings.limits.line)


def digit_has_wide_gaps(solid, line):
    """Two lines reach into each gap: to fill all that is narrower closes no counter."""
    digit = hollows(solid, 0.1)
    closed = digit.buffer(line).buffer(-line)
    assert not closed.interiors and closed.area < 1.06 * digit.area, "a gap nearly closes"


def triangles_above_the_digit_are_the_same(kit):
    def upper(name):
        corners = kit.meshes[name].triangles
        return np.unique(corners[corners[:, :, 2].min(axis=1) > 3].reshape(-1, 9), axis=0)

    for color in COLORS:
        first, *others = (upper(f"swimmer-{color}-{number}") for number in (1, 2, 3))
        assert all(np.array_equal(first, other) for other in others), color


FOR_THE_SWIMMERS = (
    outlines_differ,
    sizes_are_true,
    none_tips_easily,
    nothing_is_thin,
    roots_are_sturdy,
    each_withstands_a_childs_pinch,
    emblems_face_the_player,
    gaps_in_the_digits_stay_open,
    triangles_above_the_digit_are_the_same,
)
