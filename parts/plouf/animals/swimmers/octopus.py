"""The purple octopus: a great round head, six arms curled on the ring and two waving."""

from parts.plouf.animals.swimmers.eyes import eyes
from parts.plouf.animals.swimmers.grooves import spine
from parts.plouf.animals.swimmers.ring import ring
from parts.sculpting.csg import Csg
from parts.sculpting.primitives import limb, loft_ovals, mirrored_pair
from parts.sculpting.spline import SplineSolid
from parts.sculpting.surface import Surface, symmetric

_HEAD = loft_ovals(
    [
        (0, 0, 4.8, 3.8, 3.8),
        (0, 0, 7.4, 6.1, 5.9),
        (0, 0, 9.9, 4.9, 5),
        (0, -0.6, 11.7, 6.1, 6.7),
        (0, -0.1, 14.8, 7.1, 7.4),
        (0, 0.7, 19, 7.8, 7.4),
        (0, 1, 23, 5.6, 5.5),
        (0, 1, 24.4, 2.1, 2.1),
    ]
)


def _head() -> Csg:
    smile = symmetric(
        (0, 12.2), (1.4, 12.5), (2.3, 13.6), (2.5, 14.9), (1.6, 14.8), (0.9, 14.4), (0, 14.4)
    )
    brow = Surface(_HEAD, heading=20).line([(0.3, 20.5), (1.2, 20.7), (2.1, 20.1)])
    return Csg.of(_HEAD).minus(
        *eyes(_HEAD, (3.4, 17.1), (2, 2.2), splay=20),
        Surface(_HEAD).hollow(smile, 0.85),
        *mirrored_pair(brow),
    )


def _arms() -> list[SplineSolid]:
    """The four on the right."""
    curled = limb(
        [
            (3.2, -0.5, 9.7, 2),
            (5, -1.1, 7.6, 2),
            (6.7, -1, 6.2, 1.7),
            (7.8, 0.7, 5.9, 1.4),
            (7.3, 2.3, 6.6, 1.2),
            (6.2, 1.9, 7.2, 1.15),
        ]
    )
    waving = loft_ovals(
        [
            (5.6, 0, 4.2, 1, 1),
            (5.7, 0, 6.1, 2.3, 2.2),
            (7.7, 0, 9.1, 2.1, 1.9),
            (8.2, 0, 11, 1.5, 1.6),
            (7.6, 0, 12.7, 1.3, 1.4),
            (8.5, 0, 14.2, 1.3, 1.3),
            (9, 0, 15.1, 1.1, 1.1),
            (9, 0, 15.5, 0.5, 0.5),
        ]
    )
    return [waving.turned(z=-6), *(curled.turned(z=degrees) for degrees in (-45, 22, 57))]


def octopus() -> Csg:
    return Csg.of(ring(), _head(), *mirrored_pair(*_arms())).minus(spine(_HEAD, fade=0.05))
