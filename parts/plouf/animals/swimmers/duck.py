"""The yellow duck: a broad, smiling bill, a tuft, folded wings and a perky tail."""

from parts.plouf.animals.swimmers.eyes import eyes
from parts.plouf.animals.swimmers.grooves import SPINE_DEPTH, groove_behind, spine
from parts.plouf.animals.swimmers.ring import ring
from parts.sculpting.csg import Csg
from parts.sculpting.primitives import ellipsoid, limb, loft_ovals, mirrored_pair, self_supporting
from parts.sculpting.surface import Surface

_HEAD = self_supporting(ellipsoid((6.7, 6.3, 7.2), below=5.1)).moved(0, 0.6, 16.3)
# Turned round, since the CAD kernel misses the neck if both surfaces close on the same side.
_BODY = ellipsoid((6.3, 6.2, 7), below=3.3).turned(z=180).moved(0, -0.1, 7.6)
_TAIL = loft_ovals(
    [
        (0, 3.8, 4.8, 1.9, 1.9),
        (0, 4.8, 6.8, 4.2, 2.9),
        (0, 5.7, 9.1, 4, 3),
        (0, 6.4, 11.4, 3.1, 3.2),
        (0, 7.9, 12.7, 2.3, 1.8),
        (0, 8.5, 13.2, 1, 0.6),
    ]
)
_TUFT = (
    limb([(0, 0.6, 21.7, 1.6), (-0.2, 0.5, 23.5, 1.4), (-1.2, 0.2, 24.6, 1.1)]),
    limb([(0.5, 0.6, 21.7, 1.4), (1.1, 0.6, 23.4, 1.2), (1.9, 0.5, 24.1, 1)]),
)


def _head() -> Csg:
    bill = loft_ovals(
        [
            (0, -3.5, 9.6, 0.8, 0.8),
            (0, -4.1, 11.1, 1.8, 1.6),
            (0, -4.8, 12.8, 3.2, 2.4),
            (0, -5.5, 14.4, 4.5, 3.4),
            (0, -5.6, 15.8, 4.4, 3.5),
            (0, -5.3, 16.8, 3.6, 3.3),
            (0, -4.3, 17, 2.4, 2.2),
            (0, -4, 17.8, 1, 1),
        ]
    ).bowed(0.04)
    smile = Surface(bill).line(
        [(-3.5, 16.4), (-2.2, 15.35), (0, 15), (2.2, 15.35), (3.5, 16.4)], 1, 0.7
    )
    return Csg.of(_HEAD, bill, *_TUFT).minus(smile, *eyes(_HEAD, (3.3, 19), (1.8, 2), splay=26))


def _wings() -> Csg:
    wing = loft_ovals(
        [
            (5.5, -1, 5.3, 1, 1.9),
            (5.9, -1, 6.7, 1.8, 3.4),
            (6, -0.4, 8.6, 2.2, 4.2),
            (5.6, 1.1, 10.3, 2.2, 3.4),
            (5.6, 3, 11.8, 1.4, 1.7),
            (5.7, 3.5, 12.4, 0.6, 0.8),
        ]
    )
    side = Surface(wing, heading=90)
    feathers = [
        side.line([(-1, 7.7), (1, 8), (2.7, 8.8)]),
        side.line([(-0.8, 9.2), (1.1, 9.6), (3, 10.5)]),
    ]
    return Csg.of(*mirrored_pair(wing)).minus(*mirrored_pair(*feathers))


def duck() -> Csg:
    behind_head = groove_behind(
        [_HEAD, *_TUFT], [(0.1, 10.5), (0.1, 21.9), (0.7, 24.7)], SPINE_DEPTH
    )
    return Csg.of(ring(), _BODY, _TAIL, _head(), _wings()).minus(spine(_TAIL), behind_head)
