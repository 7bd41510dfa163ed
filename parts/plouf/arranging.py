"""Setting out the swimmers and coins for a scene, in either style."""

from collections.abc import Callable

from parts.mesh.mesh import Floats
from parts.planning.part import Scene, placed
from parts.plouf.coins import CoinSize
from rules_engine.core.components import Component
from rules_engine.plouf.components import COINS, SWIMMERS
from rules_engine.plouf.layout import PoolLayout

#: Has no factor in common with the number of swimmers, so stepping by it mixes the colours.
_SHUFFLE = 7


def with_insert(coin: Component, size: CoinSize, matrix: Floats) -> Scene:
    return {coin.id: matrix, f"insert-{coin.color}": matrix @ placed(z=size.floor)}


def seated(pool: PoolLayout, height_of: Callable[[int], float], showcase: bool) -> Scene:
    """A swimmer on each seat. They face the water or, for a `showcase`, the camera."""
    scene = {}
    # With a spare seat, it is the trampoline that stays empty.
    for index in range(pool.seat_count - len(SWIMMERS), pool.seat_count):
        seat, swimmer = pool.seats[index], SWIMMERS[index * _SHUFFLE % len(SWIMMERS)]
        turn = 14 - 35 * seat.x / pool.outside[0] if showcase else seat.heading + 90
        scene[swimmer.id] = placed(seat.x, seat.y, height_of(index), turn)
    return scene


def coins_in_a_row(pool: PoolLayout, coin: CoinSize, showcase: bool) -> Scene:
    """Beside the pool: face down or, for a `showcase`, face up."""
    length, width, _ = pool.outside
    scene: dict[str, Floats] = {}
    for index, component in enumerate(COINS):
        x = 0.64 * length + index * 2.1 * coin.radius
        y = -0.3 * width + index * 0.45 * coin.radius
        matrix = placed(x, y) if showcase else placed(x, y, coin.height, flip=True)
        scene |= with_insert(component, coin, matrix)
    return scene
