"""Both halves of each joint of the pool, its lid and its trampoline.

Each is drawn at the water's edge, which is x = 0, with the water at +x and the board's underside at
z = 0.
"""

from collections.abc import Iterable

import cadquery as cq
import shapely

from parts.plouf.animals import fits
from parts.sculpting.csg import Csg
from parts.settings.print_limits import PrintLimits
from parts.shapes import outlines
from parts.shapes.limits import RIB_HEIGHT, RISE_PER_REACH, press_gap
from parts.shapes.lofts import Extrusion
from parts.shapes.outlines import Shape
from parts.shapes.solids import loft, revolve, side_profile, wire
from rules_engine.plouf.layout import Pose2D

_RIBS = 3


def at_each(spots: Iterable[Pose2D], *solids: cq.Solid, z: float = 0) -> list[cq.Solid]:
    places = (cq.Location((spot.x, spot.y, z), (0, 0, 1), spot.heading) for spot in spots)
    return [solid.moved(place) for place in places for solid in solids]


def _tower(levels: Iterable[tuple[float, float, float, float]]) -> cq.Solid:
    """Through rectangles, each given as its two x, half its width, and its z."""
    return loft([wire([(a, -y), (b, -y), (b, y), (a, y)], z) for a, b, y, z in levels])


def _flare(narrow: float, wide: float) -> float:
    """The height in which a width can change this much without overhanging."""
    return (wide - narrow) / 2 * RISE_PER_REACH


def tongue(limits: PrintLimits) -> cq.Solid:
    """It carries the wall on upwards. Its bevelled top finds the slot, and bends the wall back."""
    inside, outside = -fits.WALL_SETBACK, -fits.WALL_SETBACK - fits.tongue_thickness(limits)
    root, half = fits.TONGUE_ROOT / 2, fits.TONGUE_WIDTH / 2
    shoulder = _flare(fits.TONGUE_ROOT, fits.TONGUE_WIDTH)
    return _tower(
        [
            (inside - 0.2, inside, root, -0.2 - fits.tongue_thickness(limits) * RISE_PER_REACH),
            (outside, inside, root, -0.2),
            (outside, inside, root, 0),
            (outside, inside, half, shoulder),
            (outside, inside, half, shoulder + 0.2),
            (outside, outside + 0.5, half - 0.5, fits.CLIP_HEIGHT),
        ]
    )


def slot(clearance: float, limits: PrintLimits) -> list[cq.Solid]:
    """To be cut from the board: the way up for a tongue, and the dovetail in front of it."""
    front = clearance - fits.WALL_SETBACK
    step, back = front - fits.DOVETAIL_DEPTH, -fits.WALL_SETBACK - fits.tongue_thickness(limits)
    back -= fits.DOVETAIL_DEPTH
    root, half = fits.TONGUE_ROOT / 2 + clearance, fits.TONGUE_WIDTH / 2 + clearance
    top, shoulder = fits.CLIP_HEIGHT + 1, _flare(fits.TONGUE_ROOT, fits.TONGUE_WIDTH)
    way_up = [(step + 0.3, -1), (step + 0.3, 0), (step, 0.4), (step, top), (back, top), (back, -1)]
    widths = ((root, -1), (root, 0), (half, shoulder), (half, top))
    return [side_profile(way_up, 2 * half), _tower((back + 0.2, front, y, z) for y, z in widths)]


def notch(hook: float) -> cq.Solid:
    """To be cut from the board's edge, for a hook of this length. It is narrowest at the top."""
    half, mouth = fits.NOTCH_WIDTH / 2, fits.NOTCH_MOUTH / 2
    throat = _flare(fits.NOTCH_MOUTH, fits.NOTCH_WIDTH)
    widths = ((half, -1), (half, 0), (mouth, throat), (mouth, fits.CLIP_HEIGHT + 1))
    return _tower((-hook - 0.2, 1, y, z) for y, z in widths)


