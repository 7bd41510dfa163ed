"""The pipes on the table: where a card fits, and which sets it would complete."""

from collections import Counter
from collections.abc import Collection, Container, ItemsView, Iterable, Iterator, Mapping
from functools import cache, cached_property, lru_cache
from itertools import count
from typing import NamedTuple

from rules_engine.base.palette import COLORS
from rules_engine.plumbs.cards import GREY, MULTI, SIDES, TURNS, Card
from rules_engine.plumbs.deck import SET

#: For each side: the step east, the step south, and the neighbour's side that faces it.
_ACROSS = {"N": (0, -1, "S"), "E": (1, 0, "W"), "S": (0, 1, "N"), "W": (-1, 0, "E")}
SET_COLORS = (*COLORS, MULTI)
SIDE_WORDS = {"N": "north", "E": "east", "S": "south", "W": "west"}


class Spot(NamedTuple):
    """A square of one line's own grid. A line starts at 0, 0; x runs east and y south."""

    line: int
    x: int
    y: int

    def __str__(self) -> str:
        return f"line {self.line} at {self.x}, {self.y}"


class Pipe(NamedTuple):
    card: Card
    #: As the card lies.
    joints: str


class Opening(NamedTuple):
    """What the neighbours ask of a card on an empty square."""

    joints: str
    blanks: str


#: A square, or None for a new line, and the joints of the card as it would lie there.
Place = tuple[Spot | None, str]


@lru_cache(maxsize=4096)
def neighbours(spot: Spot) -> dict[str, tuple[Spot, str]]:
    """For each side, the square there and its side that faces this one."""
    line, x, y = spot
    return {
        side: (Spot(line, x + east, y + south), facing)
        for side, (east, south, facing) in _ACROSS.items()
    }


@cache
def fitting(shape: str, opening: Opening) -> tuple[str, ...]:
    """The ways in which a shape can lie on an opening."""
    return tuple(
        joints
        for joints in TURNS[shape]
        if set(opening.joints) <= set(joints) and set(opening.blanks).isdisjoint(joints)
    )


@cache
def _ways_gained(shape: str, opening: Opening, side: str) -> int:
    """How many more ways a shape has to lie on an opening once the neighbour on `side` is gone."""
    eased = Opening(opening.joints.replace(side, ""), opening.blanks.replace(side, ""))
    return (len(fitting(shape, eased)) if eased.joints else 0) - len(fitting(shape, opening))


@cache
def _set_colors(*colors: str | None) -> tuple[str, ...]:
    return SET_COLORS if MULTI in colors else tuple(it for it in COLORS if it in colors)


