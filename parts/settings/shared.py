"""The settings that every game has. A game adds its own in its folder's `settings.py`."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from parts.settings import kinds
from parts.settings.hardware.beds import Bed
from parts.settings.hardware.printers import (
    DEFAULT_BED,
    DEFAULT_SLICER,
    PRINTERS,
    SLICERS,
    PrinterChoice,
)
from parts.settings.mentions import Flag, Key, at_least, at_most
from parts.settings.print_limits import STANDARD, THICKEST_LAYER, PrintLimits
from parts.settings.setting import setting, settings_of
from parts.settings.spool_choice import SpoolChoice, choose_spools, one_spool, own_spools
from parts.settings.spools import LONGEST_NAME, Spools, spool_colors
from rules_engine.base.palette import FILAMENTS, Palette, customised
from rules_engine.errors import InputError, Message
from rules_engine.games import GAMES
from rules_engine.sheets.options import PAPERS, SheetOptions, languages

_FORMATS = {"stl": "STL", "3mf": "3MF", "step": "STEP"}
#: Those of the commonest filament changers.
_USUAL_SLOTS = 4


@dataclass(frozen=True)
class Settings:
    game: str = setting(
        next(iter(GAMES)),
        kinds.Choice(tuple(GAMES), labels={name: entry.title for name, entry in GAMES.items()}),
        "Game: Game",
        "The game to make.",
        affects_fit=True,
        first=True,
        form_help="",
    )
    lid_text: str | None = setting(
        None,
        kinds.Text(120, lines=2),
        "Looks: Name on the lid",
        "The lid's lettering, by default the game's name. A typed \\n breaks the line.",
        first=True,
        form_help="",
    )
    lid_font: str | None = setting(
        None,
        kinds.Font("an installed family's name, or a TrueType, OpenType, WOFF or WOFF2 file"),
        "Looks: Lid font",
        "A font of your own for the lid.",
        form_help="Type the name of a font that is installed, or choose a font's file.",
    )
    printer: str | None = setting(
        None,
        PrinterChoice(),
        "Printer: Printer",
        "The printer whose bed the plates are laid out for.",
        affects_fit=True,
        first=True,
        form_help="",
    )
    bed: str | None = setting(
        None,
        kinds.BedSize(),
        "Printer: Bed",
        f"The bed of any other printer, such as 220x220 or round200; with neither, {DEFAULT_BED}.",
        affects_fit=True,
        first=True,
        form_help=f"If your printer is not listed. With neither: {DEFAULT_BED}.",
    )
    spools: tuple[str, ...] = setting(
        (),
        Spools(),
        "Looks: Spools",
        "The filaments that you own. The parts are shared among them, and plates are merged.",
        on_sheets=True,
        per_spare=True,
        first=True,
        form_help="Tap yours. With none, the print list says which colours to use.",
    )
    nozzle: float = setting(
        STANDARD.nozzle,
        kinds.Number(0.2, 0.6, 0.05, "mm"),
        "Printer: Nozzle",
        "The nozzle's diameter. Walls, strokes and ribs follow from it.",
        affects_fit=True,
    )
    layer_height: float | None = setting(
        None,
        kinds.Number(0.08, 0.32, 0.01, "mm"),
        "Printer: Layer height",
        "At most three quarters of the nozzle; by default half. Floors and digits follow from it.",
        affects_fit=True,
    )
    clearance: float = setting(
        0.2,
        kinds.Number(0.1, 0.5, 0.05, "mm"),
        "Printer: Clearance",
        "The gap on each side of a sliding fit. Clicks and press fits follow from it.",
        affects_fit=True,
        per_spare=True,
    )
    assign: Mapping[str, str] = setting(
        {},
        kinds.PerFilament(kinds.Text(LONGEST_NAME, may_be_empty=False), "SPOOL"),
        "Looks: My own choice of spools",
        "Which of your spools prints a team, or the neutral parts, in place of our choice.",
        on_sheets=True,
        per_spare=True,
        first=True,
        form_help="",
    )
    shade: Mapping[str, str] = setting(
        {},
        kinds.PerFilament(kinds.Shade()),
        "Looks: Shades",
        "The shade of your spool, for previews and sheets.",
    )
    color_name: Mapping[str, str] = setting(
        {},
        kinds.PerFilament(kinds.Text(16, may_be_empty=False)),
        "Looks: Colour names",
        "What sheets and previews call a colour. Part ids and file names stay as they are.",
    )
    lang: str = setting(
        "en", kinds.Choice(languages()), "Sheets: Language", "The sheets' language."
    )
    paper: str = setting(
        "a4", kinds.Choice(tuple(PAPERS)), "Sheets: Paper", "The sheets' paper size."
    )
    format: tuple[str, ...] = setting(
        ("stl", "3mf"),
        kinds.Choices(tuple(_FORMATS), labels=_FORMATS),
        "Files: Formats",
        "The files to write.",
    )
    one_filament: bool = setting(
        False,
        kinds.Switch(),
        "Files: One filament",
        "For one spool: all parts share plates, and the rules name teams by figure.",
        on_sheets=True,
        per_spare=True,
    )
    multi_material: bool = setting(
        False,
        kinds.Switch(),
        "Files: Multi-material",
        "For a printer that changes filament: print parts in several colours.",
        per_spare=True,
        first=True,
        form_help="The lid, and any other large part that has a second colour.",
    )
    two_color_lid: bool = setting(
        False,
        kinds.Switch(),
        "Files: Two-colour lid",
        "With one nozzle: the lid gets a plate of its own, which stops for a second filament.",
        per_spare=True,
        first=True,
        form_help="The printer stops, and you change the spool by hand.",
    )
    slicer: str | None = setting(
        None,
        kinds.Choice(tuple(SLICERS), unset="The printer's own", labels=SLICERS),
        "Files: Slicer",
        f"The slicer that will open the plates; by default the printer's own, or {DEFAULT_SLICER}.",
        form_help="The program that will open the plates.",
    )
    extruders: int | None = setting(
        None,
        kinds.Number(2, 16, 1),
        "Files: Extruders",
        f"How many filaments your printer holds at once; by default its slots, or {_USUAL_SLOTS}.",
        per_spare=True,
    )

    @property
    def used_slicer(self) -> str:
        return self.slicer or (PRINTERS[self.printer].slicer if self.printer else DEFAULT_SLICER)

    @property
    def slots(self) -> int:
        """How many filaments a plate may use."""
        own = PRINTERS[self.printer].slots if self.printer else None
        return self.extruders or own or _USUAL_SLOTS

    @property
    def values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in settings_of(type(self))}

    @property
    def to_save(self) -> dict[str, Any]:
        """What a saved file or command must say to give this kit again.

        All that decides a fit is spelled out, even at its default.
        """
        if self.printer and self.bed:
            # Only a stored kit has both: it keeps the bed that its printer's entry once had.
            return replace(self, printer=None, slicer=self.used_slicer).to_save
        return {
            name: value
            for name, each in settings_of(type(self)).items()
            if each.applies_to(self.game)
            and (value := getattr(self, name)) is not None
            and (each.affects_fit or value != each.default)
        }

    @property
    def limits(self) -> PrintLimits:
        return PrintLimits(self.nozzle, self.layer_height or round(self.nozzle / 2, 4))

    def check(self) -> None:
        """Raise a `SettingError` for values that are each in range, but cannot make a kit."""
        # Imported late, so that the commands start at once.
        from rules_engine.art.fonts import check_printable

        self.check_combination()
        for name, color, label in self.own_names:
            try:
                check_printable(kinds.of_filament(Key(name), color), label)
            except InputError as error:
                raise kinds.SettingError(name, error.message, value=label) from error

    @property
    def own_names(self) -> list[tuple[str, str, str]]:
        """Each name of the user's that sheets show, after its setting and its colour."""
        spools = (("spools", name, it.label) for name, it in self.spool_colors.items() if it.label)
        return [*(("color_name", *it) for it in self.color_name.items()), *spools]

    @property
    def widest_nozzle(self) -> float:
        """The widest nozzle that these parts can be shaped for."""
        return math.inf

    def check_combination(self) -> None:
        """Raise a `SettingError` for values that rule each other out. A game adds its own rules."""
        if self.two_color_lid and self.multi_material:
            message = Message(
                "{swap} is for a printer with one spool, and {multi} colours the lid too; "
                "use one or the other",
                swap=Flag("two_color_lid"),
                multi=Flag("multi_material"),
            )
            either = {"two_color_lid": False, "multi_material": False}
            raise kinds.SettingError("two_color_lid", message, either, value=True)
        thickest, layer = round(THICKEST_LAYER * self.nozzle, 4), self.limits.layer
        if layer > thickest:
            finest = math.ceil(layer / THICKEST_LAYER * 20 - 1e-6) / 20
            fixes = {"layer_height": math.floor(thickest * 100 + 1e-6) / 100}
            ways: Flag | Message = at_most("layer_height", thickest)
            if finest <= self.widest_nozzle:
                fixes["nozzle"] = finest
                ways = Message("{first}, or {last}", first=ways, last=at_least("nozzle", finest))
            message = Message(
                "{name} {layer:g} is too thick for a {nozzle:g} mm nozzle; use {ways}",
                name=Key("layer_height"),
                layer=layer,
                nozzle=self.nozzle,
                ways=ways,
            )
            raise kinds.SettingError("layer_height", message, fixes, value=layer)

    @property
    def title(self) -> str:
        return GAMES[self.game].title

    @property
    def lettering(self) -> str:
        return self.title if self.lid_text is None else self.lid_text

    @property
    def print_bed(self) -> Bed:
        if self.bed:
            return Bed.from_setting(self.bed)
        return PRINTERS[self.printer].bed if self.printer else DEFAULT_BED

    @property
    def palette(self) -> Palette:
        return customised(self.shade, self.color_name)

    @property
    def needs_dark(self) -> bool:
        """Whether some part has dark details, for which a spool is set aside."""
        return False

    @cached_property
    def multicolor_spools(self) -> SpoolChoice:
        """For multi-material plates, which `--one-filament` leaves as they are."""
        if self.spools:
            spools = spool_colors(self.spools, self.palette)
            return choose_spools(spools, self.assign, self.palette, self.needs_dark)
        if self.assign:
            message = Message(
                "{name} chooses among your spools; list them in {spools}",
                name=Key("assign"),
                spools=Flag("spools"),
            )
            raise kinds.SettingError("assign", message, {"assign": None}, value=self.assign)
        return own_spools(self.palette)

    @cached_property
    def spool_choice(self) -> SpoolChoice:
        """Which spool prints what. Raises `SettingError` if the spools cannot make the kit."""
        if self.one_filament and self.spools:
            message = Message(
                "{one} is for a single spool, and {spools} lists yours; use one or the other",
                one=Flag("one_filament"),
                spools=Flag("spools"),
            )
            fixes = {"one_filament": False, "spools": None}
            raise kinds.SettingError("spools", message, fixes, value=self.spools)
        return one_spool(self.palette) if self.one_filament else self.multicolor_spools

    @property
    def spool_colors(self) -> Palette:
        """Every spool that a plate may name."""
        return {**self.multicolor_spools.spools, **self.spool_choice.spools}

    @property
    def printed_palette(self) -> Palette:
        """Each team in the shade of the spool that prints it."""
        printed = {name: self.spool_choice.color(name).shade for name in FILAMENTS}
        return {n: replace(it, shade=printed.get(n, it.shade)) for n, it in self.palette.items()}

    @property
    def names_teams_by_figure(self) -> bool:
        """Whether the printed teams share a colour or have another, so that it cannot name them."""
        return not self.spool_choice.keeps_team_colors(self.palette)

    @property
    def sheet_options(self) -> SheetOptions:
        if not GAMES[self.game].has_figures:
            return SheetOptions(self.lang, self.paper, self.palette)
        by_figure = self.names_teams_by_figure
        return SheetOptions(self.lang, self.paper, self.printed_palette, by_figure=by_figure)