def _hook(clearance: float, reach: float, bevel: float) -> cq.Solid:
    """It reaches this far into a notch. `bevel` is how much slopes underneath, to lead it in."""

    def level(tip: float, z: float) -> tuple[float, float, float, float]:
        return tip, clearance + 0.5, fits.NOTCH_WIDTH / 2 - clearance - z / RISE_PER_REACH, z

    tip = -reach
    return _tower(
        [level(tip + bevel, 0), level(tip, bevel * RISE_PER_REACH), level(tip, fits.HOOK_HEIGHT)]
    )


def toe(clearance: float) -> cq.Solid:
    return _hook(clearance, fits.TOE - clearance, 0.3)


def cut_out(reach: float, width: float, corner: float) -> Shape:
    """A bay in the lid's edge, seen from above, with rounded inner corners."""
    return outlines.rectangle(2 * reach, width, corner).intersection(
        shapely.box(-1, -width, 2 * reach, width)
    )


def latch_cut_out(clearance: float) -> Shape:
    reach = clearance + fits.TAB_THICKNESS + fits.SPRING_TRAVEL
    return cut_out(reach, fits.SPRING_LENGTH, 2)


def latch(clearance: float) -> list[cq.Solid]:
    """The nose, the spring, and a tab that leans over the board, for a thumb."""
    edge, back, reach = clearance, clearance + fits.TAB_THICKNESS, fits.nose_reach(clearance)
    nose = _hook(clearance, reach, reach + 0.1)
    knee, top, lean = fits.CLIP_HEIGHT + 0.6, fits.TAB_HEIGHT, fits.TAB_LEAN
    lip, half = knee + lean * RISE_PER_REACH, fits.TAB_WIDTH / 2
    tab = [
        (edge, back, half, 0),
        (edge, back, half, knee),
        (edge - lean, back - 1.1, half, lip),
        (edge - lean, back - 2.3, half, top - 0.6),
        (edge - lean + 0.6, back - 3.3, half - 0.6, top),
    ]
    inner, ends = edge + fits.SPRING_THICKNESS, fits.SPRING_LENGTH / 2 + 0.5
    faces = (edge + 0.2, 0), (edge, 0.4), (edge, fits.SPRING_HEIGHT)
    return [nose, _tower(tab), _tower((face, inner, ends, z) for face, z in faces)]


def peg() -> cq.Solid:
    """It stands on the origin, sunk a little into whatever carries it."""
    radius, top = fits.PEG_RADIUS, fits.PEG_HEIGHT
    return revolve([(radius, -0.4), (radius, top - 0.4), (radius - 0.4, top)])


def boss() -> cq.Solid:
    wide, top = fits.BOSS_RADIUS, fits.BOSS_HEIGHT
    return revolve([(wide, 0), (wide, top - 0.8), (wide - 0.3, top - 0.3), (wide - 0.9, top)])


def socket(clearance: float) -> Csg:
    """To be cut from a boss that stands on the origin. It leaves ribs, and a flared mouth."""
    radius = fits.PEG_RADIUS + press_gap(clearance)
    flat = shapely.box(radius - RIB_HEIGHT, -radius, 2 * radius, radius)
    ribs = [outlines.moved(flat, turn=360 * index / _RIBS) for index in range(_RIBS)]
    bore = outlines.disc(radius).difference(shapely.union_all(ribs)).simplify(0.01)
    mouth = revolve([(radius + 0.2, -1), (radius + 0.2, 0.1), (radius - 0.4, 0.8)])
    # A cone needs no bridge, and stops the peg from going in at the wrong end.
    end, vent = fits.PEG_HEIGHT + 0.2, 0.7
    narrowest = end + (radius - vent) * 1.3
    roof = revolve([(radius + 0.02, end - 0.1), (radius + 0.02, end), (vent, narrowest), (vent, 9)])
    return Csg.of(Extrusion(bore, -0.5, end + 0.5), mouth, roof)
