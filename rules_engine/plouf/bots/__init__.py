"""Each bot takes a player's view and an `Rng`, and returns the next step of its turn."""

from rules_engine.plouf.bots.search import search
from rules_engine.plouf.bots.simple import gambler, greedy, random

BOTS = {"random": random, "greedy": greedy, "search": search, "gambler": gambler}
NEVER_GUESS = ("random",)
