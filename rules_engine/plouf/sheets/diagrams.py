"""Pictures of the examples, drawn from what the referee made of them."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules_engine.art.picture import Picture
from rules_engine.art.shades import GOLD, INK, WHITE, lighter
from rules_engine.art.svg import (
    NONE,
    at,
    box,
    circle,
    ellipse,
    faded,
    lettering,
    line,
    path,
    picture,
    trace,
    wave,
)
from rules_engine.art.symbols import arrow, burst, counter, cross, crown, emblem, sparkle, tick
from rules_engine.plouf.art.pieces import (
    DEEP_WATER,
    FOAM,
    WATER,
    Pose,
    coin_back,
    underside,
)
from rules_engine.plouf.art.pool import Pool, seat_shades
from rules_engine.plouf.art.scenery import SKY, pool_picture
from rules_engine.plouf.art.theme import Theme
from rules_engine.plouf.game import Game
from rules_engine.plouf.moves import STEP, distance
from rules_engine.plouf.sheets.examples import Played, Standing, reach, standing
from rules_engine.plouf.variants import TRAMPOLINE

_PITCH = 25
_ABOVE, _BELOW = 48, 31


@dataclass(frozen=True)
class _Poolside:
    """A stretch of the rim as seen from the water, so clockwise runs to the right."""

    theme: Theme
    spaces: int
    first: int
    seats: int
    above: float = _ABOVE
    below: float = _BELOW

    def x(self, space: int) -> float:
        return 3 + _PITCH * ((space - self.first) % self.spaces + 0.5)

    def y(self, space: int) -> float:
        """Where a swimmer's foot is."""
        return 0.5 - (self.theme.trampoline_lift if space == TRAMPOLINE else 0)

    def swimmers(self, shown: Iterable[Standing], pose: Pose = "rest") -> str:
        return "".join(
            at(self.x(one.space), self.y(one.space), self.theme.swimmer(one.color, pose))
            for one in shown
            if (one.space - self.first) % self.spaces < self.seats
        )

    def splash(self, space: int, color: str) -> str:
        return at(self.x(space), self.below - 7, self.theme.splashing(color), scale=0.8)

    def hops(self, start: int, steps: int, height: float = 31) -> str:
        """One numbered arrow for each space of the way."""
        way = 1 if steps > 0 else -1
        arrows = []
        for count in range(1, abs(steps) + 1):
            left, right = self.x(start + way * (count - 1)), self.x(start + way * count)
            arrows.append(arrow((left + 2 * way, -height), (right - 3 * way, -height), 6 * way))
            arrows.append(at((left + right) / 2, -height - 7.5, counter(f"{count}", 4.6, GOLD)))
        return "".join(arrows)

    def picture(self, *shapes: str) -> Picture:
        width, neutral = 6 + _PITCH * self.seats, self.theme.neutral
        edge, hollow = seat_shades(neutral)
        seats = (
            at(self.x(space), -0.6, self.theme.trampoline_from_water())
            if space % self.spaces == TRAMPOLINE
            else ellipse(self.x(space), -0.6, 10, 3.9, hollow, edge)
            for space in range(self.first, self.first + self.seats)
        )
        ripples = (
            line(wave(x, self.below - 5 - 5 * (i % 2), 2, 6, 1.5), FOAM, 0.9)
            for i, x in enumerate(range(8, width - 12, 27))
        )
        height = self.above + self.below
        return picture(
            width + 1,
            height + 1,
            box(0, -self.above, width, height, SKY, NONE, radius=6),
            box(0, -6, width, self.below + 6, WATER, NONE, radius=6),
            box(0, 6, width, 4, DEEP_WATER, NONE),
            box(0, -7, width, 13.5, neutral, NONE),
            line(trace("M", 0, -7, "h", width, "M", 0, 6.5, "h", width)),
            *ripples,
            box(0, -self.above, width, height, NONE, radius=6),
            *seats,
            *shapes,
            origin=(0.5, self.above + 0.5),
        )


def _others(game: Game, space: int) -> list[Standing]:
    return [one for one in standing(game) if one.space != space]


def setup(game: Game, theme: Theme) -> Picture:
    pool = Pool(game.rules.spaces)
    seats = sorted(
        ((pool.seat(one.space), one.color) for one in standing(game)), key=lambda s: s[0][1]
    )
    swimmers = (at(x, y + 6.5, theme.swimmer(name), scale=0.86) for (x, y), name in seats)
    right, low = pool.layout.outside[0] / 2 + 12, pool.layout.outside[1] / 2 - 12
    corners = ((-right, -low), (right, -low), (right, low), (-right, low))[: game.players]
    coins = (
        at(x, y, coin_back(theme.neutral), at(10, -10, counter("?", 6, GOLD)), scale=0.95)
        for x, y in corners
    )
    return pool_picture(pool, theme.board(pool), *swimmers, *coins, beside=28, above=9)


