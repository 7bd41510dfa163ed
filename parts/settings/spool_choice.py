"""Which spool prints what.

A model says what a part is made of: a team's colour, `neutral`, `dark`, or one of the materials
below. A `SpoolChoice` maps each material to a spool. Without `--spools` there is one for each team.
"""

import colorsys
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from parts.settings.kinds import SettingError
from parts.settings.mentions import Flag, Key
from parts.settings.spools import Spool, spool_name
from rules_engine.art.shades import lab
from rules_engine.base.names import quoted
from rules_engine.base.palette import COLORS, DARK, NEUTRAL, Color, Palette
from rules_engine.errors import Message, Term
from rules_engine.sheets.filament_names import color_word

#: The bluest spool, and never the neutral one if there are two.
WATER = "bluest"
#: For glints and teeth. It is the neutral spool, unless that is too dark.
LIGHT = "light"
#: The one spool of `--one-filament`.
ANY_SPOOL = "any"

#: Lightness, from 0 to 100, that an eye may have at most and its glint must have at least.
_DARKEST_LIGHT, _LIGHTEST_DARK = 70, 36
#: From turquoise to indigo, in degrees.
_BLUE_HUES = 165, 262
#: Shades that are nearer than this go by the same name.
_SAME_COLOR = 20


def accent(color: str) -> str:
    """The material of a part in this colour that must stand out on a neutral one."""
    return f"{color}-accent"


@dataclass(frozen=True)
class SpoolChoice:
    #: By name, in the order in which their plates are listed.
    spools: Palette
    #: Each material's spool. `DARK` has none unless it is needed or there is a spool for it.
    names: Mapping[str, str]

    def color(self, material: str) -> Color:
        return self.spools[self.names[material]]

    def keeps_team_colors(self, palette: Palette) -> bool:
        """Whether each team has a spool of its own, which people would call by its name."""
        own = [self.color(team) for team in COLORS]
        return len({spool.name for spool in own}) == len(COLORS) and all(
            _distance(spool, palette[team]) < _SAME_COLOR or color_word(spool.name) == team
            for team, spool in zip(COLORS, own, strict=True)
        )


def own_spools(palette: Palette) -> SpoolChoice:
    """A spool for each of the palette's colours."""
    names = {name: name for name in palette} | {accent(team): team for team in COLORS}
    return SpoolChoice(palette, names | {WATER: "blue", LIGHT: NEUTRAL})


def one_spool(palette: Palette) -> SpoolChoice:
    """Whichever the user has. Pictures show it as the neutral one."""
    chosen = choose_spools([Spool(ANY_SPOOL, palette[NEUTRAL].shade)], {}, palette)
    return replace(chosen, spools={ANY_SPOOL: palette[NEUTRAL]})


def _distance(one: Color, other: Color) -> float:
    return math.dist(lab(one.shade), lab(other.shade))


def _nearest(spools: Sequence[Color], wanted: Color) -> Color:
    return min(spools, key=lambda spool: _distance(spool, wanted))


def _lightness(spool: Color) -> float:
    return lab(spool.shade)[0]


def _whiteness(spool: Color) -> float:
    """Grey comes before yellow, although yellow is lighter."""
    lightness, a, b = lab(spool.shade)
    return lightness - math.hypot(a, b) / 2


def _is_blue(spool: Color) -> bool:
    hue, saturation, _ = colorsys.rgb_to_hsv(*(value / 255 for value in spool.rgb))
    return saturation > 0.15 and _BLUE_HUES[0] <= 360 * hue <= _BLUE_HUES[1]


def _bluest(spools: Sequence[Color], palette: Palette) -> Color | None:
    blues = list(filter(_is_blue, spools))
    return _nearest(blues, palette["blue"]) if blues else None


def _others(spools: Sequence[Color], taken: Color | None) -> list[Color]:
    """Return the spools other than `taken`, or that one if it is the only spool."""
    return [spool for spool in spools if spool != taken] or list(spools)


def _assigned(spools: Sequence[Color], assign: Mapping[str, str]) -> dict[str, Color]:
    by_name = {spool.name: spool for spool in spools}
    for typed in assign.values():
        if spool_name(typed) not in by_name:
            message = Message(
                "{name} names the spool {value}, which is not in {spools}: {known}",
                name=Key("assign"),
                value=quoted(typed),
                spools=Flag("spools"),
                known=", ".join(by_name),
            )
            raise SettingError("assign", message, {"assign": None}, value=typed)
    return {material: by_name[spool_name(typed)] for material, typed in assign.items()}


