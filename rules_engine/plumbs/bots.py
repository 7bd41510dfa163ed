"""Each bot takes a player's view and an `Rng`, and returns the next step of its turn."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from math import inf

from rules_engine.core.rng import Rng
from rules_engine.core.sequences import LazyChain, LazyMap
from rules_engine.plumbs import cards
from rules_engine.plumbs.cards import Card, points
from rules_engine.plumbs.deck import HAND, SET
from rules_engine.plumbs.moves import Action, Play
from rules_engine.plumbs.table import SET_COLORS, Spot, Table
from rules_engine.plumbs.view import View, layings

#: How likely the others are to take a pair that is left one short of a set, or a lone pipe.
_PAIR_RISK, _LONE_RISK = 0.6, 0.1
#: A rough worth in points of one more card in hand.
_CARD = 60
#: The worth of laying a pipe that can never be in a set.
_IDLE = -1
#: So many steps, and how to list them.
_Run = tuple[int, Callable[[], Sequence[Action]]]
_Valued = list[tuple[Play | _Run, float]]


def random(view: View, rng: Rng) -> Action:
    """Every legal step, ending the turn among them, is equally likely."""
    runs = [_run(view, card) for card in view.kinds if not view.card_objection(card)]
    if len(view.hand) <= HAND:
        runs.append(_listed([None]))
    return rng.choice(LazyChain(runs) or view.legal_actions())


def greedy(view: View, rng: Rng) -> Action:
    """Takes the richest set it can make with one card or two, and leaves little for the others."""
    may_stop = len(view.hand) <= HAND
    highest, valued = 0 if may_stop else -inf, {}
    # Tools come last, when most of their many plays are known to be too poor to look at.
    for card in sorted(view.kinds, key=lambda it: it.type in (cards.WRENCH, cards.HACKSAW)):
        valued[card.name] = _valued(view, card, highest)
        highest = max([highest, *(value for _, value in valued[card.name])])
    if may_stop and highest <= 0:
        return None
    best = (plays for card in view.kinds for plays, value in valued[card.name] if value == highest)
    runs = LazyChain(_listed([plays]) if isinstance(plays, Play) else plays for plays in best)
    return rng.choice(runs or view.legal_actions())


def valued_plays(view: View) -> list[tuple[Play, float]]:
    """Return every legal play with its worth to `greedy`."""
    return [
        (play, value)
        for card in view.kinds
        for plays, value in _valued(view, card, None)
        for play in ([plays] if isinstance(plays, Play) else plays[1]())
        if isinstance(play, Play)
    ]


def _listed(actions: Sequence[Action]) -> _Run:
    return len(actions), lambda: actions


def _wrenchings(view: View, wrench: Card, source: Spot) -> list[Play]:
    return list(view.wrenchings(wrench, source))


def _run(view: View, card: Card) -> _Run:
    """The plays of a usable card, which are only counted where they grow with the table."""
    if card.type == cards.WRENCH:
        counts = view.count_wrenchings()
        runs = ((n, partial(_wrenchings, view, card, source)) for source, n in counts.items())
        return sum(counts.values()), lambda: LazyChain(runs)
    if card.type == cards.HACKSAW:
        return _listed(LazyMap(lambda it: Play(card.name, source=it), list(view.table)))
    if card.shape and card.color != cards.MULTI:
        count = view.table.count_places(card.shape) or 1
        return count, lambda: LazyMap(lambda it: Play(card.name, *it), view.table.places(card))
    return _listed(list(view.plays(card)))


def _valued(view: View, card: Card, floor: float | None) -> _Valued:
    """A card's plays in their legal order. With a `floor`, only the best that reach it are sure."""
    if view.card_objection(card):
        return []
    rest = list(view.hand)
    rest.remove(card)
    if card.type == cards.WRENCH:
        return _valued_wrenchings(view, card, rest, floor)
    if card.type == cards.HACKSAW:
        return _by_source(
            view.table,
            floor,
            lambda pipe: pipe.points / 100,
            lambda source, _: [(Play(card.name, source=source), _spoiling(view.table, source))],
        )
    if card.type == cards.PIPE:
        # On the last turn, what stays in hand counts against its holder.
        saved = card.points * (view.turns_left is not None)
        squares = _reaching(_ceilings(view.table, card, rest), saved, floor)
        plays = layings(view.table, card, card.name, None, squares)
        return [(play, _laying(view.table, card, play, rest) + saved) for play in plays]
    return [(play, _value(view, card, play, rest)) for play in view.plays(card)]


