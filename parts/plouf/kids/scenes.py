"""Where each part stands during a game, and in the closed box."""

from collections.abc import Iterator

import numpy as np
import shapely

from parts.mesh.mesh import Floats
from parts.planning.part import Scene, placed
from parts.plouf.coins import CoinSize
from parts.plouf.kids.dimensions import BoardSize, LidSize
from parts.shapes import outlines
from rules_engine.base.palette import Point
from rules_engine.core.components import Component
from rules_engine.plouf.components import COINS, SWIMMERS

#: Has no factor in common with the number of swimmers, so stepping by it mixes the colours.
_SHUFFLE = 7
_COINS_IN_A_STACK = 3


def _with_insert(coin: Component, size: CoinSize, matrix: Floats) -> Scene:
    return {coin.id: matrix, f"insert-{coin.color}": matrix @ placed(z=size.floor)}


def play(lid: LidSize, showcase: bool = False) -> Scene:
    """A game set up. For a `showcase`, the coins lie face up and the swimmers face the camera."""
    board, coin = lid.board, CoinSize(lid.board.scale)
    length, width, _ = board.outside
    scene = {"board": placed()}
    # With a spare seat, it is the trampoline that stays empty.
    for index in range(board.seat_count - len(SWIMMERS), board.seat_count):
        seat = board.seats[index]
        z = board.deck - board.seat_depth + (board.trampoline_height if index == 0 else 0)
        turn = 14 - 35 * seat.x / length if showcase else seat.heading + 90
        scene[SWIMMERS[index * _SHUFFLE % len(SWIMMERS)].id] = placed(seat.x, seat.y, z, turn)
    for index, component in enumerate(COINS):
        x = 0.64 * length + index * 2.1 * coin.radius
        y = -0.3 * width + index * 0.45 * coin.radius
        matrix = placed(x, y) if showcase else placed(x, y, coin.height, flip=True)
        scene |= _with_insert(component, coin, matrix)
    scene["lid"] = placed(1.04 * length, 0.5 * width, lid.height, turn=12, flip=True)
    return scene


def _spots(board: BoardSize, radii: list[float]) -> Iterator[Point]:
    """A place on the pool's floor for each of these circles, filling it from the far end."""
    length, width, _ = board.pool
    plank = outlines.moved(
        outlines.rectangle(2 * board.plank_length, board.plank_width), -length / 2
    )
    floor = (
        outlines.rectangle(*board.pool)
        .difference(plank)
        .difference(outlines.disc(7, *board.ladder))
    )
    x, y = np.mgrid[length / 2 : -length / 2 : -1, -width / 2 : width / 2].reshape(2, -1)
    room = {radius: shapely.contains_xy(floor.buffer(-radius - 0.3), x, y) for radius in set(radii)}
    for radius in radii:
        first = np.flatnonzero(room[radius])[0]
        yield float(x[first]), float(y[first])
        for other, free in room.items():
            free &= np.hypot(x - x[first], y - y[first]) > radius + other + 0.3


def stowed(lid: LidSize) -> Scene:
    """Everything in the pool, and the lid on. Standing is the tallest that a swimmer can be."""
    board, coin = lid.board, CoinSize(lid.board.scale)
    floor = board.floor + board.marking
    stacks = [COINS[i : i + _COINS_IN_A_STACK] for i in range(0, len(COINS), _COINS_IN_A_STACK)]
    spots = _spots(board, [coin.radius] * len(stacks) + [board.swimmer.radius] * len(SWIMMERS))
    scene = {"board": placed(), "lid": placed(z=board.deck + lid.rest, flip=True)}
    for stack, (x, y) in zip(stacks, spots, strict=False):
        for level, component in enumerate(stack):
            scene |= _with_insert(component, coin, placed(x, y, floor + level * coin.height))
    return scene | {s.id: placed(x, y, floor) for s, (x, y) in zip(SWIMMERS, spots, strict=True)}
