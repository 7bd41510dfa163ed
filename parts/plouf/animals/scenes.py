"""Where each part stands during a game, in the closed box, and while the pool is put together."""

import math
from collections.abc import Mapping

import numpy as np

from parts.mesh.mesh import Floats
from parts.planning.part import Scene, Step, placed
from parts.plouf.animal_size import AnimalSize
from parts.plouf.animals import fits
from parts.plouf.animals.dimensions import PoolSize, TrampolineSize
from parts.plouf.animals.pool.segments import Segment
from parts.plouf.arranging import coins_in_a_row, seated, with_insert
from rules_engine.base.geometry import Point
from rules_engine.plouf.components import COINS, SWIMMERS

#: By id, and empty for a board of one piece.
Segments = Mapping[str, Segment]


def _on_legs(size: PoolSize) -> float:
    return size.depth + fits.TRAMPOLINE_LEVEL


def _board(segments: Segments, z: float) -> dict[str, Floats]:
    if not segments:
        return {"board": placed(z=z)}
    return {name: placed(*segment.middle, z) for name, segment in segments.items()}


def _pool(size: PoolSize, segments: Segments) -> dict[str, Floats]:
    trampoline = placed(size.seats[0].x, 0, _on_legs(size))
    return {"water": placed(), **_board(segments, size.depth), "trampoline": trampoline}


def play(size: PoolSize, segments: Segments, showcase: bool = False) -> Scene:
    length, width, _ = size.outside
    mat = _on_legs(size) + TrampolineSize.mat_height
    board = size.depth + fits.board_thickness(size.limits, is_split=bool(segments))
    return {
        **_pool(size, segments),
        "lid": placed(length, 0.42 * width, turn=12),
        **seated(size, lambda seat: (mat if seat == 0 else board) - size.seat_depth, showcase),
        **coins_in_a_row(size, size.coin, showcase),
    }


def _in_rows(size: PoolSize) -> list[Point]:
    """Rows of swimmers, which leave the ladder its room at the back."""
    radius = AnimalSize(size.scale).radius
    step = 2 * radius + 0.2
    nested = step * math.sqrt(3) / 2
    if size.is_square:
        rows = [(4 - abs(row) % 2, row * nested) for row in range(-2, 3)]
    else:
        rows = [(4, -step / 2 - nested), (5, -step / 2), (5, step / 2), (4, step / 2 + nested)]
    shift = min(0, size.pool[1] / 2 - size.ladder_reach - 0.3 - radius - rows[-1][1])
    return [((i - (count - 1) / 2) * step, y + shift) for count, y in rows for i in range(count)]


def stowed(size: PoolSize, segments: Segments) -> Scene:
    """The coins lie on the floor, and the swimmers stand above them, as tall as they can be."""
    coin, floor = size.coin, size.floor + size.marking
    step, feet = 2.05 * coin.radius, floor + coin.height
    scene = _pool(size, segments) | {"lid": placed(z=size.depth)}
    places = [(x * step, y * step) for x in (-1, 0, 1) for y in (-0.5, 0.5)]
    for component, place in zip(COINS, places, strict=True):
        scene |= with_insert(component, coin, placed(*place, floor))
    return scene | {s.id: placed(*at, feet) for s, at in zip(SWIMMERS, _in_rows(size), strict=True)}


def apart(size: PoolSize, segments: Segments) -> Scene:
    """The segments also move away from the middle, to show their joints."""
    lift, spread = 42 * size.scale, 0.3
    scene = _pool(size, segments)
    for name in _board(segments, 0):
        x, y, _ = scene[name][:3, 3] * spread
        scene[name] = placed(x, y, lift) @ scene[name]
    trampoline = placed(z=1.7 * lift) @ scene["trampoline"]
    return scene | {"trampoline": trampoline, "lid": placed(z=size.depth + 2.9 * lift)}


def _closing(size: PoolSize, segments: Segments) -> Step:
    length, tilt = size.pool[0], math.radians(14)
    cos, sin = math.cos(tilt), math.sin(tilt)
    tilted = np.array([[cos, 0, -sin, 0], [0, 1, 0, 0], [sin, 0, cos, 0], [0, 0, 0, 1]])
    lid = placed(-length / 2, 0, size.depth) @ tilted @ placed(length / 2 + 2)
    tab = length * (cos - 0.5), 0, size.depth + length * sin + 12
    return Step(_pool(size, segments) | {"lid": lid}, (tab,))


def steps(size: PoolSize, segments: Segments) -> dict[str, Step]:
    pool, lift = _pool(size, segments), 34 * size.scale
    front = tuple((c.x, c.y - 2, size.depth + 5) for c in size.clips if c.heading == 90)
    above_legs = pool | {"trampoline": placed(z=lift) @ pool["trampoline"]}
    found = {
        "board": Step({"water": pool["water"], **_board(segments, size.depth + lift)}, front),
        "trampoline": Step(above_legs, ((size.seats[0].x, 0, _on_legs(size) + 4),)),
        "lid": _closing(size, segments),
    }
    if segments:
        last, segment = list(segments.items())[-1]
        apart = _board(segments, 0) | {last: placed(*segment.middle, lift)}
        joints = (size.gaps[index] for index in segment.span)
        found["segments"] = Step(apart, tuple((gap.x, gap.y, 6) for gap in joints))
    return found
