"""Every hint's reason, judged by playing its move in the referee, over simulated games."""

from collections import Counter
from math import factorial, prod

import pytest

from rules_engine import plouf, plumbs
from rules_engine.browser.adapter import Hint, adapter_of
from rules_engine.core.rng import Rng
from rules_engine.games import GAMES
from rules_engine.plouf.bots import BOTS as PLOUF_BOTS
from rules_engine.plouf.moves import Move, Moved, Pick
from rules_engine.plouf.variants import RULE_SETS
from rules_engine.plumbs import Play, Spot
from rules_engine.plumbs.bots import BOTS as PLUMBS_BOTS
from rules_engine.plumbs.browser import plans
from rules_engine.plumbs.cards import SHAPES, Card, points
from rules_engine.plumbs.moves import Discard
from tests.rules_engine.helpers import steps


def after(game, action):
    later = game.copy()
    later.apply(action)
    return later


def hinted_steps(name, game, bot, seed):
    """Player 1 follows the hints and the others a bot, but everyone is given one."""
    for step in range(1500):
        if game.ending:
            return
        view, rng = game.view(game.to_move), Rng(seed, step)
        hint = adapter_of(GAMES[name]).hint(view, rng)
        yield hint
        game.apply(hint.action if game.to_move == 1 else bot(view, rng))
    pytest.fail("following the hints does not end the game")


def richest_set_with(table, spot, colors=("red", "yellow", "green", "blue")):
    """The most that a pipe of no points could win, of the sets that hold the pipe on `spot`."""
    probes = (Card("probe", "pipe", color, shape) for color in colors for shape in SHAPES)
    sets = (
        others
        for probe in probes
        for place in table.places(probe)
        for others in table.sets(probe, *place).values()
    )
    return max((points(table[it].card for it in each) for each in sets if spot in each), default=0)


def pipe_plays(game):
    view = game.view(game.to_move)
    return [play for card in view.kinds if card.type == "pipe" for play in view.plays(card)]


def can_be_built_on(game, spot):
    """A pipe in hand wins the one on `spot`, or joins it so that one more pipe would."""
    for play in pipe_plays(game):
        table = after(game, play).table
        if spot not in table:
            return True
        for color in ("red", "yellow", "green", "blue"):
            for probe in (Card("probe", "pipe", color, shape) for shape in SHAPES):
                for place in table.places(probe):
                    if {spot, play.at} <= set(table.sets(probe, *place).get(color, ())):
                        return True
    return False


def richest_turn(game, most_cards):
    """The most points for one set that so many cards can win, by trying all in the referee."""
    me, best = game.to_move - 1, 0
    known = ("pipe", "wrench", "hacksaw", "key")
    for play in game.legal_actions() if most_cards else ():
        if isinstance(play, Play) and game.deck.card(play.card).type in known:
            later = after(game, play)
            won = points(later.kept[me]) - points(game.kept[me])
            best = max(best, won or richest_turn(later, most_cards - 1))
    return best


def searchable_cards(game, most_plays):
    """How many cards deep `richest_turn` can look in a hand of three, in about so many plays."""
    view = game.view(game.to_move)
    counts = sorted((len([*view.plays(card)]) or 1 for card in view.hand), reverse=True)
    return max(n for n in (1, 2, 3) if n == 1 or factorial(n) * prod(counts[:n]) <= most_plays)


