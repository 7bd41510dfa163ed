"""The frog: a wide, low head with its eyes on top, and a ridge from each eye down its back."""

from parts.plouf.animals.swimmers import faces
from parts.plouf.animals.swimmers.grooves import grooved_pair, spine
from parts.plouf.animals.swimmers.markings import Marking, Pair, Patch, Piece, smooth
from parts.plouf.animals.swimmers.ring import ring
from parts.plouf.animals.swimmers.sculpture import Mouth, Sculpture, eyes
from parts.sculpting.csg import Csg
from parts.sculpting.primitives import ellipsoid, limb, loft_ovals, mirrored_pair, self_supporting
from parts.sculpting.spline import SplineSolid
from parts.sculpting.surface import Surface, oval, symmetric
from parts.shapes.outlines import Shape, disc
from rules_engine.base.palette import DARK, NEUTRAL

_HEAD = self_supporting(ellipsoid((9.2, 7, 5.7), below=4)).moved(0, -0.3, 13)
_BODY = ellipsoid((6.7, 5.7, 5.7), below=3.8).moved(0, 0.3, 7.2)
_EYEBALL = self_supporting(ellipsoid((3.4, 3.4, 3.6), below=4.2)).moved(3.9, -2, 19)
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


def sculpture() -> Sculpture:
    face = Surface(_HEAD)
    nostril = face.hollow(oval(1, 15.9, 0.4, 0.4), 0.5)
    knee = ellipsoid((2.6, 3, 4.4), below=2.5).moved(5.9, 2.1, 6.7)
    spots = [
        Surface(_HEAD, heading=heading).pad(oval(0, z, radius, radius), 0.4)
        for heading, z, radius in _SPOTS
    ]
    eyeballs = grooved_pair(_EYEBALL, [(3.9, -2, 16.6), (3.9, -2, 23)], 1.3, heading=250, later=0.8)
    blank = (
        Csg.of(ring(), _BODY, _HEAD, *spots, eyeballs, *mirrored_pair(knee, *_arm()))
        .cut(
            *mirrored_pair(nostril),
            spine([_BODY, _HEAD], [(-0.6, 9.4), (-1.3, 12.6), (-1.4, 16), (-1.1, 18.4)]),
        )
        .union(_RIDGE)
    )
    return Sculpture(
        blank,
        eyes(_EYEBALL, (4, 19.6), (1.9, 2), splay=7, pupil=0.81, lip=1.15),
        Mouth(face, _SMILE, 1.15, plain_depth=1.85),
    )


def markings() -> list[Marking]:
    face = Surface(_HEAD)
    spots = (
        Patch(NEUTRAL, Surface(_HEAD, heading=heading), faces.oval(0, z, radius, radius))
        for heading, z, radius in _SPOTS
    )
    return [
        *spots,
        Pair(Piece(NEUTRAL, _EYEBALL, cut=(3.9, -1.6, 19), towards=(0.15, -1, 0.1))),
        Patch(DARK, face, smooth(_SMILE, 0.15), 1.15),
        Patch(DARK, face, faces.both(disc(0.5, 1, 15.9)), 0.5, is_fine=True),
    ]


def lid_face() -> Shape:
    head = faces.oval(0, 4.7, 7.4, 4.7) | faces.both(disc(3.0, 3.9, 9.7))
    return head - faces.eyes(3.9, 9.9) - faces.smile(2.2, 6.2, 50)
