"""The cat: tall ears, whiskers, its paws on the ring, and its tail curled up its back."""

from dataclasses import dataclass
from functools import cached_property

from parts.plouf.animals.swimmers import faces
from parts.plouf.animals.swimmers.grooves import grooved_pair, spine
from parts.plouf.animals.swimmers.markings import OWN, Marking, Pair, Patch, Piece, smooth, strokes
from parts.plouf.animals.swimmers.ring import ring
from parts.plouf.animals.swimmers.sculpture import Sculpture, eyes
from parts.sculpting.csg import Csg
from parts.sculpting.primitives import ellipsoid, loft_ovals, mirrored_pair, self_supporting
from parts.sculpting.spline import SplineSolid
from parts.sculpting.surface import Surface, oval, symmetric
from parts.shapes.outlines import Shape, arc, moved, stroke
from rules_engine.base.geometry import Point
from rules_engine.base.palette import DARK, NEUTRAL

_TAIL = loft_ovals(
    [
        (1.6, 5.4, 4.6, 1, 1),
        (1.7, 5.8, 6.4, 1.7, 2.3),
        (2.2, 5.6, 8.6, 1.8, 2.8),
        (3.9, 5.2, 11.2, 2, 2.7),
        (3.6, 6.1, 13.8, 2, 2.4),
        (0.6, 6.7, 16.8, 2.5, 2.3),
        (-0.6, 5.8, 19.2, 2.2, 2.4),
        (0.5, 5, 21.2, 2.2, 2.1),
        (1.3, 4.6, 22.1, 0.9, 1),
    ]
)
_PAW = loft_ovals(
    [
        (4.9, -4, 4.9, 1, 1),
        (5.2, -4.3, 5.9, 2, 2.1),
        (5.2, -4.4, 7.8, 2.2, 2.5),
        (4.8, -2.9, 9.1, 1.9, 2.5),
        (3.8, -1.5, 10.8, 1.5, 1.9),
        (3.4, -1, 11.4, 0.8, 1),
    ]
)
_MUZZLE = oval(0, 14.5, 3.2, 2.1)
_NOSE = symmetric((0, 14), (1.25, 15.6), (1.3, 16.4), (0, 16.5))
_LIP = [(0.7, 14.4), (1.55, 13.85), (2.35, 14.3), (2.75, 15.1)]
_SMILE = [*((-x, z) for x, z in reversed(_LIP)), (0, 14.95), *_LIP]
_WHISKERS = [[(-1, 15.4), (0.2, 15.6), (1.3, 15.9)], [(-1, 14.1), (0.2, 14), (1.3, 14)]]
_INNER_EAR = [(4.2, 22.3), (5.7, 21.7), (7.2, 21.2), (7.3, 23.4), (6.7, 25.5), (5.3, 24.2)]


def _paws() -> Csg:
    toes = [
        Surface(_PAW, heading=20).line([(x, 6.9), (x, 7.3), (x, 7.7)], depth=0.45)
        for x in (2.8, 4.2)
    ]
    return Csg.of(*mirrored_pair(_PAW)).cut(*mirrored_pair(*toes))


