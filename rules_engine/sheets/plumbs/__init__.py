"""The sheets of Plumbs and Play."""

from rules_engine.sheets.content import Heading, Listing, Row, Theme, row
from rules_engine.sheets.edition import Edition, GameSheets
from rules_engine.sheets.guide_facts import GuideFacts
from rules_engine.sheets.plumbs import paper_edition, rule_sheet
from rules_engine.sheets.plumbs.pipes import CARD
from rules_engine.sheets.plumbs.scenery import banner
from rules_engine.sheets.plumbs.tools import TEAL
from rules_engine.sheets.print_guide import packing


def _assembly(edition: Edition, facts: GuideFacts) -> list[Row]:
    texts = edition.texts
    steps = texts.each("plumbs.guide.cards", "print", "check", "cut", size=CARD)
    cards = row(Heading(texts.plain("plumbs.guide.cards.title")), Listing(steps, numbered=True))
    return [cards, packing(texts, facts, texts.each("plumbs.guide.pack", "fill", "close", "open"))]


SHEETS = GameSheets(
    theme=Theme(accent=TEAL, soft="#e9f7f3", pop="#e0592a"),
    banner=banner,
    rule_sheet=rule_sheet.compose,
    paper_edition=paper_edition.lay_out,
    assembly=_assembly,
)
