"""A game of Plumbs and Play as the fields of a record, and back."""

from collections.abc import Mapping
from typing import Any

from rules_engine.base import checks
from rules_engine.core import records
from rules_engine.plumbs.deck import Deck, deck_from_record
from rules_engine.plumbs.game import Game
from rules_engine.plumbs.moves import Discard, Play, Turn
from rules_engine.plumbs.reading import well_formed


def write_record(game: Game) -> dict[str, Any]:
    """The deck is always written, so that a record outlives any change to the built-in one."""
    return {
        "mode": game.mode,
        "players": game.players,
        "seed": game.seed,
        "deck": game.deck.rows(),
        "pile": [card.name for card in game.first_pile],
        "turns": [[_write_step(step) for step in turn] for turn in game.history],
    }


def _write_step(step: Play | Discard) -> dict[str, Any]:
    if isinstance(step, Discard):
        return {"discard": step.card}
    return {field: value for field, value in step._asdict().items() if value is not None}


def read_record(record: Mapping[str, Any]) -> tuple[Game, list[Turn]]:
    given = checks.fields(record, ("players", "seed", "deck"), ("mode", "pile", "turns"))
    faults = checks.Faults()
    with faults.at("deck"):
        deck = deck_from_record(given["deck"])
    faults.raise_any()
    turns = []
    with faults.at():
        seed = checks.whole_number("seed", given["seed"])
        game = Game(
            given["players"], given.get("mode", "single"), seed, deck, given.get("pile", ())
        )
    with faults.at():
        for number, turn in faults.numbered(records.turns_of(given.get("turns", []))):
            with faults.at(f"turn {number}"):
                turns.append(tuple(_read_step(step, deck) for step in checks.listed("it", turn)))
    faults.raise_any()
    return game, turns


def _read_step(step: object, deck: Deck) -> Play | Discard:
    if isinstance(step, Mapping) and "discard" in step and "card" not in step:
        return well_formed(Discard(step["discard"]), deck)
    return well_formed(Play(**checks.fields(step, Play._fields[:1], Play._fields[1:])), deck)
