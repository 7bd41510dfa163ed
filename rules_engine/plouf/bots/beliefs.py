"""Who owns which colour, inferred from how each player has moved."""

from collections.abc import Hashable, Mapping
from functools import lru_cache
from itertools import permutations
from math import fsum, prod
from typing import TypeVar

from rules_engine.base.palette import COLORS
from rules_engine.plouf.bots import outlook
from rules_engine.plouf.bots.outlook import Rim
from rules_engine.plouf.view import View

Option = TypeVar("Option", bound=Hashable)
#: For each colour, how much likelier its owner is to have acted so than someone who plays anyhow.
Evidence = dict[str, float]

#: The share of players who are taken to move anyhow, and so give nothing away.
_CARELESS = 0.7
#: The share of a careful player's choices that are slips or bluffs.
_SLIPS = 0.08
#: A choice that is this much worse than the best one is half as likely.
_INDIFFERENCE = 0.25
#: Older moves are forgotten, which keeps a long game quick.
_MEMORY = 80


def _liking(values: Mapping[Option, float]) -> dict[Option, float]:
    """How likely a careful player is to take each option, against picking blindly."""
    best = max(values.values())
    regrets = {option: (best - value) / _INDIFFERENCE for option, value in values.items()}
    weights = {option: 1 / (1 + regret * regret) for option, regret in regrets.items()}
    scale = (1 - _SLIPS) * len(values) / fsum(weights.values())
    return {option: _SLIPS + weight * scale for option, weight in weights.items()}


def _on_rim(colors: tuple[str | None, ...]) -> list[str]:
    return [color for color in COLORS if color in colors]


@lru_cache(maxsize=4 * _MEMORY)
def pick_evidence(rim: Rim) -> dict[int, Evidence]:
    liking = {color: _liking(outlook.pick_values(rim, color)) for color in _on_rim(rim.colors)}
    return {space: {color: liking[color][space] for color in liking} for space in rim.taken}


@lru_cache(maxsize=4 * _MEMORY)
def direction_evidence(rim: Rim, space: int, number: int, direction: str) -> Evidence:
    return {
        color: _liking(outlook.direction_values(rim, space, number, color))[direction]
        for color in _on_rim(rim.colors)
    }


def evidence(view: View) -> dict[int, Evidence]:
    """What each player who is still in has given away."""
    found = {player: dict.fromkeys(_on_rim(view.colors), 1.0) for player in view.players_in}
    for rim, move in list(outlook.past_moves(view))[-_MEMORY:]:
        if signs := found.get(move.player):
            picked = pick_evidence(rim)[move.space]
            turned = direction_evidence(rim, move.space, move.number, move.direction)
            for color in signs:
                signs[color] *= picked[color] * turned[color]
    return found


def chances(signs: Mapping[int, Evidence], mine: str | None) -> dict[int, dict[str, float]]:
    """For each of these players, how likely each colour is, given that no two share one."""
    colors = [color for color in next(iter(signs.values())) if color != mine]
    shares = {player: dict.fromkeys(colors, 0.0) for player in signs}
    total = 0.0
    for deal in permutations(colors, len(signs)):
        owners = list(zip(signs, deal, strict=True))
        weight = prod(_CARELESS + (1 - _CARELESS) * signs[p][color] for p, color in owners)
        total += weight
        for player, color in owners:
            shares[player][color] += weight
    return {p: {color: share / total for color, share in of.items()} for p, of in shares.items()}
