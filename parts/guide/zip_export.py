"""Fixing a bad fit in a kit that is given away: with its spare files, and no commands."""

from parts.guide.facts import SpareSet, ZipExport
from rules_engine.sheets.content import Heading, ItemList, Rich, Row, joined, row
from rules_engine.sheets.texts import Texts


def _fix(symptom: str, spares: SpareSet | None, texts: Texts) -> Rich:
    question = texts.rich(f"guide.zip_export.{symptom}")
    if spares is None:
        return joined([question, texts.rich(f"guide.fit.{symptom}_at_limit")])
    kinds = ", ".join(texts.plain(f"guide.part.{kind}") for kind in spares.kinds)
    fix = texts.rich(
        "guide.zip_export.cure", folder=spares.folder, clearance=spares.clearance, parts=kinds
    )
    return joined([question, fix])


def fits(zip_export: ZipExport, texts: Texts) -> Row:
    fixes = _fix("tight", zip_export.looser, texts), _fix("loose", zip_export.tighter, texts)
    lines = (*fixes, texts.rich("guide.zip_export.other"))
    return row(Heading(texts.plain("guide.fit.title")), ItemList(lines))
