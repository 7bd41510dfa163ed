"""A game of Plouf Party as the fields of a record, and back."""

from collections.abc import Mapping
from typing import Any

from rules_engine.base import checks
from rules_engine.base.palette import COLORS
from rules_engine.core import records
from rules_engine.plouf.game import Game, read_direction
from rules_engine.plouf.moves import Guess, Turn


def write_record(game: Game) -> dict[str, Any]:
    turns = [
        {"from": space, "direction": direction} | ({"guess": guess._asdict()} if guess else {})
        for space, direction, guess in game.history
    ]
    secrets = list(game.secrets)
    return {"rules": game.rules.name, "secrets": secrets, "rim": game.first_rim, "turns": turns}


def read_record(record: Mapping[str, Any]) -> tuple[Game, list[Turn]]:
    given = checks.fields(record, ("secrets", "rim"), ("rules", "turns"))
    faults = checks.Faults()
    turns = []
    with faults.at():
        game = Game(given["secrets"], given["rim"], given.get("rules", "classic"))
    with faults.at():
        for number, turn in faults.numbered(records.turns_of(given.get("turns", []))):
            with faults.at(f"turn {number}"):
                turns.append(_read_turn(turn))
    faults.raise_any()
    return game, turns


def _read_turn(turn: object) -> Turn:
    given = checks.fields(turn, ("from", "direction"), ("guess",))
    faults = checks.Faults()
    guess = None
    with faults.at():
        space = checks.whole_number("from", given["from"])
    with faults.at():
        direction = read_direction(given["direction"])
    if "guess" in given:
        with faults.at("guess"):
            named = checks.fields(given["guess"], Guess._fields)
            player = checks.whole_number("player", named["player"])
            guess = Guess(player, checks.one_of("color", named["color"], COLORS))
    faults.raise_any()
    return Turn(space, direction, guess)
