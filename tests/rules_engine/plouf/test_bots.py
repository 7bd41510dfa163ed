from collections import Counter

from rules_engine.core.definition import Setup, definition_of
from rules_engine.core.rng import Rng
from rules_engine.core.statistics import Share
from rules_engine.games import GAMES
from rules_engine.plouf import Game, Guess, Turn
from rules_engine.plouf.bots import BOTS, beliefs, outlook
from rules_engine.plouf.moves import Move, Moved
from rules_engine.simulation.run import Series, play_out, simulate
from tests.rules_engine.helpers import pool, steps


def tally(bots, games, rules="classic"):
    seats = tuple(bots.split())
    return simulate(Series(GAMES["plouf"], Setup(len(seats), rules), seats, games, 1, True), jobs=1)


def test_greedy_beats_random():
    wins = tally("greedy random random random", 200).bot_wins["greedy"]
    assert Share(wins, 200).interval[0] > 0.6


def test_search_beats_greedy_and_guesses_well():
    result = tally("search greedy greedy greedy", 120)
    assert Share(result.bot_wins["search"], 120).interval[0] > 0.35
    assert Share(result.own["right", "search"], result.own["guesses", "search"]).interval[0] > 0.8


def test_random_is_uniform_over_moves_where_one_is_barred():
    game = pool("red blue green", {2: "red-2", 5: "blue-1", 10: "green-3"}, "reissue")
    game.play(Turn(5, "cw"))
    rng, made = Rng(1), Counter()
    for _ in range(2500):
        trial = game.copy()
        for _ in range(2):
            trial.apply(BOTS["random"](trial.view(2), rng))
        made[trial.events[1].space, trial.events[1].direction] += 1
    assert set(made) == {turn[:2] for turn in game.legal_turns()}
    assert all(430 < times < 570 for times in made.values())


def test_greedy_pushes_a_rival_and_not_itself():
    game = pool("red blue green", {4: "red-1", 5: "yellow-1", 6: "blue-2", 12: "green-1"})
    game.pick(5)
    assert BOTS["greedy"](game.view(1), Rng(0)) == Move("cw")


def test_a_lock_stops_random_bots_but_not_one_that_guesses():
    def locked():
        return pool("red blue green", {3: "red-3", 7: "blue-3", 11: "green-3"})

    definition, stuck, freed = definition_of(GAMES["plouf"]), locked(), locked()
    assert (play_out(definition, stuck, ["random"] * 3, Rng(0)), stuck.turns) == ("locked", 0)
    assert play_out(definition, freed, ["random", "greedy", "random"], Rng(0)) == freed.ending
    assert isinstance(freed.history[-1].guess, Guess)


def test_only_eighteen_spaces_lock():
    assert tally("random " * 6, 150).endings["locked"] > 0
    assert tally("random " * 6, 150, "open-board").endings["locked"] == 0


def test_a_bot_remembers_the_rim_as_it_was():
    game, seen = Game.deal(5, "reissue", 3), []
    for _ in steps("plouf", game, "gambler"):
        if game.step == "pick":
            seen.append(outlook.rim_of(game.view()))
    assert [rim for rim, _ in outlook.past_moves(game.view())] == seen


def suspicion(bot):
    """How much weight onlookers put on each player's true colour after two rounds."""
    weights = []
    for seed in range(12):
        game = Game.deal(4, seed=seed)
        list(steps("plouf", game, bot, seed, most=8))
        odds = beliefs.chances(beliefs.evidence(game.view()), None)
        weights += [odds[player][game.secrets[player - 1]] for player in game.players_in]
        assert sum(isinstance(event, Moved) for event in game.events) == 8
    return outlook.mean(weights)


def test_moves_give_a_colour_away_and_search_bluffs():
    plain, bluffing = suspicion("greedy"), suspicion("search")
    assert plain > suspicion("random") + 0.1
    assert bluffing < plain - 0.05
