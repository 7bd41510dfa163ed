"""Change what is hidden behind a position, and nothing that a player gets may change."""

import json
import random

import pytest

from rules_engine.base.palette import COLORS
from rules_engine.core.rng import Rng
from rules_engine.plouf import Game
from rules_engine.plouf.bots import BOTS
from rules_engine.plouf.moves import Guessed, Moved, Sank
from rules_engine.plouf.variants import RULE_SETS
from tests.rules_engine.helpers import invoke, steps


def twin(game, shuffle):
    """The same public game, with other numbers under the unshown swimmers and other coins."""
    shown = {f"{e.color}-{e.number}" for e in game.events if isinstance(e, Moved)}
    fixed = {e.color for e in game.events if isinstance(e, Sank)}
    fixed |= {e.guess.color for e in game.events if isinstance(e, Guessed)}
    fixed.add(game.secrets[game.to_move - 1])
    loose = [color for color in COLORS if color not in fixed]
    coins = dict(zip(loose, shuffle.sample(loose, len(loose)), strict=True))
    swaps = {}
    for color in COLORS:
        hidden = [name for n in (1, 2, 3) if (name := f"{color}-{n}") not in shown]
        swaps |= zip(hidden, shuffle.sample(hidden, len(hidden)), strict=True)
    secrets = [coins.get(coin, coin) for coin in game.secrets]
    other = Game(secrets, [swaps.get(name, name) for name in game.first_rim], game.rules.name)
    for turn in game.history:
        other.play(turn)
    return other


def leaks(view_of, rules="classic"):
    """How often two games that differ only in secrets gave different views."""
    found = 0
    for seed in range(6):
        game = Game.deal(4, rules, seed)
        for _ in steps("plouf", game, "greedy", seed, most=30):
            if game.step == "pick":
                found += view_of(game) != view_of(twin(game, random.Random(game.turns)))
    return found


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_view_holds_no_secret(rules):
    assert leaks(lambda game: game.view(game.to_move), rules) == 0


@pytest.mark.parametrize("secret", [lambda game: game.rim, lambda game: game.secrets])
def test_the_check_finds_a_view_that_leaks(secret):
    assert leaks(lambda game: (game.view(game.to_move), secret(game))) > 20


@pytest.mark.parametrize("bot", BOTS)
def test_a_seeded_bot_cannot_tell(bot):
    def choice(game):
        return BOTS[bot](game.view(game.to_move), Rng(5)) if game.turns % 4 == 0 else None

    assert leaks(choice) == 0


@pytest.mark.parametrize("form", [[], ["--json"]])
def test_setup_shows_no_secret_unless_asked(form, monkeypatch):
    game = Game.deal(4, seed=1)
    other = twin(game, random.Random(1))
    assert (other.rim, other.secrets) != (game.rim, game.secrets)
    printed = {}
    for dealt in (game, other):
        monkeypatch.setattr(Game, "deal", lambda *_, dealt=dealt: dealt)
        printed[dealt] = invoke("plouf", "setup", *form).stdout
        printed[dealt, "all"] = invoke("plouf", "setup", "--reveal", "--seed", 1, *form).stdout
    # Each run drew a fresh seed, so this also shows that the seed is not printed.
    assert printed[game] == printed[other] != ""
    assert printed[game, "all"] != printed[other, "all"]


def test_a_seed_deals_the_same_game_in_every_release():
    record = json.loads(invoke("plouf", "setup", "--seed", 7, "--reveal", "--json").stdout)
    assert (record["secrets"], record["rim"][:4], record["turns"]) == (
        ["red", "yellow", "green", "orange"],
        ["orange-3", "red-2", "yellow-3", "orange-2"],
        [],
    )
