"""Swimmers and coins as a slicer prints them. Each is a list of layers, placed as in its STL."""

import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations, zip_longest
from pathlib import Path

import numpy as np
import shapely
import trimesh

from parts.plouf.animals.swimmers.lookup import animal_of
from parts.sculpting.csg_mesh import csg_mesh
from tests.parts import slicers
from tests.parts.gcode import Layer, read_layers
from tests.parts.kits import hollows
from tests.parts.plouf.animals.swimmer_checks import color_of_emblem, emblem_face, similarity

#: The left, front and bottom of the space that holds every face, and its right, back and top.
FACE = (-6.5, -11, 11.5), (6.5, -3.2, 22)


def cut_out(layers, matrix, bounds):
    """The paths of the part that this matrix has placed on the bed."""
    back = np.linalg.inv(matrix)

    def local(points):
        return np.array(points) @ back[:2, :2].T + back[:2, 3]

    def is_inside(run):
        start = local(run[0].points[0])
        return (bounds[0, :2] <= start).all() and (start <= bounds[1, :2]).all()

    def moved(run):
        return [replace(path, points=local(path.points).tolist()) for path in run]

    own = (Layer(layer.z, [moved(run) for run in layer.runs if is_inside(run)]) for layer in layers)
    return [layer for layer in own if layer.runs]


def from_plate(kit, names):
    plate = next(plate for plate in kit.manifest["plates"] if names[0] in plate["parts"])
    layers = read_layers(slicers.plate_gcode(kit, plate))
    graph = trimesh.load_scene(kit.folder / plate["file"]).graph
    return [cut_out(layers, graph[name][0], kit.meshes[name].bounds) for name in names]


def from_stl(kit, name):
    with tempfile.TemporaryDirectory() as scratch:
        gcode = slicers.prusa_gcode(kit.folder / kit.parts[name]["stl"], kit, Path(scratch))
    bed = kit.settings.print_bed.area
    middle = (bed.x + bed.right) / 2, (bed.y + bed.back) / 2
    return read_layers(gcode, kit.meshes[name].bounds.mean(axis=0)[:2] - middle)


def from_stls(kit, names):
    with ThreadPoolExecutor(len(names)) as slicing:
        return list(slicing.map(lambda name: from_stl(kit, name), names))


def from_cura(kit, names, scratch, **settings):
    return [
        read_layers(
            slicers.cura_gcode(kit.folder / kit.parts[name]["stl"], scratch, **settings),
            kit.meshes[name].bounds.mean(axis=0)[:2] - 90,
        )
        for name in names
    ]


def seams_on_the_face(layers):
    """A hole's own wall does not count: that is the bottom of a pupil, inside the head."""
    seams = np.array([(*loop.seam, layer.z) for layer in layers for loop in layer.islands])
    return seams[((FACE[0] < seams) & (seams < FACE[1])).all(axis=1)].round(1).tolist()


def _outer_seams(layer):
    """A hole, and whatever stands in it, is the digit or the coin's pocket."""
    loops = layer.islands
    outermost = (
        a for a in loops if not any(b.inside.contains(a.inside) for b in loops if b is not a)
    )
    return shapely.MultiPoint([loop.seam for loop in outermost])


def _seams_differ(layers):
    if None in layers:
        return True
    seams = [_outer_seams(layer) for layer in layers]
    return any(one.hausdorff_distance(other) > 1.5 for one, other in combinations(seams, 2))


def share_of_layers_whose_seams_differ(pieces):
    return np.mean([_seams_differ(layers) for layers in zip_longest(*pieces)])


def _outside(layer):
    return shapely.union_all([loop.inside.buffer(loop.width / 2) for loop in layer.islands])


def _front(area, x):
    """The least y of the plastic at this x."""
    return area.intersection(shapely.LineString([(x, -20), (x, 20)])).bounds[1]


def sunk_depth(layers, x, z, reach):
    """How far the plastic here lies behind a straight edge, held upright, this far each way."""
    near = [layer for layer in layers if abs(layer.z - z) <= reach]
    profile = np.array([(_front(_outside(layer), x), layer.z) for layer in near])
    profile = profile[np.isfinite(profile[:, 0])]
    behind = [(20, height) for height in profile[[0, -1], 1]]
    edge = shapely.MultiPoint([*profile, *behind]).convex_hull
    return max(
        y - edge.intersection(shapely.box(-20, at, 20, at + 1e-6).envelope).bounds[0]
        for y, at in profile[1:-1]
    )


def _clear_run(layers, start, way):
    """How far a ray goes from this point before it meets plastic."""
    heights, step = np.array([layer.z for layer in layers]), 0.1
    for count in range(80):
        x, y, z = start + way * step * count
        if shapely.contains_xy(layers[np.searchsorted(heights, z)].area, x, y):
            break
    return step * count


def pupils_are_deep_with_a_glint(layers, color):
    """As a child sees them, who looks down at the table."""
    for eye in animal_of(color).sculpture().eyes:
        way = eye.surface.in_world(np.array([0, np.cos(0.8), -np.sin(0.8)]))

        def depth(right, up, eye=eye, way=way):
            place = np.add(eye.place, np.multiply((right, up), eye.radii))
            return _clear_run(layers, eye.surface.at(*place), way)

        assert min(depth(0.1, 0), depth(0.3, 0.1)) >= 3.5, f"an eye of the {color} swimmer"
        assert depth(-0.55, 0.5) < 0.6, f"a glint of the {color} swimmer"


def face_survives(layers, color):
    pupils_are_deep_with_a_glint(layers, color)
    sculpture = animal_of(color).sculpture()
    # A bill's halves part, and a closed mouth is engraved, this far below the eyes.
    mouth_z = sculpture.eyes[0].centre[2] - (5 if color == "yellow" else 3.7)
    if sculpture.mouth:
        mouth_z = csg_mesh(sculpture.mouth.cutter(is_plain=True))[0].bounds[:, 2].mean()
    assert sunk_depth(layers, 1.2, mouth_z, 2) > 0.35, f"the mouth of the {color} swimmer"


def emblem_survives(layers, mesh, color):
    """Judged by the plastic that comes within half its relief of the emblem's face."""
    (_, forward, up), corners = emblem_face(mesh)
    level = corners[0, 0] @ (0, forward, up) - 0.3
    low, high = corners[:, :, 2].min() - 0.5, corners[:, :, 2].max() + 0.5
    rows = []
    for layer in (layer for layer in layers if low < layer.z < high):
        ahead = shapely.box(-4, -20, 4, (level - up * (layer.z - 0.1)) / forward)
        for piece in shapely.get_parts(_outside(layer).intersection(ahead)):
            if not piece.is_empty:
                rows.append(shapely.box(piece.bounds[0], layer.z - 0.21, piece.bounds[2], layer.z))
    assert rows and color_of_emblem(shapely.union_all(rows)) == color, f"the {color} emblem"


def digit_survives(layers, solid):
    """It stays open, in its own shape, for at least a millimetre."""
    for layer in layers[:5]:
        holes = [loop.inside.buffer(-loop.width / 2) for loop in layer.loops if layer.is_hole(loop)]
        assert holes and similarity(shapely.union_all(holes), hollows(solid, 0.1)) > 0.9, (
            "the digit"
        )
