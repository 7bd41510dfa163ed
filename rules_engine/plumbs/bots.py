"""Each bot takes a player's view and a stream of chance, and returns the next step of its turn."""

from collections.abc import Iterator

from rules_engine.core.chance import Chance
from rules_engine.plumbs import cards
from rules_engine.plumbs.cards import Card, points
from rules_engine.plumbs.deck import HAND, SET
from rules_engine.plumbs.moves import Action, Play
from rules_engine.plumbs.table import Pipe, Table
from rules_engine.plumbs.view import View

#: How likely the others are to take a pair that is left one short of a set, or a lone pipe.
_PAIR_RISK, _LONE_RISK = 0.6, 0.1
#: A rough worth in points of one more card in hand.
_CARD = 60


def random(view: View, chance: Chance) -> Action:
    """Every legal step, ending the turn among them, is equally likely."""
    return chance.choice(view.legal_actions())


def greedy(view: View, chance: Chance) -> Action:
    """Takes the richest set it can make with one card or two, and leaves little for the others."""
    values: dict[Action, float] = {
        play: value for card in view.kinds for play, value in _valued(view, card)
    }
    if len(view.hand) <= HAND and max(values.values(), default=0) <= 0:
        return None
    return chance.best(values) if values else chance.choice(view.legal_actions())


def _valued(view: View, card: Card) -> Iterator[tuple[Play, float]]:
    assert view.player
    last_turn = view.turns_left is not None
    rest = list(view.hand)
    rest.remove(card)
    scores = [total + points(kept) for total, kept in zip(view.totals, view.kept, strict=True)]
    lifted: dict[object, Table] = {}
    for play in view.plays(card):
        other = (play.player or 0) - 1
        value: float
        if card.type == cards.PIPE:
            # On the last turn, what stays in hand counts against its holder.
            value = _laying(view.table, card, play, rest) + card.points * last_turn
        elif card.type == cards.WRENCH and play.source:
            if play.source not in lifted:
                lifted[play.source] = view.table.without([play.source])
            value = _laying(lifted[play.source], view.table[play.source].card, play, rest) - _CARD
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
        return -1
    joints, spot = play.joints or pipe.joints, play.at or table.new_line
    partners = table.joined(spot, joints, pipe.color)
    might_win = pipe.color == cards.MULTI or len(partners) + 1 >= SET
    if might_win and (others := table.taken_by(pipe, play.at, joints, play.take)):
        return pipe.points + points(table[square].card for square in others)
    if not table.could_grow(spot, joints, partners):
        return -1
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


BOTS = {"random": random, "greedy": greedy}
