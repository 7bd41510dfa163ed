"""The frog: a wide, low head with its eyes on top, and a ridge from each eye down its back."""

from dataclasses import dataclass
from functools import cached_property

from parts.plouf.animals.swimmers import faces
from parts.plouf.animals.swimmers.grooves import grooved_pair, spine
from parts.plouf.animals.swimmers.markings import Marking, Pair, Patch, Piece, smooth
from parts.plouf.animals.swimmers.ring import ring
from parts.plouf.animals.swimmers.sculpture import Mouth, Sculpture, eyes
from parts.sculpting.csg import Csg
from parts.sculpting.primitives import (
    Place,
    ellipsoid,
    limb,
    loft_ovals,
    mirrored_pair,
    self_supporting,
)
from parts.sculpting.spline import SplineSolid
from parts.sculpting.surface import Surface, oval, symmetric
from parts.shapes.outlines import Shape, disc
from rules_engine.base.geometry import Point
from rules_engine.base.palette import DARK, NEUTRAL

_RIDGE = loft_ovals(
    [
        (0.9, 5.6, 5.4, 0.5, 0.7),
        (0.9, 5.6, 7, 1, 1.6),
        (0.6, 5.1, 9.4, 1.2, 1.9),
        (0, 6, 12.6, 1.5, 2.1),
        (0, 4.9, 16, 1.5, 2.3),
        (0, 2.4, 18.3, 1.2, 2.4),
        (0, 0.8, 19.1, 0.6, 1.2),
    ]
)
_SMILE = symmetric((0, 11), (2.6, 11.5), (4.4, 13.1), (5, 15), (4, 15.2), (2.2, 14.45), (0, 14.2))
#: Each by its heading, height and radius.
_SPOTS = ((138, 14.8, 1.6), (212, 16, 1.2), (232, 13.6, 1.4))


def _arm() -> list[SplineSolid]:
    arm = limb([(4.4, -1, 10.1, 1.6), (5.6, -2.5, 8.4, 1.5), (5.7, -3.8, 6.7, 1.4)])
    fingertips = (4.5, -6.1), (6.1, -5), (7.1, -3.1)
    return [arm, *(limb([(5.6, -3.8, 6.6, 0.9), (x, y, 5.8, 1.1)]) for x, y in fingertips)]


@dataclass(frozen=True)
class Frog:
    """In millimetres at scale 1. A height is above the table."""

    head_width: float = 18.4
    head_depth: float = 14
    body_width: float = 13.4
    eyeball_radius: float = 3.4
    #: From the middle of one eye to that of the other.
    eye_spacing: float = 8
    eye_height: float = 19.6
    #: A pupil's half width and half height.
    eye_radii: Point = (1.9, 2)

    @cached_property
    def head(self) -> SplineSolid:
        shape = ellipsoid((self.head_width / 2, self.head_depth / 2, 5.7), below=4)
        return self_supporting(shape).moved(0, -0.3, 13)

    @cached_property
    def body(self) -> SplineSolid:
        return ellipsoid((self.body_width / 2, 5.7, 5.7), below=3.8).moved(0, 0.3, 7.2)

    @property
    def eyeball_centre(self) -> Place:
        return self.eye_spacing / 2 - 0.1, -2, self.eye_height - 0.6

    @cached_property
    def eyeball(self) -> SplineSolid:
        radius = self.eyeball_radius
        shape = ellipsoid((radius, radius, radius + 0.2), below=4.2)
        return self_supporting(shape).moved(*self.eyeball_centre)

    def sculpture(self) -> Sculpture:
        face = Surface(self.head)
        nostril = face.hollow(oval(1, 15.9, 0.4, 0.4), 0.5)
        knee = ellipsoid((2.6, 3, 4.4), below=2.5).moved(5.9, 2.1, 6.7)
        spots = [
            Surface(self.head, heading=heading).pad(oval(0, z, radius, radius), 0.4)
            for heading, z, radius in _SPOTS
        ]
        x, y, z = self.eyeball_centre
        eyeballs = grooved_pair(
            self.eyeball, [(x, y, z - 2.4), (x, y, z + 4)], 1.45, heading=250, later=0.8
        )
        blank = (
            Csg.of(ring(), self.body, self.head, *spots, eyeballs, *mirrored_pair(knee, *_arm()))
            .cut(
                *mirrored_pair(nostril),
                spine(
                    [self.body, self.head], [(-0.6, 9.4), (-1.3, 12.6), (-1.4, 16), (-1.1, 18.4)]
                ),
            )
            .union(_RIDGE)
        )
        place = self.eye_spacing / 2, self.eye_height
        return Sculpture(
            blank,
            eyes(self.eyeball, place, self.eye_radii, splay=7, pupil=0.81, lip=1.15),
            Mouth(face, _SMILE, 1.15, plain_depth=1.85),
        )

    def markings(self) -> list[Marking]:
        face = Surface(self.head)
        spots = (
            Patch(NEUTRAL, Surface(self.head, heading=heading), faces.oval(0, z, radius, radius))
            for heading, z, radius in _SPOTS
        )
        x, y, z = self.eyeball_centre
        return [
            *spots,
            Pair(Piece(NEUTRAL, self.eyeball, cut=(x, y + 0.4, z), towards=(0.15, -1, 0.1))),
            Patch(DARK, face, smooth(_SMILE, 0.15), 1.15),
            Patch(DARK, face, faces.both(disc(0.5, 1, 15.9)), 0.5, is_fine=True),
        ]

    def lid_face(self) -> Shape:
        head = faces.oval(0, 4.7, 7.4, 4.7) | faces.both(disc(3.0, 3.9, 9.7))
        return head - faces.eyes(3.9, 9.9) - faces.smile(2.2, 6.2, 50)


ANIMAL = Frog()
