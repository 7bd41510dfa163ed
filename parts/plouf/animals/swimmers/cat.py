"""The orange cat: tall ears, whiskers, and its paws on the ring."""

from parts.plouf.animals.swimmers.eyes import eyes
from parts.plouf.animals.swimmers.grooves import groove_behind, spine
from parts.plouf.animals.swimmers.ring import ring
from parts.shapes.clay import Clay
from parts.shapes.figure import Figure
from parts.shapes.modelling import ball, limb, pair, propped, stack
from parts.shapes.skin import Skin, oval, symmetric

_HEAD = propped(ball((8.8, 7.3, 8.2), below=4.8)).moved(0, 0.3, 15.6)
_BODY = ball((6.3, 5.9, 6), below=4).moved(0, 0.3, 8)
_EAR = stack(
    [
        (4, 1.1, 17.5, 2, 1.5),
        (4.6, 1.1, 19.5, 3.4, 2.8),
        (5.3, 1.1, 22.2, 3.5, 2.6),
        (6.2, 1.2, 25, 2.6, 2),
        (6.8, 1.3, 27, 1.5, 1.5),
        (6.9, 1.3, 27.8, 0.7, 0.7),
    ]
)


def _head() -> Figure:
    muzzle = Skin(_HEAD).pad(oval(0, 15.3, 3.4, 2.2), 0.45)
    snout = Skin(_HEAD, muzzle)
    nose = snout.pad(symmetric((0, 15.6), (1.25, 16.8), (1.25, 17.5), (0, 17.6)), 0.5, root=1.2)
    lip = snout.line([(0.05, 15.8), (0.5, 15.1), (1.4, 14.7), (2.3, 15.1), (2.8, 16)], depth=0.5)
    cheek = Skin(_HEAD, heading=55)
    whiskers = [
        cheek.line([(-1, 16.2), (0.2, 16.45), (1.4, 16.7)]),
        cheek.line([(-1, 14.8), (0.2, 14.75), (1.4, 14.7)]),
    ]
    inner_ear = Skin(_EAR, heading=10).hollow(
        [(4.4, 23.5), (6, 22.8), (7.6, 22.3), (7.7, 24.6), (7.1, 26.8), (5.6, 25.5)], 0.7
    )
    face = Figure.of(_HEAD, muzzle, *pair(_EAR)).minus(
        *eyes(_HEAD, (3.9, 18.9), (2, 2.25), splay=22), *pair(lip, inner_ear, *whiskers)
    )
    return face.plus(nose)


def _paws() -> Figure:
    paw = stack(
        [
            (5.2, -4.2, 5.2, 1, 1),
            (5.5, -4.5, 6.2, 2.1, 2.2),
            (5.5, -4.6, 8.2, 2.3, 2.6),
            (5, -3, 9.6, 2, 2.6),
            (4, -1.6, 11.4, 1.6, 2),
            (3.6, -1, 12, 0.8, 1),
        ]
    )
    toes = [
        Skin(paw, heading=20).line([(x, 7.4), (x, 7.8), (x, 8.2)], depth=0.4) for x in (2.9, 4.4)
    ]
    return Figure.of(*pair(paw)).minus(*pair(*toes))


def _tail() -> Clay:
    return limb(
        [
            (2.8, 5.4, 5.6, 1.6),
            (3.4, 6.2, 8.4, 1.7),
            (6.2, 5.4, 11.4, 1.7),
            (6, 5.4, 14, 1.7),
            (3.6, 6.8, 17, 1.7),
            (3.8, 6, 19.4, 1.6),
        ]
    )


def cat() -> Figure:
    behind_ear = groove_behind([_EAR], [(5.2, 22.5), (6.8, 27)], 0.8)
    return Figure.of(ring(), _BODY, _head(), _paws(), _tail()).minus(
        spine(_BODY, _HEAD), *pair(behind_ear)
    )
