"""What the print guide says about finishing the coins and packing the box."""

from rules_engine.palette import COLORS, NEUTRAL, Palette
from rules_engine.sheets.content import Cell, Figure, Heading, Listing, Picture, Row, row
from rules_engine.sheets.edition import Edition
from rules_engine.sheets.guide_facts import GuideFacts
from rules_engine.sheets.notices import choking_warning
from rules_engine.sheets.plouf.pieces import coin_back, coin_face
from rules_engine.sheets.print_guide import packing
from rules_engine.sheets.shades import GOLD, INK, WHITE
from rules_engine.sheets.svg import at, path, picture, tube
from rules_engine.sheets.symbols import arrow, emblem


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


def sections(edition: Edition, facts: GuideFacts) -> list[Row]:
    texts, rows = edition.texts, []
    if facts.coins:
        section = f"plouf.guide.{facts.coins}"
        steps = Listing(texts.each(section, "first", "second", "third"), numbered=True)
        words = Cell((Heading(texts.plain(f"{section}.title")), steps), 1.8)
        rows.append(Row((words, Cell((Figure(_finishing(edition.palette, facts.coins), (), 24),)))))
    steps_of_packing = texts.each("plouf.guide.pack", "fill", "close", "open")
    return [*rows, packing(texts, facts, steps_of_packing), row(choking_warning(texts))]
