"""Naming the teams as the players do: by colour, by figure, or by the user's own name."""

from dataclasses import replace
from string import ascii_uppercase

from rules_engine.base.palette import COLORS
from rules_engine.plouf.art.styles import cast_of
from rules_engine.sheets.edition import Edition


def _drawings(edition: Edition) -> dict[str, str]:
    """By team. A drawing with no name goes by its spool, and a letter if that is not enough."""
    figures = {team: it for team in COLORS if (it := edition.palette[team].figure)}
    names = {team: it.name for team, it in figures.items() if it.name}
    if not edition.by_figure:
        return names
    unknown = edition.texts.plain("plouf.by_figure.name.drawing")
    spools = {
        team: edition.named(it.spool).text if it.spool else unknown
        for team, it in figures.items()
        if not it.name
    }
    for team, spool in spools.items():
        alike = [other for other in spools if spools[other] == spool]
        names[team] = f"{spool} {ascii_uppercase[alike.index(team)]}" if alike[1:] else spool
    return names


def with_team_names(edition: Edition) -> Edition:
    """Return the edition in the words that the players use for the teams.

    With `by_figure`, a team's name is its animal's, or its emblem's in a style without animals,
    and no sentence speaks of a team's colour. The user's colour names are then not used either.
    """
    texts, own = edition.texts, _drawings(edition)
    if edition.by_figure:
        cast = cast_of(edition.style, edition.palette)
        tables = (texts.table(f"plouf.by_figure.{it}") for it in ("all", cast.style))
        words = {f"plouf.{key}": sentence for it in tables for key, sentence in it.items()}
        for team in COLORS:
            words[f"color.{team}"] = (
                cast.species[team].names_in(edition.lang).in_sentence
                if team in cast.species
                else texts.plain(f"plouf.by_figure.name.{edition.palette[team].emblem}")
            )
        texts = texts.reworded(words)
    palette = {
        name: replace(it, label=own.get(name, None if edition.by_figure else it.label))
        for name, it in edition.palette.items()
    }
    return replace(edition, texts=texts, palette=palette)
