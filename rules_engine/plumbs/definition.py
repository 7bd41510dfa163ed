"""Plumbs and Play, as the shared commands see it."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from rules_engine.core.definition import HUMAN, GameDefinition, Lottery, Setup
from rules_engine.plumbs import figures, record
from rules_engine.plumbs.bots import BOTS
from rules_engine.plumbs.cards import points
from rules_engine.plumbs.deck import Deck, load_deck
from rules_engine.plumbs.game import ENDINGS, Game
from rules_engine.plumbs.moves import Action
from rules_engine.plumbs.view import View
from rules_engine.plumbs.words import COLUMNS

MOST_ROUNDS = 20


class PlumbsDefinition(GameDefinition[Game, View, Action]):
    bots = BOTS
    opponent = "greedy"
    endings = (*ENDINGS, "unfinished")

    write_record = staticmethod(record.write_record)
    read_record = staticmethod(record.read_record)
    measure = staticmethod(figures.measure)
    sections = staticmethod(figures.sections)

    def components(self, deck: Path | None) -> tuple[Sequence[str], list[Sequence[object]]]:
        rows = load_deck(deck).rows()
        return COLUMNS, [[row.get(column, "") for column in COLUMNS] for row in rows]

    def read_deck(self, path: Path | None) -> Deck:
        return load_deck(path)

    def deck_of(self, game: Game) -> Deck:
        return game.deck

    def dealer(self, setup: Setup) -> Callable[[int], Game]:
        return partial(Game, setup.players, setup.variant, deck=load_deck(setup.deck))

    def deal_again(self, game: Game, players: int, seed: int) -> Game:
        return Game(players, game.mode, seed, game.deck)

    def lotteries(self, game: Game) -> dict[str, Lottery]:
        dealt = {
            f"player {player}, card {number}": card.name
            for player, hand in enumerate(game.hands, 1)
            for number, card in enumerate(hand, 1)
        }
        return {"cards": Lottery(dealt, {kind.name: kind.count for kind in game.deck.kinds})}

    def public_facts(self, view: View) -> dict[str, Any]:
        sizes = {"hand_sizes": view.hand_sizes, "pile_size": view.pile_size}
        return {"mode": view.mode, "players": len(view.hand_sizes), **sizes}

    def outcome(self, game: Game) -> dict[str, Any]:
        return {
            "round": game.round,
            "totals": game.totals,
            "kept": [points(kept) for kept in game.kept],
            "hand_sizes": [len(hand) for hand in game.hands],
            "pile_size": len(game.pile),
            "table": [
                {"card": game.table[spot].card.name, "at": spot, "joints": game.table[spot].joints}
                for spot in sorted(game.table)
            ],
        }

    def legal_actions(self, view: View) -> Sequence[Action]:
        return view.legal_actions()

    def cut_short(self, game: Game, seats: Sequence[str]) -> str | None:
        return "unfinished" if game.round > MOST_ROUNDS and HUMAN not in seats else None


DEFINITION = PlumbsDefinition()
