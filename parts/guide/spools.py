"""Which of the user's spools prints what, and when a printer has too few slots for a plate."""

from parts.guide.facts import GuideFacts, SpoolUse
from parts.guide.slicers import counted_parts
from parts.settings.shared import Settings
from rules_engine.games import GAMES
from rules_engine.sheets.content import Heading, Paragraph, Rich, Row, Span, TextTable, joined, row
from rules_engine.sheets.edition import Edition, sheets_of
from rules_engine.sheets.texts import Texts


def printed_by(use: SpoolUse, players: Edition) -> Rich:
    texts = players.texts
    teams = [(players.color(team),) for team in use.teams]
    others = [(Span(words),) for words in counted_parts(use.counts, texts)]
    if not (teams or others):
        return texts.rich("guide.spools.details" if use.has_details else "guide.spools.unused")
    return joined([*teams, *others], ", ")


def chosen(settings: Settings, facts: GuideFacts, edition: Edition) -> list[Row]:
    texts, players = edition.texts, sheets_of(GAMES[settings.game]).for_players(edition)
    lines = tuple(
        ((edition.named(settings.spool_colors[use.spool]),), printed_by(use, players))
        for use in facts.spool_uses
    )
    head = texts.plain("guide.spools.spool"), texts.plain("guide.spools.prints")
    heading = Heading(texts.plain("guide.spools.title"))
    return [row(heading, TextTable(head, lines))] if lines else []


def warnings(settings: Settings, facts: GuideFacts, texts: Texts) -> list[Row]:
    """A game whose plates can need many slots has `split` and `plain` in its own text folder."""
    reasons = [
        texts.rich(
            "guide.multi.lacks_slots",
            file=plate.files[0],
            needed=len(plate.filaments),
            slots=settings.slots or 0,
        )
        for plate in facts.multi_material
        if plate.lacks_slots
    ]
    if any(plate.is_split for plate in facts.multi_material):
        reasons.append(texts.rich("guide.multi.split"))
    if not reasons:
        return []
    return [row(Paragraph(joined([texts.rich("guide.multi.plain"), *reasons])))]
