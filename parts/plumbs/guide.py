"""The print guide of Plumbs and Play."""

import math

from parts.guide import print_list, sections
from parts.guide.facts import GuideFacts
from parts.plumbs.deck_check import card_count
from parts.plumbs.settings import PlumbsSettings
from parts.plumbs.thickness import WEIGHT_PER_MM
from parts.settings.command import command_line
from rules_engine.base.palette import NEUTRAL
from rules_engine.plumbs.sheets.paper_edition import SHOP_BLEED
from rules_engine.sheets.content import (
    Command,
    Heading,
    ItemList,
    Paragraph,
    Rich,
    Row,
    joined,
    row,
)
from rules_engine.sheets.locale import Locale
from rules_engine.sheets.options import PRINT_SHOP
from rules_engine.sheets.texts import Texts

#: The paper that the examples are for, in g/m².
_HOME_PAPER = 160


def _cards(settings: PlumbsSettings, facts: GuideFacts, texts: Texts) -> Row:
    is_ordered = settings.card_layout == PRINT_SHOP
    if is_ordered:
        keys = ["order", "order_back" if settings.backs else "order_no_back"]
    else:
        keys = ["print", "check", "cut"] if settings.backs else ["print_fronts", "cut", "sleeve"]
    size = settings.card_size
    steps = texts.each("plumbs.guide.cards", *keys, "booklet", size=size, bleed=SHOP_BLEED)
    blocks = Heading(texts.plain("plumbs.guide.cards.title")), ItemList(steps, numbered=True)
    # Whoever is given the kit has no commands to run.
    if is_ordered or not settings.backs or facts.zip_export:
        return row(*blocks)
    offset = texts.rich("plumbs.guide.cards.offset", offset=settings.back_offset)
    flags = f"--back-test --lang {settings.lang} --paper {settings.paper} -o back-test.pdf"
    return row(*blocks, Paragraph(offset), Command(f"plumbs print-and-play {flags}"))


def _depth(settings: PlumbsSettings, facts: GuideFacts, texts: Texts) -> list[Row]:
    """How to make the box as deep as the cards turn out, if it can be made again."""
    if not (cards := card_count(settings)) or "box" not in facts.kinds:
        return []
    thickness, example = settings.card_thickness, math.ceil(cards * _HOME_PAPER / WEIGHT_PER_MM)

    def say(key: str, **values: float) -> Rich:
        return texts.rich(f"plumbs.guide.depth.{key}", cards=cards, **values)

    weight = round(thickness * WEIGHT_PER_MM / 10) * 10
    holds = say("holds", height=round(cards * thickness, 1), thickness=thickness, weight=weight)
    if facts.zip_export:
        return [row(Paragraph(joined([holds, say("zip_export")])))]
    return [
        row(
            Heading(texts.plain("plumbs.guide.depth.title")),
            Paragraph(joined([holds, say("weight")])),
            Command(command_line({"card_thickness": f"{_HOME_PAPER}gsm"})),
            Paragraph(say("height", example=example)),
            Command(command_line({"card_thickness": f"{example}/{cards}"})),
            Paragraph(say("page")),
        )
    ]


def rows(settings: PlumbsSettings, facts: GuideFacts, locale: Locale) -> list[Row]:
    texts = locale.texts
    neutral = settings.spool_choice.color(NEUTRAL)
    advice = [texts.rich("plumbs.guide.neutral", neutral=locale.named(neutral))]
    return [
        sections.fit_test(settings, facts, texts),
        _cards(settings, facts, texts),
        *_depth(settings, facts, texts),
        *print_list.rows(settings, facts, locale, [] if neutral.label else advice),
        sections.packing(texts, facts, texts.each("plumbs.guide.pack", "fill", "close", "open")),
        sections.fits(settings, facts, texts, "lid"),
    ]
