"""Plouf Party's print guide."""

from parts.guide import sections
from parts.guide.facts import GuideFacts
from parts.plouf.settings import PloufSettings
from rules_engine.art.picture import Picture
from rules_engine.art.shades import GOLD, INK, WHITE
from rules_engine.art.svg import at, path, picture, tube
from rules_engine.art.symbols import arrow, emblem
from rules_engine.base.palette import COLORS, NEUTRAL, Palette
from rules_engine.plouf.art.pieces import coin_back, coin_face
from rules_engine.plouf.sheets.notices import choking_warning
from rules_engine.sheets.content import Cell, Figure, Heading, ItemList, Row, row
from rules_engine.sheets.edition import Edition


def _finishing(palette: Palette, coins: str) -> Picture:
    color, neutral = palette[COLORS[0]], palette[NEUTRAL].shade
    brush = (
        tube("M0-6V-17", GOLD, 2)
        + tube("M0-3V-7", WHITE, 2.4)
        + path("M-1.8-2.5Q-3 2 0 5.5Q3 2 1.8-2.5Z", color.shade)
    )
    tool = emblem(color, 8.4, color.shade, INK) if coins == "insert" else at(-2, 3, brush, turn=40)
    return picture(
        112,
        42,
        at(15, 27, coin_face(color, neutral, filled=False)),
        at(33, 11, tool),
        arrow((24, 6), (15, 11), -2, width=0.7) if coins == "insert" else "",
        arrow((36, 27), (46, 27), 0),
        at(65, 27, coin_face(color, neutral)),
        at(96, 27, coin_back(neutral)),
    )


def _coins(coins: str, edition: Edition) -> Row:
    texts, section = edition.texts, f"plouf.guide.{coins}"
    steps = ItemList(texts.each(section, "first", "second", "third"), numbered=True)
    words = Cell((Heading(texts.plain(f"{section}.title")), steps), 1.8)
    return Row((words, Cell((Figure(_finishing(edition.palette, coins), (), 24),))))


def badges(settings: PloufSettings, edition: Edition) -> list[str]:
    if settings.scale == 1:
        return []
    return [edition.texts.plain("plouf.guide.scale", scale=settings.scale)]


def rows(settings: PloufSettings, facts: GuideFacts, edition: Edition) -> list[Row]:
    texts = edition.texts
    spool_advice, seam_line, finishing, insert_note = [], [], [], []
    if facts.kinds & {"swimmer", "coin"}:
        spool_advice = [texts.rich("plouf.guide.same_spool")]
    if "swimmer" in facts.kinds:
        seam_line = [texts.each("plouf.guide", "seam", "seam_why")]
    if facts.kinds & {"coin", "insert"}:
        finishing = [_coins(settings.coins, edition)]
        if settings.coins == "insert":
            insert_note = [texts.rich("plouf.guide.inserts", insert=f"--part insert-{COLORS[0]}")]
    return [
        *sections.plates(settings, facts, edition, *spool_advice),
        sections.slicer_settings(texts, *seam_line),
        *sections.swaps(facts, edition),
        *finishing,
        sections.packing(texts, facts, texts.each("plouf.guide.pack", "fill", "close", "open")),
        row(choking_warning(texts)),
        sections.fits(settings, texts, "lid", ("rules", "scale"), *insert_note),
    ]
