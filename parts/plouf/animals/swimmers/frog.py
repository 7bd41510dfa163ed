"""The green frog: a wide, low head with its eyes on top, and its hands spread on the ring."""

from parts.plouf.animals.swimmers.eyes import eyes
from parts.plouf.animals.swimmers.grooves import grooves_behind_pair, spine
from parts.plouf.animals.swimmers.ring import ring
from parts.sculpting.csg import Csg
from parts.sculpting.primitives import ellipsoid, limb, mirrored_pair, self_supporting
from parts.sculpting.spline import SplineSolid
from parts.sculpting.surface import Surface, oval, symmetric

_HEAD = self_supporting(ellipsoid((9.2, 7, 5.7), below=4)).moved(0, -0.3, 13)
_BODY = ellipsoid((6.7, 5.7, 5.7), below=3.8).moved(0, 0.3, 7.2)
_EYEBALL = self_supporting(ellipsoid((3.4, 3.4, 3.6))).moved(3.9, -2, 19)


def _head() -> Csg:
    face = Surface(_HEAD)
    smile = symmetric(
        (0, 11), (2.6, 11.5), (4.4, 13.1), (5, 15), (4, 15.2), (2.2, 14.45), (0, 14.2)
    )
    nostril = face.hollow(oval(1, 15.9, 0.4, 0.4), 0.5)
    return Csg.of(_HEAD, *mirrored_pair(_EYEBALL)).minus(
        *eyes(_EYEBALL, (4, 19.6), (1.9, 2), splay=10),
        face.hollow(smile, 1.15),
        *mirrored_pair(nostril),
    )


def _arm() -> list[SplineSolid]:
    arm = limb([(4.4, -1, 10.1, 1.6), (5.6, -2.5, 8.4, 1.5), (5.7, -3.8, 6.7, 1.4)])
    fingertips = (4.5, -6.1), (6.1, -5), (7.1, -3.1)
    return [arm, *(limb([(5.6, -3.8, 6.6, 0.9), (x, y, 5.8, 1.1)]) for x, y in fingertips)]


def frog() -> Csg:
    knee = ellipsoid((2.6, 3, 4.4), below=2.5).moved(5.9, 2.1, 6.7)
    behind_eyes = grooves_behind_pair(_EYEBALL, [(3.9, 17.6), (3.9, 23.8)], 1.3, fade=0.25)
    return Csg.of(ring(), _BODY, _head(), *mirrored_pair(knee, *_arm())).minus(
        spine(_BODY, _HEAD), *behind_eyes
    )
