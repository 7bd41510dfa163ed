"""The games' speed, each figure beside its yardstick in the same run.

Run it with `python -m tests.bench.bench_games`; it needs the `bench` extra.
"""

import os
import random
import statistics
import subprocess
import time

from rules_engine.core.definition import definition_of
from rules_engine.core.rng import Rng
from rules_engine.games import GAMES
from rules_engine.plouf import Game
from rules_engine.plouf.bots import BOTS
from tests.bench.timing import beside_floor, seconds
from tests.support import script

REPEATS = 3


def plouf_moves(chooser):
    """Random play through the public API, the deal and the check for a lock included."""
    game = Game.deal(4, seed=chooser.getrandbits(40))
    while not game.ending and not (game.turns % 20 == 0 and game.locked):
        game.play(chooser.choice(game.legal_turns()))
    return game.turns


def dominoes_moves():
    """Each tile that is dealt counts as a move too, which favours the yardstick."""
    import open_spiel.python.games  # noqa: F401
    import pyspiel

    dominoes = pyspiel.load_game("python_block_dominoes")

    def moves(chooser):
        state, made = dominoes.new_initial_state(), 0
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(chooser.choice(state.chance_outcomes())[0])
            else:
                state.apply_action(chooser.choice(state.legal_actions()))
            made += 1
        return made

    return moves


def per_second(play, games=2000):
    chooser, start = random.Random(1), time.perf_counter()
    return sum(play(chooser) for _ in range(games)) / (time.perf_counter() - start)


def random_play():
    players = (plouf_moves, dominoes_moves())
    rounds = [[per_second(play) for play in players] for _ in range(REPEATS)]
    ours, theirs = map(statistics.median, zip(*rounds, strict=True))
    print(f"{'python_block_dominoes, random play':<44}{theirs:9,.0f} moves/s")
    ratio = f"{ours / theirs:.2f} x  (at least 1: {'met' if ours >= theirs else 'MISSED'})"
    print(f"{'Plouf Party, random play':<44}{ours:9,.0f} moves/s {ratio}")


def search_bot(games=40):
    """Whole turns of `search` against three `greedy`, so that it shares no remembered work."""
    taken = []
    for seed in range(games):
        game, rng = Game.deal(4, seed=seed), Rng(seed)
        while not game.ending and 1 in game.players_in:
            player, turn, start = game.to_move, game.turns, time.perf_counter()
            while game.turns == turn:
                game.apply(BOTS["search" if player == 1 else "greedy"](game.view(player), rng))
            taken += [time.perf_counter() - start] * (player == 1)
    verdict = "met" if max(taken) < 0.3 else "MISSED"
    mean = statistics.mean(taken)
    print(f"{'search, a turn':<44}{mean:7.3f} s, slowest {max(taken):.3f} (under 0.3: {verdict})")


def simulation(game, bots, games):
    flags = ["--players", 4, "--bots", bots, "--games", games, "--seed", 1, "--jobs", 1, "--json"]
    return [script(game), "simulate", *flags]


def time_and_memory(command):
    start = time.perf_counter()
    child = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    _, child.returncode, usage = os.wait4(child.pid, 0)
    assert child.returncode == 0
    return time.perf_counter() - start, usage.ru_maxrss


def plumbs_rounds():
    for bot in definition_of(GAMES["plumbs"]).bots:
        # Short runs on both sides of the long one, so that a machine's drift cancels out.
        sizes = [100] * 5 + [1000] + [100] * 5
        runs = [time_and_memory(simulation("plumbs", bot, games)) for games in sizes]
        many = runs.pop(5)
        few = [statistics.mean(column) for column in zip(*runs, strict=True)]
        print(
            f"{f'Plumbs and Play, {bot} play, one core':<44}{1000 / many[0]:9,.0f} rounds/s; ten "
            f"times the games take {many[0] / few[0]:.2f} x the time (at most 10) "
            f"and {many[1] / few[1]:.2f} x the memory"
        )


def main():
    # First, since a child's peak memory starts from that of its parent.
    plumbs_rounds()
    random_play()
    search_bot()
    setup = [script("plouf"), "setup", "--players", 4]
    greedy = simulation("plumbs", "greedy", 1000)
    runs = {
        "plouf setup": (lambda: seconds(setup), 0.1),
        "1,000 greedy rounds of Plumbs, one core": (lambda: seconds(greedy), 15),
    }
    beside_floor(runs, REPEATS)


if __name__ == "__main__":
    main()
