"""Eyes that read in one colour: deep enough to be dark, each with a glint left standing."""

from parts.sculpting.csg import Csg
from parts.sculpting.spline import SplineSolid
from parts.sculpting.surface import Surface, oval
from rules_engine.base.geometry import Point

_DEPTH = 1.35


def _eye(head: SplineSolid, place: Point, radii: Point, heading: float) -> Csg:
    surface = Surface(head, heading=heading)
    x, z = surface.place_of(Surface(head).at(*place))
    wide, tall = radii
    # On the same side in both eyes, as if from one lamp.
    glint = surface.column(
        oval(x - 0.45 * wide, z + 0.53 * tall, 0.39 * wide, 0.39 * wide, 6), _DEPTH
    )
    return Csg.of(surface.hollow(oval(x, z, wide, tall), _DEPTH)).minus(glint)


def eyes(head: SplineSolid, place: Point, radii: Point, splay: float) -> list[Csg]:
    """To take away from a head, or from a right eyeball and its mirror image.

    `place` is the right eye's, seen from the front. It looks `splay` degrees to its own side.
    """
    x, z = place
    return [
        _eye(head, (x, z), radii, splay),
        _eye(head.mirrored(), (-x, z), radii, -splay),
    ]
