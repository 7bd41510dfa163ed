"""The pipes on the table: where a card fits, and which sets it would complete."""

from collections import Counter
from collections.abc import Collection, ItemsView, Iterator, Mapping
from functools import cache, cached_property, lru_cache
from itertools import count
from typing import NamedTuple

from rules_engine.base.palette import COLORS
from rules_engine.plumbs.cards import GREY, MULTI, TURNS, Card
from rules_engine.plumbs.deck import SET

#: For each side: the step east, the step south, and the neighbour's side that faces it.
_ACROSS = {"N": (0, -1, "S"), "E": (1, 0, "W"), "S": (0, 1, "N"), "W": (-1, 0, "E")}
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


class Table:
    """Never changed, so that views can share it and what is worked out about it is kept."""

    def __init__(self, pipes: Mapping[Spot, Pipe] | None = None) -> None:
        self._pipes = dict(pipes or {})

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
        return Table({**self._pipes, spot: pipe})

    def without(self, spots: Collection[Spot]) -> "Table":
        table = Table(self._pipes)
        for spot in spots:
            del table._pipes[spot]
        return table

    @property
    def new_line(self) -> Spot:
        """Where the next new line would start."""
        used = {spot.line for spot in self._pipes}
        return Spot(next(line for line in count(1) if line not in used), 0, 0)

    @cached_property
    def openings(self) -> dict[Spot, Opening]:
        """The empty squares that a joint points at."""
        pipes = self._pipes
        openings = {}
        for spot, pipe in pipes.items():
            around = neighbours(spot)
            for side in pipe.joints:
                square = around[side][0]
                if square not in pipes and square not in openings:
                    openings[square] = self._opening(square)
        return openings

    def _opening(self, square: Spot, lifted: Spot | None = None) -> Opening:
        joints = blanks = ""
        for side, (neighbour, facing) in neighbours(square).items():
            if (pipe := self._pipes.get(neighbour)) and neighbour != lifted:
                if facing in pipe.joints:
                    joints += side
                else:
                    blanks += side
        return Opening(joints, blanks)

    def places(self, card: Card) -> list[Place]:
        """Where a pipe may be played: wherever it attaches, or else on a new line."""
        assert card.shape
        attached: list[Place] = [
            (spot, joints)
            for spot, opening in self.openings.items()
            for joints in fitting(card.shape, opening)
        ]
        return attached or [(None, card.joints)]

    @cached_property
    def _ways_to_attach(self) -> dict[str, int]:
        """For each shape."""
        alike = Counter(self.openings.values()).items()
        return {
            shape: sum(len(fitting(shape, opening)) * number for opening, number in alike)
            for shape in TURNS
        }

    @cached_property
    def _line_sizes(self) -> Counter[int]:
        return Counter(spot.line for spot in self._pipes)

    def count_moves(self, source: Spot) -> int:
        """To how many other `places` a pipe could go. Lifting it changes only the squares by it."""
        shape = self._pipes[source].card.shape
        assert shape

        def ways(square: Spot, lifted: Spot | None) -> int:
            opening = self._opening(square, lifted)
            return len(fitting(shape, opening)) if opening.joints else 0

        beside = [square for square, _ in neighbours(source).values() if square not in self._pipes]
        change = sum(ways(square, source) - ways(square, None) for square in beside)
        elsewhere = self._ways_to_attach[shape] + change
        if elsewhere or ways(source, None):
            return elsewhere
        return 1 if self._line_sizes[source.line] > 1 else 0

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
        if spot is None or card.color in (None, GREY):
            return {}
        sets = {}
        for color in (*COLORS, MULTI) if card.color == MULTI else (card.color,):
            assert color
            others = self.joined(spot, joints, color)
            if len(others) + 1 >= SET and (
                color == card.color or any(self[other].card.color == color for other in others)
            ):
                sets[color] = others
        return sets

    def taken_by(self, card: Card, spot: Spot | None, joints: str, color: str | None) -> list[Spot]:
        """The other pipes of the set that a legal play wins; `color` picks among several."""
        sets = self.sets(card, spot, joints)
        return sets[color] if color else next(iter(sets.values()), [])
