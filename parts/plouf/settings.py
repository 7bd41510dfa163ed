"""The settings that only Plouf Party has."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

from parts.settings import kinds
from parts.settings.mentions import Flag, Key, at_least, at_most
from parts.settings.print_limits import STANDARD
from parts.settings.setting import setting
from parts.settings.shared import Settings
from parts.settings.spool_choice import ANY_SPOOL, WATER, accent
from rules_engine.base.names import normalise, quoted
from rules_engine.base.palette import COLORS, Color, Drawing, OwnFigure
from rules_engine.errors import Message
from rules_engine.plouf.layout import ANIMALS, KIDS, STYLES
from rules_engine.plouf.teams import team_called
from rules_engine.plouf.variants import RULE_SETS
from rules_engine.sheets.options import SheetOptions

#: What chooses the spool of each part of the pool that is not neutral.
POOL_MATERIALS = {"water": WATER, "trampoline": accent("yellow")}
_DETAIL_FILAMENTS = 3
_KIDS = Message(KIDS, form="“Kids”")
_PICTURES = "an SVG, PNG, JPEG, WebP or HEIC file"


def _drawing(team: str, path: str) -> Drawing:
    """Imported late, since only a picture of the team needs its drawing traced."""
    from parts.plouf.drawings.on_paper import drawing

    return drawing(team, path)


def _team_called(word: str) -> str | None:
    """By its animal or its colour, in any language."""
    from rules_engine.sheets.vocabulary import Vocabulary

    if word in COLORS:
        return word
    team = team_called(word) or Vocabulary().color(word)
    return team if team in COLORS else None


@dataclass(frozen=True)
class PloufSettings(Settings):
    style: str = setting(
        ANIMALS,
        kinds.Choice(STYLES),
        "Game: Style",
        "Six animals round a blue pool, or children round a tub of one colour.",
        game="plouf",
        affects_fit=True,
        on_sheets=True,
        after="game",
        first=True,
        form_help="",
    )
    details: str = setting(
        "none",
        kinds.Choice(
            ("none", "eyes", "full"),
            labels={"none": "One colour", "eyes": "Eyes", "full": "Full colour"},
        ),
        "Looks: Colour on the animals",
        "For a multi-material printer: dark eyes with a glint, or also mouths, markings, "
        "a striped ring and a light medal.",
        game="plouf",
        on_sheets=True,
        per_spare=True,
        after="lid_font",
        first=True,
        form_help="Eyes and full colour need a multi-material printer.",
        shown_with=("style", ANIMALS),
    )
    lid_picture: str | None = setting(
        None,
        kinds.Picture(_PICTURES),
        "Looks: Picture on the lid",
        "A drawing or a logo for the animals' lid, in place of our decoration.",
        game="plouf",
        after="lid_text",
        first=True,
        form_help="Choose or drop a photo of a drawing, or a logo.",
        shown_with=("style", ANIMALS),
    )
    figure: Mapping[str, str] = setting(
        {},
        kinds.PerTeam(kinds.Picture(_PICTURES), team_called=_team_called),
        "Looks: Own teams",
        "A drawing that takes the place of a team's animal.",
        game="plouf",
        on_sheets=True,
        after="lid_picture",
        first=True,
        form_help="Drop a drawing on an animal, or tap one. The drawing swims in its place.",
        shown_with=("style", ANIMALS),
    )
    figure_name: Mapping[str, str] = setting(
        {},
        kinds.PerTeam(kinds.Text(16), team_called=_team_called, describes="figure"),
        "Looks: Team's name",
        "What the rules and the pages call that drawing; by default its spool's colour.",
        game="plouf",
        on_sheets=True,
        after="figure",
        first=True,
        form_help="",
        shown_with=("style", ANIMALS),
    )
    rules: str = setting(
        "classic",
        kinds.Choice(tuple(RULE_SETS), labels={"reissue": "Reissue of 2019"}),
        "Game: Rule set",
        "The rule set that the board and the rule sheet are for; open-board has one more seat.",
        game="plouf",
        affects_fit=True,
        after="game",
    )
    scale: float = setting(
        1.0,
        kinds.Number(0.75, 1.5, 0.01),
        "Game: Scale",
        "The size of the pieces. Walls, strokes and gaps keep their size.",
        game="plouf",
        affects_fit=True,
        after="bed",
    )
    pool: str = setting(
        "auto",
        kinds.Choice(("auto", "long", "square")),
        "Game: Pool",
        "The shape of the animals' pool; auto is long, unless only a square one fits the bed.",
        game="plouf",
        affects_fit=True,
        after="scale",
    )
    coins: str = setting(
        "insert",
        kinds.Choice(("insert", "paint"), labels={"insert": "With inserts", "paint": "To paint"}),
        "Game: Coins",
        "Whether a coin takes a coloured insert, or has a picture to paint.",
        game="plouf",
        affects_fit=True,
        after="clearance",
    )

    @property
    def has_details(self) -> bool:
        return self.details != "none"

    @property
    def needs_dark(self) -> bool:
        return self.game == "plouf" and self.has_details

    @property
    def widest_nozzle(self) -> float:
        is_kids = self.game == "plouf" and self.style == KIDS
        return STANDARD.nozzle if is_kids else super().widest_nozzle

    def _check_details(self) -> None:
        details, plain = Flag("details", self.details), Flag("details", "none")
        if self.one_filament:
            template = "{details} needs three filaments; drop {one}, or use {plain} and a paint pen"
            message = Message(template, details=details, one=Flag("one_filament"), plain=plain)
            fixes: dict[str, object] = {"one_filament": False, "details": "none"}
            raise kinds.SettingError("details", message, fixes, value=self.details)
        if self.style == KIDS:
            message = Message(
                "{details} colours the animals, and the {style} style has none; "
                "use {animals}, or {plain}",
                details=details,
                style=_KIDS,
                animals=Flag("style", ANIMALS),
                plain=plain,
            )
            fixes = {"style": ANIMALS, "details": "none"}
            raise kinds.SettingError("details", message, fixes, value=self.details)
        if self.slots < _DETAIL_FILAMENTS:
            message = Message(
                "{details} needs three filaments on a plate (the team's, neutral and dark), "
                "and {extruders} allows fewer; use {more}, or {plain}",
                details=details,
                extruders=Flag("extruders", self.slots),
                more=at_least("extruders", _DETAIL_FILAMENTS),
                plain=plain,
            )
            fixes = {"extruders": _DETAIL_FILAMENTS, "details": "none"}
            raise kinds.SettingError("details", message, fixes, value=self.details)

    def _check_lid_picture(self) -> None:
        if self.game != "plouf":
            lid, other = Message("the lid of {title}", title=self.title), Flag("game", "plouf")
        elif self.style != ANIMALS:
            lid, other = Message("the {style} lid", style=_KIDS), Flag("style", ANIMALS)
        else:
            return
        template = "{lid} has no place for a picture; drop {picture}, or use {other}"
        message = Message(template, lid=lid, picture=Flag("lid_picture"), other=other)
        fixes = {"lid_picture": None, other.setting: other.value}
        raise kinds.SettingError("lid_picture", message, fixes, value=self.lid_picture)

    def _check_figures(self) -> None:
        if self.figure and (self.game != "plouf" or self.style != ANIMALS):
            other = Flag("style", ANIMALS) if self.game == "plouf" else Flag("game", "plouf")
            template = "{figure} replaces an animal, and this kit has none; drop it, or use {other}"
            message = Message(template, figure=Flag("figure"), other=other)
            raise kinds.SettingError("figure", message, {other.setting: other.value})
        names = [normalise(name) for name in self.figure_name.values()]
        for team, name in self.figure_name.items():
            if team not in self.figure:
                template = "{subject} {name} has no drawing; give that team one with {figure}"
            elif names.count(normalise(name)) > 1:
                template = "{subject} {name} is another team's too; give each a name of its own"
            else:
                continue
            subject = kinds.of_filament(Key("figure_name"), team)
            message = Message(template, subject=subject, name=quoted(name), figure=Flag("figure"))
            raise kinds.SettingError("figure_name", message, value=name)

    @property
    def own_names(self) -> list[tuple[str, str, str]]:
        return [*super().own_names, *(("figure_name", *it) for it in self.figure_name.items())]

    def check_combination(self) -> None:
        super().check_combination()
        self._check_figures()
        if self.lid_picture:
            self._check_lid_picture()
        if self.game != "plouf":
            return
        if self.has_details:
            self._check_details()
        if self.style != KIDS:
            return
        keeps = Message("the {style} style keeps the shapes that people have printed", style=_KIDS)
        animals = Flag("style", ANIMALS)
        if self.nozzle > self.widest_nozzle:
            message = Message(
                "{keeps}, whose walls and grooves are too fine for a {nozzle:g} mm nozzle; "
                "use {finer}, or {animals}",
                keeps=keeps,
                nozzle=self.nozzle,
                finer=at_most("nozzle", STANDARD.nozzle),
                animals=animals,
            )
            fixes = {"nozzle": STANDARD.nozzle, "style": ANIMALS}
            raise kinds.SettingError("nozzle", message, fixes, value=self.nozzle)
        if self.pool == "square":
            template = "{keeps}, and its pool is long; drop {pool}, or use {animals}"
            message = Message(template, keeps=keeps, pool=Flag("pool"), animals=animals)
            fixes = {"pool": "auto", "style": ANIMALS}
            raise kinds.SettingError("pool", message, fixes, value=self.pool)

    @property
    def sheet_options(self) -> SheetOptions:
        options = super().sheet_options
        pool = {part: self.spool_choice.color(it) for part, it in POOL_MATERIALS.items()}
        shades = {part: Color(part, spool.shade) for part, spool in pool.items()}
        teams = {it: replace(options.palette[it], figure=self._own(it)) for it in self._drawn}
        return replace(options, style=self.style, palette={**options.palette, **shades, **teams})

    @property
    def _drawn(self) -> list[str]:
        """The teams that have a drawing of their own."""
        return list(self.figure) if self.style == ANIMALS else []

    def _own(self, team: str) -> OwnFigure:
        spool, source = self.spool_choice.color(team), self.figure[team]
        named = None if spool.name == ANY_SPOOL else spool
        return OwnFigure(self.figure_name.get(team), named, source, partial(_drawing, team, source))


SETTINGS = PloufSettings
