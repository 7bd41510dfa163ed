"""Searching a player's turn for a set that takes several cards to win."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from rules_engine.plumbs import cards
from rules_engine.plumbs.cards import GREY, MULTI, Card, points
from rules_engine.plumbs.deck import SET
from rules_engine.plumbs.moves import Play
from rules_engine.plumbs.table import SET_COLORS, Pipe, Spot, Table, neighbours
from rules_engine.plumbs.view import View, layings

#: A search gives up after this many tables, so that a hint never holds the game up.
MOST_TABLES = 4000
#: The other cards change the hand by chance, or do nothing towards a set.
_USEFUL = (cards.PIPE, cards.WRENCH, cards.HACKSAW, cards.KEY)


class Laying(NamedTuple):
    """A pipe that a play lays or moves, and the table without it."""

    table: Table
    pipe: Card
    play: Play

    @property
    def spot(self) -> Spot:
        return self.play.at or self.table.new_line

    @property
    def joints(self) -> str:
        return self.play.joints or self.pipe.joints

    @property
    def wins(self) -> list[Spot]:
        """The other pipes of the set that it completes, if any."""
        return self.table.taken_by(self.pipe, self.play.at, self.joints, self.play.take)

    @property
    def points_won(self) -> int:
        others = [self.table[spot].card for spot in self.wins]
        return points([self.pipe, *others]) if others else 0

    @property
    def table_after(self) -> Table:
        if wins := self.wins:
            return self.table.without(wins)
        return self.table.with_pipe(self.spot, Pipe(self.pipe, self.joints))


def card_of(view: View, play: Play) -> Card:
    return next(card for card in view.hand if card.name == play.card)


def rest_of_hand(view: View, play: Play) -> list[Card]:
    rest = list(view.hand)
    rest.remove(card_of(view, play))
    return rest


def laying_of(view: View, play: Play) -> Laying | None:
    """Return None for a play that puts no pipe on the table."""
    card = card_of(view, play)
    if card.type == cards.WRENCH and play.source:
        return Laying(view.table.without([play.source]), view.table[play.source].card, play)
    return Laying(view.table, card, play) if card.type == cards.PIPE else None


def colors_of(card: Card) -> tuple[str, ...]:
    """The colours of the sets that a card can be part of."""
    if card.color == MULTI:
        return SET_COLORS
    return (card.color,) if card.color and card.color != GREY else ()


class Plan(NamedTuple):
    points: int
    plays: tuple[Play, ...]


class Search:
    """The richest of the shortest ways to win points with up to `most_cards` cards."""

    def __init__(self, view: View, most_cards: int) -> None:
        self._tables_left = MOST_TABLES
        self.best: Plan | None = None
        for length in range(1, most_cards + 1):
            self.best = max(self._plans(view, length), key=lambda it: it.points, default=None)
            if self.best:
                break

    @property
    def is_complete(self) -> bool:
        return self._tables_left > 0

    def _plans(self, view: View, length: int) -> Iterator[Plan]:
        """Those of exactly this length, given that there is no shorter one."""
        if length == 1:
            yield from _winning_plays(view)
            return
        for play in _FirstPlays(view, length):
            if not self.is_complete:
                return
            self._tables_left -= 1
            for plan in self._plans(_after(view, play), length - 1):
                yield Plan(plan.points, (play, *plan.plays))


def _after(view: View, play: Play) -> View:
    later = view._replace(hand=tuple(rest_of_hand(view, play)))
    if laying := laying_of(view, play):
        return later._replace(table=laying.table_after)
    if play.source:
        return later._replace(table=view.table.without([play.source]))
    # A key. Only the mover's own padlock matters here.
    return later._replace(padlocks=(None,) * len(view.padlocks))


def _winning_plays(view: View) -> Iterator[Plan]:
    table, usable = view.table, [it for it in view.kinds if not view.card_objection(it)]
    wrench = next((card for card in usable if card.type == cards.WRENCH), None)
    pairs = {
        color: [at for at, group in table.groups(color).items() if len(group) + 1 >= SET]
        for color in (SET_COLORS if wrench else {it for card in usable for it in colors_of(card)})
    }

    def squares(pipe: Card) -> list[Spot]:
        return [square for color in colors_of(pipe) for square in pairs[color]]

    plays = [it for card in usable if squares(card) for it in layings(table, card, card.name, None)]
    if wrench and any(pairs.values()):
        for source, (pipe, _) in table.items():
            plays += view.wrenchings(wrench, source, squares(pipe)) if squares(pipe) else ()
    for play in plays:
        if (laying := laying_of(view, play)) and (won := laying.points_won):
            yield Plan(won, (play,))


class _FirstPlays:
    """The plays that could be the first of `length` that win a set."""

    def __init__(self, view: View, length: int) -> None:
        self._view, self._is_last_but_one = view, length == 2
        has_wrench = any(card.type == cards.WRENCH for card in view.hand)
        laid = [pipe.card.color for _, pipe in view.table.items()]
        #: Those that have enough pipes for a set, and a card that can complete it.
        self._colors: set[str] = set()
        for color in SET_COLORS:
            held = sum(card.color in (color, MULTI) for card in view.hand)
            there = sum(map(laid.count, {color, MULTI}))
            if (held or has_wrench) and there + min(held, length) >= SET:
                self._colors.add(color)

    def __iter__(self) -> Iterator[Play]:
        for card in self._view.kinds if self._colors else ():
            if card.type in _USEFUL and not self._view.card_objection(card):
                yield from self._plays(card)

    def _plays(self, card: Card) -> Iterator[Play]:
        """The last play but one must add a pipe to the set, or clear the square that wins it."""
        view = self._view
        if not self._is_last_but_one or card.type == cards.KEY:
            yield from view.plays(card)
        elif card.type == cards.PIPE:
            yield from layings(view.table, card, card.name, None, self._near_partners(card))
        elif card.type == cards.HACKSAW:
            yield from (play for play in view.plays(card) if play.source in self._in_the_way)
        else:
            for source, (pipe, _) in view.table.items():
                if source in self._in_the_way:
                    yield from view.wrenchings(card, source)
                elif squares := self._near_partners(pipe):
                    yield from view.wrenchings(card, source, squares)

    def _near_partners(self, pipe: Card) -> set[Spot]:
        """The squares up to two steps from a pipe that could be in one set with this one."""
        colors, laid = self._colors.intersection(colors_of(pipe)), self._view.table.items()
        return _around(_around({at for at, it in laid if colors.intersection(colors_of(it.card))}))

    @cached_property
    def _in_the_way(self) -> set[Spot]:
        """The squares on and beside those, empty or not, where one pipe could complete a set."""
        table, found = self._view.table, set()
        for square in (*table, *table.openings):
            joints = "".join(
                side
                for side, (beside, facing) in neighbours(square).items()
                if beside in table and facing in table[beside].joints
            )
            if any(len({square, *table.joined(square, joints, it)}) >= SET for it in self._colors):
                found.add(square)
        return _around(found)


def _around(squares: set[Spot]) -> set[Spot]:
    return squares | {beside for square in squares for beside, _ in neighbours(square).values()}