def _missing(spools: Sequence[Spool], lacking: Mapping[str, str]) -> SettingError:
    """`lacking` has an example for each kind of spool that is missing."""
    message = Message(
        "{details} needs a light and a dark spool, and {spools} has no {kinds} one; "
        "add one such as {examples}, or use {plain}",
        form="the animals' colours need a light and a dark spool; add one such as {examples}",
        details=Flag("details"),
        spools=Flag("spools"),
        kinds=" or ".join(lacking),
        examples=Message.all_of(Term(f"spool.{name}", name) for name in lacking.values()),
        plain=Flag("details", "none"),
    )
    names = tuple(spool.name for spool in spools)
    fixes = {"spools": (*(spool.entry for spool in spools), *lacking.values()), "details": "none"}
    return SettingError("spools", message, fixes, value=names)


def _light_and_dark(
    spools: Sequence[Spool], neutral: Color, given: Mapping[str, Color]
) -> tuple[Color, Color]:
    dark = given.get(DARK) or min(spools, key=_lightness)
    lights = [it for it in spools if _lightness(it) >= _DARKEST_LIGHT and it != dark]
    lacking = {} if lights else {"light": "white"}
    if DARK not in given and _lightness(dark) > _LIGHTEST_DARK:
        lacking["dark"] = "black"
    if lacking:
        raise _missing(spools, lacking)
    if team := next((team for team in COLORS if given.get(team) == dark), None):
        message = Message(
            "{name} gives the {team} team the spool {dark}, on which its eyes would not show; "
            "choose another",
            name=Key("assign"),
            team=Term(f"color.{team}", team),
            dark=quoted(dark.name),
        )
        raise SettingError("assign", message, {"assign": None}, value=dark.name)
    return neutral if neutral in lights else max(lights, key=_whiteness), dark


def _teams(
    spools: Sequence[Color], given: Mapping[str, Color], palette: Palette
) -> dict[str, Color]:
    """As evenly spread as possible, and then as near to their own colours as possible."""
    free = frozenset(team for team in COLORS if team not in given)
    # For each set of teams, the cheapest way to share it among the spools so far.
    best: dict[frozenset[str], tuple[tuple[int, float], dict[str, Color]]] = {
        frozenset(): ((0, 0), {})
    }
    for spool in spools:
        fixed = sum(given.get(team) == spool for team in COLORS)
        # The root makes one exact match worth more than two near ones.
        cost = {team: math.sqrt(_distance(spool, palette[team])) for team in free}
        grown: dict[frozenset[str], tuple[tuple[int, float], dict[str, Color]]] = {}
        for placed, ((unevenness, distance), chosen) in best.items():
            rest = [team for team in COLORS if team in free - placed]
            for teams in (it for n in range(len(rest) + 1) for it in combinations(rest, n)):
                score = (
                    unevenness + (fixed + len(teams)) ** 2,
                    distance + sum(cost[t] for t in teams),
                )
                key = placed.union(teams)
                if key not in grown or score < grown[key][0]:
                    grown[key] = score, chosen | dict.fromkeys(teams, spool)
        best = grown
    chosen = {**given, **best[free][1]}
    return {team: chosen[team] for team in COLORS}


def choose_spools(
    spools: Sequence[Spool], assign: Mapping[str, str], palette: Palette, needs_dark: bool = False
) -> SpoolChoice:
    """`assign` overrides the choice, and `palette` has the teams' own shades.

    Raises `SettingError` if `assign` names another spool, or a light or dark one is missing.
    """
    given = _assigned(spools, assign)
    # Neutral parts keep secrets, which a see-through filament would show.
    opaque = [spool for spool in spools if not spool.is_see_through] or spools
    neutral = given.get(NEUTRAL) or max(_others(opaque, _bluest(spools, palette)), key=_whiteness)
    contrasting = _others(spools, neutral)
    water = _bluest(contrasting, palette) or _nearest(contrasting, palette["blue"])
    chosen = {NEUTRAL: neutral, WATER: water}
    if needs_dark:
        chosen[LIGHT], chosen[DARK] = _light_and_dark(spools, neutral, given)
    for team, spool in _teams(_others(spools, chosen.get(DARK)), given, palette).items():
        # An insert in the dark spool would need a plate to itself.
        spare = _nearest(_others(contrasting, chosen.get(DARK)), palette[team])
        chosen[team], chosen[accent(team)] = spool, spare if spool == neutral else spool
    names = {material: spool.name for material, spool in chosen.items()}
    return SpoolChoice({spool.name: spool for spool in spools}, names)
