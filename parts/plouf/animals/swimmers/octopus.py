"""The purple octopus: a great round head, six arms curled on the ring and two waving."""

from parts.plouf.animals.swimmers.eyes import eyes
from parts.plouf.animals.swimmers.grooves import spine
from parts.plouf.animals.swimmers.ring import ring
from parts.shapes.clay import Clay
from parts.shapes.figure import Figure
from parts.shapes.modelling import limb, pair, stack
from parts.shapes.skin import Skin, oval, symmetric

_HEAD = stack(
    [
        (0, 0, 5, 4, 4),
        (0, 0, 8, 6.2, 6),
        (0, 0, 10.4, 5, 5.2),
        (0, -0.4, 12.6, 6.5, 7),
        (0, -0.1, 15.6, 7.5, 7.8),
        (0, 0.7, 20, 8.2, 7.8),
        (0, 1, 24.2, 5.9, 5.8),
        (0, 1, 25.7, 2.2, 2.2),
    ]
)


def _head() -> Figure:
    smile = symmetric(
        (0, 12.8), (1.4, 13.1), (2.3, 14.2), (2.5, 15.5), (1.6, 15.4), (0.9, 14.9), (0, 14.9)
    )
    brow = Skin(_HEAD, heading=20).line([(0.3, 21.6), (1.3, 21.8), (2.2, 21.2)])
    spots = [
        Skin(_HEAD, heading=heading).pad(oval(0, z, radius, 0.8 * radius), 0.4)
        for heading, z, radius in ((50, 23.1, 1.2), (76, 21.1, 0.9), (18, 24.2, 0.8))
    ]
    return Figure.of(_HEAD, *spots).minus(
        *eyes(_HEAD, (3.6, 18), (2.1, 2.35), splay=20),
        Skin(_HEAD).hollow(smile, 1),
        *pair(brow),
    )


def _arms() -> list[Clay]:
    """The four on the right."""
    curled = limb(
        [
            (3.4, -0.4, 10.2, 2.1),
            (5.3, -1, 8, 2.1),
            (7.1, -0.9, 6.6, 1.8),
            (8.1, 0.9, 6.3, 1.5),
            (7.5, 2.3, 7.1, 1.3),
            (6.6, 1.4, 7.9, 1.25),
        ]
    )
    waving = stack(
        [
            (5.4, 0, 5, 1, 1),
            (6, 0, 6.6, 2.5, 2.3),
            (8.2, 0, 9.6, 2.2, 2),
            (8.6, 0, 11.6, 1.6, 1.7),
            (7.9, 0, 13.4, 1.3, 1.5),
            (8.9, 0, 15, 1.4, 1.3),
            (9.4, 0, 16, 1.1, 1.1),
            (9.4, 0, 16.4, 0.5, 0.5),
        ]
    )
    return [waving.turned(z=-6), *(curled.turned(z=degrees) for degrees in (-46, 24, 62))]


def octopus() -> Figure:
    return Figure.of(ring(), _head(), *pair(*_arms())).minus(spine(_HEAD))
