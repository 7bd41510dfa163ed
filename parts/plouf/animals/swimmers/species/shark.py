"""The shark: a pointed snout over a toothy grin, a tall fin, and its tail out of the water."""

from dataclasses import dataclass
from functools import cached_property

from parts.plouf.animals.swimmers import faces
from parts.plouf.animals.swimmers.grooves import groove_along, spine
from parts.plouf.animals.swimmers.markings import Marking, Pair, Patch, Piece, smooth, strokes
from parts.plouf.animals.swimmers.ring import ring
from parts.plouf.animals.swimmers.sculpture import Mouth, Sculpture, eyes
from parts.sculpting.csg import Csg
from parts.sculpting.primitives import loft_ovals, mirrored_pair
from parts.sculpting.spline import SplineSolid
from parts.sculpting.surface import Surface, symmetric
from parts.shapes.outlines import Shape, disc, merged, stroke
from rules_engine.base.geometry import Point
from rules_engine.base.palette import DARK, NEUTRAL

_TAIL = loft_ovals(
    [
        (0, 5.2, 4.8, 1, 1),
        (0, 5.4, 6.5, 2.4, 2.8),
        (0, 5.8, 8.4, 1.6, 2.7),
        (0.6, 6.4, 10.2, 2.3, 2.6),
        (2.4, 7, 12.6, 2.8, 2.2),
        (3.9, 7.2, 15, 1.7, 1.8),
        (4.2, 7.2, 16.6, 0.9, 1.1),
        (4.1, 7.2, 17, 0.4, 0.5),
    ]
).rotated(z=-27)
_FLUKE = loft_ovals(
    [
        (0, 6, 7.2, 0.6, 0.6),
        (-0.3, 6.5, 9, 1.5, 1.9),
        (-1.7, 7.1, 11.4, 2.5, 2),
        (-3.4, 7.4, 13.5, 1.5, 1.5),
        (-4, 7.5, 14.6, 0.5, 0.6),
    ]
).rotated(z=-27)
_FLIPPER = loft_ovals(
    [
        (5.2, -1.3, 4.8, 1, 1),
        (5.4, -1.5, 6.2, 2.2, 2.6),
        (6.1, -1.7, 8.2, 2.9, 2.8),
        (7.3, -1.6, 10, 2.7, 2.1),
        (9, -1, 11.2, 1.3, 1.2),
        (9.7, -0.7, 11.7, 0.5, 0.6),
    ]
)
_LIPS = symmetric((0, 10.7), (2.9, 11), (4.8, 12.3), (5.6, 15), (4.5, 14.9), (2.4, 14.2), (0, 14))
_TOOTH = symmetric((0.2, -0.9), (0.8, -0.1), (1.5, 0.6), (0.8, 1.2))
_TEETH = [
    [(x + right, z + up) for right, up in _TOOTH] for x, z in ((-2.3, 14.1), (0, 13.8), (2.3, 14.1))
]
_BELLY = symmetric(
    (0, 6), (4.2, 6.6), (4.6, 9), (7, 11.6), (7.3, 15.4), (5, 16), (2, 15.6), (0, 15.6)
)
_GILLS = [[(x, 13.4), (x + 0.4, 14.7), (x + 0.2, 16)] for x in (-2, -0.5, 1)]


