"""What PrusaSlicer's G-code will print: each extruded line, read from the moves themselves."""

import cmath
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from parts.mesh.mesh import Floats, Integers

PART, SKIRT, TOWER, SUPPORT = "parts", "skirt or brim", "prime tower", "supports"
#: By the first five letters of a `;TYPE:` comment. Custom code is the printer's, and is not read.
_ROLES = {"Custo": None, "Skirt": SKIRT, "Wipe ": TOWER, "Suppo": SUPPORT}
_WORD = re.compile(r"([A-Z])([-+]?(?:\d+\.?\d*|\.\d+))")
_TOOL = re.compile(r"(?:M1(?:08|35) )?T(\d+)\b")
_SETTING = re.compile(r"^; (\w+) = (.*?)\r?$", re.MULTILINE)
#: The length of the chords that stand for an arc.
_CHORD = 0.5


class ColorChange(NamedTuple):
    #: How many lines are extruded before it.
    after: int
    command: str


@dataclass(frozen=True)
class Toolpaths:
    """Each array has one row for each line."""

    #: Its start and its end, as x and y on the bed.
    lines: Floats
    z: Floats
    #: Of the filament that it takes, in mm³.
    volume: Floats
    role: NDArray[np.str_]
    #: Counted from 1.
    layer: Integers
    tool: Integers
    color_changes: tuple[ColorChange, ...]
    #: The slicer's settings, as it lists them at the end of the file.
    settings: Mapping[str, str]

    @property
    def part_tools(self) -> list[int]:
        return [int(tool) for tool in np.unique(self.tool[self.role == PART])]

    @property
    def layer_tops(self) -> Floats:
        """The highest z of each layer that prints a part, since a scarf seam starts lower."""
        is_part = self.role == PART
        starts = np.unique(self.layer[is_part], return_index=True)[1]
        return np.maximum.reduceat(self.z[is_part], starts)


def of_tool(values: str, tool: int) -> str:
    """One of a setting's values for each extruder. As in the slicer, the first fills any gap."""
    each = values.split(",")
    return each[tool - 1 if tool <= len(each) else 0]


def _arc(
    start: complex, end: complex, words: Mapping[str, float], clockwise: bool
) -> list[complex]:
    """The points after `start`."""
    if "R" in words and end != start:
        half = (end - start) / 2
        aside = math.sqrt(max(words["R"] ** 2 - abs(half) ** 2, 0))
        centre = (
            start + half + half / abs(half) * aside * (1j if (words["R"] < 0) == clockwise else -1j)
        )
    else:
        centre = start + complex(words.get("I", 0), words.get("J", 0))
    sign = -1 if clockwise else 1
    sweep = sign * (cmath.phase(end - centre) - cmath.phase(start - centre)) % math.tau or math.tau
    count = math.ceil(sweep * abs(start - centre) / _CHORD)
    turns = (cmath.rect(1, sign * sweep * step / count) for step in range(1, count))
    return [*(centre + (start - centre) * turn for turn in turns), end]


class _Machine:
    def __init__(self) -> None:
        self.at = dict.fromkeys("XYZE", 0.0)
        self.is_relative = self.feeds_relative = False
        self.role: str | None = None
        self.layer, self.tool = 0, 1
        self.rows: list[tuple[float, ...]] = []
        self.roles: list[str] = []
        self.color_changes: list[ColorChange] = []
        self._awaits_change = False

    def _comment(self, line: str) -> None:
        if line.startswith(";TYPE:"):
            self.role = _ROLES.get(line[6:11], PART)
        elif line.startswith(";LAYER_CHANGE"):
            self.layer += 1
        elif line.startswith(";COLOR_CHANGE"):
            self._awaits_change = True

    def _move(self, command: str, words: dict[str, float]) -> None:
        at = self.at
        start = complex(at["X"], at["Y"])
        for axis in "XYZ":
            if axis in words:
                at[axis] = words[axis] + (at[axis] if self.is_relative else 0)
        if "E" not in words:
            return
        fed = words["E"] - (0 if self.is_relative or self.feeds_relative else at["E"])
        at["E"] += fed
        end, is_arc = complex(at["X"], at["Y"]), command in ("G2", "G3")
        if fed <= 0 or not self.role or (end == start and not is_arc):
            return
        points = _arc(start, end, words, command == "G2") if is_arc else [end]
        rest = (at["Z"], fed / len(points), self.layer, self.tool)
        for point in points:
            self.rows.append((start.real, start.imag, point.real, point.imag, *rest))
            self.roles.append(self.role)
            start = point

    def run(self, line: str) -> None:
        code = line.partition(";")[0].strip()
        if not code:
            self._comment(line)
            return
        if self._awaits_change:
            self.color_changes.append(ColorChange(len(self.rows), code))
            self._awaits_change = False
        command, _, rest = code.partition(" ")
        if command in ("G0", "G1", "G2", "G3", "G92"):
            # Mach3 and Machinekit call the extruder A.
            words = {axis: float(value) for axis, value in _WORD.findall(rest.replace("A", "E"))}
            if command == "G92":
                self.at |= words
            else:
                self._move(command, words)
        elif command in ("G90", "G91"):
            self.is_relative = command == "G91"
        elif command in ("M82", "M83"):
            self.feeds_relative = command == "M83"
        elif tool := _TOOL.match(code):
            self.tool = int(tool[1]) + 1


def read_toolpaths(gcode: str) -> Toolpaths:
    machine, settings = _Machine(), dict(_SETTING.findall(gcode))
    # Some firmwares need no M83 for it.
    machine.feeds_relative = settings.get("use_relative_e_distances") == "1"
    for line in gcode.splitlines():
        machine.run(line)
    rows = np.array(machine.rows).reshape(-1, 8)
    lines, z, volume = rows[:, :4].reshape(-1, 2, 2), rows[:, 4], rows[:, 5]
    layers, tools = rows[:, 6:].astype(np.int64).T
    for tool in np.unique(tools).tolist():
        offset = of_tool(settings.get("extruder_offset", "0x0"), tool)
        lines[tools == tool] += [float(length) for length in offset.split("x")]
        if settings.get("use_volumetric_e") != "1":
            diameter = float(of_tool(settings.get("filament_diameter", "1.75"), tool))
            volume[tools == tool] *= math.pi / 4 * diameter**2
    z = z - float(settings.get("z_offset", 0))
    roles, changes = np.array(machine.roles, str), tuple(machine.color_changes)
    return Toolpaths(lines, z, volume, roles, layers, tools, changes, settings)