def is_true_in_plumbs(game, hint, most_plays=1500):
    action, me = hint.action, game.to_move - 1
    later, hand, reason = after(game, action), game.hands[me], hint.why.split(".")[-1]

    def gain(play):
        return points(after(game, play).kept[me]) - points(game.kept[me])

    def risk(play):
        table, spot = after(game, play).table, play.at or game.table.new_line
        return richest_set_with(table, spot) if spot in table else 0

    match reason:
        case "set":
            return gain(action) == hint.values["points"] > 0
        case "shed":
            saved = points(hand) - points(later.hands[me])
            return bool(game.turns_left) and saved == hint.values["points"] > 0
        case "build":
            [spot] = set(later.table) - set(game.table) or [action.source]
            return can_be_built_on(later, spot)
        case "spare":
            others = [play for play in pipe_plays(game) if play.card == action.card]
            return game.turns_left != 1 and risk(action) == min(map(risk, others), default=0)
        case "hacksaw":
            return game.turns_left != 1 and richest_set_with(game.table, action.source) > 0
        case "stop":
            best = richest_turn(game, searchable_cards(game, most_plays))
            return not best and not (game.turns_left and points(hand))
        case "unsure":
            return not richest_turn(game, 1)
        case "plan":
            # Following the hints must win what was promised, with that many cards.
            for _ in range(hint.values["count"] - 1):
                later.apply(adapter_of(GAMES["plumbs"]).hint(later.view(me + 1), Rng(0)).action)
            won = points(later.kept[me]) - points(game.kept[me])
            return won >= hint.values["points"] > 0 == richest_turn(game, 1)
        case "padlock":
            turns = range(1, game.turns_left or game.players)
            return action.player in [(me + turn) % game.players + 1 for turn in turns]
        case "key":
            return bool(game.padlocks[me]) and not later.padlocks[me]
        case "swap" | "steal" | "draw":
            return len(later.hands[me]) >= len(hand)
        case "too_many":
            return None not in game.legal_actions() and hint.values["hand"] < len(hand)
        case "discard":
            return all(isinstance(it, Discard) for it in game.legal_actions())
    raise AssertionError(f"no check for {hint.why}")


def judge_plumbs(seeds):
    given, untrue = Counter(), Counter()
    for seed in seeds:
        game = plumbs.Game(2 + seed % 3, seed=seed)
        for hint in hinted_steps("plumbs", game, PLUMBS_BOTS["casual"], seed):
            given[hint.why.split(".")[-1]] += 1
            untrue[hint.why] += not is_true_in_plumbs(game, hint)
    return given, +untrue


@pytest.mark.parametrize("games", [3, pytest.param(60, marks=pytest.mark.thorough)])
def test_the_reasons_of_plumbs_are_true(games):
    given, untrue = judge_plumbs(range(games))
    assert untrue == {}
    assert {"set", "plan", "shed", "build", "spare", "hacksaw", "stop", "too_many"} <= set(given)


TOOLS_DECK = """name,type,color,shape,points,count
red,pipe,red,bend,100,4
red cap,pipe,red,cap,300,3
blue,pipe,blue,straight,200,3
any,pipe,multi,tee,500,1
grey,pipe,grey,bend,0,3
wrench,wrench,,,,4
saw,hacksaw,,,,3
lock,padlock,,,,1
key,key,,,,2
"""


@pytest.mark.parametrize("games", [4, pytest.param(40, marks=pytest.mark.thorough)])
def test_the_search_finds_what_trying_every_play_finds(tmp_path, games):
    (tmp_path / "deck.csv").write_text(TOOLS_DECK)
    deck, lengths = plumbs.load_deck(tmp_path / "deck.csv"), Counter()
    for seed in range(games):
        game = plumbs.Game(2, seed=seed, deck=deck)
        for _ in steps("plumbs", game, "random", seed):
            if len((view := game.view(game.to_move)).hand) <= 3:
                most = searchable_cards(game, 3000)
                tried = ((richest_turn(game, count), count) for count in range(1, most + 1))
                expected = next((it for it in tried if it[0]), None)
                plan = plans.Search(view, most).best
                assert (plan and (plan.points, len(plan.plays))) == expected
                lengths[expected and expected[1]] += 1
    assert {None, 1, 2} <= set(lengths)


def test_keeping_two_cards_that_win_a_set_is_untrue_and_a_cut_search_says_less(monkeypatch):
    hand = ["red straight", "key", "red bend", "key", "key", "key", "red cap", "grey cap"]
    game = plumbs.Game(2, seed=1, pile=hand)
    for play in (Play("red straight"), Play("grey cap", Spot(1, 0, 1))):
        game.apply(play)
    hint = adapter_of(GAMES["plumbs"]).hint
    assert not is_true_in_plumbs(game, Hint(None, "stop"))
    assert hint(game.view(1), Rng(0)).values == {"count": 2, "points": 800}
    monkeypatch.setattr(plans, "MOST_TABLES", 0)
    assert not hint(game.view(1), Rng(0)).why.endswith(("stop", "plan"))


