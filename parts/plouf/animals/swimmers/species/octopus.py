"""The octopus: a great round head, two arms that wave, one up its back and five on the ring."""

from dataclasses import dataclass
from functools import cached_property

from parts.plouf.animals.swimmers import faces
from parts.plouf.animals.swimmers.grooves import spine
from parts.plouf.animals.swimmers.markings import Marking, Pair, Patch, smooth, strokes
from parts.plouf.animals.swimmers.ring import ring
from parts.plouf.animals.swimmers.sculpture import Mouth, Sculpture, eyes
from parts.sculpting.csg import Csg
from parts.sculpting.primitives import limb, loft_ovals, mirrored_pair
from parts.sculpting.spline import SplineSolid
from parts.sculpting.surface import Surface, oval, symmetric
from parts.shapes.outlines import Shape, arc, disc, merged, moved, stroke
from rules_engine.base.geometry import Point
from rules_engine.base.palette import DARK, NEUTRAL

#: It touches the cheek, so only its tip stands free.
_WAVING = loft_ovals(
    [
        (5.6, 0, 4.2, 1, 1),
        (5.7, 0, 6.1, 2.3, 2.4),
        (8, 0, 9.1, 2.4, 2.2),
        (8.8, 0, 11.5, 1.8, 2),
        (7.1, 0, 14.8, 1.7, 1.9),
        (8.7, 0, 17.1, 1.7, 1.6),
        (9.6, 0, 18.3, 0.7, 0.8),
    ]
)
_SCRATCHING = loft_ovals(
    [
        (2.3, 5.6, 4.2, 1, 1),
        (2.3, 5.6, 6.2, 2.1, 2.5),
        (2.1, 5.4, 9, 2.2, 2.8),
        (0, 5.8, 12, 2.3, 2.5),
        (-1, 6.8, 15, 2, 2.1),
        (0.8, 7.3, 18, 2, 1.9),
        (1.8, 6.6, 20.6, 1.5, 1.8),
        (0.5, 5.6, 22.4, 1.4, 1.5),
        (-0.3, 5, 23.1, 0.6, 0.8),
    ]
)
_CURLED = limb(
    [
        (3.2, -0.5, 9.6, 2.1),
        (5.6, -1.6, 7, 2.1),
        (7.9, -0.2, 5.5, 1.7),
        (7.6, 2.4, 6.1, 1.35),
        (6.2, 2.2, 7.1, 1.2),
    ]
)
_SMILE = symmetric(
    (0, 12.2), (1.4, 12.5), (2.3, 13.6), (2.5, 14.9), (1.6, 14.8), (0.9, 14.4), (0, 14.4)
)
_BROW = [(0.3, 20.3), (1.2, 20.5), (2.1, 19.9)]
#: Each by its x, z and radius.
_SUCKERS = ((1.5, 9.6, 0.9), (0, 12.6, 0.9), (-0.5, 15.4, 0.8), (0.7, 18.1, 0.7))
#: Each by its heading, height and radius.
_SPOTS = (
    (62, 21, 1.3),
    (95, 18.8, 1),
    (118, 21.2, 1.1),
    (-70, 20.6, 1.1),
    (-108, 21.2, 1.3),
    (-125, 17.6, 1),
)


@dataclass(frozen=True)
class Octopus:
    """In millimetres at scale 1. A height is above the table."""

    head_width: float = 15.2
    head_depth: float = 14.4
    head_height: float = 24.4
    #: From the middle of one eye to that of the other.
    eye_spacing: float = 6.6
    eye_height: float = 17.1
    #: A pupil's half width and half height.
    eye_radii: Point = (2, 1.95)

    @cached_property
    def head(self) -> SplineSolid:
        return loft_ovals(
            [
                (0, 0, 4.8, 3.8, 3.8),
                (0, 0, 7.4, 5.9, 5.9),
                (0, 0, 9.9, 4.7, 5),
                (0, -0.6, 11.7, 5.7, 6.5),
                (0, -0.1, 14.8, self.head_width / 2 - 1, self.head_depth / 2),
                (0, 0.4, 19, self.head_width / 2, self.head_depth / 2),
                (0, 0.7, self.head_height - 1.4, self.head_width / 2 - 2, 5.4),
                (0, 0.7, self.head_height, 2.1, 2.1),
            ]
        )

    def sculpture(self) -> Sculpture:
        brow = Surface(self.head, heading=20).line(_BROW)
        arms = mirrored_pair(_WAVING.rotated(z=-10), _CURLED.rotated(z=-45), _CURLED.rotated(z=25))
        beside_arm = [(-0.5, 9), (-2.1, 12), (-2.5, 15), (-1.1, 18), (0.1, 20.4), (-0.3, 21.4)]
        back = Surface(_SCRATCHING, heading=180)
        suckers = [back.hollow(oval(-x, z, r, r, 6), 0.55) for x, z, r in _SUCKERS]
        blank = (
            Csg.of(ring(), self.head, *arms, _CURLED.rotated(z=52).mirrored())
            .cut(*mirrored_pair(brow), spine([self.head], beside_arm, fade=0.3))
            .union(Csg.of(_SCRATCHING).cut(*suckers))
        )
        place = self.eye_spacing / 2, self.eye_height
        return Sculpture(
            blank,
            eyes(self.head, place, self.eye_radii, splay=20),
            Mouth(Surface(self.head), _SMILE, 0.85, plain_depth=1.4),
        )

    def markings(self) -> list[Marking]:
        suckers = merged(disc(r + 0.1, -x, z) for x, z, r in _SUCKERS)
        spots = (
            Patch(
                NEUTRAL, Surface(self.head, heading=heading), faces.oval(0, z, radius, 0.8 * radius)
            )
            for heading, z, radius in _SPOTS
        )
        return [
            *spots,
            Patch(NEUTRAL, Surface(_SCRATCHING, heading=180), suckers, 0.55),
            Pair(strokes(DARK, Surface(self.head, heading=20), _BROW, hollow=0.65)),
            Patch(DARK, Surface(self.head), smooth(_SMILE, 0.15), 0.85),
        ]

    def lid_face(self) -> Shape:
        outer = moved(arc(2.2, 180, 360, 1.8), 5.4, 4.2) | stroke(
            [(7.6, 4.2), (7.5, 6), (8, 7.2)], 1.8
        )
        inner = stroke([(1.35, 4), (1.35, 2), (1.8, 1), (2.7, 0.7)], 1.7)
        return (
            (faces.oval(0, 8.4, 5.6, 5.2) | faces.both(outer | inner))
            - faces.eyes(2.4, 8.6)
            - faces.smile(5.2, 1.9)
        )


ANIMAL = Octopus()
