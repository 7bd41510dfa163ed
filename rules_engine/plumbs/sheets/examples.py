"""The examples on the rule sheet: one very short round, which the referee plays."""

from collections import Counter
from dataclasses import dataclass, replace

from rules_engine.base.palette import COLORS
from rules_engine.errors import IllegalMoveError
from rules_engine.plumbs.cards import Card
from rules_engine.plumbs.deck import HAND, Deck, load_deck
from rules_engine.plumbs.game import Game
from rules_engine.plumbs.moves import Play, Played, RoundEnded
from rules_engine.plumbs.table import Pipe, Spot, Table


@dataclass(frozen=True)
class Attempt:
    """A pipe offered to the table, and what came of it."""

    table: Table
    spot: Spot
    pipe: Pipe
    allowed: bool
    #: The set that it won, and the table that this left.
    taken: tuple[Card, ...]
    left: Table


@dataclass(frozen=True)
class Story:
    attempts: tuple[Attempt, ...]
    kept: tuple[Card, ...]
    in_hand: tuple[Card, ...]
    score: RoundEnded


def _attempt(game: Game, card: Card, spot: Spot, joints: str) -> Attempt:
    table = game.table
    try:
        game.apply(Play(card.name, spot, joints))
    except IllegalMoveError:
        return Attempt(table, spot, Pipe(card, joints), False, (), game.table)
    taken = next(event.taken for event in reversed(game.events) if isinstance(event, Played))
    return Attempt(table, spot, Pipe(card, joints), True, taken, game.table)


def story() -> Story:
    """With cards of the built-in deck, since another deck may lack the ones that it needs."""
    kinds = load_deck().kinds
    pipes = {
        (card.color, card.shape): card for card in kinds if card.color in COLORS and card.points
    }
    first, *_, last = dict.fromkeys(color for color, _ in pipes)
    corner, spare = pipes[last, "bend"], pipes[last, "straight"]
    straight, bend, cap = (pipes[first, shape] for shape in ("straight", "bend", "cap"))
    # Player 2 only holds cards, and the last two are player 1's draw.
    pile = [corner, straight, bend, *[pipes[last, "tee"]] * HAND, spare, cap]
    deck = Deck(tuple(replace(card, count=count) for card, count in Counter(pile).items()))
    game = Game(2, seed=0, deck=deck, pile=[card.name for card in pile])

    game.apply(Play(corner.name, None, "ES"))
    game.apply(Play(straight.name, Spot(1, 1, 0), "EW"))
    attempts = (
        _attempt(game, bend, Spot(1, 2, 0), "SW"),
        _attempt(game, spare, Spot(1, 0, 1), "EW"),
        _attempt(game, cap, Spot(1, 2, 1), "N"),
    )
    while game.ending is None:
        game.apply(None)
    score = next(event for event in game.events if isinstance(event, RoundEnded))
    return Story(attempts, game.kept[0], game.hands[0], score)
