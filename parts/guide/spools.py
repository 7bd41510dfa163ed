"""Which of the user's spools prints what."""

from collections.abc import Mapping

from parts.guide.facts import GuideFacts, SpoolUse
from parts.settings.shared import Settings
from rules_engine.games import GAMES
from rules_engine.sheets.content import Heading, Rich, Row, Span, TextTable, joined, row
from rules_engine.sheets.locale import Locale, sheets_of
from rules_engine.sheets.texts import Texts


def counted_parts(counts: Mapping[str, int], texts: Texts) -> list[str]:
    return [f"{count} × {texts.plain(f'guide.part.{kind}')}" for kind, count in counts.items()]


def printed_by(use: SpoolUse, players: Locale) -> Rich:
    texts = players.texts
    teams = [(players.color(team),) for team in use.teams]
    others = [(Span(words),) for words in counted_parts(use.counts, texts)]
    if not (teams or others):
        return texts.rich("guide.spools.details" if use.has_details else "guide.spools.unused")
    return joined([*teams, *others], ", ")


def chosen(settings: Settings, facts: GuideFacts, locale: Locale) -> list[Row]:
    texts, players = locale.texts, sheets_of(GAMES[settings.game]).for_players(locale)
    lines = tuple(
        ((locale.named(settings.spool_colors[use.spool]),), printed_by(use, players))
        for use in facts.spool_uses
    )
    head = texts.plain("guide.spools.spool"), texts.plain("guide.spools.prints")
    heading = Heading(texts.plain("guide.spools.title"))
    return [row(heading, TextTable(head, lines))] if lines else []
