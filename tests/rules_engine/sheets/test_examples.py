"""The examples show what the referees decide, and change when the referees do."""

import math
from itertools import pairwise

import pytest

from rules_engine.base.palette import PALETTE
from rules_engine.core.components import Component
from rules_engine.plouf import Game
from rules_engine.plouf.art.pool import Pool
from rules_engine.plouf.art.styles import theme_of
from rules_engine.plouf.sheets import diagrams, examples, rule_sheet
from rules_engine.plouf.variants import RULE_SETS
from rules_engine.plumbs.sheets import diagrams as pipe_diagrams
from rules_engine.plumbs.sheets.examples import story
from rules_engine.plumbs.table import Table
from rules_engine.sheets.documents import rules_text
from rules_engine.sheets.options import SheetOptions


def sheet(game):
    return " ".join(rules_text(game, SheetOptions()).split())


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_each_plouf_example_shows_its_rule(rules):
    assert examples.push(rules).move.pushed == "red"
    right, wrong = examples.guess(rules, right=True), examples.guess(rules, right=False)
    assert (right.guess.right, right.sunk) == (True, right.guess.guess.color)
    assert (wrong.guess.right, wrong.sunk) == (False, wrong.before.secrets[0])
    endings = [examples.last_push(rules, level=level).after.ending for level in (False, True)]
    assert endings == ["distance", "number"]

    game = examples.three_threes(rules)
    reached = [examples.reach(rules, one) for one in examples.standing(game)]
    assert game.locked == (rules.spaces == 18)
    shown = reached if game.locked else reached[:1]
    assert sorted(space for spaces in shown for space in spaces) == list(range(rules.spaces))


def test_another_verdict_changes_the_caption_and_the_picture(monkeypatch):
    def picture():
        played = examples.last_push(RULE_SETS["classic"], level=False)
        return diagrams.ending(played, theme_of(None, PALETTE))

    def blue_always_wins(game):
        game.ending, game.winners = "distance", (game.secrets.index("blue") + 1,)

    before = picture()
    assert "Yellow wins: 2 spaces away, not 3" in sheet("plouf")
    monkeypatch.setattr(Game, "_compare_last_two", blue_always_wins)
    assert "Blue wins: 3 spaces away, not 2" in sheet("plouf")
    assert picture() != before


def test_counts_come_from_the_component_list(monkeypatch):
    spare = Component("coin-spare", "coin", quantity=2)
    monkeypatch.setattr(rule_sheet, "COMPONENTS", (*rule_sheet.COMPONENTS, spare))
    assert "8 coins" in sheet("plouf")


@pytest.mark.parametrize("spaces", [18, 19])
def test_seats_are_evenly_spaced_clockwise_from_the_trampoline(spaces):
    seats = [Pool(spaces).seat(space) for space in range(spaces + 1)]
    assert seats[0] == pytest.approx((-74.6, 0), abs=0.01)
    assert seats[1][1] < 0
    gaps = [math.dist(*pair) for pair in pairwise(seats)]
    assert max(gaps) / min(gaps) < 1.06


def test_the_plumbs_story_has_a_fit_a_leak_a_set_and_a_penalty():
    told = story()
    assert [(it.allowed, len(it.taken)) for it in told.attempts] == [(1, 0), (0, 0), (1, 3)]
    won, held = (sum(card.points for card in cards) for cards in (told.kept, told.in_hand))
    assert won > held > 0
    assert f"You won {won} points and still hold {held}. You score {won - held}." in sheet("plumbs")


def test_a_referee_that_allows_leaks_changes_the_sheet(monkeypatch):
    before = pipe_diagrams.attempt(story().attempts[1], PALETTE)
    assert "It leaks!" in sheet("plumbs")
    monkeypatch.setattr(Table, "objection", lambda *_: None)
    assert "It leaks!" not in sheet("plumbs")
    assert pipe_diagrams.attempt(story().attempts[1], PALETTE) != before
