"""The sheets of Plouf Party."""

from pathlib import Path

from rules_engine.plouf.art.scenery import banner
from rules_engine.plouf.art.styles import cast_of
from rules_engine.plouf.sheets import paper_edition, rule_sheet
from rules_engine.plouf.sheets.team_names import with_team_names
from rules_engine.sheets.content import Theme
from rules_engine.sheets.edition import GameSheets

SHEETS = GameSheets(
    text_folder=Path(__file__).parents[1] / "text",
    theme=Theme(accent="#0a6fb5", soft="#e8f6fd", pop="#e8483f"),
    banner=lambda edition: banner(
        cast_of(edition.style, edition.palette, by_figure=edition.by_figure)
    ),
    rule_sheet=rule_sheet.compose,
    paper_edition=paper_edition.lay_out,
    for_players=with_team_names,
)
