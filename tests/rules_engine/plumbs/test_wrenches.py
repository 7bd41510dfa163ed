"""On a large table the bots count a wrench's plays, which must agree with listing them."""

import pytest

from rules_engine.core.chance import Chance
from rules_engine.plumbs import Game, bots, load_deck

DECK = """name,type,color,shape,points,count
red,pipe,red,bend,100,5
any,pipe,multi,tee,100,2
tee,pipe,grey,tee,0,9
cap,pipe,grey,cap,0,14
bend,pipe,grey,bend,0,6
wrench,wrench,,,,9
saw,hacksaw,,,,3
"""


@pytest.mark.parametrize("seed", range(4))
def test_counted_plays_are_the_listed_ones(tmp_path, seed):
    (tmp_path / "deck.csv").write_text(DECK)
    game, largest = Game(2, seed=seed, deck=load_deck(tmp_path / "deck.csv")), 0
    wrench = game.deck.card("wrench")
    while not game.ending:
        view, step = game.view(game.to_move), len(game.events)
        largest = max(largest, len(view.table))
        for source in view.table:
            assert view.count_wrenchings(wrench, source) == len([*view.wrenchings(wrench, source)])
        action = bots.random(view, Chance(seed, step))
        assert action == Chance(seed, step).choice(view.legal_actions())
        game.apply(action)
    assert largest > 15
