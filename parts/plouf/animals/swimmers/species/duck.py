"""The duck: a broad bill that is open to quack, a crest, folded wings and a fanned tail."""

from dataclasses import dataclass
from functools import cached_property

from parts.plouf.animals.swimmers import faces
from parts.plouf.animals.swimmers.grooves import SPINE_DEPTH, groove_behind, spine
from parts.plouf.animals.swimmers.markings import OWN, Marking, Pair, Patch, Piece, smooth
from parts.plouf.animals.swimmers.ring import ring
from parts.plouf.animals.swimmers.sculpture import Sculpture, eyes
from parts.sculpting.csg import Csg
from parts.sculpting.primitives import ellipsoid, limb, loft_ovals, mirrored_pair, self_supporting
from parts.sculpting.spline import SplineSolid
from parts.sculpting.surface import Surface, symmetric
from parts.shapes.outlines import Shape, arc, disc, moved, stroke
from rules_engine.base.geometry import Point
from rules_engine.base.palette import DARK, NEUTRAL

#: Its breast is puffed out, and hides most of the slope that supports the bill.
_BODY = loft_ovals(
    [
        (0, 0, 4.4, 3.6, 3.6),
        (0, 0.3, 6.4, 6.2, 6),
        (0, 0.3, 9.4, 6.6, 6.2),
        (0, -0.5, 12.2, 5, 5.8),
        (0, -0.8, 13.8, 2.4, 3.2),
    ]
)
_JAW = loft_ovals(
    [
        (0, -3.9, 10.2, 1, 0.9),
        (0, -4.75, 12, 2, 1.65),
        (0, -5.6, 13.7, 3.1, 2.4),
        (0, -5.9, 14.7, 3.2, 2.8),
        (0, -5.5, 14.8, 1.5, 1.6),
    ]
).bowed(0.07)
_TUFT = limb([(-0.4, -0.6, 22, 1.6), (-1.1, -0.7, 23.5, 1.5), (-2.1, -0.9, 24.3, 1.1)])
_WING = loft_ovals(
    [
        (5.4, -1, 5.1, 1, 1.9),
        (5.7, -1, 6.5, 1.9, 3.3),
        (5.8, -0.5, 8.3, 2.2, 4.2),
        (5.3, 0.9, 10, 2.3, 3.5),
        (5.8, 2.7, 11.3, 1.5, 1.9),
        (6.1, 3.3, 11.9, 0.7, 0.8),
    ]
)
#: Light, so that the bill stands out in the team's colour.
_FACE = symmetric((0, 12.6), (5, 12.8), (8, 16), (8, 20.6), (5, 23.2), (2, 23.4), (0, 21.4))
#: The inside of the open bill.
_QUACK = symmetric((0, 14), (2.1, 14.4), (3.1, 15.9), (3.5, 17.4), (2.1, 16.2), (0, 15.8))


def _tail_feather(x: float, y: float, top: float) -> SplineSolid:
    """By the place of its tip."""
    return loft_ovals(
        [
            (0.2 * x, 4.8, 4.8, 1.1, 1.2),
            (0.3 * x, 5.3, 7, 1.9, 2.4),
            (0.6 * x, y - 1.6, top - 4.4, 2.1, 2.9),
            (0.9 * x, y - 0.7, top - 1.6, 1.9, 2.3),
            (x, y + 0.3, top, 0.8, 0.9),
        ]
    )


def _wings() -> Csg:
    side = Surface(_WING, heading=90)
    feathers = [
        side.line([(-1, 7.6), (0.9, 7.8), (2.5, 8.5)]),
        side.line([(-0.8, 9.1), (1, 9.4), (2.8, 10.2)]),
    ]
    return Csg.of(*mirrored_pair(_WING)).cut(*mirrored_pair(*feathers))


