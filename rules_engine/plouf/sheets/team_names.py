"""Naming the teams as the players do: by colour, by figure, or by the user's own name."""

from dataclasses import replace
from string import ascii_uppercase

from rules_engine.base.palette import COLORS
from rules_engine.plouf.art.styles import theme_of
from rules_engine.sheets.locale import Locale


def _drawings(locale: Locale) -> dict[str, str]:
    """By team. A drawing with no name goes by its spool, and a letter if that is not enough."""
    figures = {team: it for team in COLORS if (it := locale.palette[team].figure)}
    names = {team: it.name for team, it in figures.items() if it.name}
    if not locale.by_figure:
        return names
    unknown = locale.texts.plain("plouf.by_figure.name.drawing")
    spools = {
        team: locale.named(it.spool).text if it.spool else unknown
        for team, it in figures.items()
        if not it.name
    }
    for team, spool in spools.items():
        alike = [other for other in spools if spools[other] == spool]
        names[team] = f"{spool} {ascii_uppercase[alike.index(team)]}" if alike[1:] else spool
    return names


def with_team_names(locale: Locale) -> Locale:
    """Return the locale in the words that the players use for the teams.

    With `by_figure`, a team's name is its animal's, or its emblem's in a style without animals,
    and no sentence speaks of a team's colour. The user's colour names are then not used either.
    """
    texts, own = locale.texts, _drawings(locale)
    if locale.by_figure:
        theme = theme_of(locale.style, locale.palette)
        tables = (texts.table(f"plouf.by_figure.{it}") for it in ("all", theme.style))
        words = {f"plouf.{key}": sentence for it in tables for key, sentence in it.items()}
        for team in COLORS:
            words[f"color.{team}"] = (
                theme.species[team].names_in(locale.lang).in_sentence
                if team in theme.species
                else texts.plain(f"plouf.by_figure.name.{locale.palette[team].emblem}")
            )
        texts = texts.reworded(words)
    palette = {
        name: replace(it, label=own.get(name, None if locale.by_figure else it.label))
        for name, it in locale.palette.items()
    }
    return replace(locale, texts=texts, palette=palette)
