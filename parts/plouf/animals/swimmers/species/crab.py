"""The crab: eyes on top of its ribbed shell, and both claws up in a cheer."""

from dataclasses import dataclass
from functools import cached_property

import shapely

from parts.plouf.animals.swimmers import faces
from parts.plouf.animals.swimmers.grooves import groove_along, groove_behind, spine
from parts.plouf.animals.swimmers.markings import Marking, Pair, Patch, Piece, smooth
from parts.plouf.animals.swimmers.ring import ring
from parts.plouf.animals.swimmers.sculpture import Mouth, Sculpture, eyes
from parts.sculpting.csg import Csg
from parts.sculpting.primitives import Place, ellipsoid, loft_ovals, mirrored_pair, self_supporting
from parts.sculpting.spline import SplineSolid
from parts.sculpting.surface import Surface, symmetric
from parts.shapes.outlines import Shape, disc, stroke
from rules_engine.base.geometry import Point
from rules_engine.base.palette import DARK, NEUTRAL

_BODY = ellipsoid((6, 5.5, 4.8), below=2.9).moved(0, 0, 7.1)
#: Behind each eye. It joins the eye to its claw before either has left the shell.
_STALK = loft_ovals(
    [
        (4.2, -0.9, 13.6, 0.8, 0.8),
        (4.4, -0.6, 15.4, 1.7, 1.8),
        (4.4, -0.4, 17.4, 2, 2.2),
        (4.3, -0.7, 18.8, 0.8, 0.8),
    ]
)
#: Three ribs fan out over its back, like a scallop's.
_MIDDLE_RIB = loft_ovals(
    [
        (0.4, 4.8, 5.6, 0.6, 0.8),
        (0.3, 5, 7.4, 1, 1.7),
        (0, 5.2, 11.4, 1.9, 2.4),
        (0, 4, 15, 2.5, 3),
        (0, 2.4, 17.2, 1.4, 1.8),
    ]
)
_SIDE_RIB = loft_ovals(
    [
        (1.2, 4.7, 5.6, 0.6, 0.8),
        (1.6, 4.8, 7.4, 1.1, 1.6),
        (3.5, 4.6, 11, 1.9, 2.2),
        (4.8, 3.7, 13.8, 2.3, 2.5),
        (4.8, 2.8, 15.4, 1.1, 1.3),
    ]
)
_ARM = loft_ovals(
    [
        (5.2, 0.8, 9.8, 1, 1),
        (6.8, 0.8, 12.4, 2.6, 2.5),
        (7.4, 0.8, 15, 2.3, 2.2),
        (6.9, 0.8, 17.4, 1.4, 1.4),
    ]
)
_INNER_PINCER = loft_ovals(
    [
        (6, 0.8, 15.6, 0.6, 0.6),
        (5.2, 0.8, 17.8, 1.9, 2),
        (4, 0.8, 20.2, 2.5, 2.8),
        (2.7, 0.8, 22.2, 1.8, 2.6),
        (3, 0.8, 24, 1.5, 1.7),
        (3.6, 0.8, 24.7, 0.7, 0.8),
    ]
)
_SMILE = symmetric(
    (0, 10.8), (1.9, 11.2), (3.2, 12.6), (3.6, 14.3), (2.6, 14.3), (1.4, 13.6), (0, 13.5)
)


def _legs() -> list[SplineSolid]:
    leg = loft_ovals(
        [
            (7.8, 0, 4.6, 0.6, 0.6),
            (7.4, 0, 6.4, 2, 1.1),
            (6.7, 0, 8.6, 3, 1.35),
            (5.4, 0, 10.2, 1.6, 0.9),
        ]
    )
    return [leg.rotated(z=degrees) for degrees in (-42, -12, 18)]


