"""What holds in every game, with any valid deck."""

import random
from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_engine import IllegalMoveError
from rules_engine.core.definition import Setup
from rules_engine.core.rng import Rng
from rules_engine.core.statistics import Share
from rules_engine.games import GAMES
from rules_engine.plumbs import Discard, Game, Play, Spot, cards
from rules_engine.plumbs.bots import BOTS
from rules_engine.plumbs.deck import deck_from_record
from rules_engine.plumbs.table import Pipe
from rules_engine.simulation.run import Series, simulate
from tests.rules_engine.helpers import invoke, steps

PIPES = st.tuples(
    st.sampled_from(["red", "blue", "multi", "grey"]), st.sampled_from(list(cards.SHAPES))
)


@st.composite
def games(draw):
    rows = [
        {"name": "scorer", "type": "pipe", "color": "red", "shape": "bend", "points": 9, "count": 7}
    ]
    for (color, shape), count in draw(
        st.dictionaries(PIPES, st.integers(1, 4), max_size=7)
    ).items():
        pipe = {"type": "pipe", "color": color, "shape": shape, "points": 50 * (color != "grey")}
        rows.append({"name": f"{color} {shape}", "count": count, **pipe})
    for kind in cards.SPECIALS + cards.TOOLS:
        rows.append({"name": kind, "type": kind, "count": draw(st.integers(0, 5))})
    deck = deck_from_record(rows)
    return Game(draw(st.integers(2, deck.most_players)), seed=draw(st.integers(0, 99)), deck=deck)


def each_card_is_in_one_place(game):
    places = [*game.hands, *game.kept, game.pile, game.discards, filter(None, game.padlocks)]
    found = [card for place in places for card in place] + [game.table[s].card for s in game.table]
    return Counter(found) == Counter(game.deck.cards)


def neighbours_match(table):
    return all(
        (mine in table[spot].joints) == (theirs in table[other].joints)
        for spot in table
        for east, south, mine, theirs in ((1, 0, "E", "W"), (0, 1, "S", "N"))
        if (other := Spot(spot.line, spot.x + east, spot.y + south)) in table
    )


@given(games(), st.sampled_from(list(BOTS)))
def test_cards_are_kept_neighbours_match_and_the_round_ends(game, bot):
    # Each step uses up a card or ends a turn, and each turn before the final round draws.
    most_steps = 2 * len(game.deck) + game.players
    for taken, _ in enumerate(steps("plumbs", game, bot, game.seed)):
        assert each_card_is_in_one_place(game) and neighbours_match(game.table)
        assert taken < most_steps
    assert game.ending and each_card_is_in_one_place(game)
    assert len(game.hands[game.to_move - 1]) <= 3


def test_those_checks_fail_on_a_broken_game():
    game = Game(2, seed=1)
    cap = Pipe(game.deck.card("red cap"), "E")
    game.table = game.table.with_pipe(Spot(1, 0, 0), cap).with_pipe(Spot(1, 1, 0), cap)
    assert not each_card_is_in_one_place(game) and not neighbours_match(game.table)


def conceivable(game):
    """Far more actions than are legal, made without asking the rules."""
    laid = list(game.table)
    near = {Spot(s.line, s.x + x, s.y + y) for s in laid for x, y in product((-1, 0, 1), repeat=2)}

    def layings(name, pipe, source):
        yield Play(name, None, pipe.joints, source)
        for spot, joints in product(near, cards.TURNS[pipe.shape]):
            plays = [Play(name, spot, joints, source, take=c) for c in ("red", "blue", "multi")]
            plain = Play(name, spot, joints, source)
            yield from [plain] if accepted(game, plain) or pipe.color != "multi" else plays

    yield None
    for card in set(game.hands[game.to_move - 1]):
        yield Discard(card.name)
        if card.type == "pipe":
            yield from layings(card.name, card, None)
        elif card.type == "wrench":
            for source in laid:
                yield from layings(card.name, game.table[source].card, source)
        elif card.type == "hacksaw":
            yield from (Play(card.name, source=spot) for spot in near)
        elif card.type in ("key", "draw"):
            yield Play(card.name)
        else:
            yield from (Play(card.name, player=player) for player in range(8))


def accepted(game, action):
    try:
        game.copy().apply(action)
    except IllegalMoveError:
        return False
    return True


@settings(max_examples=15)
@given(games())
def test_the_listed_actions_are_exactly_those_that_the_referee_accepts(game):
    for _ in steps("plumbs", game, "random", game.seed, most=7):
        listed = Counter(game.legal_actions())
        assert listed == Counter(action for action in conceivable(game) if accepted(game, action))


def reshuffled(game):
    """The same game with the other hands and the pile mixed up."""
    other, me = game.copy(), game.to_move - 1
    hidden = [*game.pile, *(c for seat, hand in enumerate(game.hands) if seat != me for c in hand)]
    random.Random(game.turns).shuffle(hidden)
    for seat, hand in enumerate(game.hands):
        if seat != me:
            other.hands[seat] = tuple(hidden.pop() for _ in hand)
    other.pile, other.seed, other.first_pile = tuple(hidden), 99, ()
    return other


@pytest.mark.parametrize("bot", BOTS)
def test_a_view_and_a_bot_know_nothing_of_the_other_hands_or_the_pile(bot):
    game, differed = Game(4, seed=2), 0
    for _ in steps("plumbs", game, bot):
        other = reshuffled(game)
        views = game.view(game.to_move), other.view(game.to_move)
        assert views[0] == views[1] and game.view() == other.view()
        assert BOTS[bot](views[0], Rng(3)) == BOTS[bot](views[1], Rng(3))
        differed += game.view(game.to_move % 4 + 1) != other.view(game.to_move % 4 + 1)
    assert differed > 20


@pytest.mark.parametrize("form", [[], ["--json"]])
def test_setup_shows_no_card_unless_asked(form):
    def printed(*flags):
        return {invoke("plumbs", "setup", "--seed", seed, *form, *flags).stdout for seed in (1, 2)}

    assert (len(printed()), len(printed("--reveal"))) == (1, 2)


def test_greedy_beats_random():
    plan = Series(GAMES["plumbs"], Setup(4, "single"), ("greedy", *["random"] * 3), 40, 1, True)
    assert Share(simulate(plan, jobs=1).bot_wins["greedy"], 40).interval[0] > 0.6


def test_the_built_in_deck_makes_a_match_of_about_two_rounds_with_few_discards():
    counts = simulate(
        Series(GAMES["plumbs"], Setup(4, "match"), ("greedy",) * 4, 30, 1), jobs=1
    ).own
    assert 1.8 <= counts["rounds",] / 30 <= 2.4
    assert counts["discards",] / counts["turns",] < 0.02
