"""The bots count plays and skip poor ones, which must agree with listing them all."""

import pytest

from rules_engine.core.rng import Rng
from rules_engine.plumbs import Game, bots, load_deck
from rules_engine.plumbs.table import Table

DECK = """name,type,color,shape,points,count
red,pipe,red,bend,100,5
blue,pipe,blue,tee,300,4
any,pipe,multi,tee,100,3
tee,pipe,grey,tee,0,9
cap,pipe,grey,cap,0,14
bend,pipe,grey,bend,0,6
wrench,wrench,,,,9
saw,hacksaw,,,,3
"""


@pytest.mark.parametrize("seed", range(4))
def test_the_bots_choose_as_if_they_had_listed_every_play(tmp_path, seed):
    (tmp_path / "deck.csv").write_text(DECK)
    game, largest = Game(2, seed=seed, deck=load_deck(tmp_path / "deck.csv")), 0
    wrench = game.deck.card("wrench")
    while not game.ending:
        view, step = game.view(game.to_move), len(game.events)
        largest = max(largest, len(view.table))
        listed = {source: len([*view.wrenchings(wrench, source)]) for source in view.table}
        assert view.count_wrenchings() == listed
        afresh = Table(dict(view.table.items()))
        assert list(view.table.openings.items()) == list(afresh.openings.items())
        valued = dict(bots.valued_plays(view))
        if valued and (len(view.hand) > 3 or max(valued.values()) > 0):
            assert bots.greedy(view, Rng(seed, step)) == Rng(seed, step).best(valued)
        action = bots.random(view, Rng(seed, step))
        assert action == Rng(seed, step).choice(view.legal_actions())
        game.apply(action)
    assert largest > 15
