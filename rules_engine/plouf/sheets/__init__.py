"""The sheets of Plouf Party."""

from pathlib import Path

from rules_engine.plouf.art.scenery import banner
from rules_engine.plouf.art.styles import theme_of
from rules_engine.plouf.sheets import paper_edition, rule_sheet
from rules_engine.plouf.sheets.team_names import with_team_names
from rules_engine.sheets.content import SheetColors
from rules_engine.sheets.locale import GameSheets

SHEETS = GameSheets(
    text_folder=Path(__file__).parents[1] / "text",
    colors=SheetColors(accent="#0a6fb5", soft="#e8f6fd", pop="#e8483f"),
    banner=lambda locale: banner(
        theme_of(locale.style, locale.palette, by_figure=locale.by_figure)
    ),
    rule_sheet=rule_sheet.compose,
    paper_edition=paper_edition.lay_out,
    for_players=with_team_names,
)
