"""Where each part stands during a game, in the closed box, and while the pool is put together."""

import math

from parts.mesh.mesh import Floats
from parts.planning.part import Scene, Step, placed
from parts.plouf.animals import fits
from parts.plouf.animals.dimensions import PoolSize, TrampolineSize
from parts.plouf.animals.swimmers.size import AnimalSize
from parts.plouf.arranging import coins_in_a_row, seated, with_insert
from parts.plouf.coins import CoinSize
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


def stowed(size: PoolSize) -> Scene:
    """The coins lie on the floor, and the swimmers stand in rows, as tall as they can be."""
    width = size.pool[1]
    coin, radius = CoinSize(size.scale), AnimalSize(size.scale).radius
    floor, step = size.floor + size.marking, 2 * radius + 0.2
    scene = _pool(size) | {"lid": placed(z=size.depth)}
    coins = [
        ((x - 1) * 2.05 * coin.radius, y * 1.03 * coin.radius) for x in range(3) for y in (-1, 1)
    ]
    for component, (x, y) in zip(COINS, coins, strict=True):
        scene |= with_insert(component, coin, placed(x, y, floor))
    # Four rows, which leave the ladder its room at the back.
    rows = [(count, row) for row, count in enumerate((4, 5, 5, 4))]
    rise = step * math.sqrt(3) / 2
    across = [-rise - step / 2, -step / 2, step / 2, rise + step / 2]
    shift = min(0, width / 2 - size.ladder_reach - 0.3 - radius - across[-1])
    places = [((i - (n - 1) / 2) * step, across[row] + shift) for n, row in rows for i in range(n)]
    for swimmer, place in zip(SWIMMERS, places, strict=True):
        on_a_coin = any(math.dist(place, other) < radius + coin.radius for other in coins)
        scene[swimmer.id] = placed(*place, floor + (coin.height if on_a_coin else 0))
    return scene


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
