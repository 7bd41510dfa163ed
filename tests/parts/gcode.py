"""What PrusaSlicer or CuraEngine will really print, read from the G-code."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

import numpy as np
import shapely

OUTER_WALLS = {"External perimeter", "WALL-OUTER"}
#: CuraEngine does not tell its bridges from other skin.
_BRIDGES = {"Bridge infill", "SKIN"}
_HANGING_WALL = "Overhang perimeter"
#: CuraEngine states no widths.
_USUAL_WIDTH = 0.4
#: A loop stops a little short of its start.
_SEAM_GAP = 0.5


@dataclass
class Path:
    """A line of one kind and width."""

    kind: str
    width: float
    points: list
    #: The extruder, from 0.
    tool: int = 0


@dataclass
class Loop:
    """A closed outer wall, round an island or round a hole."""

    points: np.ndarray
    width: float

    @property
    def seam(self):
        return self.points[0]

    @cached_property
    def inside(self):
        return shapely.make_valid(shapely.Polygon(self.points).buffer(0), method="structure")


@dataclass
class Layer:
    #: Of its top.
    z: float
    #: Each holds the paths that are printed with no travel between them.
    runs: list = field(default_factory=list)

    @property
    def paths(self):
        return [path for run in self.runs for path in run]

    @cached_property
    def loops(self):
        loops = []
        for run in self.runs:
            widths = [path.width for path in run if path.kind in OUTER_WALLS]
            points = np.array([point for path in run for point in path.points])
            if widths and len(points) > 3 and np.hypot(*(points[0] - points[-1])) < _SEAM_GAP:
                loops.append(Loop(points, float(np.median(widths))))
        return loops

    def is_hole(self, loop):
        others = (other for other in self.loops if other is not loop)
        return sum(shapely.contains_xy(other.inside, *loop.seam) for other in others) % 2 == 1

    @cached_property
    def islands(self):
        """The loops that do not go round a hole."""
        return [loop for loop in self.loops if not self.is_hole(loop)]

    @cached_property
    def plastic(self):
        """All that the nozzle covers."""
        lines = (shapely.LineString(p.points).buffer(p.width / 2, quad_segs=3) for p in self.paths)
        return shapely.union_all(list(lines))

    @cached_property
    def area(self):
        """The plastic and all that the walls enclose, as if the infill were solid."""
        enclosed = shapely.Polygon()
        for loop in self.loops:
            enclosed = enclosed.symmetric_difference(loop.inside)
        return enclosed.union(self.plastic)


def read_layers(gcode, shift=(0, 0)):
    """From the bed up, with `shift` added to every point."""
    layers, kind, width, tool = [], "", _USUAL_WIDTH, 0
    at = {"X": 0.0, "Y": 0.0, "Z": 0.0, "E": 0.0}
    is_relative, has_begun, has_travelled = False, False, True
    for line in gcode.splitlines():
        if line.startswith(";TYPE:"):
            kind = line.removeprefix(";TYPE:")
        elif line.startswith(";WIDTH:"):
            width = float(line.removeprefix(";WIDTH:"))
        elif line.startswith((";LAYER_CHANGE", ";LAYER:")):
            has_begun = True
        command, *words = line.partition(";")[0].split() or [""]
        if command[:1] == "T" and command[1:].isdigit():
            tool, has_travelled = int(command[1:]), True
        if command in ("M82", "M83"):
            is_relative = command == "M83"
        if command not in ("G0", "G1", "G92"):
            continue
        given = {word[0]: float(word[1:]) for word in words}
        before, at = at, at | given
        start, end = ((place["X"] + shift[0], place["Y"] + shift[1]) for place in (before, at))
        if command == "G92" or start == end:
            continue
        fed = given.get("E", 0) if is_relative else at["E"] - before["E"]
        # A very short step of a wall may feed nothing, once it is rounded.
        if "E" not in given or fed < 0 or not has_begun:
            has_travelled = True
            continue
        if not layers or layers[-1].z != at["Z"]:
            layers.append(Layer(at["Z"]))
            has_travelled = True
        if has_travelled:
            layers[-1].runs.append([])
        run, has_travelled = layers[-1].runs[-1], False
        if not run or (run[-1].kind, run[-1].width) != (kind, width):
            run.append(Path(kind, width, [start], tool))
        run[-1].points.append(end)
    return layers


def _spans(layer):
    """A bridge is anchored at each turn; a hanging wall only where it is supported."""
    for path in layer.paths:
        if path.kind == _HANGING_WALL:
            yield shapely.LineString(path.points)
        elif path.kind in _BRIDGES:
            yield from map(shapely.LineString, pairwise(path.points))


def longest_bridge(layers):
    """The longest line over open air. Sparse infill counts as support, since it is never seen."""
    longest = 0.0
    for below, layer in pairwise(layers):
        spans = [span for span in _spans(layer) if span.length > longest]
        if spans:
            hanging = shapely.get_parts(shapely.difference(spans, below.area))
            longest = max(longest, shapely.length(hanging).max())
    return float(longest)


def layer_seconds(gcode):
    """For each of PrusaSlicer's layers, the least time that its moves take: at full feed rate."""
    seconds, at = [], {"X": 0.0, "Y": 0.0, "F": 1.0}
    for line in gcode.partition("; Filament-specific end gcode")[0].splitlines():
        if line.startswith(";LAYER_CHANGE"):
            seconds.append(0.0)
        elif line.startswith("G1 "):
            words = line.partition(";")[0].split()[1:]
            before, at = at, at | {word[0]: float(word[1:]) for word in words}
            if seconds:
                seconds[-1] += np.hypot(at["X"] - before["X"], at["Y"] - before["Y"]) / at["F"] * 60
    return seconds
