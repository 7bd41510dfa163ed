"""The blue shark: a tall fin, a toothy smile, and its tail flicked out of the ring."""

from parts.plouf.animals.swimmers.eyes import eyes
from parts.plouf.animals.swimmers.grooves import spine
from parts.plouf.animals.swimmers.ring import ring
from parts.shapes.clay import Clay
from parts.shapes.figure import Figure
from parts.shapes.modelling import pair, stack
from parts.shapes.skin import Skin, symmetric

_BODY = stack(
    [
        (0, 0, 4, 4, 4),
        (0, 0, 7, 6.3, 6),
        (0, -0.3, 9.8, 6.3, 5.8),
        (0, -1.4, 12.4, 7.6, 6.9),
        (0, -1.7, 15.2, 7.9, 7.1),
        (0, -2.1, 18.2, 7.3, 7.3),
        (0, -1.2, 21.8, 5.6, 5.6),
        (0, -0.8, 23.4, 2.2, 2.4),
    ],
    sides=10,
)
_FIN = stack(
    [
        (0, 0, 19, 1, 2),
        (0, 0, 21.2, 2.8, 4.8),
        (0, 0, 24, 2, 4.2),
        (0, 1.2, 26.6, 1.6, 3),
        (0, 3.2, 28.7, 1.2, 1.7),
        (0, 3.9, 29.4, 0.6, 0.7),
    ]
)


def _head() -> Figure:
    smile = symmetric(
        (0, 12.3),
        (2.7, 12.7),
        (4.6, 14.6),
        (5.1, 16.9),
        (4.2, 16.8),
        (3.6, 16.6),
        (2.7, 14.7),
        (2, 16.3),
        (1.7, 16.3),
        (0.9, 14.5),
        (0.15, 16.2),
    )
    side = Skin(_BODY, heading=90)
    gills = [side.line([(x, 14.8), (x + 0.45, 16.2), (x + 0.2, 17.6)]) for x in (-2.2, -0.5, 1.2)]
    return Figure.of(_BODY, _FIN).minus(
        *eyes(_BODY, (4, 19.4), (1.7, 1.8), depth=1.7, splay=28),
        Skin(_BODY).hollow(smile, 1.3),
        *pair(*gills),
    )


def _flipper() -> Clay:
    return stack(
        [
            (5, -1, 5.6, 1, 1),
            (5.6, -1, 7, 2, 2.6),
            (6.8, -1.2, 9.4, 2.6, 2.4),
            (8.4, -1, 11.6, 1.8, 1.8),
            (9.2, -0.6, 13, 1.1, 1.1),
            (9.3, -0.5, 13.4, 0.5, 0.5),
        ]
    )


def _tail() -> list[Clay]:
    root = stack(
        [
            (0, 5.4, 5, 1, 1),
            (0, 5.6, 7, 2.8, 2.8),
            (0, 6.6, 9.6, 1.9, 2.2),
            (0, 7.4, 12, 1.6, 1.7),
            (0, 7.6, 13.4, 0.8, 0.8),
        ]
    )
    fluke = stack(
        [
            (0, 7.2, 9, 0.6, 0.6),
            (0.7, 7.4, 11.4, 1.8, 1.5),
            (2.5, 7.6, 13.9, 2.3, 1.5),
            (3.7, 7.6, 16.4, 1.2, 1.1),
            (3.8, 7.6, 17.2, 0.5, 0.5),
        ]
    )
    return [lump.turned(z=-38) for lump in (root, *pair(fluke))]


def shark() -> Figure:
    return Figure.of(ring(), _head(), *_tail(), *pair(_flipper())).minus(spine(_BODY, top=22))
