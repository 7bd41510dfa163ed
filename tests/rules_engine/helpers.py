"""Short ways to set up a position and to run a command."""

from pathlib import Path

from click.testing import CliRunner

import cli
from rules_engine import plouf
from rules_engine.core.definition import definition_of
from rules_engine.core.rng import Rng
from rules_engine.games import GAMES
from rules_engine.plouf.variants import RULE_SETS

FIXTURES = Path(__file__).parent / "fixtures"
EVERY_WAY_TO_PLAY = [(name, variant) for name, game in GAMES.items() for variant in game.variants]


def invoke(game, *arguments, typed=None):
    """Run a command in this process. Anything but a clean exit fails the test."""
    words = [str(argument) for argument in arguments]
    return CliRunner().invoke(getattr(cli, game), words, input=typed, catch_exceptions=False)


def pool(secrets, swimmers, rules="classic"):
    """A game of Plouf Party from `"red blue"` and `{2: "red-1", ...}`."""
    rim = [swimmers.get(space) for space in range(RULE_SETS[rules].spaces)]
    return plouf.Game(secrets.split(), rim, rules)


def steps(name, game, bot, seed=0, most=10**6):
    """Let one bot play every seat, and yield before each step."""
    decide, rng = definition_of(GAMES[name]).bots[bot], Rng(seed)
    while not game.ending and game.turns < most:
        yield
        game.apply(decide(game.view(game.to_move), rng))


def state(game):
    """Everything in a game, to show that a refusal changed none of it."""
    return {name: list(v) if isinstance(v, list) else v for name, v in vars(game).items()}
