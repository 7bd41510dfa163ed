"""A team's plate in three filaments, as PrusaSlicer prints it."""

import re
import tempfile
from functools import cached_property
from pathlib import Path

import numpy as np
import shapely
import trimesh
from PIL import Image, ImageDraw

from parts.plouf.animals.swimmers.lookup import animal_of
from tests.parts import slicers
from tests.parts.gcode import OUTER_WALLS, read_layers
from tests.parts.kits import section
from tests.parts.plouf.animals.swimmer_paths import cut_out

AIR, TEAM, LIGHT, DARK = range(4)
#: The side of a pixel, in millimetres.
PIXEL = 0.05
#: The tower's brim reaches this far beyond the corner that PrusaSlicer is given.
_BRIM = 2


class Printed:
    """One animal. Each layer is drawn as a map of its filaments."""

    def __init__(self, layers, scale):
        self.layers, self.scale, self.reach = layers, scale, 11 * scale
        self.heights = np.array([layer.z for layer in layers])

    def _drawn(self, paths):
        image = Image.new("L", (round(2 * self.reach / PIXEL),) * 2)
        draw = ImageDraw.Draw(image)
        for path in paths:
            points = ((np.array(path.points) + self.reach) / PIXEL).ravel().tolist()
            draw.line(points, TEAM + path.tool, round(path.width / PIXEL))
        return np.asarray(image)

    @cached_property
    def plastic(self):
        """By layer, y and x."""
        return np.array([self._drawn(layer.paths) for layer in self.layers])

    @cached_property
    def views(self):
        """The filament that shows from the front, the back and each side, by layer and place."""
        sideways = self.plastic.swapaxes(1, 2)
        views = (self.plastic, self.plastic[:, ::-1], sideways, sideways[:, ::-1])
        return np.array([_first(view) for view in views])

    def behind(self, point, way):
        """The plastic that a level ray meets near a point of the animal at scale 1."""
        *ground, z = np.asarray(point) * self.scale
        steps = np.arange(-1 * self.scale, 2.2 * self.scale + 2, PIXEL)
        x, y = ((ground + np.outer(steps, way[:2]) + self.reach) / PIXEL).round().astype(int).T
        met = self.plastic[np.searchsorted(self.heights, z), y, x]
        return met[met != AIR]


def _first(plastic):
    return np.take_along_axis(plastic, (plastic != AIR).argmax(axis=1)[:, None], 1)[:, 0]


class Team:
    def __init__(self, kit, color, walls="arachne"):
        """Sliced with a prime tower and automatic supports."""
        self.kit, self.color = kit, color
        file = f"multi-material/swimmers-{color}.3mf"
        (self.plate,) = (plate for plate in kit.manifest["multi_material"] if plate["file"] == file)
        self.names = [name for name in self.plate["parts"] if name.startswith("swimmer")]
        x, y = self.plate["prime_tower"]
        options = [
            *slicers.AUTOMATIC_SUPPORT,
            *("--support-material-extruder=0", "--support-material-interface-extruder=0"),
            "--nozzle-diameter=" + ",".join([str(kit.settings.nozzle)] * 3),
            "--extruder-offset=0x0,0x0,0x0",
            "--wiping-volumes-matrix=0,140,140,140,0,140,140,140,0",
            *("--wipe-tower", f"--wipe-tower-x={x + _BRIM}", f"--wipe-tower-y={y + _BRIM}"),
            *("--single-extruder-multi-material", "--no-single-extruder-multi-material-priming"),
            *("--use-relative-e-distances", "--layer-gcode=G92 E0"),
            f"--perimeter-generator={walls}",
        ]
        with tempfile.TemporaryDirectory() as scratch:
            self.gcode = slicers.prusa_gcode(kit.folder / file, kit, Path(scratch), *options)

    @cached_property
    def layers(self):
        return read_layers(self.gcode)

    @cached_property
    def animals(self):
        kit = self.kit
        graph = trimesh.load_scene(kit.folder / self.plate["file"]).graph
        own = (cut_out(self.layers, graph[name][0], kit.meshes[name].bounds) for name in self.names)
        return [Printed(layers, kit.settings.scale) for layers in own]

    @property
    def changes(self):
        tools = re.findall(r"^T(\d+)", self.gcode, re.MULTILINE)
        return int((np.diff(np.array(tools, int)) != 0).sum())


def _depth(met, filament):
    """How much of this filament comes before any other."""
    return PIXEL * np.argmax(np.append(met, AIR) != filament)


