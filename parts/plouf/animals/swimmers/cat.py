"""The orange cat: tall ears, whiskers, and its paws on the ring."""

from parts.plouf.animals.swimmers.eyes import eyes
from parts.plouf.animals.swimmers.grooves import grooves_behind_pair, spine
from parts.plouf.animals.swimmers.ring import ring
from parts.sculpting.csg import Csg
from parts.sculpting.primitives import ellipsoid, limb, loft_ovals, mirrored_pair, self_supporting
from parts.sculpting.spline import SplineSolid
from parts.sculpting.surface import Surface, oval, symmetric

_HEAD = self_supporting(ellipsoid((8.4, 6.9, 7.8), below=4.6)).moved(0, 0.3, 14.8)
_BODY = ellipsoid((6, 5.6, 5.7), below=3.8).moved(0, 0.3, 7.6)
_EAR = loft_ovals(
    [
        (3.8, 1, 16.6, 1.9, 1.4),
        (4.4, 1, 18.5, 3.2, 2.7),
        (5, 1, 21.1, 3.3, 2.5),
        (5.9, 1.1, 23.8, 2.5, 1.9),
        (6.5, 1.2, 25.7, 1.4, 1.4),
        (6.6, 1.2, 26.4, 0.7, 0.7),
    ]
)


def _head() -> Csg:
    muzzle = Surface(_HEAD).pad(oval(0, 14.5, 3.2, 2.1), 0.4)
    snout = Surface(_HEAD, muzzle)
    nose = snout.pad(symmetric((0, 14), (1.25, 15.6), (1.3, 16.4), (0, 16.5)), 0.5, root=1.3)
    lip = [(0.7, 14.4), (1.55, 13.85), (2.35, 14.3), (2.75, 15.1)]
    smile = snout.line([*((-x, z) for x, z in reversed(lip)), (0, 14.95), *lip], width=1, depth=0.7)
    cheek = Surface(_HEAD, heading=55)
    whiskers = [
        cheek.line([(-1, 15.4), (0.2, 15.6), (1.3, 15.9)]),
        cheek.line([(-1, 14.1), (0.2, 14), (1.3, 14)]),
    ]
    inner_ear = Surface(_EAR, heading=10).hollow(
        [(4.2, 22.3), (5.7, 21.7), (7.2, 21.2), (7.3, 23.4), (6.7, 25.5), (5.3, 24.2)], 0.7
    )
    face = Csg.of(_HEAD, muzzle, *mirrored_pair(_EAR)).minus(
        *eyes(_HEAD, (3.7, 18), (1.9, 2.1), splay=22), smile, *mirrored_pair(inner_ear, *whiskers)
    )
    return face.plus(nose)


def _paws() -> Csg:
    paw = loft_ovals(
        [
            (4.9, -4, 4.9, 1, 1),
            (5.2, -4.3, 5.9, 2, 2.1),
            (5.2, -4.4, 7.8, 2.2, 2.5),
            (4.8, -2.9, 9.1, 1.9, 2.5),
            (3.8, -1.5, 10.8, 1.5, 1.9),
            (3.4, -1, 11.4, 0.8, 1),
        ]
    )
    toes = [
        Surface(paw, heading=20).line([(x, 6.9), (x, 7.3), (x, 7.7)], depth=0.45)
        for x in (2.8, 4.2)
    ]
    return Csg.of(*mirrored_pair(paw)).minus(*mirrored_pair(*toes))


def _tail() -> SplineSolid:
    return limb(
        [
            (2.7, 5.1, 5.3, 1.5),
            (3.1, 5.5, 8, 1.6),
            (5.5, 4.7, 10.8, 1.6),
            (5.5, 5, 13.3, 1.6),
            (3.4, 6.5, 16.2, 1.6),
            (3.5, 5.9, 18.3, 1.5),
        ]
    )


def cat() -> Csg:
    behind_ears = grooves_behind_pair(_EAR, [(5, 21.6), (5.3, 23), (6.5, 25.7)], 0.8)
    return Csg.of(ring(), _BODY, _head(), _paws(), _tail()).minus(
        spine(_BODY, _HEAD, fade=0.1), *behind_ears
    )