def test_sawing_a_grey_pipe_and_building_a_dead_end_are_judged_untrue():
    hand = ["grey cap", "hacksaw", "red cap"]
    game = plumbs.Game(2, seed=1, pile=[*hand, "key", "key", "key", "red cap", "key"])
    assert not is_true_in_plumbs(game, Hint(Play("red cap"), "build"))
    game.apply(Play("grey cap"))
    assert not is_true_in_plumbs(game, Hint(Play("hacksaw", source=Spot(1, 0, 0)), "hacksaw"))


def is_true_in_plouf(game, hint):
    action, reason, values = hint.action, hint.why.split(".")[-1], hint.values
    view, later = game.view(game.to_move), after(game, hint.action)
    spaces = game.rules.spaces

    def moves_after(picked):
        ways = picked.view().legal_directions()
        return [after(picked, Move(way)) for way in ways]

    def pushed(moved):
        return [it for it in moved.events if isinstance(it, Moved)][-1].pushed

    if isinstance(action, Pick):
        number = later.view().numbers[action.space]
        victims = {pushed(moved) for moved in moves_after(later)} - {None, view.color}
        is_as_supposed = values.get("number") == number
    match reason:
        case "sure":
            return is_as_supposed and values["color"] in victims
        case "chance":
            is_hidden = view.numbers[action.space] is None
            return is_hidden and (values["color"] in victims or not is_as_supposed)
        case "quiet":
            return not victims
        case "hurry":
            is_hidden = view.numbers[action.space] is None
            lands = any((action.space + hops * number) % spaces == 0 for hops in range(spaces))
            return is_hidden or lands or game.rules.guess_on_passing
        case "push":
            return pushed(later) == values["color"] != view.color
        case "dry":
            return pushed(later) != view.color
        case "bounce":
            return later.step == "guess"
        case "least":
            # The other way also costs a swimmer, or the game.
            return all(
                pushed(moved) == view.color or (moved.ending and view.player not in moved.winners)
                for moved in moves_after(game)
            )
        case "suspect" | "deduced" | "stuck":
            is_possible = action.color in view.colors and action.color != view.color
            has_moved = any(it.player == action.player for it in view.events if type(it) is Moved)
            is_named = (values["player"], values["color"]) == action
            return is_possible and is_named and (has_moved or reason != "suspect")
        case "unsure":
            return action is None and not view.visibly_locked
    raise AssertionError(f"no check for {hint.why}")


def judge_plouf(seeds):
    given, untrue = Counter(), Counter()
    for seed in seeds:
        game = plouf.Game.deal(2 + seed % 4, list(RULE_SETS)[seed % 3], seed)
        bot = PLOUF_BOTS[("random", "greedy")[seed // 12 % 2]]
        for hint in hinted_steps("plouf", game, bot, seed):
            given[hint.why.split(".")[-1]] += 1
            untrue[hint.why] += not is_true_in_plouf(game, hint)
    return given, +untrue


@pytest.mark.parametrize("games", [12, pytest.param(240, marks=pytest.mark.thorough)])
def test_the_reasons_of_plouf_party_are_true(games):
    given, untrue = judge_plouf(range(games))
    assert untrue == {}
    assert {"sure", "chance", "quiet", "push", "dry", "bounce", "unsure"} <= set(given)


def test_a_push_that_is_called_dry_or_unavoidable_is_judged_untrue():
    rim = ["red-1", "red-2", None, "blue-1", None, "green-1", "yellow-1", *[None] * 11]
    game = plouf.Game(["red", "blue"], rim)
    game.pick(0)
    for reason in ("dry", "least"):
        assert not is_true_in_plouf(game, Hint(Move("cw"), reason))