def _by_source(
    table: Table,
    floor: float | None,
    ceiling: Callable[[Card], float],
    value: Callable[[Spot, float | None], _Valued],
) -> _Valued:
    """Branch and bound over the pipes that a tool can take, the most promising first."""
    kinds = {pipe.card.name: pipe.card for _, pipe in table.items()}
    ceilings = {name: ceiling(card) for name, card in kinds.items()}
    found: dict[Spot, _Valued] = {}
    for source, pipe in sorted(table.items(), key=lambda it: -ceilings[it[1].card.name]):
        if floor is not None and ceilings[pipe.card.name] < floor:
            break
        found[source] = value(source, floor)
        if floor is not None:
            floor = max([floor, *(worth for _, worth in found[source])])
    return [entry for source in table if source in found for entry in found[source]]


def _valued_wrenchings(view: View, wrench: Card, rest: list[Card], floor: float | None) -> _Valued:
    table, counts = view.table, cache(view.table.count_moves)
    ceilings = cache(lambda pipe: _ceilings(table, pipe, rest))

    def value(source: Spot, floor: float | None) -> _Valued:
        pipe = table[source].card
        if pipe.color == cards.GREY:
            # It is worth the same wherever it goes, so its moves are only counted.
            run = counts()[source], partial(_wrenchings, view, wrench, source)
            return [(run, _IDLE - _CARD)] if run[0] else []
        plays = view.wrenchings(wrench, source, _reaching(ceilings(pipe), -_CARD, floor))
        lifted = table.without([source])
        return [(play, _laying(lifted, pipe, play, rest) - _CARD) for play in plays]

    return _by_source(table, floor, lambda pipe: max(ceilings(pipe).values()) - _CARD, value)


def _value(view: View, card: Card, play: Play, rest: list[Card]) -> float:
    other = (play.player or 0) - 1
    if card.type == cards.SWAP:
        return _CARD * (view.hand_sizes[other] - len(rest)) - points(rest) / 4
    if card.type == cards.DRAW:
        return 2 * _CARD
    # Among equals, the leader is the one to hinder.
    return _CARD + ((view.totals[other] + points(view.kept[other])) / 1000 if play.player else 0)


def _laying(table: Table, pipe: Card, play: Play, hand: list[Card]) -> float:
    if pipe.color is None or pipe.color == cards.GREY:
        return _IDLE
    joints, spot = play.joints or pipe.joints, play.at or table.new_line
    partners = table.joined(spot, joints, pipe.color)
    might_win = pipe.color == cards.MULTI or len(partners) + 1 >= SET
    if might_win and (others := table.taken_by(pipe, play.at, joints, play.take)):
        return pipe.points + points(table[square].card for square in others)
    if not table.could_grow(spot, joints, partners):
        return _IDLE
    return _unfinished(table, pipe, partners, hand)


def _unfinished(table: Table, pipe: Card, partners: list[Spot], hand: list[Card]) -> float:
    """The worth of leaving a pipe and its partners open, short of a set."""
    worth = pipe.points + sum(table[square].card.points for square in partners)
    matching = [card for card in hand if card.color in (pipe.color, cards.MULTI)]
    if 1 + len(partners) + len(matching) >= SET:
        return (worth + points(matching)) / (2 if partners else 4)
    return -worth * (_PAIR_RISK if partners else _LONE_RISK) - 1


def _ceilings(table: Table, pipe: Card, hand: list[Card]) -> dict[Spot | None, float]:
    """By square, what no `_laying` of a pipe exceeds, whichever pipe is lifted first.

    None stands for every place where it would have no partner.
    """
    if pipe.color is None or pipe.color == cards.GREY:
        return {None: _IDLE}
    alone = max(_IDLE, _unfinished(table, pipe, [], hand))
    ceilings: dict[Spot | None, float] = {None: alone}
    for color in SET_COLORS if pipe.color == cards.MULTI else (pipe.color,):
        for square, group in table.groups(color).items():
            won = pipe.points + points(table[it].card for it in group)
            ceilings[square] = max(
                ceilings.get(square, alone),
                _unfinished(table, pipe, group, hand),
                won if len(group) + 1 >= SET else _IDLE,
            )
    return ceilings


def _reaching(
    ceilings: dict[Spot | None, float], bonus: float, floor: float | None
) -> list[Spot] | None:
    """The squares that are worth a look, or None for all."""
    if floor is None or ceilings[None] + bonus >= floor:
        return None
    return [square for square, most in ceilings.items() if square and most + bonus >= floor]


def _spoiling(table: Table, source: Spot) -> float:
    """Sawing is for a rich pair that the next player might complete."""
    card, joints = table[source]
    partners = table.joined(source, joints, card.color or "")
    if partners and table.could_grow(source, joints, partners):
        return card.points / 100
    return -2 - card.points / 100


def casual(view: View, rng: Rng) -> Action:
    """Tosses a coin at each step, to play it as `greedy` would or as `random` would."""
    return (greedy if rng.below(2) else random)(view, rng)


BOTS = {"random": random, "casual": casual, "greedy": greedy}
