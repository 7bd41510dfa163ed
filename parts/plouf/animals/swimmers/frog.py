"""The green frog: a wide, low head with its eyes on top, and its hands spread on the ring."""

from parts.plouf.animals.swimmers.eyes import eyes
from parts.plouf.animals.swimmers.grooves import groove_behind, spine
from parts.plouf.animals.swimmers.ring import ring
from parts.shapes.clay import Clay
from parts.shapes.figure import Figure
from parts.shapes.modelling import ball, limb, pair, propped
from parts.shapes.skin import Skin, oval, symmetric

_HEAD = propped(ball((9.7, 7.4, 6), below=4.2)).moved(0, -0.3, 13.7)
_BODY = ball((7, 6, 6), below=4).moved(0, 0.3, 7.6)
_EYEBALL = propped(ball((3.6, 3.6, 3.8))).moved(4.1, -2.1, 20)


def _head() -> Figure:
    face = Skin(_HEAD)
    smile = symmetric(
        (0, 11.6), (2.7, 12.1), (4.6, 13.8), (5.3, 15.8), (4.2, 16), (2.3, 15.1), (0, 14.9)
    )
    nostril = face.hollow(oval(1, 16.7, 0.45, 0.45), 0.55)
    return Figure.of(_HEAD, *pair(_EYEBALL)).minus(
        *eyes(_EYEBALL, (4.2, 20.6), (2, 2.1), splay=10),
        face.hollow(smile, 1.3),
        *pair(nostril),
    )


def _arm() -> list[Clay]:
    arm = limb([(4.6, -1, 10.6, 1.7), (5.9, -2.6, 8.8, 1.6), (6, -4, 7.1, 1.5)])
    fingertips = (4.7, -6.4), (6.4, -5.3), (7.5, -3.3)
    return [arm, *(limb([(5.9, -4, 6.9, 0.9), (x, y, 6.1, 1.2)]) for x, y in fingertips)]


def frog() -> Figure:
    knee = ball((2.7, 3.2, 4.6), below=2.6).moved(6.2, 2.2, 7)
    behind_eye = groove_behind([_EYEBALL], [(4.1, 19.3), (4.1, 25)], 1.4)
    return Figure.of(ring(), _BODY, _head(), *pair(knee, *_arm())).minus(
        spine(_BODY, _HEAD), *pair(behind_eye)
    )