@dataclass(frozen=True)
class Crab:
    """In millimetres at scale 1. A height is above the table."""

    shell_width: float = 17.2
    shell_depth: float = 13.2
    claw_height: float = 26.1
    eyeball_radius: float = 2.9
    #: From the middle of one eye to that of the other.
    eye_spacing: float = 6.8
    eye_height: float = 18.45
    #: A pupil's half width and half height.
    eye_radii: Point = (1.7, 1.75)

    @cached_property
    def shell(self) -> SplineSolid:
        shape = ellipsoid((self.shell_width / 2, self.shell_depth / 2, 5), below=3.6)
        return self_supporting(shape).moved(0, -0.2, 11.8)

    @property
    def eyeball_centre(self) -> Place:
        return self.eye_spacing / 2 - 0.1, -2.7, self.eye_height - 0.35

    @cached_property
    def eyeball(self) -> SplineSolid:
        radius = self.eyeball_radius
        shape = ellipsoid((radius + 0.1, radius, radius), below=4.4)
        return self_supporting(shape).moved(*self.eyeball_centre)

    @cached_property
    def outer_pincer(self) -> SplineSolid:
        """The claws are joined to the eyes: an arm alone would snap."""
        return loft_ovals(
            [
                (7, 0.8, 13.8, 0.8, 0.8),
                (6.7, 0.8, 16.4, 2.6, 2.4),
                (6.4, 0.8, 19, 4, 3.6),
                (7.9, 0.8, 21.7, 2.3, 3),
                (8.1, 0.8, 23.8, 2, 2.5),
                (7.2, 0.8, self.claw_height - 0.6, 1.6, 1.7),
                (6.6, 0.8, self.claw_height, 0.7, 0.8),
            ]
        )

    def sculpture(self) -> Sculpture:
        claw = [self.outer_pincer, _INNER_PINCER]
        between_pincers = groove_behind(
            claw, [(5.5, 16.7), (5.2, 18.2), (5.1, 20.2), (5.1, 22.8)], 1.9, fade=2
        )
        tip = groove_along(
            self.outer_pincer,
            [(8, 0.8, 22.8), (8, 0.8, 24), (6.9, 0.8, self.claw_height - 0.1)],
            0.9,
            235,
        )
        blank = (
            Csg.of(
                ring(),
                _BODY,
                self.shell,
                *mirrored_pair(self.eyeball, _STALK, _SIDE_RIB, _ARM, *claw, *_legs()),
            )
            .cut(
                spine([_BODY, self.shell], [(-0.8, 7.6), (-1.7, 11.4), (-2.2, 14.6), (-2.1, 15.4)]),
                *mirrored_pair(between_pincers, tip),
            )
            .union(_MIDDLE_RIB)
            # The spine's seam ends on the rib. Nearer to a claw, it would run on up that one.
            .cut(
                groove_behind([_MIDDLE_RIB], [(-2, 14.6), (-1.3, 15.8), (-0.3, 17.1)], 1.5, fade=2)
            )
        )
        place = self.eye_spacing / 2, self.eye_height
        return Sculpture(
            blank,
            eyes(self.eyeball, place, self.eye_radii, splay=2, pupil=0.81, lip=1.25),
            Mouth(Surface(self.shell), _SMILE, 1.1, plain_depth=1.8),
        )

    def markings(self) -> list[Marking]:
        x, y, z = self.eyeball_centre
        return [
            Pair(Piece(NEUTRAL, self.eyeball, cut=(x, y + 0.65, z), towards=(0, -1, 0.1))),
            Pair(Piece(NEUTRAL, self.outer_pincer, cut=(7.6, 0, 23.8), towards=(-0.35, 0, 1))),
            Pair(Piece(NEUTRAL, _INNER_PINCER, cut=(3, 0, 23.1), towards=(0.25, 0, 1))),
            Patch(DARK, Surface(self.shell), smooth(_SMILE, 0.15), 1.1),
        ]

    def lid_face(self) -> Shape:
        claw = faces.oval(7.0, 9.6, 2.3, 3.0).difference(
            shapely.Polygon([(7.0, 9.2), (5.9, 13), (8.3, 13)])
        )
        arm, stalk = stroke([(5, 3.5), (6.9, 7.5)], 2.3), stroke([(2.1, 6), (2.2, 9)], 1.4)
        body = shapely.union_all(
            [faces.oval(0, 3.7, 6, 3.7), faces.both(claw | arm | stalk | disc(1.8, 2.2, 10))]
        )
        return body - faces.both(disc(0.75, 2.2, 10)) - faces.smile(2.2, 3.4)


ANIMAL = Crab()
