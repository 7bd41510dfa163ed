"""Where each part stands during a game, and in the closed box."""

from collections.abc import Iterator

import numpy as np
import shapely

from parts.planning.part import Scene, placed
from parts.plouf.arranging import coins_in_a_row, seated, with_insert
from parts.plouf.kids.dimensions import BoardSize, LidSize
from parts.shapes import outlines
from parts.shapes.outlines import Shape
from rules_engine.base.geometry import Point
from rules_engine.plouf.components import COINS, SWIMMERS

_COINS_IN_A_STACK = 3


def play(lid: LidSize, showcase: bool = False) -> Scene:
    board = lid.board
    length, width, _ = board.outside

    def height_of(seat: int) -> float:
        return board.deck - board.seat_depth + (board.trampoline_height if seat == 0 else 0)

    return {
        "board": placed(),
        "lid": placed(1.04 * length, 0.5 * width, lid.height, turn=12, flip=True),
        **seated(board, height_of, showcase),
        **coins_in_a_row(board, board.coin, showcase),
    }


def _floor(board: BoardSize) -> Shape:
    """What the plank and the ladder leave of it."""
    plank = outlines.rectangle(2 * board.plank_length, board.plank_width)
    fittings = outlines.moved(plank, -board.pool[0] / 2), outlines.disc(7, *board.ladder)
    return outlines.rectangle(*board.pool).difference(shapely.union_all(fittings))


def _spots(floor: Shape, radii: list[float]) -> Iterator[Point]:
    """A place on this floor for each of these circles, filling it from the far end."""
    left, front, right, back = floor.bounds
    x, y = np.mgrid[right:left:-1, front:back].reshape(2, -1)
    room = {radius: shapely.contains_xy(floor.buffer(-radius - 0.3), x, y) for radius in set(radii)}
    for radius in radii:
        first = np.flatnonzero(room[radius])[0]
        yield float(x[first]), float(y[first])
        for other, free in room.items():
            free &= np.hypot(x - x[first], y - y[first]) > radius + other + 0.3


def stowed(lid: LidSize) -> Scene:
    """Everything in the pool, and the lid on. Standing is the tallest that a swimmer can be."""
    board, coin = lid.board, lid.board.coin
    floor = board.floor + board.marking
    stacks = [COINS[i : i + _COINS_IN_A_STACK] for i in range(0, len(COINS), _COINS_IN_A_STACK)]
    places = _spots(
        _floor(board), [coin.radius] * len(stacks) + [board.swimmer.radius] * len(SWIMMERS)
    )
    scene = {"board": placed(), "lid": placed(z=board.deck + lid.rest, flip=True)}
    for stack, (x, y) in zip(stacks, places, strict=False):
        for level, component in enumerate(stack):
            scene |= with_insert(component, coin, placed(x, y, floor + level * coin.height))
    return scene | {s.id: placed(x, y, floor) for s, (x, y) in zip(SWIMMERS, places, strict=True)}


def apart(lid: LidSize) -> Scene:
    return {"board": placed(), "lid": placed(z=lid.board.deck + lid.board.outside[1], flip=True)}