class Table:
    """Never changed, so that views can share it and what is worked out about it is kept.

    A table made from another looks again only at the squares beside the change.
    """

    def __init__(self, pipes: Mapping[Spot, Pipe] | None = None) -> None:
        self._pipes = dict(pipes or {})
        #: Rises in the order in which the pipes were laid.
        self._ranks = {spot: rank for rank, spot in enumerate(self._pipes)}
        #: Each opening, after the rank of the first pipe that points at it and that pipe's side.
        self._open: dict[Spot, tuple[tuple[int, int], Spot, Opening]] = {}
        self._survey(self._pipes)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Table) and self._pipes == other._pipes

    def __len__(self) -> int:
        return len(self._pipes)

    def __iter__(self) -> Iterator[Spot]:
        return iter(self._pipes)

    def __contains__(self, spot: object) -> bool:
        return spot in self._pipes

    def __getitem__(self, spot: Spot) -> Pipe:
        return self._pipes[spot]

    def items(self) -> ItemsView[Spot, Pipe]:
        return self._pipes.items()

    def with_pipe(self, spot: Spot, pipe: Pipe) -> "Table":
        table = self._copy()
        table._pipes[spot] = pipe
        table._ranks[spot] = next(reversed(self._ranks.values()), 0) + 1
        table._survey([spot])
        return table

    def without(self, spots: Collection[Spot]) -> "Table":
        table = self._copy()
        for spot in spots:
            del table._pipes[spot], table._ranks[spot]
        table._survey(spots)
        return table

    def _copy(self) -> "Table":
        table = Table()
        table._pipes, table._ranks = self._pipes.copy(), self._ranks.copy()
        table._open = self._open.copy()
        return table

    def _survey(self, changed: Iterable[Spot]) -> None:
        for spot in changed:
            for square in (spot, *(beside for beside, _ in neighbours(spot).values())):
                if square not in self._pipes and (found := self._opening(square)):
                    self._open[square] = found
                else:
                    self._open.pop(square, None)

    def _opening(self, square: Spot) -> tuple[tuple[int, int], Spot, Opening] | None:
        joints = blanks = ""
        pointing = []
        for side, (neighbour, facing) in neighbours(square).items():
            if pipe := self._pipes.get(neighbour):
                if facing in pipe.joints:
                    joints += side
                    pointing.append((self._ranks[neighbour], SIDES.index(facing)))
                else:
                    blanks += side
        return (min(pointing), square, Opening(joints, blanks)) if joints else None

    @property
    def new_line(self) -> Spot:
        """Where the next new line would start."""
        used = {spot.line for spot in self._pipes}
        return Spot(next(line for line in count(1) if line not in used), 0, 0)

    @cached_property
    def openings(self) -> dict[Spot, Opening]:
        """The empty squares that a joint points at. Seeded games depend on their order."""
        return {square: opening for _, square, opening in sorted(self._open.values())}

    def groups(self, color: str) -> dict[Spot, list[Spot]]:
        """For each opening that has any, the pipes that one of this colour would join there.

        Lifting a pipe adds to no group, and makes no opening but the square that it leaves.
        """
        return {
            square: self.joined(square, self.openings[square].joints, color)
            for square, beside in self._colors_at_openings.items()
            if color in beside
        }

    @cached_property
    def _colors_at_openings(self) -> dict[Spot, Collection[str]]:
        return {at: self._colors_beside(at, joints) for at, (joints, _) in self.openings.items()}

    def _colors_beside(self, spot: Spot, joints: str) -> Collection[str]:
        """The colours of the sets that the pipes at these joints could be part of."""
        around, pipes = neighbours(spot), self._pipes
        return _set_colors(
            *[pipes[at].card.color for it in joints if (at := around[it][0]) in pipes]
        )

    @cached_property
    def crossroads(self) -> list[Spot]:
        """The openings where a multicolour pipe might complete sets of several colours."""
        return [
            square
            for square, colors in self._colors_at_openings.items()
            if len(colors) > 1 and len(self._sets(MULTI, square, self.openings[square].joints)) > 1
        ]

    def places(self, card: Card, squares: Container[Spot] | None = None) -> list[Place]:
        """Where a pipe may be played: wherever it attaches, or else on a new line.

        With `squares`, only the places on those.
        """
        assert card.shape
        attached: list[Place] = [
            (spot, joints)
            for spot, opening in self.openings.items()
            if squares is None or spot in squares
            for joints in fitting(card.shape, opening)
        ]
        return attached if attached or squares is not None else [(None, card.joints)]

    def count_places(self, shape: str) -> int:
        """In how many ways a shape attaches."""
        return sum([len(fitting(shape, opening)) for _, _, opening in self._open.values()])

    def count_moves(self) -> dict[Spot, int]:
        """To how many other `places` each pipe could go. Lifting it changes the openings by it."""
        pipes, ways = self._pipes, {shape: self.count_places(shape) for shape in TURNS}
        counts = {spot: ways[pipe.card.shape or ""] for spot, pipe in pipes.items()}
        for square, opening in self.openings.items():
            for side in opening.joints + opening.blanks:
                spot = neighbours(square)[side][0]
                counts[spot] += _ways_gained(pipes[spot].card.shape, opening, side)
        if not all(counts.values()):
            sizes = Counter(spot.line for spot in pipes)
            for spot, ways_elsewhere in counts.items():
                # One that would attach nowhere, not even where it is, starts a new line.
                if not (ways_elsewhere or self._opening(spot)) and sizes[spot.line] > 1:
                    counts[spot] = 1
        return counts

    def objection(self, card: Card, spot: Spot | None, joints: str) -> str | None:
        """Why a pipe may not be played there, if it may not."""
        assert card.shape
        if joints not in TURNS[card.shape]:
            ways = ", ".join(TURNS[card.shape])
            return f"a {card.shape} cannot lie with its joints at {joints}, only at {ways}"
        if spot is None:
            fits_at = self.places(card)[0][0]
            return fits_at and f"that pipe attaches on {fits_at}, so it may not start a new line"
        if spot in self._pipes:
            return f"there is already a pipe on {spot}"
        if not (opening := self.openings.get(spot)):
            return f"no joint points at {spot}, and a pipe must attach joint to joint"
        if joints in fitting(card.shape, opening):
            return None
        clashes = [side for side in opening.joints if side not in joints]
        clashes += [side for side in opening.blanks if side in joints]
        return f"a joint would face a blank on the {SIDE_WORDS[clashes[0]]} side of {spot}"

    def could_grow(self, spot: Spot, joints: str, partners: Collection[Spot]) -> bool:
        """Whether a pipe laid on `spot`, or one of its partners, would still have a free joint."""
        pipes = self._pipes
        for square, sides in ((spot, joints), *((at, pipes[at].joints) for at in partners)):
            around = neighbours(square)
            for side in sides:
                if around[side][0] not in pipes and around[side][0] != spot:
                    return True
        return False

    def joined(self, spot: Spot, joints: str, color: str) -> list[Spot]:
        """The pipes that count as `color` and would join up with a pipe laid on `spot`."""
        pipes = self._pipes
        found: list[Spot] = []
        ahead = [(spot, joints)]
        while ahead:
            square, sides = ahead.pop()
            around = neighbours(square)
            for side in sides:
                neighbour = around[side][0]
                pipe = pipes.get(neighbour)
                if pipe and pipe.card.color in (color, MULTI) and neighbour not in found:
                    found.append(neighbour)
                    ahead.append((neighbour, pipe.joints))
        return found

    def sets(self, card: Card, spot: Spot | None, joints: str) -> dict[str, list[Spot]]:
        """By colour, the other pipes of each set that a pipe laid there would complete."""
        if spot is None or card.color is None or card.color == GREY:
            return {}
        return self._sets(card.color, spot, joints)

    def _sets(self, own: str, spot: Spot, joints: str) -> dict[str, list[Spot]]:
        sets = {}
        for color in self._colors_beside(spot, joints) if own == MULTI else (own,):
            others = self.joined(spot, joints, color)
            if len(others) + 1 >= SET and (
                color == own or any(self[other].card.color == color for other in others)
            ):
                sets[color] = others
        return sets

    def taken_by(self, card: Card, spot: Spot | None, joints: str, color: str | None) -> list[Spot]:
        """The other pipes of the set that a legal play wins; `color` picks among several."""
        sets = self.sets(card, spot, joints)
        return sets[color] if color else next(iter(sets.values()), [])
