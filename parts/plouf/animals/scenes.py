"""Where each part stands during a game, in the closed box, and while the pool is put together."""

import math

from parts.mesh.mesh import Floats
from parts.planning.part import Scene, Step, placed
from parts.plouf.animals import fits
from parts.plouf.animals.dimensions import PoolSize, TrampolineSize
from parts.plouf.animals.swimmers.size import AnimalSize
from parts.plouf.arranging import coins_in_a_row, seated, with_insert
from parts.plouf.coins import CoinSize
from rules_engine.base.palette import Point
from rules_engine.plouf.components import COINS, SWIMMERS


def _on_legs(size: PoolSize) -> float:
    return size.depth + fits.DECK_THICKNESS + fits.LEG_HEIGHT


def _pool(size: PoolSize) -> dict[str, Floats]:
    trampoline = placed(size.seats[0].x, 0, _on_legs(size))
    return {"water": placed(), "board": placed(z=size.depth), "trampoline": trampoline}


def play(size: PoolSize, showcase: bool = False) -> Scene:
    length, width, _ = size.outside
    mat, deck = _on_legs(size) + TrampolineSize.mat_height, size.depth + fits.DECK_THICKNESS
    return {
        **_pool(size),
        "lid": placed(1.0 * length, 0.42 * width, turn=12),
        **seated(size, lambda seat: (mat if seat == 0 else deck) - size.seat_depth, showcase),
        **coins_in_a_row(size, showcase),
    }


def _in_rows(size: PoolSize) -> list[Point]:
    """Four rows of swimmers, which leave the ladder its room at the back."""
    radius = AnimalSize(size.scale).radius
    step = 2 * radius + 0.2
    outer = step / 2 + step * math.sqrt(3) / 2
    shift = min(0, size.pool[1] / 2 - size.ladder_reach - 0.3 - radius - outer)
    rows = ((4, -outer), (5, -step / 2), (5, step / 2), (4, outer))
    return [((i - (count - 1) / 2) * step, y + shift) for count, y in rows for i in range(count)]


def stowed(size: PoolSize) -> Scene:
    """The swimmers stand, as tall as they can be: on the coins if there is room, else between."""
    coin, floor = CoinSize(size.scale), size.floor + size.marking
    if size.scale > 1:
        places = [
            (x * 2.05 * coin.radius, y * 1.03 * coin.radius, floor)
            for x in (-1, 0, 1)
            for y in (-1, 1)
        ]
        feet = floor + coin.height
    else:
        length, width, corner = size.grown(-3.8)
        out = (corner - coin.radius) / math.sqrt(2) - corner
        corners = [
            (x * (length / 2 + out), y * (width / 2 + out)) for y in (1, -1) for x in (-1, 1)
        ]
        places = [(*place, z) for z in (floor, floor + coin.height) for place in corners]
        feet = floor
    scene = _pool(size) | {"lid": placed(z=size.depth)}
    for component, place in zip(COINS, places, strict=False):
        scene |= with_insert(component, coin, placed(*place))
    return scene | {s.id: placed(*at, feet) for s, at in zip(SWIMMERS, _in_rows(size), strict=True)}


def steps(size: PoolSize) -> dict[str, Step]:
    pool, (length, width, _), lift = _pool(size), size.pool, 34 * size.scale
    deck_above = {"water": pool["water"], "board": placed(z=size.depth + lift)}
    front = [(clip.x, clip.y - 2, size.depth + 5) for clip in size.clips if clip.y == -width / 2]
    trampoline_above = pool | {"trampoline": placed(z=lift) @ pool["trampoline"]}
    tilt, hinge = math.radians(14), placed(-length / 2, 0, size.depth)
    tipped = placed()
    tipped[[0, 0, 2, 2], [0, 2, 0, 2]] = (
        math.cos(tilt),
        -math.sin(tilt),
        math.sin(tilt),
        math.cos(tilt),
    )
    tab = length * (math.cos(tilt) - 0.5), 0, size.depth + length * math.sin(tilt) + 12
    return {
        "deck": Step(deck_above, tuple(front)),
        "trampoline": Step(trampoline_above, ((size.seats[0].x, 0, _on_legs(size) + 4),)),
        "lid": Step(pool | {"lid": hinge @ tipped @ placed(length / 2 + 2)}, (tab,)),
    }
