"""A kit as it lies on disk, read with other code than that which wrote it."""

import json
from dataclasses import replace
from functools import cached_property

import manifold3d
import numpy as np
import shapely
import trimesh

from parts import generate_kit
from parts.mesh.mesh import Mesh
from parts.planning.design import design_of
from parts.planning.plan import catalogue, make_plan
from parts.planning.selection import choose_parts
from parts.settings.input_keys import files_in, with_entries
from parts.settings.merging import settings_from
from parts.settings.registry import AllSettings, read_values

#: The settings of the `mini_kit` fixture.
MINI = {
    "printer": "bambu-a1-mini",
    "spools": "white,black,blue,red",
    "details": "eyes",
    "multi_material": True,
}


def build(folder, **options):
    """In this process, which loads CadQuery once for all tests."""
    generate_kit(folder, **options)
    return Kit(folder)


def plan_for(values=None, colors=(), parts=()):
    """What a first run would make of these checked settings, with no mesh built."""
    settings = settings_from(values or {})
    known = catalogue(settings)
    ids = choose_parts(colors, parts, settings, known) if colors or parts else None
    return make_plan(settings, ids, known)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def solid_of(mesh):
    vertices, faces = np.array(mesh.vertices, np.float32), np.array(mesh.faces, np.uint32)
    return manifold3d.Manifold(manifold3d.Mesh(vertices, faces))


def mesh_of(solid):
    mesh = solid.to_mesh()
    return trimesh.Trimesh(mesh.vert_properties[:, :3], mesh.tri_verts, process=False)


def area_of(cross_section):
    area = shapely.Polygon()
    for ring in cross_section.to_polygons():
        area = area.symmetric_difference(shapely.Polygon(ring).buffer(0))
    return area


def section(solid, z):
    return area_of(solid.slice(z))


def filled(area):
    return shapely.union_all([shapely.Polygon(p.exterior) for p in shapely.get_parts(area)])


def hollows(solid, z):
    """What is engraved or drilled at this height."""
    area = section(solid, z)
    return filled(area).difference(area)


def overlap(a, b):
    return (a ^ b).volume()


class Kit:
    def __init__(self, folder):
        self.folder = folder
        self.manifest = json.loads((folder / "manifest.json").read_text())
        values = read_values(self.manifest["settings"])
        inputs = {key: str(folder / it) for key, it in files_in(values).items()}
        self.settings = AllSettings(**with_entries(values, inputs))
        self.parts = {part["id"]: part for part in self.manifest["parts"]}

    @cached_property
    def meshes(self):
        return {name: trimesh.load_mesh(self.folder / p["stl"]) for name, p in self.parts.items()}

    @cached_property
    def solids(self):
        return {name: solid_of(mesh) for name, mesh in self.meshes.items()}

    @property
    def swaps(self):
        """Where its lid would change colour."""
        lid = Mesh(self.meshes["lid"].vertices, self.meshes["lid"].faces)
        swaps = design_of(self.settings.game).swaps(self.settings, lid)
        return [replace(it, filament=self.settings.spool_choice.names[it.filament]) for it in swaps]

    def of_kind(self, kind):
        return [part for part in self.parts.values() if part["kind"] == kind]

    def matrices(self, scene):
        return {e["part"]: np.array(e["matrix"]) for e in self.manifest["scenes"][scene]}

    def scene(self, name):
        return {part: self.solids[part].transform(m[:3]) for part, m in self.matrices(name).items()}

    def with_part(self, name, change):
        """A copy in which `change` has been done to one part's solid."""
        kit = Kit(self.folder)
        solid = change(self.solids[name])
        kit.solids, kit.meshes = self.solids | {name: solid}, self.meshes | {name: mesh_of(solid)}
        return kit
