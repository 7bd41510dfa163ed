"""Naming the teams by figure, for a toy whose colours do not tell them apart."""

from dataclasses import replace

from rules_engine.base.palette import COLORS
from rules_engine.plouf.art.styles import cast_of
from rules_engine.sheets.edition import Edition


def with_team_names(edition: Edition) -> Edition:
    """Return the edition in the words that the players use for the teams.

    With `by_figure`, a team's name is its animal's, or its emblem's in a style without animals,
    and no sentence speaks of a team's colour. The user's colour names are then not used either.
    """
    if not edition.by_figure:
        return edition
    cast, texts = cast_of(edition.style, edition.palette), edition.texts
    sentences = texts.table("plouf.by_figure.all") | texts.table(f"plouf.by_figure.{cast.style}")
    words = {f"plouf.{key}": sentence for key, sentence in sentences.items()}
    for team in COLORS:
        words[f"color.{team}"] = (
            cast.species[team].names_in(edition.lang).in_sentence
            if team in cast.species
            else texts.plain(f"plouf.by_figure.name.{edition.palette[team].emblem}")
        )
    palette = {name: replace(color, label=None) for name, color in edition.palette.items()}
    return replace(edition, texts=texts.reworded(words), palette=palette)
