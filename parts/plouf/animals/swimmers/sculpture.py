"""What an animal's module makes: its shape, and the features of its face by name."""

from dataclasses import dataclass

from parts.sculpting.csg import Csg
from parts.sculpting.spline import Points, SplineSolid
from parts.sculpting.surface import Surface, oval
from rules_engine.base.geometry import Point

EYE_DEPTH = 1.35


@dataclass(frozen=True, eq=False)
class Eye:
    """It reads in one colour: a socket deep enough to be dark, with a glint left standing."""

    #: On the uncut head.
    centre: Points
    socket: SplineSolid
    glint: SplineSolid
    #: The head as it is seen from where the eye looks, and the socket's oval in that view.
    surface: Surface
    place: Point
    radii: Point


@dataclass(frozen=True, eq=False)
class Sculpture:
    #: The animal in its ring, before its eyes and mouth are cut.
    blank: Csg
    eyes: tuple[Eye, Eye]
    #: To subtract. The teeth are left standing in it. A bill needs neither.
    mouth: Csg | SplineSolid | None = None
    teeth: tuple[SplineSolid, ...] = ()

    def carved(self) -> Csg:
        sockets = (Csg.of(eye.socket).minus(eye.glint) for eye in self.eyes)
        mouths = [Csg.of(self.mouth).minus(*self.teeth)] if self.mouth else []
        return self.blank.minus(*sockets, *mouths)


def _eye(head: SplineSolid, centre: Points, radii: Point, heading: float) -> Eye:
    """It looks `heading` degrees to the right."""
    surface = Surface(head, heading=heading)
    x, z = surface.place_of(centre)
    wide, tall = radii
    # On the same side in both eyes, as if from one lamp.
    glint = oval(x - 0.45 * wide, z + 0.53 * tall, 0.39 * wide, 0.39 * wide, 6)
    socket = surface.hollow(oval(x, z, wide, tall), EYE_DEPTH)
    return Eye(centre, socket, surface.column(glint, EYE_DEPTH), surface, (x, z), radii)


def eyes(head: SplineSolid, place: Point, radii: Point, splay: float) -> tuple[Eye, Eye]:
    """In a head, or in a right eyeball and its mirror image.

    `place` is the right eye's, seen from the front. It looks `splay` degrees to its own side.
    """
    right = Surface(head).at(*place)
    return _eye(head, right, radii, splay), _eye(head.mirrored(), right * (-1, 1, 1), radii, -splay)
