"""Whether G-code prints its plate as the parts were made to be printed."""

from collections.abc import Iterator, Sequence

import numpy as np
import shapely

from parts.guide.facts import Swap
from parts.mesh.mesh import Mesh
from parts.settings.hardware.beds import Bed
from parts.settings.print_limits import PrintLimits
from parts.slicing.forecast import forecast
from parts.slicing.profile import PLA_DENSITY
from parts.slicing.toolpaths import PART, SKIRT, SUPPORT, TOWER, Toolpaths, of_tool

#: The least weight, as a share of that on the reference profile, and the most, of the solid parts'.
_LIGHTEST, _HEAVIEST = 0.6, 1.3
#: A slicer may drop a tip that is finer than a line.
_LOST_TIP = 1.0
_ROUNDING = 0.004


def misplacement(paths: Toolpaths, role: str, bed: Bed, limits: PrintLimits) -> str | None:
    """Where lines of this role lie that they may not."""
    lines, half = paths.lines[paths.role == role], limits.nozzle / 2
    if not len(lines):
        return None
    x, y = lines.reshape(-1, 2).T
    if not shapely.contains_xy(shapely.Polygon(bed.corners).buffer(-half), x, y).all():
        reach = f"x {x.min():.1f} to {x.max():.1f}, y {y.min():.1f} to {y.max():.1f}"
        return f"the {role} would leave the {bed} bed, and reach {reach}"
    for area in bed.excluded:
        zone = shapely.box(area.x, area.y, area.right, area.back).buffer(half)
        if zone.intersects(shapely.multilinestrings(lines)):
            return f"the {role} would lie where the printer cannot print, in {area}"
    if role == TOWER:
        # Its priming lines come before the first layer, and lie elsewhere.
        tower = shapely.multipoints(paths.lines[(paths.role == TOWER) & (paths.layer > 0), 1])
        if tower.convex_hull.intersects(shapely.multilinestrings(paths.lines[paths.role == PART])):
            return f"the {role} would run into a part"
    return None


def _process_faults(paths: Toolpaths, limits: PrintLimits) -> Iterator[str]:
    if (paths.role == SUPPORT).any():
        yield "it has supports or a raft, which would mark the parts"
    for tool in paths.part_tools:
        nozzle = float(of_tool(paths.settings.get("nozzle_diameter", "0"), tool))
        if abs(nozzle - limits.nozzle) > _ROUNDING:
            yield (
                f"extruder {tool} prints with a {nozzle:g} mm nozzle, "
                f"and the parts are made for {limits.nozzle:g} mm"
            )
    steps = np.diff(paths.layer_tops)
    if len(wrong := np.flatnonzero(np.abs(steps - limits.layer) > _ROUNDING)):
        yield (
            f"layer {wrong[0] + 2} is {steps[wrong[0]]:.3g} mm thick, "
            f"and the parts are made for {limits.layer:g} mm"
        )


def _size_faults(paths: Toolpaths, meshes: Sequence[Mesh], limits: PrintLimits) -> Iterator[str]:
    grams = paths.volume[paths.role == PART].sum() * PLA_DENSITY / 1000
    least = _LIGHTEST * forecast(meshes, limits.nozzle, limits.layer).grams
    most = _HEAVIEST * sum(mesh.volume for mesh in meshes) * PLA_DENSITY / 1000
    if not least <= grams <= most:
        yield (
            f"the parts would get {grams:.2f} g of PLA, and need {least:.2f} to {most:.2f} g "
            "(see the extrusion multiplier, the walls and the infill)"
        )
    top, height = paths.layer_tops[-1], max(mesh.bounds[1][2] for mesh in meshes)
    if abs(top - height) > _LOST_TIP:
        yield f"it ends at a height of {top:.1f} mm, and the parts at {height:.1f} mm"


def _swap_faults(paths: Toolpaths, swaps: Sequence[Swap]) -> Iterator[str]:
    """Each change must come after all of the layer below, and before any of its own."""
    parts = np.flatnonzero(paths.role == PART)
    found: list[int] = []
    for change in paths.color_changes:
        before, after = parts[parts < change.after][-1:], parts[parts >= change.after][:1]
        is_between = paths.layer[before].tolist() != paths.layer[after].tolist()
        found += paths.layer[after].tolist() if is_between else [0]
    if found != (wanted := [swap.layer for swap in swaps]):
        yield f"its colour changes come before the layers {found}, and belong before {wanted}"


def gcode_faults(
    paths: Toolpaths,
    meshes: Sequence[Mesh],
    bed: Bed,
    limits: PrintLimits,
    swaps: Sequence[Swap] = (),
) -> list[str]:
    """`meshes` are the plate's parts, each the way up that it prints."""
    if not (paths.role == PART).any():
        return ["nothing in it is marked as printing the parts"]
    places = (misplacement(paths, role, bed, limits) for role in (PART, SKIRT, TOWER))
    return [
        *filter(None, places),
        *_process_faults(paths, limits),
        *_size_faults(paths, meshes, limits),
        *_swap_faults(paths, swaps),
    ]
