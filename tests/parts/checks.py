"""What every kit must be, measured on its meshes."""

import re
import zipfile
from itertools import combinations

import numpy as np
import shapely
import trimesh

from tests.parts.kits import area_of, hollows, overlap, section, solid_of

#: Cubic millimetres that two parts may share by rounding, where they only touch.
TOUCHING = 0.02


def meshes_are_sound(kit):
    for name, mesh in kit.meshes.items():
        assert mesh.is_watertight and mesh.is_winding_consistent and mesh.volume > 0, name
        assert mesh.body_count == 1, name
        assert mesh.area_faces.min() > 1e-9, name
        assert mesh.bounds[0, 2] == 0, name


def nothing_overhangs(kit):
    for name, mesh in kit.meshes.items():
        is_animal = name.startswith("swimmer") and kit.settings.style == "animals"
        heights, down = mesh.triangles_center[:, 2], -mesh.face_normals[:, 2]
        too_flat = (down > np.sin(np.radians(45.5))) & (heights > 0.001)
        roofs = too_flat & (down > 0.9999) & (heights < (3.01 if is_animal else 0.81))
        assert mesh.area_faces[too_flat & ~roofs].sum() < 0.02, name
        if roofs.any():
            span = shapely.maximum_inscribed_circle(hollows(kit.solids[name], 0.2), 0.05).length
            assert 2 * span <= 10, name


def first_layer_is_printable(kit):
    """Every engraved stroke stays open, and every counter is big enough to be printed."""
    nozzle = min(kit.settings.nozzle, 0.4) if kit.settings.style == "kids" else kit.settings.nozzle
    half_stroke = 0.75 * nozzle
    for name, solid in kit.solids.items():
        grooves = hollows(solid, 0.2)
        assert grooves.buffer(0.01 - half_stroke).buffer(half_stroke).area >= 0.92 * grooves.area, (
            name
        )
        for island in shapely.get_parts(section(solid, 0.2)):
            assert not island.buffer(-nozzle / 2).is_empty, name


def _crushed_ribs(kit, one, other):
    """The cubic millimetres that two parts may share because one is pressed into the other."""
    kinds = {one["kind"], other["kind"]}
    # First for ribs that are crushed by 0.1 mm, as at the default clearance.
    if kinds == {"board", "trampoline"}:
        volume = 2.1
    elif kinds == {"coin", "insert"} and one["color"] == other["color"]:
        # An insert's ribs start above its lead-in, and are wider for a wider nozzle.
        height = kit.meshes[f"insert-{one['color']}"].extents[2] - 0.4
        volume = 0.18 * height * max(kit.settings.nozzle / 0.4, 1)
    else:
        return 0
    # The `kids` ribs reach as far at every clearance.
    depth = 0.1 if kit.settings.style == "kids" else max(0.2 - kit.settings.clearance / 2, 0)
    # A crushed rib's section is a circular segment, whose area grows as its depth to the power 1.5.
    return volume * (depth / 0.1) ** 1.5


def nothing_collides(kit):
    for name in ("play", "stowed"):
        scene = kit.scene(name)
        assert set(scene) == set(kit.parts) - {part["id"] for part in kit.of_kind("fit-test")}
        for a, b in combinations(scene, 2):
            allowed = TOUCHING + _crushed_ribs(kit, kit.parts[a], kit.parts[b])
            assert overlap(scene[a], scene[b]) < allowed, (name, a, b)


def footprints_on(path):
    """By name, each object of a plate from above, with all of its bodies. A hole stays open."""
    scene, found = trimesh.load_scene(path, process=False), {}
    with zipfile.ZipFile(path) as package:
        model = package.read("3D/3dmodel.model").decode()
    objects = dict(re.findall(r'<object id="(\d+)" type="model" name="([^"]*)"', model))
    placed = [objects[number] for number in re.findall(r'<item objectid="(\d+)"', model)]
    by_place = {scene.graph[name][0].tobytes(): name for name in placed}
    solids = dict(zip(scene.graph.nodes_geometry, map(solid_of, scene.dump()), strict=True))
    assert min(solid.bounding_box()[2] for solid in solids.values()) == 0
    for node, solid in solids.items():
        # An object's further bodies share its place.
        name = node if node in placed else by_place[scene.graph[node][0].tobytes()]
        found[name] = area_of(solid.project()).union(found.get(name, shapely.Polygon()))
    return found


def plates_lie_on_the_bed(kit):
    def box(area):
        return shapely.box(area.x, area.y, area.right, area.back)

    bed = kit.settings.print_bed
    usable = shapely.Polygon(bed.corners).difference(shapely.union_all([*map(box, bed.excluded)]))
    for plate in kit.manifest["plates"]:
        footprints = footprints_on(kit.folder / plate["file"]).values()
        assert len(footprints) == len(plate["parts"])
        assert all(usable.contains(part.buffer(2)) for part in footprints), plate["file"]
        assert all(a.distance(b) > 1.9 for a, b in combinations(footprints, 2)), plate["file"]
    for plate in kit.manifest["multi_material"]:
        tower = shapely.Polygon()
        if plate["prime_tower"]:
            (x, y), (width, depth) = plate["prime_tower"], plate["prime_tower_size"]
            tower = shapely.box(x, y, x + width, y + depth)
        parts = shapely.union_all([*footprints_on(kit.folder / plate["file"]).values()])
        assert usable.contains(parts.union(tower)) and not tower.intersects(parts), plate["file"]
    plated = [name for plate in kit.manifest["plates"] for name in plate["parts"]]
    colored = {name for plate in kit.manifest["multi_material"] for name in plate["parts"]}
    # A coloured coin has its emblem in it already.
    inlaid = {name.replace("coin", "insert") for name in colored if name.startswith("coin")}
    assert sorted(plated) == sorted(kit.parts.keys() - inlaid)


FOR_EVERY_GAME = (
    meshes_are_sound,
    nothing_overhangs,
    first_layer_is_printable,
    nothing_collides,
    plates_lie_on_the_bed,
)
