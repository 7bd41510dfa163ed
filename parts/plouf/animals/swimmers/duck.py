"""The yellow duck: a broad bill open in a quack, a tuft, folded wings and a perky tail."""

from parts.plouf.animals.swimmers.eyes import eyes
from parts.plouf.animals.swimmers.grooves import SPINE_DEPTH, groove_behind, spine
from parts.plouf.animals.swimmers.ring import ring
from parts.shapes.clay import Clay
from parts.shapes.figure import Figure
from parts.shapes.modelling import ball, limb, pair, propped, stack
from parts.shapes.skin import Skin

_HEAD = propped(ball((7.3, 6.7, 7.8), below=5.4)).moved(0, 0.7, 17.6)
_BODY = ball((6.9, 6.4, 5.6), below=3.5).moved(0, 0.3, 8)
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


def _bill() -> list[Clay]:
    upper = propped(ball((4.4, 3.8, 1.3), below=1.3), lean=(0, 2.2)).moved(0, -6.1, 17.5)
    lower = propped(ball((3.5, 3.5, 0.9), below=1.4), lean=(0, 1.6)).moved(0, -5.3, 14.6)
    return [upper, lower]


def _head() -> Figure:
    tuft = [
        limb([(0, 1.4, 23.6, 1.7), (0, 1, 25.8, 1.5), (0, -0.5, 27.6, 1.15)]),
        limb([(0, 1.8, 23.6, 1.4), (0, 2.5, 25.2, 1.2), (0, 3.4, 26.4, 1)]),
    ]
    return Figure.of(_HEAD, *_bill(), *tuft).minus(
        *eyes(_HEAD, (3.5, 20.7), (1.65, 1.95), depth=1.8, splay=26)
    )


def _wings() -> Figure:
    wing = stack(
        [
            (6, -1, 5.6, 1, 2),
            (6.4, -1, 7, 1.9, 3.6),
            (6.6, -0.4, 9, 2.3, 4.4),
            (6.3, 1.2, 10.8, 2.2, 3.6),
            (6.4, 3.2, 12.4, 1.5, 1.8),
            (6.5, 3.7, 13, 0.6, 0.8),
        ]
    )
    side = Skin(wing, heading=90)
    feathers = [
        side.line([(-1, 8.1), (1, 8.4), (2.8, 9.3)]),
        side.line([(-0.8, 9.7), (1.2, 10.1), (3.2, 11.1)]),
    ]
    return Figure.of(*pair(wing)).minus(*pair(*feathers))


def duck() -> Figure:
    behind_head = groove_behind([_HEAD], [(0.1, 11), (0.1, 24.8)], SPINE_DEPTH)
    return Figure.of(ring(), _BODY, _TAIL, _head(), _wings()).minus(
        spine(_BODY, _TAIL), behind_head
    )
