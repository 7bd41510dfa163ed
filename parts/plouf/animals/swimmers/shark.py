"""The blue shark: nose in the air, a three-toothed smile, and a tall fin on its back."""

from parts.plouf.animals.swimmers.eyes import eyes
from parts.plouf.animals.swimmers.grooves import SPINE_DEPTH, groove_behind, spine
from parts.plouf.animals.swimmers.ring import ring
from parts.shapes.clay import Clay
from parts.shapes.figure import Figure
from parts.shapes.modelling import pair, stack
from parts.shapes.skin import Skin, symmetric

_BODY = stack(
    [
        (0, 0, 4, 4, 4),
        (0, 0, 7, 6.3, 6),
        (0, -0.3, 9.6, 6.1, 5.7),
        (0, -1.6, 11.8, 7.2, 6.9),
        (0, -1.8, 14.4, 7.8, 6.9),
        (0, -1.7, 18, 7.1, 6.3),
        (0, -2.6, 21.6, 5, 4.8),
        (0, -4, 24.4, 2.6, 2.7),
        (0, -4.3, 25.2, 1.1, 1.1),
    ],
    sides=10,
)
_FIN = stack(
    [
        (0, 0.6, 13, 1, 2),
        (0, 1.2, 16, 2.6, 3.6),
        (0, 2.2, 19.6, 2.4, 4.4),
        (0, 4, 23, 1.7, 3.2),
        (0, 6.2, 25.6, 1.2, 1.8),
        (0, 7.2, 26.4, 0.6, 0.7),
    ]
)
_TAIL = stack(
    [
        (0, 5.4, 5, 1, 1),
        (0, 5.6, 7, 3, 2.8),
        (0, 6.8, 9.2, 2.2, 2.2),
        (0, 7.6, 11, 2, 1.7),
        (0, 7.8, 12, 0.8, 0.8),
    ]
)
_FLUKE = stack(
    [
        (0.2, 7, 7.6, 0.6, 0.6),
        (0.7, 7.4, 9.8, 1.8, 1.4),
        (2.2, 7.7, 12.2, 2.7, 1.5),
        (4, 7.7, 14.2, 1.4, 1.2),
        (4.6, 7.7, 15.2, 0.5, 0.5),
    ]
)


def _tooth(x: float, z: float) -> Clay:
    outline = [
        (x, z - 2.1),
        (x + 1.1, z - 0.3),
        (x + 1.1, z + 0.2),
        (x - 1.1, z + 0.2),
        (x - 1.1, z - 0.3),
    ]
    return Skin(_BODY).pad(outline, 0.25, root=2)


def _head() -> Figure:
    smile = symmetric(
        (0, 12.1), (2.5, 12.6), (4.2, 14.4), (4.9, 16.8), (3.8, 16.8), (2, 16.1), (0, 15.9)
    )
    side = Skin(_BODY, heading=90)
    gills = [side.line([(x, 14.2), (x + 0.45, 15.6), (x + 0.2, 17)]) for x in (-2.2, -0.5, 1.2)]
    face = Figure.of(_BODY, _FIN).minus(
        *eyes(_BODY, (3.6, 19.5), (1.75, 1.95), splay=28),
        Skin(_BODY).hollow(smile, 1.2),
        *pair(*gills),
    )
    return face.plus(_tooth(0, 15.9), *pair(_tooth(2.3, 16.2)))


def _flipper() -> Clay:
    return stack(
        [
            (5, -1.4, 5.4, 1, 1),
            (5.4, -1.6, 6.8, 2.2, 2.4),
            (6.3, -1.6, 9.2, 3.1, 2.3),
            (7.5, -1.2, 11.2, 2.6, 1.7),
            (9.2, -0.6, 12.6, 1.1, 1.1),
            (9.5, -0.5, 13, 0.5, 0.5),
        ]
    )


def shark() -> Figure:
    behind_head = groove_behind([_BODY, _FIN], [(0.1, 9), (0.1, 23)], SPINE_DEPTH)
    return Figure.of(ring(), _head(), _TAIL, *pair(_FLUKE, _flipper())).minus(
        spine(_TAIL, *pair(_FLUKE), top=13), behind_head
    )
