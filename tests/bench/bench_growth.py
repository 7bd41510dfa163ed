"""How time grows with the input. Run it with `python -m tests.bench.bench_growth`."""

import tempfile
import time
from functools import partial
from pathlib import Path

from parts.storage.stored_kit import read_config
from rules_engine.core import records
from rules_engine.core.rng import Rng
from rules_engine.games import GAMES
from rules_engine.plumbs import Game, load_deck
from rules_engine.plumbs.bots import BOTS

HEADER = "name,type,color,shape,points,count\n"
ROUNDS = 8


def played(game, bot, turns):
    rng = Rng(1)
    while not game.ending and game.turns < turns:
        game.apply(BOTS[bot](game.view(game.to_move), rng))
    return game


def replay(folder, turns):
    """A match whose few points take longer than any record to add up."""
    (folder / "slow.csv").write_text(HEADER + "a,pipe,red,bend,1,3\nb,key,,,,20")
    game = played(Game(2, "match", 1, load_deck(folder / "slow.csv")), "random", turns)
    assert game.turns == turns
    path = folder / f"{turns}.json"
    path.write_text(records.as_text(records.record_of(GAMES["plumbs"], game)))
    return partial(records.replayed, GAMES["plumbs"], path)


def settings(folder, lines):
    path = folder / f"{lines}.toml"
    path.write_text("\n" * lines)
    return partial(read_config, path)


def wrenches(bot, folder, cards):
    """Each step looks at the whole table, so twice the cards are four times the work."""
    rows = f"r,pipe,red,straight,100,3\ng,pipe,grey,tee,0,{cards * 3 // 4 - 3}\n"
    (folder / "deck.csv").write_text(f"{HEADER}{rows}w,wrench,,,,{cards // 4}")
    deck = load_deck(folder / "deck.csv")
    return lambda: played(Game(4, seed=1, deck=deck), bot, cards)


def rounds(bot, folder, cards):
    """Four players' rounds with the built-in deck, or with as many times each of its cards."""
    rows = load_deck().rows()
    lines = (
        ",".join(str(row.get(it, "")) for it in HEADER.split(",")[:-1])
        + f",{row['count'] * cards // len(load_deck())}\n"
        for row in rows
    )
    (folder / "copies.csv").write_text(HEADER + "".join(lines))
    deck = load_deck(folder / "copies.csv")
    return lambda: [played(Game(4, seed=seed, deck=deck), bot, cards) for seed in range(ROUNDS)]


def processor_time(job):
    start = time.process_time()
    job()
    return time.process_time() - start


def main():
    jobs = (
        ("plumbs replay", "turns", replay, 2000, 20_000),
        ("A settings file", "blank lines", settings, 10_000, 100_000),
        *((f"{ROUNDS} {bot} rounds", "cards", partial(rounds, bot), 92, 920) for bot in BOTS),
        ("A greedy round, a quarter wrenches", "cards", partial(wrenches, "greedy"), 200, 400),
        ("A random round, a quarter wrenches", "cards", partial(wrenches, "random"), 200, 400),
    )
    with tempfile.TemporaryDirectory() as folder:
        for title, unit, prepare, *sizes in jobs:
            runs = [prepare(Path(folder), size) for size in sizes]
            times = [list(map(processor_time, runs)) for _ in range(3)]
            small, large = map(min, zip(*times, strict=True))
            print(
                f"{title:<36}{sizes[0]:>7,} {unit}: {small:.3f} s; "
                f"{sizes[1]:,}: {large:.3f} s, {large / small:.1f} x"
            )


if __name__ == "__main__":
    main()
