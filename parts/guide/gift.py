"""The fit test and the cures of a kit that is given away: they name files, and no commands."""

from parts.guide.facts import Gift, SpareSet
from rules_engine.sheets.content import Heading, ItemList, Paragraph, Rich, Row, joined, row
from rules_engine.sheets.texts import Texts


def fit_test(gift: Gift, clearance: float, how_to_read: Rich, texts: Texts) -> Row:
    then = texts.rich("guide.gift.then", clearance=clearance)
    return row(
        Heading(texts.plain("guide.test.title")),
        Paragraph(texts.rich("guide.gift.test", files=", ".join(gift.fit_test))),
        Paragraph(joined([how_to_read, then])),
    )


def _cure(symptom: str, spares: SpareSet | None, texts: Texts) -> Rich:
    question = texts.rich(f"guide.gift.{symptom}")
    if spares is None:
        return joined([question, texts.rich(f"guide.fit.{symptom}_at_limit")])
    kinds = ", ".join(texts.plain(f"guide.part.{kind}") for kind in spares.kinds)
    cure = texts.rich(
        "guide.gift.cure", folder=spares.folder, clearance=spares.clearance, parts=kinds
    )
    return joined([question, cure])


def fits(gift: Gift, texts: Texts) -> Row:
    cures = _cure("tight", gift.looser, texts), _cure("loose", gift.tighter, texts)
    lines = (*cures, texts.rich("guide.gift.other"))
    return row(Heading(texts.plain("guide.fit.title")), ItemList(lines))
