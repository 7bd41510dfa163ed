"""Plouf Party, as the shared commands see it."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from rules_engine.base.palette import COLORS
from rules_engine.core.definition import HUMAN, GameDefinition, Lottery, Setup
from rules_engine.plouf import count, figures, record
from rules_engine.plouf.bots import BOTS, NEVER_GUESS
from rules_engine.plouf.components import COMPONENTS
from rules_engine.plouf.game import ENDINGS, Game
from rules_engine.plouf.moves import Action, Guess, Move, Pick
from rules_engine.plouf.position import SWIMMER_NAMES
from rules_engine.plouf.view import View

MOST_TURNS = 500


class PloufDefinition(GameDefinition[Game, View, Action]):
    bots = BOTS
    opponent = "greedy"
    endings = (*ENDINGS, "locked", "unfinished")

    write_record = staticmethod(record.write_record)
    read_record = staticmethod(record.read_record)
    measure = staticmethod(figures.measure)
    sections = staticmethod(figures.sections)

    def components(self, deck: Path | None) -> tuple[Sequence[str], list[Sequence[object]]]:
        return count.COLUMNS, [(part.id, part.quantity) for part in COMPONENTS]

    def dealer(self, setup: Setup) -> Callable[[int], Game]:
        return partial(Game.deal, setup.players, setup.variant)

    def deal_again(self, game: Game, players: int, seed: int) -> Game:
        return Game.deal(players, game.rules.name, seed)

    def lotteries(self, game: Game) -> dict[str, Lottery]:
        rim = {f"space {space}": name for space, name in enumerate(game.rim) if name}
        coins = {f"player {player}": coin for player, coin in enumerate(game.secrets, 1)}
        return {
            "swimmers": Lottery(rim, dict.fromkeys(SWIMMER_NAMES, 1)),
            "coins": Lottery(coins, dict.fromkeys(COLORS, 1)),
        }

    def public_facts(self, view: View) -> dict[str, Any]:
        return {"rules": view.rules.name, "players": len(view.coins), "rim": view.colors}

    def outcome(self, game: Game) -> dict[str, Any]:
        return {"players_in": game.players_in, "locked": game.locked, "rim": game.rim}

    def legal_actions(self, view: View) -> Sequence[Action]:
        if view.step == "guess":
            rivals = (player for player in view.players_in if player != view.to_move)
            return [*(Guess(player, color) for player in rivals for color in COLORS), None]
        picks = dict.fromkeys(Pick(turn.space) for turn in view.legal_turns())
        return [*picks, *map(Move, view.legal_directions())]

    def is_out(self, game: Game, player: int) -> bool:
        return player not in game.players_in

    def cut_short(self, game: Game, seats: Sequence[str]) -> str | None:
        playing = {seats[player - 1] for player in game.players_in}
        if playing.issubset(NEVER_GUESS) and game.locked:
            return "locked"
        return "unfinished" if game.turns >= MOST_TURNS and HUMAN not in playing else None


DEFINITION = PloufDefinition()
