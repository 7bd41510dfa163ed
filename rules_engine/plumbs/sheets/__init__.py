"""The sheets of Plumbs and Play."""

from pathlib import Path

from rules_engine.plumbs.art.scenery import banner
from rules_engine.plumbs.art.tools import TEAL
from rules_engine.plumbs.sheets import folded_rules, paper_edition, rule_sheet
from rules_engine.sheets.content import SheetColors
from rules_engine.sheets.locale import GameSheets

SHEETS = GameSheets(
    text_folder=Path(__file__).parents[1] / "text",
    colors=SheetColors(accent=TEAL, soft="#e9f7f3", pop="#e0592a"),
    banner=lambda locale: banner(locale.palette),
    rule_sheet=rule_sheet.compose,
    paper_edition=paper_edition.lay_out,
    folded_rules=folded_rules.lay_out,
)
