"""The yellow duck: a broad, smiling bill, a tuft, folded wings and a perky tail."""

from parts.plouf.animals.swimmers.eyes import eyes
from parts.plouf.animals.swimmers.grooves import SPINE_DEPTH, groove_behind, spine
from parts.plouf.animals.swimmers.ring import ring
from parts.shapes.clay import Clay
from parts.shapes.figure import Figure
from parts.shapes.modelling import ball, limb, pair, propped, stack
from parts.shapes.skin import Skin

_HEAD = propped(ball((7.2, 6.6, 7.4), below=5.4)).moved(0, 0.6, 17.2)
_BODY = ball((6.7, 6.5, 6), below=3.5).moved(0, -0.1, 8.2)
_TAIL = stack(
    [
        (0, 4, 5, 2, 2),
        (0, 5, 7.2, 4.4, 3),
        (0, 6.4, 9.6, 4.2, 3),
        (0, 8, 12, 3.2, 2),
        (0, 8.9, 13.6, 2.4, 1.3),
        (0, 9, 14.2, 1.1, 0.6),
    ]
)
_TUFT = (
    limb([(0, 0.6, 22.8, 1.7), (-0.2, 0.5, 25.2, 1.5), (-1.5, 0.2, 26.7, 1.15)]),
    limb([(0.5, 0.6, 22.8, 1.5), (1.2, 0.6, 24.6, 1.3), (2.2, 0.5, 25.7, 1)]),
)


def _bill() -> list[Clay]:
    upper = propped(ball((4.3, 3.9, 1.3), below=1.3).bowed(0.045), lean=(0, 2.2)).moved(
        0, -5.9, 16.4
    )
    lower = propped(ball((3.7, 3.9, 1), below=2.2).bowed(0.06), lean=(0, 1.6)).moved(0, -4.8, 14.2)
    bridge = ball((3, 3.4, 1.7)).moved(0, -4.9, 17)
    return [upper, lower, bridge]


def _head() -> Figure:
    return Figure.of(_HEAD, *_bill(), *_TUFT).minus(
        *eyes(_HEAD, (3.5, 20.2), (1.8, 2.05), splay=26)
    )


def _wings() -> Figure:
    wing = stack(
        [
            (5.8, -1, 5.6, 1, 2),
            (6.2, -1, 7, 1.9, 3.6),
            (6.3, -0.4, 9, 2.3, 4.4),
            (5.9, 1.2, 10.8, 2.3, 3.6),
            (5.9, 3.2, 12.4, 1.5, 1.8),
            (6, 3.7, 13, 0.6, 0.8),
        ]
    )
    side = Skin(wing, heading=90)
    feathers = [
        side.line([(-1, 8.1), (1, 8.4), (2.8, 9.3)]),
        side.line([(-0.8, 9.7), (1.2, 10.1), (3.2, 11.1)]),
    ]
    return Figure.of(*pair(wing)).minus(*pair(*feathers))


def duck() -> Figure:
    behind_head = groove_behind([_HEAD, *_TUFT], [(0.1, 11), (0.1, 23), (0.7, 26)], SPINE_DEPTH)
    return Figure.of(ring(), _BODY, _TAIL, _head(), _wings()).minus(
        spine(_BODY, _TAIL), behind_head
    )
