"""Eyes that read in one colour: deep enough to be dark, each with a glint left standing."""

from parts.shapes.clay import Clay
from parts.shapes.figure import Figure
from parts.shapes.skin import Skin, oval
from rules_engine.base.palette import Point

_DEPTH = 1.35


def _eye(head: Clay, place: Point, radii: Point, heading: float) -> Figure:
    skin = Skin(head, heading=heading)
    x, z = skin.place_of(Skin(head).at(*place))
    wide, tall = radii
    # On the same side in both eyes, as if from one lamp.
    glint = skin.column(oval(x - 0.45 * wide, z + 0.53 * tall, 0.39 * wide, 0.39 * wide, 6), _DEPTH)
    return Figure.of(skin.hollow(oval(x, z, wide, tall), _DEPTH)).minus(glint)


def eyes(head: Clay, place: Point, radii: Point, splay: float) -> list[Figure]:
    """To take away from a head, or from a right eyeball and its mirror image.

    `place` is the right eye's, seen from the front. It looks `splay` degrees to its own side.
    """
    x, z = place
    return [
        _eye(head, (x, z), radii, splay),
        _eye(head.mirrored(), (-x, z), radii, -splay),
    ]
