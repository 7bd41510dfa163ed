"""The pictures of Plouf Party's table, which are those of its rule sheet."""

from typing import Any, get_args

from rules_engine.art.picture import Picture
from rules_engine.art.shades import GOLD, INK, WHITE
from rules_engine.art.svg import NONE, at, circle, faded, picture
from rules_engine.art.symbols import arrow, burst, counter
from rules_engine.base.palette import COLORS
from rules_engine.browser.adapter import Assets
from rules_engine.plouf.art import scenery
from rules_engine.plouf.art.pieces import Pose, coin_back, splashing, underside
from rules_engine.plouf.art.pool import Pool
from rules_engine.plouf.art.theme import Theme
from rules_engine.plouf.components import NUMBERS
from rules_engine.plouf.sheets import diagrams, examples
from rules_engine.plouf.variants import RULE_SETS, RuleSet

#: The size of every picture of a swimmer, which table.css repeats, and where it stands in it.
_FIGURE, _FOOT = (44, 44), (22, 34)


def _figure(*shapes: str) -> Picture:
    return picture(*_FIGURE, *shapes, origin=_FOOT)


def _round(side: float, *shapes: str) -> Picture:
    return picture(side, side, *shapes, origin=(side / 2, side / 2))


def _variant(theme: Theme, rules: RuleSet) -> Picture:
    """A hop that earns a guess, and the number of spaces."""
    reach = 21 if rules.guess_on_passing else 0
    return picture(
        74,
        40,
        at(0, 0, theme.trampoline_from_water()),
        at(-25, 5, theme.swimmer("green", "cheer"), scale=0.72),
        faded(0.45, at(reach * 1.2, 5 if reach else -3, theme.swimmer("green"), scale=0.62)),
        arrow((-21, -18), (reach - 3, -19), 4, INK, 1.2),
        at(30, -22, counter(f"{rules.spaces}", 6.4, GOLD if rules.spaces % 2 else WHITE)),
        origin=(37, 29.5),
    )


def _lessons(theme: Theme) -> dict[str, Picture]:
    rules = RULE_SETS["classic"]
    steps = diagrams.push(examples.push(rules), theme)
    return {
        **dict(zip(("lesson-pick", "lesson-move", "lesson-push"), steps, strict=True)),
        "lesson-coin": scenery.coins(theme),
        "lesson-guess": diagrams.question(examples.guess(rules, right=True), theme),
        "lesson-end": diagrams.ending(examples.last_push(rules, level=False), theme),
        "lesson-locked": diagrams.circuits(examples.three_threes(rules), theme),
    }


def assets(theme: Theme) -> Assets:
    pictures = _lessons(theme)
    pictures["coin-back"] = _round(30, coin_back(theme.neutral))
    pictures["glow"] = _round(40, burst(19, GOLD, 12), circle(0, 0, 12.5, WHITE, NONE))
    pictures["splash"] = _figure(splashing("", 0))
    pictures["bathers"] = scenery.bathers(theme)
    for name in COLORS:
        color = theme.palette[name]
        pictures[f"coin-{name}"] = _round(30, theme.coin(name))
        pictures[f"{name}-afloat"] = _figure(theme.floating(name))
        pictures |= {f"{name}-{it}": _figure(theme.swimmer(name, it)) for it in get_args(Pose)}
        pictures |= {f"{name}-{it}": _round(21, underside(color, it)) for it in NUMBERS}
    pools: dict[str, Any] = {}
    for name, rules in RULE_SETS.items():
        pool = Pool(rules.spaces)
        length, width = (side + 14 for side in pool.layout.outside[:2])
        middle = (length / 2, width / 2)
        pictures[f"pool-{name}"] = picture(length, width, theme.board(pool), origin=middle)
        pictures[f"variant-{name}"] = _variant(theme, rules)
        seats = [pool.seat(space) for space in range(rules.spaces)]
        pools[name] = {"size": (length, width), "water": pool.layout.pool[:2], "seats": seats}
    return Assets(pictures, {"pools": pools})
