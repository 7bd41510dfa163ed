"""The red crab: eyes on top of its shell, and both claws up in a cheer."""

from parts.plouf.animals.swimmers.eyes import eyes
from parts.plouf.animals.swimmers.grooves import groove_behind, grooves_behind_pair, spine
from parts.plouf.animals.swimmers.ring import ring
from parts.sculpting.csg import Csg
from parts.sculpting.primitives import ellipsoid, limb, loft_ovals, mirrored_pair, self_supporting
from parts.sculpting.spline import SplineSolid
from parts.sculpting.surface import Surface, symmetric

_SHELL = self_supporting(ellipsoid((7.9, 6.4, 4.8), below=3.6)).moved(0, -0.2, 11.6)
_BODY = ellipsoid((6, 5.5, 4.8), below=2.9).moved(0, 0, 7.1)
_EYEBALL = self_supporting(ellipsoid((2.8, 2.7, 2.9))).moved(3, -2.8, 18.1)
_ARM = limb(
    [(4, 1.3, 10.5, 1.9), (6.8, 1.9, 13.3, 2), (7.3, 2.2, 15.2, 1.8), (6.6, 2.3, 18.1, 1.7)]
)
_OUTER_PINCER = loft_ovals(
    [
        (6.8, 2.3, 14.9, 0.6, 0.6),
        (6.6, 2.3, 17.3, 2.3, 2),
        (6.4, 2.3, 19.4, 3.3, 2.7),
        (7.6, 2.3, 21.9, 2, 2.4),
        (7.7, 2.3, 23.9, 1.7, 1.8),
        (6.7, 2.3, 25.7, 1.3, 1.2),
        (6.3, 2.3, 26.2, 0.6, 0.6),
    ]
)
_INNER_PINCER = loft_ovals(
    [
        (6.7, 2.3, 16, 0.6, 0.6),
        (5.7, 2.3, 18.2, 1.8, 1.8),
        (4.3, 2.3, 20.5, 2.3, 2.2),
        (2.9, 2.3, 22.5, 1.4, 1.8),
        (3.3, 2.3, 24.4, 1.3, 1.3),
        (3.9, 2.3, 25.1, 0.6, 0.6),
    ]
)


def _legs() -> list[SplineSolid]:
    leg = loft_ovals(
        [
            (7.2, 0, 4.8, 0.6, 0.6),
            (7, 0, 5.9, 1.6, 0.9),
            (6.7, 0, 7.4, 2.4, 1.1),
            (6.3, 0, 8.8, 2.4, 1.2),
            (5.5, 0, 9.7, 1.3, 0.8),
        ]
    )
    return [leg.turned(z=degrees) for degrees in (-46, -18, 12)]


def _face() -> Csg:
    smile = symmetric(
        (0, 10.8), (1.7, 11.2), (2.9, 12.6), (3.2, 14.3), (2.3, 14.3), (1.3, 13.5), (0, 13.4)
    )
    return Csg.of(_SHELL, *mirrored_pair(_EYEBALL)).minus(
        *eyes(_EYEBALL, (3, 18.4), (1.6, 1.7), splay=6),
        Surface(_SHELL).hollow(smile, 1.1),
    )


def crab() -> Csg:
    claw = [_ARM, _OUTER_PINCER, _INNER_PINCER]
    behind_eyes = grooves_behind_pair(_EYEBALL, [(3, 15.4), (3, 22.8)], 1.1, fade=0.25)
    behind_claw = groove_behind(claw, [(6.7, 13.9), (6.8, 16.4), (5.3, 19.3), (5.1, 21.8)], 0.9)
    return Csg.of(ring(), _BODY, _face(), *mirrored_pair(*claw, *_legs())).minus(
        spine(_BODY, _SHELL), *behind_eyes, *mirrored_pair(behind_claw)
    )
