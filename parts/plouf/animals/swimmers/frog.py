"""The green frog: a wide, low head with its eyes on top, and its hands spread on the ring."""

from parts.plouf.animals.swimmers.eyes import eyes
from parts.plouf.animals.swimmers.grooves import groove_behind, spine
from parts.plouf.animals.swimmers.ring import ring
from parts.shapes.clay import Clay
from parts.shapes.figure import Figure
from parts.shapes.modelling import ball, limb, pair, propped
from parts.shapes.skin import Skin, oval, symmetric

_HEAD = propped(ball((9.6, 7.5, 6.4), below=4.4)).moved(0, 0.1, 13.9)
_BODY = ball((7, 6, 6), below=4).moved(0, 0.3, 7.6)
_EYEBALL = propped(ball((3.6, 3.6, 3.8))).moved(4.2, -1.2, 20.2)


def _head() -> Figure:
    face = Skin(_HEAD)
    smile = symmetric(
        (0, 11.9), (2.7, 12.4), (4.5, 14.2), (4.9, 16.2), (3.8, 16.3), (2, 15.7), (0, 15.6)
    )
    nostril = face.hollow(oval(1, 17.2, 0.45, 0.45), 0.55)
    return Figure.of(_HEAD, *pair(_EYEBALL)).minus(
        *eyes(_EYEBALL, (4.3, 20.8), (1.9, 2.05), depth=1.6, splay=10),
        face.hollow(smile, 1.5),
        *pair(nostril),
    )


def _arm() -> list[Clay]:
    arm = limb([(4.6, -1, 10.6, 1.7), (5.9, -2.6, 8.8, 1.6), (6, -4, 7.1, 1.5)])
    fingertips = (4.7, -6.4), (6.4, -5.3), (7.5, -3.3)
    return [arm, *(limb([(5.9, -4, 6.9, 0.9), (x, y, 6.1, 1.2)]) for x, y in fingertips)]


def frog() -> Figure:
    knee = ball((2.7, 3.2, 4.6), below=2.6).moved(6.2, 2.2, 7)
    behind_eye = groove_behind([_EYEBALL], [(4.2, 18.4), (4.2, 25)], 1.4)
    return Figure.of(ring(), _BODY, _head(), *pair(knee, *_arm())).minus(
        spine(_BODY, _HEAD), *pair(behind_eye)
    )
