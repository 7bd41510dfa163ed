"""The fit test's models, made of the same joints as the pool."""

import shapely

from parts.lettering import typesetting
from parts.plouf.animals import fits, joints
from parts.plouf.animals import insert as coin_insert
from parts.plouf.animals.dimensions import Spot
from parts.plouf.animals.fit_test.layout import (
    BAR,
    COIN_SCALE,
    COLOR,
    OPENING,
    WALL_HEIGHT,
    WIDE_BAR,
)
from parts.plouf.animals.fits import DECK_THICKNESS
from parts.plouf.animals.lid import tray
from parts.plouf.coins import CoinSize, coin_emblem
from parts.sculpting.csg import Csg
from parts.settings.print_limits import PrintLimits
from parts.shapes.lofts import Extrusion
from parts.shapes.outlines import disc, moved, rectangle
from parts.shapes.solids import block, prism

_WIDTH, _LENGTH = OPENING
_CORNER = 2.2
_TOE, _LATCH = Spot(-_WIDTH / 2, 0, 0), Spot(_WIDTH / 2, 0, 180)
_CLIP = Spot(-_WIDTH / 2, -18, 0)
_POCKET = -_WIDTH / 2 - 10.6, 0


def frame(clearance: float, limits: PrintLimits) -> Csg:
    """With the deck's notches, a slot and a peg, and a coin's pocket at its side."""
    outside = rectangle(_WIDTH + 2 * BAR, _LENGTH + 2 * BAR, _CORNER + BAR - 1)
    round_slot = moved(
        rectangle(WIDE_BAR, fits.TONGUE_WIDTH + 5, 1), _CLIP.x - WIDE_BAR / 2, _CLIP.y
    )
    peg = -_WIDTH / 2 - fits.BOSS_RADIUS - 0.4, 18
    bars = shapely.union_all([outside, round_slot, disc(fits.BOSS_RADIUS, *peg)])
    size = CoinSize(COIN_SCALE, limits)
    pocket = moved(coin_emblem(size, COLOR), *_POCKET)
    coin = pocket.buffer(1.8, 4).union(moved(rectangle(4, 8), -_WIDTH / 2 - 4))
    return Csg.of(
        prism(bars.simplify(0.02), 0, DECK_THICKNESS),
        prism(coin.simplify(0.02), 0, limits.floor + size.pocket_depth),
        joints.peg().moved(x=peg[0], y=peg[1], z=DECK_THICKNESS),
    ).minus(
        prism(rectangle(_WIDTH, _LENGTH, _CORNER).simplify(0.01), -1, 9),
        prism(pocket, limits.floor, 9),
        prism(pocket.buffer(-1.4).simplify(0.02), -1, 9),
        *joints.at_each([_CLIP], *joints.slot(clearance, limits)),
        *joints.at_each([_TOE], joints.notch(fits.TOE)),
        *joints.at_each([_LATCH], joints.notch(fits.NOSE)),
    )


def lid(clearance: float, limits: PrintLimits) -> Csg:
    return (
        Csg.of(tray(_WIDTH, _LENGTH, _CORNER, clearance, limits))
        .minus(*joints.at_each([_LATCH], joints.slit(clearance)))
        .plus(*joints.at_each([_TOE], joints.toe(clearance)))
        .plus(*joints.at_each([_LATCH], *joints.latch(clearance)))
    )


def clip(limits: PrintLimits) -> Csg:
    """A tongue on a scrap of wall, with a foot to stand on."""
    inside = -fits.WALL_SETBACK
    wall = block(inside - limits.wall, inside, 12, 0, WALL_HEIGHT)
    return Csg.of(
        wall, block(-5, 0.4, 12, 0, limits.floor), joints.tongue(limits).moved(z=WALL_HEIGHT)
    )


def cap(clearance: float, limits: PrintLimits) -> Csg:
    return Csg.of(joints.boss()).minus(joints.socket(clearance))


def insert(clearance: float, limits: PrintLimits) -> Csg:
    """Its number is its clearance in tenths of a millimetre."""
    size = CoinSize(COIN_SCALE, limits)
    plug = coin_insert.insert(size, COLOR, clearance)
    number = typesetting.label(f"{round(clearance * 10)}", 5)
    return plug.minus(Extrusion(number, size.insert_height - limits.engraving, 1))