def push(played: Played, theme: Theme) -> list[Picture]:
    """Three pictures: the pick, the move and the push."""
    move = played.move
    side = _Poolside(theme, played.before.rules.spaces, move.space - 1, move.number + 2)
    mover, start = move.color, side.x(move.space)
    waiting = side.swimmers(_others(played.before, move.space))
    lifted = at(start + 1, -13, theme.swimmer(mover, "cheer"), turn=40)
    pointer = arrow((start - 4, -10), (start - 16, -14), 2)
    shown = at(
        start - 23,
        -28,
        burst(13, GOLD),
        at(0, 0, underside(theme.palette[mover], move.number), scale=0.93),
    )
    trail = faded(0.4, at(start, 0.5, theme.swimmer(mover)))
    hops = side.hops(move.space, move.number * STEP[move.direction])
    arrived = [one for one in standing(played.after) if one.space == move.landing]
    return [
        side.picture(waiting, lifted, pointer, shown),
        side.picture(waiting, at(start, 0.5, theme.swimmer(mover, "cheer")), hops),
        side.picture(
            trail,
            side.swimmers(_others(played.after, move.landing)),
            side.swimmers(arrived, "cheer"),
            at(side.x(move.landing) - 11, -34, sparkle(4)),
            at(-9, 0, side.splash(move.landing, move.pushed)) if move.pushed else "",
        ),
    ]


def _trampoline_side(played: Played, theme: Theme) -> _Poolside:
    return _Poolside(theme, played.before.rules.spaces, TRAMPOLINE - 2, 5)


def question(played: Played, theme: Theme) -> Picture:
    move, side = played.move, _trampoline_side(played, theme)
    bubble = path("M-14-9H14Q20-9 20-3V3Q20 9 14 9H-12L-24 14-20 3V-3Q-20-9-14-9Z", WHITE)
    named = at(-7, 0, theme.coin(played.guess.guess.color, WHITE), scale=0.55)
    return side.picture(
        faded(0.4, at(side.x(move.space), 0.5, theme.swimmer(move.color))),
        side.swimmers(_others(played.before, move.space)),
        side.swimmers([Standing(move.landing, move.color, move.number)], "cheer"),
        side.hops(move.space, move.number * STEP[move.direction]),
        at(side.x(move.landing) + 38, -37.5, bubble, named, lettering("?", 9, 0, 16), scale=0.85),
    )


def answer(played: Played, theme: Theme) -> Picture:
    side = _trampoline_side(played, theme)
    fallen = [one for one in standing(played.before) if one.color == played.sunk]
    coin = theme.coin(played.sunk)
    return side.picture(
        side.swimmers(standing(played.after)),
        *(side.splash(one.space, one.color) for one in fallen),
        *(at(side.x(one.space), -31, coin, scale=0.72, turn=-8) for one in fallen[:1]),
        at(12, -35, tick(8) if played.guess.right else cross(8)),
    )


def ending(played: Played, theme: Theme) -> Picture:
    spaces = played.after.rules.spaces
    side = _Poolside(theme, spaces, TRAMPOLINE - 3, 7, above=41, below=21)
    winner, loser = played.finalists()
    shapes = [side.swimmers([winner], "cheer"), side.swimmers([loser])]
    for one in (winner, loser):
        x, middle = side.x(one.space), side.x(TRAMPOLINE)
        way = 1 if x > middle else -1
        shapes.append(arrow((middle + 2 * way, 13.5), (x, 13.5), 0, width=1.2))
        shapes.append(
            at((x + middle) / 2, 13.5, counter(f"{distance(one.space, spaces)}", 5.6, GOLD))
        )
        if played.after.ending == "number":
            shapes.append(at(x + 24 * way, -24, underside(theme.palette[one.color], one.number)))
    stars = (at(x, y, sparkle(r)) for x, y, r in ((-13, -29, 3), (13, -33, 2.4)))
    shapes.append(at(side.x(winner.space), 0, at(0, -32, crown(), scale=1.3, turn=8), *stars))
    return side.picture(*shapes)


def circuits(game: Game, theme: Theme) -> Picture:
    """The seats that each swimmer can land on; in a game that is not locked, the first's."""
    pool, swimmers = Pool(game.rules.spaces), standing(game)
    if not game.locked:
        swimmers = swimmers[:1]
    owners = {
        space: theme.palette[one.color] for one in swimmers for space in reach(game.rules, one)
    }
    fills = {space: lighter(color.shade, 0.55) for space, color in owners.items()}
    marks = (
        at(
            *pool.seat(space),
            circle(0, 0, 8.5, fills[space], NONE),
            emblem(color, 7.5, theme.emblem_shade(color.name, fills[space]), INK),
        )
        for space, color in owners.items()
    )
    figures = (
        at(
            *pool.seat(one.space),
            at(0, 9, theme.swimmer(one.color), scale=1.35),
            at(17, -16, counter(f"{one.number}", 8.5)),
        )
        for one in swimmers
    )
    return pool_picture(pool, theme.board(pool, fills), *marks, *figures, beside=16, above=21)
