"""The sheets of Plouf Party."""

from rules_engine.plouf.rule_sets import RULE_SETS
from rules_engine.sheets.content import Theme
from rules_engine.sheets.edition import GameSheets
from rules_engine.sheets.plouf import assembly, paper_edition, rule_sheet
from rules_engine.sheets.plouf.pool import TITLE
from rules_engine.sheets.plouf.scenery import banner

SHEETS = GameSheets(
    title=TITLE,
    theme=Theme(accent="#0a6fb5", soft="#e8f6fd", pop="#e8483f"),
    variant_kind="rule set",
    variants=tuple(RULE_SETS),
    takes_deck=False,
    banner=banner,
    rule_sheet=rule_sheet.compose,
    paper_edition=paper_edition.lay_out,
    assembly=assembly.sections,
)
