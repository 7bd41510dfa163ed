"""The blue shark: a tall fin, a smile with three blunt teeth, and its tail out of the water."""

from parts.plouf.animals.swimmers.eyes import eyes
from parts.plouf.animals.swimmers.grooves import SPINE_DEPTH, groove_behind, spine
from parts.plouf.animals.swimmers.ring import ring
from parts.sculpting.csg import Csg
from parts.sculpting.primitives import loft_ovals, mirrored_pair
from parts.sculpting.spline import SplineSolid
from parts.sculpting.surface import Surface, symmetric

_BODY = loft_ovals(
    [
        (0, 0, 3.8, 3.8, 3.8),
        (0, 0, 6.7, 6, 5.7),
        (0, -0.1, 8.8, 5.8, 5.6),
        (0, -1.4, 11.3, 7.4, 6.8),
        (0, -1.6, 13.3, 8.3, 6.8),
        (0, -1.3, 16.4, 7.9, 6.3),
        (0, -1, 19.7, 5.9, 5.2),
        (0, -0.8, 21.2, 2.4, 2.4),
    ],
    sides=10,
)
#: Set at an angle, since from straight ahead a fin looks like a horn.
_FIN = (
    loft_ovals(
        [
            (0, 0, 16, 1, 2),
            (0, 0, 18.6, 2.3, 4.4),
            (0, -0.1, 21.5, 1.9, 4.5),
            (0, 0.8, 24, 1.6, 3.2),
            (0, 2.8, 26.2, 1.2, 1.8),
            (0, 3.7, 26.9, 0.6, 0.8),
        ]
    )
    .turned(z=-45)
    .moved(0, -0.3, 0)
)
_TAIL = loft_ovals(
    [
        (0, 5, 4.8, 1, 1),
        (0, 5.3, 6.7, 3, 2.8),
        (0, 6.3, 8.7, 2.3, 2.4),
        (0, 6.8, 10.5, 2.1, 2),
        (0, 6.8, 11.6, 0.9, 0.9),
    ]
)
_FLUKE = loft_ovals(
    [
        (0.2, 6.2, 7.2, 0.6, 0.6),
        (0.7, 6.3, 9.3, 1.8, 1.9),
        (2.1, 6.1, 11.6, 2.8, 2.2),
        (3.9, 5.2, 13.8, 1.7, 2),
        (4.7, 5, 14.9, 0.7, 0.8),
    ]
)


def _smile() -> Csg:
    face = Surface(_BODY)
    lips = symmetric(
        (0, 11.4), (2.4, 11.85), (4.1, 13.5), (4.8, 15.7), (3.8, 15.8), (2.1, 15.1), (0, 14.9)
    )
    tooth = symmetric((0.3, -1), (0.85, -0.2), (1.05, 0.4), (0.5, 0.9))
    teeth = [
        face.column([(x + right, z + up) for right, up in tooth], 1.1)
        for x, z in ((-2.05, 15.15), (0, 14.9), (2.05, 15.15))
    ]
    return Csg.of(face.hollow(lips, 1.1)).minus(*teeth)


def _head() -> Csg:
    side = Surface(_BODY, heading=90)
    gills = [side.line([(x, 13.6), (x + 0.4, 14.9), (x + 0.2, 16.2)]) for x in (-2, -0.4, 1.2)]
    return Csg.of(_BODY, _FIN).minus(
        *eyes(_BODY, (3.7, 17.9), (1.8, 1.8), splay=24),
        _smile(),
        *mirrored_pair(*gills),
    )


def _flipper() -> SplineSolid:
    return loft_ovals(
        [
            (4.8, -1.3, 5.1, 1, 1),
            (5.1, -1.5, 6.5, 2.1, 2.3),
            (5.9, -1.5, 8.6, 3, 2.2),
            (6.9, -1.1, 10.5, 2.9, 1.7),
            (8.7, -0.6, 11.8, 1.4, 1.1),
            (9.3, -0.5, 12.3, 0.6, 0.6),
        ]
    )


def shark() -> Csg:
    behind_head = groove_behind(
        [_BODY, _FIN], [(0.1, 9.5), (0.1, 19.4), (1.6, 22.3), (2, 24.3)], SPINE_DEPTH, fade=0.15
    )
    return Csg.of(ring(), _head(), _TAIL, *mirrored_pair(_FLUKE, _flipper())).minus(
        spine(_TAIL, *mirrored_pair(_FLUKE), top=12.4), behind_head
    )
