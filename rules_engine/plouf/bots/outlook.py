"""How good a move looks to the owner of a colour, from what everyone can see.

Only + - * / and `fsum` are used, so that every machine and Python version ranks moves alike.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from math import fsum
from typing import NamedTuple

from rules_engine.plouf.components import NUMBERS
from rules_engine.plouf.moves import OPPOSITE, STEP, Moved, Sank, Turn, distance, open_directions
from rules_engine.plouf.variants import RuleSet
from rules_engine.plouf.view import View

# The weights are rough judgements, on one scale.
#: What it is worth to have 0, 1, 2 or 3 swimmers on the rim.
_OWN = (-30.0, 10.0, 19.0, 24.0)
#: What it is worth to leave a rival with 0, 1 or 2 by a push.
_PUSH = (7.0, 4.0, 3.0)
WIN = 60.0
#: How likely a swimmer within a rival's reach is to be pushed before its owner moves again.
_DANGER = 0.25
_EACH_SPACE_AWAY = 0.5


class Rim(NamedTuple):
    rules: RuleSet
    colors: tuple[str | None, ...]
    #: For each space, the numbers that its swimmer could have.
    options: tuple[tuple[int, ...], ...]
    barred: Turn | None
    players_in: int
    #: The game ends when this many colours are left.
    last_colors: int

    @property
    def taken(self) -> list[int]:
        return [space for space, color in enumerate(self.colors) if color]

    @property
    def colors_left(self) -> int:
        return len({None, *self.colors}) - 1

    def landing(self, space: int, number: int, direction: str) -> int:
        return (space + number * STEP[direction]) % len(self.colors)

    def after(self, space: int, number: int, direction: str) -> "Rim":
        landing = self.landing(space, number, direction)
        colors, options = list(self.colors), list(self.options)
        colors[space], colors[landing] = None, colors[space]
        options[space], options[landing] = (), (number,)
        barred = None if self.rules.may_move_straight_back else Turn(landing, OPPOSITE[direction])
        return Rim(self.rules, tuple(colors), tuple(options), barred, *self[4:])


def rim_of(view: View) -> Rim:
    seen = {(event.color, event.number) for event in view.events if isinstance(event, Moved)}
    if view.picked is not None:
        seen.add((view.colors[view.picked] or "", view.numbers[view.picked] or 0))
    return _rim(view, view.colors, view.numbers, seen, view.barred, len(view.players_in))


def past_moves(view: View) -> Iterator[tuple[Rim, Moved]]:
    """Each move so far, with the rim as its player saw it."""
    colors = list(view.start)
    numbers: list[int | None] = [None] * len(colors)
    seen: set[tuple[str, int]] = set()
    barred = None
    gone = sum(1 for event in view.events if isinstance(event, Sank) and event.owner)
    players_in = len(view.players_in) + gone
    for event in view.events:
        if isinstance(event, Moved):
            rim = _rim(view, colors, numbers, seen, barred, players_in)
            yield rim, event
            after = rim.after(event.space, event.number, event.direction)
            colors, barred = list(after.colors), after.barred
            numbers[event.landing] = event.number
            seen.add((event.color, event.number))
        elif isinstance(event, Sank):
            colors = [None if color == event.color else color for color in colors]
            players_in -= bool(event.owner)


def _rim(
    view: View,
    colors: Sequence[str | None],
    numbers: Sequence[int | None],
    seen: Collection[tuple[str, int]],
    barred: Turn | None,
    players_in: int,
) -> Rim:
    unseen = {
        color: tuple(number for number in NUMBERS if (color, number) not in seen)
        for color in set(colors)
    }
    options = tuple(
        () if not color else (number,) if number else unseen[color]
        for color, number in zip(colors, numbers, strict=True)
    )
    last_colors = view.rules.last_colors(len(view.coins))
    return Rim(view.rules, tuple(colors), options, barred, players_in, last_colors)


@cache
def _within_reach(spaces: int) -> tuple[tuple[tuple[int, int, str], ...], ...]:
    """For each space: from where, with which number and in which direction it is reached."""
    return tuple(
        tuple(((space - n * step) % spaces, n, way) for n in NUMBERS for way, step in STEP.items())
        for space in range(spaces)
    )


def worth(
    rim: Rim, space: int, number: int, direction: str, me: str, owned: Mapping[str, float] | None
) -> float:
    """`owned` is how likely each colour is to be a rival's; with None, all are equally so."""
    after = rim.after(space, number, direction)
    colors = after.colors
    pushed = rim.colors[rim.landing(space, number, direction)]
    value = standing(after, me)
    if not pushed or pushed == me:
        return value
    left = after.colors_left
    remaining = colors.count(pushed)
    rivals = owned[pushed] if owned else (rim.players_in - 1) / (left - bool(remaining))
    if not remaining and left <= rim.last_colors:
        value = WIN if _lead(after, me) > 0 else _OWN[0]
    else:
        value += _PUSH[remaining] * rivals
    if not remaining and rim.players_in == 2:
        value += (WIN - value) * rivals
    return value


def standing(rim: Rim, me: str) -> float:
    """How well a colour stands."""
    mine = rim.colors.count(me)
    if not mine:
        return _OWN[0]
    value = _OWN[mine] - (_OWN[mine] - _OWN[mine - 1]) * _DANGER * _exposure(rim, me)
    if rim.colors_left <= rim.last_colors + 1:
        value += _EACH_SPACE_AWAY * _lead(rim, me)
    return value


def _exposure(rim: Rim, me: str) -> float:
    """How many of a colour's swimmers the next player could expect to be able to push."""
    options, barred = rim.options, rim.barred
    total = 0.0
    for color, attacks in zip(rim.colors, _within_reach(len(options)), strict=True):
        if color == me:
            fewest = 0
            for space, number, direction in attacks:
                could_be = options[space]
                if number in could_be and not (barred and barred[:2] == (space, direction)):
                    fewest = min(fewest or len(NUMBERS), len(could_be))
            total += 1 / fewest if fewest else 0
    return total


def _lead(rim: Rim, me: str) -> int:
    """By how many spaces a colour is nearer the trampoline than any other."""
    spaces = len(rim.colors)
    own = others = spaces // 2
    for space, color in enumerate(rim.colors):
        if color == me:
            own = min(own, distance(space, spaces))
        elif color:
            others = min(others, distance(space, spaces))
    return others - own


def direction_values(rim: Rim, space: int, number: int, me: str) -> dict[str, float]:
    return {
        direction: worth(rim, space, number, direction, me, None)
        for direction in open_directions(space, rim.barred)
    }


def pick_values(rim: Rim, me: str) -> dict[int, float]:
    """For each swimmer: the better direction's worth, averaged over the numbers it could have."""
    return {
        space: mean([max(direction_values(rim, space, n, me).values()) for n in rim.options[space]])
        for space in rim.taken
    }


def mean(values: Sequence[float]) -> float:
    return fsum(values) / len(values)


def quiet_turns(view: View) -> int:
    """How many moves ago somebody last went into the pool."""
    for turns, event in enumerate(reversed(view.events)):
        if not isinstance(event, Moved) or event.pushed:
            return turns
    return len(view.events)
