"""Each bot takes a player's view and a stream of chance, and returns the next step of its turn."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from rules_engine.core.chance import Chance
from rules_engine.core.sequences import LazyChain
from rules_engine.plumbs import cards
from rules_engine.plumbs.cards import Card, points
from rules_engine.plumbs.deck import HAND, SET
from rules_engine.plumbs.moves import Action, Play
from rules_engine.plumbs.table import Pipe, Spot, Table
from rules_engine.plumbs.view import View

#: How likely the others are to take a pair that is left one short of a set, or a lone pipe.
_PAIR_RISK, _LONE_RISK = 0.6, 0.1
#: A rough worth in points of one more card in hand.
_CARD = 60
#: The worth of laying a pipe that can never be in a set.
_IDLE = -1
#: So many steps, and how to list them.
_Run = tuple[int, Callable[[], Iterable[Action]]]
#: On a smaller table, listing every play of a wrench is quicker than counting them.
_LARGE_TABLE = 12


def random(view: View, chance: Chance) -> Action:
    """Every legal step, ending the turn among them, is equally likely."""
    if len(view.table) < _LARGE_TABLE:
        return chance.choice(view.legal_actions())
    runs = [run for card in view.kinds for run in _runs(view, card)]
    if len(view.hand) <= HAND:
        runs.append(_listed([None]))
    return chance.choice(LazyChain(runs) or view.legal_actions())


def greedy(view: View, chance: Chance) -> Action:
    """Takes the richest set it can make with one card or two, and leaves little for the others."""
    valued = [entry for card in view.kinds for entry in _valued(view, card)]
    highest = max((value for _, value in valued), default=0)
    if len(view.hand) <= HAND and highest <= 0:
        return None
    best = (plays for plays, value in valued if value == highest)
    runs = LazyChain(_listed([plays]) if isinstance(plays, Play) else plays for plays in best)
    return chance.choice(runs or view.legal_actions())


def valued_plays(view: View) -> list[tuple[Play, float]]:
    """Return every legal play with its worth to `greedy`."""
    return [
        (play, value)
        for card in view.kinds
        for plays, value in _valued(view, card)
        for play in ([plays] if isinstance(plays, Play) else plays[1]())
        if isinstance(play, Play)
    ]


def _listed(actions: Sequence[Action]) -> _Run:
    return len(actions), lambda: actions


def _wrenchings(view: View, wrench: Card, source: Spot) -> _Run:
    return view.count_wrenchings(wrench, source), partial(view.wrenchings, wrench, source)


def _runs(view: View, card: Card) -> list[_Run]:
    if card.type != cards.WRENCH or view.card_objection(card):
        return [_listed(list(view.plays(card)))]
    return [_wrenchings(view, card, source) for source in view.table]


def _valued_wrenchings(
    view: View, wrench: Card, rest: list[Card]
) -> Iterator[tuple[Play | _Run, float]]:
    """A grey pipe is worth the same wherever it goes, so its moves are only counted."""
    for source in () if view.card_objection(wrench) else view.table:
        pipe = view.table[source].card
        if pipe.color != cards.GREY:
            lifted = view.table.without([source])
            for play in view.wrenchings(wrench, source):
                yield play, _laying(lifted, pipe, play, rest) - _CARD
        elif (run := _wrenchings(view, wrench, source))[0]:
            yield run, _IDLE - _CARD


def _valued(view: View, card: Card) -> Iterator[tuple[Play | _Run, float]]:
    assert view.player
    last_turn = view.turns_left is not None
    rest = list(view.hand)
    rest.remove(card)
    if card.type == cards.WRENCH:
        yield from _valued_wrenchings(view, card, rest)
        return
    scores = [total + points(kept) for total, kept in zip(view.totals, view.kept, strict=True)]
    for play in view.plays(card):
        other = (play.player or 0) - 1
        value: float
        if card.type == cards.PIPE:
            # On the last turn, what stays in hand counts against its holder.
            value = _laying(view.table, card, play, rest) + card.points * last_turn
        elif card.type == cards.HACKSAW and play.source:
            pipe = view.table[play.source]
            value = -_CARD / 2 if not pipe.card.color else _spoiling(view.table, play, pipe)
        elif card.type == cards.SWAP:
            value = _CARD * (view.hand_sizes[other] - len(rest)) - points(rest) / 4
        elif card.type == cards.DRAW:
            value = 2 * _CARD
        else:
            # Among equals, the leader is the one to hinder.
            value = _CARD + (scores[other] / 1000 if play.player else 0)
        yield play, value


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
    worth = pipe.points + sum(table[square].card.points for square in partners)
    matching = [card for card in hand if card.color in (pipe.color, cards.MULTI)]
    if 1 + len(partners) + len(matching) >= SET:
        return (worth + points(matching)) / (2 if partners else 4)
    return -worth * (_PAIR_RISK if partners else _LONE_RISK) - 1


def _spoiling(table: Table, play: Play, pipe: Pipe) -> float:
    """Sawing is for a rich pair that the next player might complete."""
    assert play.source and pipe.card.color
    rest = table.without([play.source])
    partners = rest.joined(play.source, pipe.joints, pipe.card.color)
    if partners and rest.could_grow(play.source, pipe.joints, partners):
        return pipe.card.points / 100
    return -2 - pipe.card.points / 100


def casual(view: View, chance: Chance) -> Action:
    """Tosses a coin at each step, to play it as `greedy` would or as `random` would."""
    return (greedy if chance.below(2) else random)(view, chance)


BOTS = {"random": random, "casual": casual, "greedy": greedy}