def eyes_are_dark_with_a_glint(team):
    """Each is on the outside, and two lines deep."""
    # Neighbouring lines overlap, so two are a little less than twice as wide as one.
    two_lines = 1.8 * team.kit.settings.limits.line
    for eye in animal_of(team.color).sculpture().eyes:
        way = eye.surface.in_world(np.array([0, 1, 0]))
        # Shares of the socket's radii: the middle of the glint, and places all round the rest.
        glint = [(-0.4, 0.45), (-0.5, 0.45), (-0.3, 0.45), (-0.4, 0.35), (-0.4, 0.55)]
        pupil = [(0.6, 0.5), (0.8, 0), (0.3, -0.1), (0.5, -0.6), (0, -0.8), (-0.6, -0.5)]
        for what, filament, places in (("glint", LIGHT, glint), ("eye", DARK, pupil)):
            for place in places:
                point = eye.surface.at(*(eye.place + np.multiply(place, eye.radii)))
                for animal in team.animals:
                    depth = _depth(animal.behind(point, way), filament)
                    assert depth >= two_lines, f"the {team.color} {what} is {depth:.2f} at {place}"


def nothing_needs_support(team):
    assert "; support_material = 1" in team.gcode
    assert ";TYPE:Support" not in team.gcode, "it needs support"


def the_tower_is_on_the_bed_and_clear(team):
    def extent(is_tower):
        paths = (path for layer in team.layers for path in layer.paths)
        kinds = {"Wipe tower"} if is_tower else OUTER_WALLS
        return shapely.multipoints(
            [p for it in paths if it.kind in kinds for p in it.points]
        ).envelope

    area = team.kit.settings.print_bed.area
    tower = extent(is_tower=True)
    assert shapely.box(area.x, area.y, area.right, area.back).contains(tower), "off the bed"
    assert tower.distance(extent(is_tower=False)) > 3, "on the animals"


def _number_top(team):
    """The number's roof, and the three layers that close it."""
    mesh = team.kit.meshes[team.names[0]]
    roof = mesh.triangles_center[mesh.face_normals[:, 2] < -0.999, 2]
    return roof[roof < 2].max() + 3 * team.kit.settings.limits.layer + 1e-3


def the_number_is_in_one_filament(team):
    for animal in team.animals:
        foot = animal.plastic[animal.heights < _number_top(team)]
        assert set(np.unique(foot)) == {AIR, TEAM}, "the number"


def the_three_have_the_same_colors(team):
    """Above the number, each layer has the same filaments, and shows them in the same places."""
    first, *others = team.animals
    above = first.heights > _number_top(team)
    for other in others:
        assert np.array_equal(first.heights, other.heights)
        for one, two in zip(first.layers, other.layers, strict=True):
            assert {it.tool for it in one.paths} == {it.tool for it in two.paths}, "differ"
        differs = (first.views != other.views)[:, above]
        # A slicer may end a wall's thin tip a little sooner; a mark is as wide as the nozzle.
        nozzle = round(team.kit.settings.nozzle / PIXEL)
        marks = np.lib.stride_tricks.sliding_window_view(differs, nozzle, axis=2).all(axis=-1)
        assert not marks.any(), f"differ at {first.heights[above][marks.any(axis=(0, 2))]}"


def _seams_differ(team):
    """By layer, and only on the outside, since a colour's own wall also runs inside."""
    solid = team.kit.solids[team.names[0]]
    half_layer, marked = team.kit.settings.limits.layer / 2, []
    for layers in zip(*(animal.layers for animal in team.animals), strict=True):
        if (z := layers[0].z) > _number_top(team):
            edge = section(solid, z - half_layer).boundary
            seams = [shapely.MultiPoint([loop.seam for loop in it.loops]) for it in layers]
            points = shapely.get_parts(seams)
            shown = points[shapely.dwithin(points, edge, 0.3)]
            marked.append(any((shapely.distance(shown, own) > 1.5).any() for own in seams))
    return marked


def the_three_have_the_same_seams(team):
    """Repeatable only with classic walls.

    PrusaSlicer 2.5's Arachne gives other paths on each run of the same command, even on one core,
    and on the small islands round the eyes that moves the seam.
    """
    marked = np.array(_seams_differ(team))
    most = 0.05 if team.kit.settings.details == "full" else 0.02
    assert marked.mean() <= most, f"the seams differ in {marked.sum()} layers"


def the_emblems_seam_is_hidden(team):
    """It goes to either end of the emblem's flat back by chance, for many layers in a row."""
    solid, depths = team.kit.solids[team.names[0]], []
    for layer in (it for animal in team.animals for it in animal.layers if 5.5 < it.z < 8.5):
        edge = section(solid, layer.z - team.kit.settings.limits.layer / 2).boundary
        emblem = (it for it in layer.loops if shapely.box(-3.6, -11, 3.6, -5).contains(it.inside))
        depths += [edge.distance(shapely.Point(loop.seam)) for loop in emblem]
    assert np.median(depths) > 0.5, f"the emblem's seam is {np.median(depths):.2f} mm deep"


def share_shown(animal, filament, view=slice(None)):
    """Of all that is seen."""
    seen = animal.views[view]
    return (seen == filament).sum() / (seen != AIR).sum()


FOR_A_TEAM = (
    eyes_are_dark_with_a_glint,
    nothing_needs_support,
    the_tower_is_on_the_bed_and_clear,
    the_number_is_in_one_filament,
    the_three_have_the_same_colors,
)
