"""Fixing a bad fit in a kit that is given away: with its spare files, and no commands."""

from parts.guide.facts import Gift, SpareSet
from rules_engine.sheets.content import Heading, ItemList, Rich, Row, joined, row
from rules_engine.sheets.texts import Texts


def _fix(symptom: str, spares: SpareSet | None, texts: Texts) -> Rich:
    question = texts.rich(f"guide.gift.{symptom}")
    if spares is None:
        return joined([question, texts.rich(f"guide.fit.{symptom}_at_limit")])
    kinds = ", ".join(texts.plain(f"guide.part.{kind}") for kind in spares.kinds)
    fix = texts.rich(
        "guide.gift.cure", folder=spares.folder, clearance=spares.clearance, parts=kinds
    )
    return joined([question, fix])


def fits(gift: Gift, texts: Texts) -> Row:
    fixes = _fix("tight", gift.looser, texts), _fix("loose", gift.tighter, texts)
    lines = (*fixes, texts.rich("guide.gift.other"))
    return row(Heading(texts.plain("guide.fit.title")), ItemList(lines))
