"""The print guide of Plumbs and Play."""

from parts.guide import sections
from parts.guide.facts import GuideFacts
from parts.plumbs.settings import PlumbsSettings
from rules_engine.base.palette import NEUTRAL
from rules_engine.plumbs.art.pipes import CARD
from rules_engine.sheets.content import Heading, ItemList, Row, row
from rules_engine.sheets.edition import Edition


def rows(settings: PlumbsSettings, facts: GuideFacts, edition: Edition) -> list[Row]:
    texts = edition.texts
    steps = texts.each("plumbs.guide.cards", "print", "check", "cut", size=CARD)
    neutral = texts.rich("plumbs.guide.neutral", neutral=edition.color(NEUTRAL))
    return [
        sections.fit_test(settings, facts, texts),
        *sections.plates(settings, facts, edition, neutral),
        sections.slicer_settings(settings.limits, texts),
        *sections.swaps(facts, edition),
        row(Heading(texts.plain("plumbs.guide.cards.title")), ItemList(steps, numbered=True)),
        sections.packing(texts, facts, texts.each("plumbs.guide.pack", "fill", "close", "open")),
        sections.fits(settings, facts, texts, "lid"),
    ]
