"""Dealing a position, and checking one that somebody wrote down."""

from collections import Counter
from collections.abc import Sequence

from rules_engine.base import checks
from rules_engine.base.names import normalise
from rules_engine.base.palette import COLORS
from rules_engine.core.components import Component
from rules_engine.core.rng import Rng
from rules_engine.errors import InputError
from rules_engine.plouf.components import SWIMMERS
from rules_engine.plouf.variants import RULE_SETS, RuleSet

#: By their names in a record, such as `red-2`.
SWIMMER_NAMES = {f"{swimmer.color}-{swimmer.number}": swimmer for swimmer in SWIMMERS}


def rule_set(name: object) -> RuleSet:
    if isinstance(name, str) and name in RULE_SETS:
        return RULE_SETS[name]
    return RULE_SETS[checks.one_of("rule set", name, RULE_SETS)]


def dealt(players: int, rules: RuleSet, seed: int) -> tuple[list[str], list[str | None]]:
    """The players' coins and the rim of a new game."""
    rng = Rng(seed, "deal")
    empty: list[str | None] = [None] * (rules.spaces - len(SWIMMERS))
    rim = [*empty, *rng.shuffled(SWIMMER_NAMES)]
    return rng.shuffled(COLORS)[:players], rim


def _swimmer(name: object) -> Component | None:
    if name is None or not (typed := normalise(checks.text("a swimmer", name))):
        return None
    return SWIMMER_NAMES[checks.one_of("swimmer", typed.removeprefix("swimmer-"), SWIMMER_NAMES)]


def checked(
    secrets: Sequence[str], rim: Sequence[str | None], rules: RuleSet
) -> tuple[tuple[str, ...], list[Component | None]]:
    """The coins and swimmers of a possible position, or an `InputError` with all its faults."""
    faults = checks.Faults()
    coins: list[str] = []
    swimmers: list[Component | None] = []
    with faults.at("secrets"):
        checks.player_count(len(checks.listed("it", secrets)))
        for player, secret in enumerate(secrets, 1):
            with faults.at(f"secrets, player {player}"):
                coins.append(checks.one_of("color", secret, COLORS))
    with faults.at("rim"):
        if len(checks.listed("it", rim)) != rules.spaces:
            faults.add(f"rim has {len(rim)} spaces, but {rules.name} has {rules.spaces}")
        for space, name in enumerate(rim[: rules.spaces * 2]):
            with faults.at(f"rim, space {space}"):
                swimmers.append(_swimmer(name))
    for color, count in Counter(coins).items():
        if count > 1:
            faults.add(f"secrets gives {color} to {count} players, but there is one {color} coin")
    for swimmer, count in Counter(swimmers).items():
        if swimmer and count > 1:
            faults.add(f"rim holds {swimmer.color}-{swimmer.number} {count} times; there is one")
    faults.raise_any()
    if not any(swimmer and swimmer.color in coins for swimmer in swimmers):
        raise InputError("no player has a swimmer on the rim, but a game ends with one player in")
    return tuple(coins), swimmers
