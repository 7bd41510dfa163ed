"""The sheets of Plouf Party."""

from rules_engine.sheets.content import Theme
from rules_engine.sheets.edition import GameSheets
from rules_engine.sheets.plouf import assembly, paper_edition, rule_sheet
from rules_engine.sheets.plouf.scenery import banner

SHEETS = GameSheets(
    theme=Theme(accent="#0a6fb5", soft="#e8f6fd", pop="#e8483f"),
    banner=banner,
    rule_sheet=rule_sheet.compose,
    paper_edition=paper_edition.lay_out,
    assembly=assembly.sections,
)
