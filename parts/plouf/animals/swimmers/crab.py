"""The red crab: eyes on stalks, and both claws up in a cheer."""

from parts.plouf.animals.swimmers.eyes import eyes
from parts.plouf.animals.swimmers.grooves import groove_behind, spine
from parts.plouf.animals.swimmers.ring import ring
from parts.shapes.clay import Clay
from parts.shapes.figure import Figure
from parts.shapes.modelling import ball, limb, pair, propped, stack
from parts.shapes.skin import Skin, symmetric

_SHELL = propped(ball((8.3, 6.8, 5.2), below=3.8)).moved(0, -0.2, 12.4)
_BODY = ball((6.3, 5.8, 5), below=3).moved(0, 0, 7.5)
_EYEBALL = propped(ball((2.85, 2.8, 3))).moved(3.1, -2.9, 19.7)
_STALK = limb([(2.6, -2.2, 15, 1.9), (3.1, -2.8, 18.4, 1.8)])
_ARM = limb([(4.6, 1.4, 11.6, 2), (7.4, 2, 14.6, 2.1), (7.9, 2.3, 17, 1.9), (6.9, 2.4, 20.4, 1.8)])
_OUTER_PINCER = stack(
    [
        (7.3, 2.4, 17.6, 0.6, 0.6),
        (6.9, 2.4, 19.6, 2.4, 2.3),
        (6.7, 2.4, 21.8, 3.5, 3.2),
        (8, 2.4, 24.4, 2, 2.8),
        (8.1, 2.4, 26.8, 1.8, 2.1),
        (7.1, 2.4, 28.7, 1.4, 1.3),
        (6.6, 2.4, 29.3, 0.6, 0.6),
    ]
)
_INNER_PINCER = stack(
    [
        (7, 2.4, 18.4, 0.6, 0.6),
        (5.9, 2.4, 20.6, 2, 2.1),
        (4.4, 2.4, 22.8, 2.4, 2.6),
        (3, 2.4, 25, 1.5, 2.1),
        (3.5, 2.4, 27.2, 1.4, 1.4),
        (4.1, 2.4, 28, 0.6, 0.6),
    ]
)


def _legs() -> list[Clay]:
    leg = stack(
        [
            (7.6, 0, 5, 0.6, 0.6),
            (7.4, 0, 6.2, 1.7, 0.9),
            (7, 0, 7.8, 2.5, 1.2),
            (6.6, 0, 9.3, 2.5, 1.3),
            (5.8, 0, 10.2, 1.4, 0.8),
        ]
    )
    return [leg.turned(z=degrees) for degrees in (-46, -18, 12)]


def _face() -> Figure:
    smile = symmetric(
        (0, 11.4), (1.8, 11.8), (3, 13.3), (3.4, 15), (2.4, 15), (1.4, 14.2), (0, 14.1)
    )
    return Figure.of(_SHELL, *pair(_EYEBALL, _STALK)).minus(
        *eyes(_EYEBALL, (3.05, 20.1), (1.65, 1.75), splay=6),
        Skin(_SHELL).hollow(smile, 1.2),
    )


def crab() -> Figure:
    claw = [_ARM, _OUTER_PINCER, _INNER_PINCER]
    behind_eye = groove_behind([_STALK, _EYEBALL], [(2.9, 16.6), (3.1, 24)], 1.2)
    behind_claw = groove_behind(claw, [(7.2, 15.2), (7.3, 18.5), (5.6, 21.6), (5.4, 24.2)], 0.9)
    return Figure.of(ring(), _BODY, _face(), *pair(*claw, *_legs())).minus(
        spine(_BODY, _SHELL), *pair(behind_eye, behind_claw)
    )