@dataclass(frozen=True)
class Cat:
    """In millimetres at scale 1. A height is above the table."""

    head_width: float = 16.8
    head_depth: float = 13.8
    body_width: float = 12
    ear_height: float = 26.4
    #: From the middle of one eye to that of the other.
    eye_spacing: float = 7.4
    eye_height: float = 18
    #: A pupil's half width and half height.
    eye_radii: Point = (1.9, 2.1)

    @cached_property
    def head(self) -> SplineSolid:
        shape = ellipsoid((self.head_width / 2, self.head_depth / 2, 7.8), below=4.6)
        return self_supporting(shape).moved(0, 0.3, 14.8)

    @cached_property
    def body(self) -> SplineSolid:
        return ellipsoid((self.body_width / 2, 5.6, 5.7), below=3.8).moved(0, 0.3, 7.6)

    @cached_property
    def ear(self) -> SplineSolid:
        return loft_ovals(
            [
                (3.8, 1, 16.6, 1.9, 1.4),
                (4.4, 1, 18.5, 3.2, 2.8),
                (5, 1.1, 21.1, 3.3, 2.7),
                (5.9, 1.3, 23.8, 2.5, 2.1),
                (6.5, 1.3, self.ear_height - 0.7, 1.4, 1.5),
                (6.6, 1.2, self.ear_height, 0.7, 0.7),
            ]
        )

    @cached_property
    def _muzzle(self) -> SplineSolid:
        return Surface(self.head).pad(_MUZZLE, 0.4)

    @cached_property
    def _nose(self) -> SplineSolid:
        return Surface(self.head, self._muzzle).pad(_NOSE, 0.5, root=1.3)

    def sculpture(self) -> Sculpture:
        muzzle, nose = self._muzzle, self._nose
        smile = Surface(self.head, muzzle).line(_SMILE, width=1, depth=0.7)
        whiskers = map(Surface(self.head, heading=55).line, _WHISKERS)
        inner_ear = Surface(self.ear, heading=10).hollow(_INNER_EAR, 0.7)
        ears = grooved_pair(
            self.ear,
            [(5, 1.1, 20.4), (5.7, 1.3, 23.2), (6.5, 1.3, self.ear_height - 0.7)],
            0.9,
            heading=240,
            later=1.75,
        )
        head = Csg.of(self.head, muzzle, nose, ears).cut(*mirrored_pair(inner_ear, *whiskers))
        beside_tail = [
            (0.2, 8.4),
            (1.5, 11.2),
            (1.3, 13.4),
            (-1.1, 16.2),
            (-2.2, 17.8),
            (-2.45, 19.4),
            (-1.9, 21),
        ]
        blank = (
            Csg.of(ring(), self.body, head, _paws())
            .cut(spine([self.body, self.head], beside_tail, fade=0.6))
            .union(_TAIL)
            .cut(Csg.of(smile).cut(nose))
        )
        place = self.eye_spacing / 2, self.eye_height
        return Sculpture(
            blank,
            eyes(self.head, place, self.eye_radii, splay=22, lip=0.7),
        )

    def markings(self) -> list[Marking]:
        snout = Surface(self.head, self._muzzle)
        return [
            Pair(Piece(NEUTRAL, _PAW, cut=(5.2, -4, 7.6), towards=(0, -1, -0.8))),
            Piece(NEUTRAL, _TAIL, cut=(0, 0, 18.6), towards=(0, 0.5, 1)),
            Pair(Patch(NEUTRAL, Surface(self.ear, heading=10), smooth(_INNER_EAR, 0.1), 0.7)),
            Patch(NEUTRAL, snout, faces.oval(0, 13.9, 4, 2.8), 0.7),
            Pair(strokes(DARK, Surface(self.head, heading=55), *_WHISKERS, hollow=0.65)),
            strokes(DARK, snout, _SMILE, hollow=0.7),
            Patch(OWN, Surface(self.head, self._nose), smooth(_NOSE, 0.1), 0.5),
        ]

    def lid_face(self) -> Shape:
        head = faces.oval(0, 5.4, 7, 5.4) | faces.both(
            faces.soft([(2, 9.6), (5.6, 13.2), (5.9, 7.4)])
        )
        mouth = faces.both(moved(arc(1.2, 180, 335, faces.LINE), 1.2, 3.6)) | faces.oval(
            0, 4.3, 1.0, 0.7
        )
        whiskers = faces.both(
            stroke([(6, 4.2), (8.6, 5)], faces.LINE) | stroke([(5.5, 3), (8.2, 2.4)], faces.LINE)
        )
        return (head | whiskers) - faces.eyes(3.1, 6.6) - mouth


ANIMAL = Cat()
