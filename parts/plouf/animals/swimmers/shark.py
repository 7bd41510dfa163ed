"""The blue shark: a tall fin, a smile with four blunt teeth, and its tail out of the water."""

from parts.plouf.animals.swimmers.eyes import eyes
from parts.plouf.animals.swimmers.grooves import SPINE_DEPTH, groove_behind, spine
from parts.plouf.animals.swimmers.ring import ring
from parts.shapes.clay import Clay
from parts.shapes.figure import Figure
from parts.shapes.modelling import pair, stack
from parts.shapes.skin import Skin, symmetric

_BODY = stack(
    [
        (0, 0, 3.8, 3.8, 3.8),
        (0, 0, 6.7, 6, 5.7),
        (0, -0.1, 8.9, 5.8, 5.6),
        (0, -1.3, 11, 7.2, 6.8),
        (0, -1.5, 13.2, 8.3, 6.9),
        (0, -1.9, 16.2, 7.8, 7),
        (0, -1.6, 19.3, 5.7, 5.7),
        (0, -1.2, 20.8, 2.4, 2.6),
    ],
    sides=10,
)
#: Set at an angle, since from straight ahead a fin looks like a horn.
_FIN = (
    stack(
        [
            (0, 0, 16, 1, 2),
            (0, 0, 18.4, 2.3, 4.6),
            (0, -0.1, 21.2, 1.9, 4.5),
            (0, 0.8, 23.6, 1.6, 3.2),
            (0, 2.8, 25.7, 1.2, 1.8),
            (0, 3.7, 26.4, 0.6, 0.8),
        ]
    )
    .turned(z=-45)
    .moved(0, -0.3, 0)
)
_TAIL = stack(
    [
        (0, 5, 4.8, 1, 1),
        (0, 5.3, 6.7, 3, 2.8),
        (0, 6.3, 8.7, 2.3, 2.4),
        (0, 6.8, 10.5, 2.1, 2),
        (0, 6.8, 11.6, 0.9, 0.9),
    ]
)
_FLUKE = stack(
    [
        (0.2, 6.2, 7.2, 0.6, 0.6),
        (0.7, 6.4, 9.3, 1.8, 1.9),
        (2.1, 6.6, 11.6, 2.8, 2.2),
        (3.9, 6.7, 13.8, 1.6, 1.7),
        (4.7, 7, 15, 0.6, 0.6),
    ]
)


def _smile_at(x: float) -> float:
    return 13.5 + 0.075 * x**2


def _tooth(x: float) -> Clay:
    outline = symmetric((0, -2.3), (0.9, -0.7), (1, 0.1))
    places = [(x + right, _smile_at(x + right) - 0.38 + up) for right, up in outline]
    return Skin(_BODY).pad(places, 0.45, root=1.1)


def _head() -> Figure:
    smile = Skin(_BODY).line(
        [(x, _smile_at(x)) for x in (-4.8, -3.2, -1.6, 0, 1.6, 3.2, 4.8)], width=1.05, depth=0.7
    )
    side = Skin(_BODY, heading=90)
    gills = [side.line([(x, 13.6), (x + 0.4, 14.9), (x + 0.2, 16.2)]) for x in (-2.1, -0.5, 1.1)]
    face = Figure.of(_BODY, _FIN).minus(
        *eyes(_BODY, (3.9, 17.5), (1.85, 1.9), splay=24), smile, *pair(*gills)
    )
    return face.plus(*pair(_tooth(1), _tooth(3)))


def _flipper() -> Clay:
    return stack(
        [
            (4.8, -1.3, 5.1, 1, 1),
            (5.1, -1.5, 6.5, 2.1, 2.3),
            (5.9, -1.5, 8.6, 3, 2.2),
            (6.9, -1.1, 10.5, 2.9, 1.7),
            (8.7, -0.6, 11.8, 1.4, 1.1),
            (9.3, -0.5, 12.3, 0.6, 0.6),
        ]
    )


def shark() -> Figure:
    behind_head = groove_behind([_BODY, _FIN], [(0.1, 9.5), (0.1, 21.2)], SPINE_DEPTH)
    return Figure.of(ring(), _head(), _TAIL, *pair(_FLUKE, _flipper())).minus(
        spine(_TAIL, *pair(_FLUKE), top=12.4), behind_head
    )
