"""Small profiles, and slicing a stored kit's parts with one, without a whole run."""

import base64
import io
import math
import re

from PIL import Image

from parts.mesh.mesh import Mesh
from parts.settings.registry import read_values
from parts.slicing.estimate import slice_plates
from parts.slicing.own_profile import read_profile
from rules_engine.base.progress import silent
from tests.parts.guide.samples import png
from tests.parts.kits import plan_for
from tests.support import program

PLAIN = {
    "bed_shape": "0x0,180x0,180x180,0x180",
    "nozzle_diameter": 0.4,
    "layer_height": 0.2,
    "first_layer_height": 0.2,
    "gcode_flavor": "marlin2",
    "skirts": 0,
}


def circle(radius, middle):
    angles = (math.radians(degrees) for degrees in range(0, 360, 5))
    return ",".join(
        f"{middle + radius * math.cos(a):.3f}x{middle + radius * math.sin(a):.3f}" for a in angles
    )


def written(folder, heading="", **changes):
    lines = (f"{key} = {value}\n" for key, value in (PLAIN | changes).items())
    (folder / "own.ini").write_text(heading + "\n" + "".join(lines))
    return folder / "own.ini"


def sliced(kit, profile, part, **flags):
    """The G-code of one part of a kit, and all notes as one text."""
    program("prusa-slicer")
    own = read_profile(profile)
    named = own.with_flags(read_values({"game": kit.settings.game} | flags))
    plan = plan_for(named, parts=[part])
    mesh = Mesh(kit.meshes[part].vertices, kit.meshes[part].faces)
    (plate,), meshes = plan.with_swaps({part: mesh}).plates, {plan.parts[0].recipe.key: mesh}
    result = slice_plates(plan.settings, [plate], own, meshes, lambda _: png("red"), silent)
    return result.plates[plate.file].gcode.decode(), " ".join(result.notes)


def thumbnails(gcode):
    """Each one's tag and picture, read as a printer does."""
    found = []
    pattern = r"(?ms)^; (thumbnail\w*) begin (\d+)x(\d+) (\d+)\n(.*?)^; \1 end$"
    for tag, width, height, length, lines in re.findall(pattern, gcode):
        text = lines.replace("; ", "").replace("\n", "")
        picture = Image.open(io.BytesIO(base64.b64decode(text)))
        assert (len(text), picture.size) == (int(length), (int(width), int(height)))
        found.append((tag, picture))
    return found


def stops(gcode):
    """For each M600, the heights of the plastic that is printed last before it and first after."""
    heights, z, is_part = [[]], 0, False
    for line in gcode.splitlines():
        if line.startswith(";TYPE:"):
            is_part = line != ";TYPE:Custom"
        elif line.startswith("M600"):
            heights.append([])
        elif found := re.match(r"G1 .*?Z([\d.]+)", line):
            z = float(found[1])
        elif is_part and re.match(r"G[123] X.* E[\d.]", line):
            heights[-1].append(z)
    return [(heights[n][-1], heights[n + 1][0]) for n in range(len(heights) - 1)]