@dataclass(frozen=True)
class Duck:
    """In millimetres at scale 1. A height is above the table."""

    head_width: float = 14
    head_depth: float = 12.6
    bill_width: float = 8.6
    crest_height: float = 26.1
    #: From the middle of one eye to that of the other.
    eye_spacing: float = 7
    eye_height: float = 20
    #: A pupil's half width and half height.
    eye_radii: Point = (1.85, 1.85)

    @cached_property
    def head(self) -> SplineSolid:
        shape = ellipsoid((self.head_width / 2, self.head_depth / 2, 7.3), below=4.4)
        return self_supporting(shape).moved(0, -0.2, 16.7)

    @cached_property
    def bill(self) -> SplineSolid:
        return loft_ovals(
            [
                (0, -4.6, 12.6, 1.2, 0.9),
                (0, -5.1, 13.8, 2.4, 1.5),
                (0, -5.8, 15.2, 3.6, 2.2),
                (0, -6.5, 16.6, self.bill_width / 2, 2.9),
                (0, -6.8, 17.7, self.bill_width / 2 - 0.1, 3.3),
                (0, -6.2, 17.9, 2.8, 2.6),
                (0, -5.1, 18, 1.8, 1.7),
                (0, -4.8, 19.1, 0.9, 1),
            ]
        ).bowed(0.025)

    @cached_property
    def crest(self) -> SplineSolid:
        return loft_ovals(
            [
                (0.6, 4.4, 9.6, 0.8, 1),
                (0.7, 5.2, 13.4, 1.2, 1.9),
                (0.8, 5.4, 18, 1.3, 1.7),
                (0.8, 3.9, 21.7, 1.5, 1.8),
                (0.6, 1, 23.5, 1.8, 2.4),
                (0.9, 0, self.crest_height - 1.2, 1.6, 1.7),
                (1.7, -0.3, self.crest_height - 0.3, 1.1, 1.2),
                (2, -0.4, self.crest_height, 0.5, 0.6),
            ]
        )

    def sculpture(self) -> Sculpture:
        tail = [
            _tail_feather(0, 8.6, 15.2),
            _tail_feather(3.7, 7.3, 13.8),
            _tail_feather(-3.7, 7.3, 13.4),
        ]
        beside_crest = [(-0.5, 11.4), (-0.45, 17.4), (-0.55, 21), (-0.7, 22.6)]
        body = Csg.of(_BODY, self.head, self.bill, _JAW).cut(
            groove_behind([_BODY, self.head], beside_crest, SPINE_DEPTH)
        )
        blank = Csg.of(ring(), body, self.crest, _TUFT, *tail, _wings()).cut(
            spine(tail, [(-1.3, 9), (-2.1, 11.6)])
        )
        place = self.eye_spacing / 2, self.eye_height
        return Sculpture(
            blank,
            eyes(self.head, place, self.eye_radii, splay=28, lip=0.7),
        )

    def markings(self) -> list[Marking]:
        return [
            Piece(
                NEUTRAL, self.head, cut=(0, -0.6, 18), towards=(0, -1, 0.15), within=smooth(_FACE)
            ),
            Piece(OWN, self.bill),
            Patch(DARK, Surface(self.bill), smooth(_QUACK)),
            Piece(OWN, _JAW),
            Pair(Piece(NEUTRAL, _WING, cut=(6, 1.9, 10), towards=(0, 1, 0.6))),
        ]

    def lid_face(self) -> Shape:
        """From the side, where the bill shows."""
        head = disc(3.5, -1.8, 9) | stroke([(-1.6, 12), (-1.1, 13), (-0.3, 13.4)], 1.2)
        bill = stroke([(-4.6, 8.4), (-6.4, 8.3), (-7.5, 8.7)], 1.7)
        jaw = stroke([(-4, 7.4), (-6.2, 6.5)], 1.2)
        body = faces.oval(0.6, 3.3, 6.2, 3.3) | faces.soft([(3, 5), (7, 7.4), (6.1, 3)], 0.7)
        wing = moved(arc(3, 205, 345, faces.LINE), 1.2, 4.9)
        return (head | bill | jaw | body) - faces.oval(-2.6, 9.6, 0.85, 1.1) - wing


ANIMAL = Duck()
