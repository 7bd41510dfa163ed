import json
import os
import re
import tracemalloc
from pathlib import Path

import pexpect
import pytest
from PIL import Image

from rules_engine.core.definition import Setup
from rules_engine.core.rng import Rng
from rules_engine.core.statistics import Share, spread
from rules_engine.games import GAMES
from rules_engine.simulation import run
from rules_engine.simulation.fairness import chi_squared_tail
from tests import support
from tests.rules_engine.helpers import invoke
from tests.support import until


def simulated(name, *flags):
    return json.loads(invoke(name, "simulate", "--seed", 1, "--jobs", 1, "--json", *flags).stdout)


@pytest.mark.parametrize("name", GAMES)
def test_the_result_is_the_same_for_any_jobs(name):
    flags = ("--bots", "greedy,random,random", "--rotate", "--games", 45)
    done = support.run(name, "simulate", "--seed", 1, "--jobs", 3, "--json", *flags)
    result = simulated(name, *flags)
    assert (json.loads(done.stdout), done.stderr) == (result, "")
    assert sum(result["endings"].values()) == result["games"] == 45
    assert sum(result["wins"]) >= sum(row["count"] for row in result["by_bot"].values()) > 30
    assert result["turns"] == pytest.approx(45 * result["length"]["mean"], abs=1)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no pseudo-terminal")
def test_progress_shows_on_a_terminal_and_ctrl_c_ends_it_quietly():
    flags = ["simulate", "--games", "1000000", "--jobs", "2"]
    environment = os.environ | {"TERM": "xterm"}
    child = pexpect.spawn(support.script("plouf"), flags, env=environment, encoding="utf-8")
    child.expect("Playing")
    # Workers are easiest to upset while they start up.
    children = Path(f"/proc/{child.pid}/task/{child.pid}/children")
    until(lambda: not children.exists() or len(children.read_text().split()) >= 2)
    child.sendintr()
    said = child.read()
    child.close()
    assert child.exitstatus == 1 and "Traceback" not in said and "Error" not in said


def test_a_seed_gives_the_same_games_on_every_machine():
    result = simulated("plouf", "--players", 3, "--games", 50)
    assert (result["turns"], result["wins"]) == (2232, [19, 22, 8])
    assert simulated("plouf", "--players", 3, "--games", 50, "--seed", 2) != result


def test_rotation_gives_a_bot_every_seat():
    flags = ("--bots", "greedy,random,random", "--games", 90)
    assert min(simulated("plouf", *flags, "--rotate")["wins"]) > 20
    assert min(simulated("plouf", *flags)["wins"]) < 10


def test_a_game_without_end_counts_as_unfinished(monkeypatch, tmp_path):
    monkeypatch.setattr("rules_engine.plouf.definition.MOST_TURNS", 5)
    result = simulated("plouf", "--games", 4)
    assert (result["endings"]["unfinished"], result["turns"], result["wins"]) == (4, 20, [0] * 4)
    deck = tmp_path / "deck.csv"
    deck.write_text("name,type,color,shape,points,count\na,pipe,red,bend,1,9\n")
    result = simulated("plumbs", "--games", 2, "--players", 2, "--mode", "match", "--deck", deck)
    assert (result["endings"]["unfinished"], result["averages"]["rounds a game"]) == (2, 20)


def test_memory_does_not_grow_with_the_games(monkeypatch):
    monkeypatch.setattr("rules_engine.plouf.definition.MOST_TURNS", 2)

    def peak(games):
        tracemalloc.start()
        run.simulate(run.Series(GAMES["plouf"], Setup(2, "classic"), ("random",) * 2, games, 1), 1)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    # Python's own pools of spare objects fill up in the first run.
    peak(2000)
    assert peak(2000) < peak(200) + 10_000


@pytest.mark.parametrize("name", GAMES)
def test_the_table_and_the_plot(name, tmp_path):
    plot = tmp_path / "new" / "plot.png"
    flags = ("--games", 12, "--bots", "greedy", "--seed", 1)
    table = invoke(name, "simulate", *flags, "--plot", plot).stdout
    first = simulated(name, *flags)["by_seat"]["seat 1"]
    row = next(line for line in table.splitlines() if "seat 1" in line).split()
    assert row[2:5] == [
        str(first["count"]),
        f"{first['rate']:.1%}",
        f"{first['low']:.1%}–{first['high']:.1%}",
    ]
    with Image.open(plot) as picture:
        assert (35, 134, 224) in {color for _, color in picture.convert("RGB").getcolors(10**6)}


def test_all_bad_flags_are_named_before_any_game_is_played():
    done = invoke("plouf", "simulate", "--bots", "gredy", "--rules", "x", "--plot", "a.gif")
    assert done.exit_code == 2 and done.stderr.count("error: ") == 3
    assert (
        "2 names for 3"
        in invoke("plouf", "simulate", "--bots", "greedy,random", "--players", 3).stderr
    )


def test_the_statistics_agree_with_the_tables():
    assert Share(81, 263).interval == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert Share(0, 20).interval == pytest.approx((0, 0.1611), abs=1e-4)
    assert chi_squared_tail(27.587, 17) == pytest.approx(0.05, abs=1e-3)
    assert chi_squared_tail(20.515, 5) == pytest.approx(0.001, abs=2e-4)
    assert spread({2: 1, 4: 3, 5: 2, 7: 1, 9: 1}) == {
        "mean": 5, "low": 3.52, "high": 6.48, "shortest": 2, "median": 4, "p90": 9, "longest": 9
    }  # fmt: skip


@pytest.mark.parametrize("name", GAMES)
def test_the_deal_is_fair_and_a_biased_shuffle_is_caught(name, monkeypatch):
    def naive(self, items):
        result = list(items)
        for index in range(len(result)):
            other = self.below(len(result))
            result[index], result[other] = result[other], result[index]
        return result

    flags = ("setup", "--players", 6, "--deals", 6000, "--seed", 1)
    fair = invoke(name, *flags, "--json")
    assert (fair.exit_code, json.loads(fair.stdout)["fair"]) == (0, True)
    monkeypatch.setattr(Rng, "shuffled", naive)
    biased = invoke(name, *flags)
    assert biased.exit_code == 1 and "UNFAIR" in biased.stdout
    assert "too few" in invoke(name, "setup", "--deals", 20).stderr


@pytest.mark.parametrize("columns", [30, 40, 72])
@pytest.mark.parametrize("name", ["plouf", "plumbs"])
def test_a_narrow_screen_loses_no_label_and_no_figure(monkeypatch, name, columns):
    def words(width):
        monkeypatch.setenv("COLUMNS", str(width))
        said = invoke(name, "simulate", "--games", 5, "--seed", 1, "--jobs", 1).stdout
        assert max(map(len, said.splitlines())) <= width
        return sorted(re.findall(r"\w+", said.lower()))

    assert words(columns) == words(200)