@dataclass(frozen=True)
class Shark:
    """In millimetres at scale 1. A height is above the table."""

    body_width: float = 17.2
    head_height: float = 22.2
    fin_height: float = 26.9
    #: From the middle of one eye to that of the other.
    eye_spacing: float = 9.2
    eye_height: float = 18.3
    #: A pupil's half width and half height.
    eye_radii: Point = (2.15, 1.9)

    @cached_property
    def body(self) -> SplineSolid:
        return loft_ovals(
            [
                (0, 0, 3.8, 3.8, 3.8),
                (0, 0.1, 6.6, 5.8, 5.6),
                (0, 0, 8.6, 6.2, 5.5),
                (0, -1, 11, 8, 6.5),
                (0, -0.8, 13.4, self.body_width / 2, 6),
                (0, -1.4, 15.4, self.body_width / 2, 6.4),
                (0, -3.65, 18.3, self.body_width / 2 - 0.4, 7.65),
                (0, -2.3, 20.2, 6.9, 5.9),
                (0, -1.4, self.head_height - 0.4, 4.4, 4.2),
                (0, -1, self.head_height, 1.7, 1.7),
            ],
            sides=10,
        ).tapered(0.085)

    @cached_property
    def fin(self) -> SplineSolid:
        """At an angle, as the tail is, since from straight ahead a fin looks like a horn."""
        return loft_ovals(
            [
                (0, 3.4, 11, 0.6, 0.8),
                (0, 3.1, 13.6, 1.3, 2.6),
                (0, 1.8, 16.8, 1.9, 4),
                (0, 0, 20.4, 2.1, 5),
                (0, 0.6, 23, 1.8, 4.2),
                (0, 2.4, self.fin_height - 1.7, 1.5, 3),
                (0, 4.4, self.fin_height - 0.4, 1, 1.6),
                (0, 5.2, self.fin_height, 0.5, 0.7),
            ]
        ).rotated(z=-27)

    def _fin(self) -> Csg:
        """The groove on its flank passes for one of its rays."""
        groove = groove_along(
            self.fin, [(0, 0, 20), (0.4, 0.9, 23), (1.7, 3.2, self.fin_height - 1.1)], 1.1, 243
        )
        ray = Surface(self.fin, heading=243).line(
            [(-2, 21.4), (-2.4, 22.6), (-3.2, 23.8)], depth=0.4
        )
        return Csg.of(self.fin).cut(groove, ray)

    def sculpture(self) -> Sculpture:
        face, side = Surface(self.body), Surface(self.body, heading=90)
        gills = [side.line(gill) for gill in _GILLS]
        # The groove must be sharper than the eyes' corners, so it is deep and cuts the fin too.
        body = Csg.of(ring(), self.body, self._fin()).cut(
            *mirrored_pair(*gills),
            spine(
                [self.body], [(0.3, 9), (0.6, 13), (-0.1, 17), (-0.8, 20), (-1.1, 21.4)], depth=1.65
            ),
        )
        blank = body.union(_TAIL, _FLUKE, *mirrored_pair(_FLIPPER))
        place = self.eye_spacing / 2, self.eye_height
        return Sculpture(
            blank,
            eyes(self.body, place, self.eye_radii, splay=38, lip=1.05),
            Mouth(face, _LIPS, 1.3, plain_depth=1.3, teeth=_TEETH),
        )

    def markings(self) -> list[Marking]:
        face = Surface(self.body)
        teeth = merged(smooth(tooth, 0.05) for tooth in _TEETH)
        return [
            Piece(NEUTRAL, self.body, cut=(0, -0.6, 0), towards=(0, -1, 0), within=smooth(_BELLY)),
            Pair(strokes(DARK, Surface(self.body, heading=90), *_GILLS, hollow=0.65)),
            Patch(DARK, face, smooth(_LIPS, 0.3), 1.3),
            Patch(NEUTRAL, face, teeth, 0.5),
        ]

    def lid_face(self) -> Shape:
        """From the side, where the snout and the fins show."""
        body = (faces.oval(-0.6, 4.6, 5.4, 4.6) | disc(0.9, -7.3, 6.4)).convex_hull
        fin = faces.soft([(-2.2, 8.6), (0, 12), (2.4, 13.4), (2, 8)], 0.55)
        tail = faces.soft(
            [(3, 1.6), (6.4, 3.2), (8, 1.6), (7.2, 4.8), (8, 8.8), (5.8, 5.6), (3, 6)], 0.55
        )
        teeth = [(-6.8, 3.6), (-4.4, 4), (-3.3, 2.9), (-2.3, 4.2), (-1.1, 3.2), (0, 4.6)]
        gill = stroke([(2.2, 3.6), (2.5, 4.8), (2.2, 6)], faces.LINE)
        return (
            (body | fin | tail)
            - faces.oval(-2.8, 6.7, 0.95, 1.1)
            - stroke(teeth, faces.LINE)
            - gill
        )


ANIMAL = Shark()
