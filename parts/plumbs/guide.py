"""The print guide of Plumbs and Play."""

from parts.guide import print_list, sections
from parts.guide.facts import GuideFacts
from parts.plumbs.settings import PlumbsSettings
from rules_engine.base.palette import NEUTRAL
from rules_engine.sheets.content import Command, Heading, ItemList, Paragraph, Row, row
from rules_engine.sheets.edition import Edition
from rules_engine.sheets.texts import Texts


def _cards(settings: PlumbsSettings, facts: GuideFacts, texts: Texts) -> Row:
    keys = ("print", "check", "cut") if settings.backs else ("print_fronts", "cut", "sleeve")
    steps = texts.each("plumbs.guide.cards", *keys, size=settings.card_size)
    blocks = Heading(texts.plain("plumbs.guide.cards.title")), ItemList(steps, numbered=True)
    # Whoever is given the kit has no commands to run.
    if not settings.backs or facts.gift:
        return row(*blocks)
    offset = texts.rich("plumbs.guide.cards.offset", offset=settings.back_offset)
    flags = f"--back-test --lang {settings.lang} --paper {settings.paper} -o back-test.pdf"
    return row(*blocks, Paragraph(offset), Command(f"plumbs print-and-play {flags}"))


def rows(settings: PlumbsSettings, facts: GuideFacts, edition: Edition) -> list[Row]:
    texts = edition.texts
    neutral = settings.spool_choice.color(NEUTRAL)
    advice = [texts.rich("plumbs.guide.neutral", neutral=edition.named(neutral))]
    return [
        sections.fit_test(settings, facts, texts),
        *print_list.rows(settings, facts, edition, [] if neutral.label else advice),
        _cards(settings, facts, texts),
        sections.packing(texts, facts, texts.each("plumbs.guide.pack", "fill", "close", "open")),
        sections.fits(settings, facts, texts, "lid"),
    ]
