"""Eyes that read in one colour: deep enough to be dark, each with a glint left standing."""

from parts.shapes.clay import Clay
from parts.shapes.figure import Figure
from parts.shapes.skin import Skin, oval
from rules_engine.base.palette import Point


def _eye(head: Clay, place: Point, radii: Point, depth: float, heading: float) -> Figure:
    skin = Skin(head, heading=heading)
    x, z = skin.place_of(Skin(head).at(*place))
    wide, tall = radii
    # On the same side in both eyes, as if from one lamp.
    glint = skin.column(x - 0.52 * wide, z + 0.56 * tall, 0.42 * wide, depth + 0.8)
    return Figure.of(skin.hollow(oval(x, z, wide, tall), depth)).minus(glint)


def eyes(head: Clay, place: Point, radii: Point, depth: float, splay: float) -> list[Figure]:
    """To take away from a head, or from a right eyeball and its mirror image.

    `place` is the right eye's, seen from the front. It looks `splay` degrees to its own side.
    """
    x, z = place
    return [
        _eye(head, (x, z), radii, depth, splay),
        _eye(head.mirrored(), (-x, z), radii, depth, -splay),
    ]
