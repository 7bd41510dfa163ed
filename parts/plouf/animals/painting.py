"""The print guide's section on painting the animals' eyes, for a printer with one nozzle."""

from dataclasses import replace

from parts.plouf.settings import PloufSettings
from rules_engine.art.picture import Picture
from rules_engine.art.shades import INK, WHITE, darker, lighter
from rules_engine.art.svg import at, box, circle, path, picture
from rules_engine.art.symbols import arrow
from rules_engine.base.palette import COLORS
from rules_engine.plouf.art.animals.features import Coat, painted_eye
from rules_engine.plouf.art.animals.swimmer import with_painted_eyes
from rules_engine.sheets.content import Cell, Figure, Heading, ItemList, Paragraph, Row, row
from rules_engine.sheets.texts import Texts


def _pen(x: float, y: float, paint: str) -> str:
    """With its tip at this place."""
    tip = path("M0 0-1-3.4H1Z", paint, INK, 0.4)
    neck = path("M-1-3.4-2-6H2L1-3.4Z", lighter(INK, 0.7), INK, 0.4)
    return at(x, y, tip, neck, box(-2, -16, 4, 10, paint, radius=0.8), turn=38)


def _steps(shade: str) -> Picture:
    """One eye as it is printed, filled with black, and with its glint."""
    skin = Coat.unpainted(shade).skin

    def eye(x: float, pupil: str, glint: str) -> str:
        return at(x, 21, circle(0, 0, 10, skin), at(0, 0, painted_eye(pupil, glint), scale=2.8))

    return picture(
        84,
        32,
        eye(11, darker(skin, 0.3), skin),
        arrow((23, 21), (29, 21), 0),
        eye(41, INK, INK) + _pen(45, 19, lighter(INK, 0.15)),
        arrow((53, 21), (59, 21), 0),
        eye(71, INK, WHITE) + _pen(70.4, 17, WHITE),
    )


def painting_eyes(settings: PloufSettings, texts: Texts) -> tuple[Row, Row]:
    shades = {team: settings.spool_choice.color(team).shade for team in COLORS}
    animals = (
        at(15 + 30 * index, 30.5, with_painted_eyes(replace(settings.palette[team], shade=shade)))
        for index, (team, shade) in enumerate(shades.items())
    )
    section = "plouf.guide.eyes"
    steps = ItemList(texts.each(section, "pens", "dark", "glint"), numbered=True)
    words = Cell((Heading(texts.plain(f"{section}.title")), steps), 1.8)
    alike = Paragraph(texts.rich(f"{section}.alike"))
    return (
        Row((words, Cell((Figure(_steps(shades[COLORS[0]]), (), 22),), centred=True))),
        row(Figure(picture(180, 31.5, *animals), (), 27), alike),
    )
