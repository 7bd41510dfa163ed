"""Every setting, once. The flags, the TOML file, the reference page and the form come from here."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from parts import setting_types as types
from parts.printing.printers import DEFAULT_BED, PRINTERS, Area, Bed
from rules_engine.errors import InputError
from rules_engine.games import GAMES
from rules_engine.names import choose
from rules_engine.palette import FILAMENTS, Palette, customised
from rules_engine.plouf.rule_sets import RULE_SETS
from rules_engine.sheets.options import PAPERS, SheetOptions, languages


@dataclass(frozen=True)
class Setting:
    name: str
    default: object
    type: types.ValueType
    #: The heading that it stands under, and its name there, in the form and the manual.
    section: str
    label: str
    help: str
    #: The one game that it matters to, if not to all.
    game: str | None
    #: Whether parts made with two values of it may not fit each other.
    affects_fit: bool

    @property
    def key(self) -> str:
        """The name in a flag or a TOML file."""
        return self.name.replace("_", "-")

    @property
    def repeatable(self) -> bool:
        return isinstance(self.type, types.Choices | types.PerFilament)


def _setting(
    default: object,
    kind: types.ValueType,
    label: str,
    help: str,
    game: str | None = None,
    affects_fit: bool = False,
) -> Any:
    section, name = label.split(": ")
    described = {"default": default, "type": kind, "section": section, "label": name, "help": help}
    described |= {"game": game, "affects_fit": affects_fit}
    if isinstance(default, dict):
        return field(default_factory=dict, metadata=described)
    return field(default=default, metadata=described)


@dataclass(frozen=True)
class Settings:
    game: str = _setting(
        "plouf", types.Choice(tuple(GAMES)), "Game: Game", "The game to make.", affects_fit=True
    )
    rules: str = _setting(
        "classic",
        types.Choice(tuple(RULE_SETS)),
        "Game: Rule set",
        "The rule set that the board and the rule sheet are for; open-board has one more seat.",
        game="plouf",
        affects_fit=True,
    )
    lid_text: str | None = _setting(
        None,
        types.Text(120, lines=2),
        "Looks: Lid text",
        "The lid's lettering, by default the game's name. A typed \\n breaks the line.",
    )
    lid_font: str | None = _setting(
        None,
        types.File("a TrueType or OpenType file"),
        "Looks: Lid font",
        "A font of your own for the lid.",
    )
    printer: str | None = _setting(
        None,
        types.Choice(tuple(PRINTERS)),
        "Printer: Printer",
        "The printer whose bed the plates are laid out for.",
    )
    bed: str | None = _setting(
        None,
        types.BedSize(),
        "Printer: Bed",
        f"The bed of any other printer; with neither, {DEFAULT_BED}.",
    )
    scale: float = _setting(
        1.0,
        types.Number(0.75, 1.5, 0.01),
        "Game: Scale",
        "The size of the pieces. Walls, strokes and gaps keep their size.",
        game="plouf",
        affects_fit=True,
    )
    clearance: float = _setting(
        0.2,
        types.Number(0.1, 0.5, 0.05, "mm"),
        "Printer: Clearance",
        "The gap on each side of a sliding fit. The inserts' tighter fit follows from it.",
        affects_fit=True,
    )
    coins: str = _setting(
        "insert",
        types.Choice(("insert", "paint")),
        "Game: Coins",
        "Whether a coin takes a coloured insert or has a well for paint.",
        game="plouf",
        affects_fit=True,
    )
    deck: str | None = _setting(
        None, types.File("a CSV file"), "Game: Deck", "A deck of your own.", game="plumbs"
    )
    card_thickness: float = _setting(
        0.32,
        types.Number(0.1, 1.0, 0.01, "mm", named={"sleeved": 0.65}),
        "Game: Card thickness",
        "The thickness of one card, which sets the depth of the box.",
        game="plumbs",
        affects_fit=True,
    )
    shade: Mapping[str, str] = _setting(
        {},
        types.PerFilament(types.Shade()),
        "Looks: Shades",
        "The shade of your spool, for previews and sheets.",
    )
    color_name: Mapping[str, str] = _setting(
        {},
        types.PerFilament(types.Text(16, may_be_empty=False)),
        "Looks: Colour names",
        "What sheets and previews call a colour. Part ids and file names stay as they are.",
    )
    lang: str = _setting(
        "en", types.Choice(languages()), "Sheets: Language", "The sheets' language."
    )
    paper: str = _setting(
        "a4", types.Choice(tuple(PAPERS)), "Sheets: Paper", "The sheets' paper size."
    )
    format: tuple[str, ...] = _setting(
        ("stl", "3mf"),
        types.Choices(("stl", "3mf", "step")),
        "Files: Formats",
        "The files to write.",
    )
    one_filament: bool = _setting(
        False,
        types.Switch(),
        "Files: One filament",
        "Pack all parts onto shared plates, for one spool.",
    )
    multi_material: bool = _setting(
        False,
        types.Switch(),
        "Files: Multi-material",
        "Also write assembled multi-colour 3MF files.",
    )
    slicer: str = _setting(
        "prusa",
        types.Choice(("prusa", "bambu", "orca", "cura")),
        "Files: Slicer",
        "The slicer that will open the multi-colour files.",
    )
    extruders: int = _setting(
        len(FILAMENTS),
        types.Number(2, 16, 1),
        "Files: Extruders",
        "How many filaments a multi-colour plate may use; with fewer, the coins take more plates.",
    )

    @property
    def chosen(self) -> dict[str, Any]:
        """Those that are not at their default."""
        return {n: v for n, s in SETTINGS.items() if (v := getattr(self, n)) != s.default}

    @property
    def title(self) -> str:
        return GAMES[self.game].title

    @property
    def lettering(self) -> str:
        return self.title if self.lid_text is None else self.lid_text

    @property
    def print_bed(self) -> Bed:
        if self.bed:
            width, depth, *height = map(float, self.bed.split("x"))
            return Bed(Area(0, 0, width, depth), height[0] if height else None)
        return PRINTERS[self.printer] if self.printer else DEFAULT_BED

    @property
    def palette(self) -> Palette:
        return customised(self.shade, self.color_name)

    @property
    def sheet_options(self) -> SheetOptions:
        return SheetOptions(self.lang, self.paper, self.palette)


SETTINGS = {entry.name: Setting(entry.name, **entry.metadata) for entry in fields(Settings)}
_OTHER_SPELLINGS = {"colour_name": "color_name", "shades": "shade", "language": "lang"}


def read_values(typed: Mapping[str, object]) -> dict[str, Any]:
    """Check the settings that someone named, and report every fault at once."""
    values: dict[str, Any] = {}
    faults = []
    for key, value in typed.items():
        try:
            spelling = key.strip().casefold().replace("-", "_")
            name = _OTHER_SPELLINGS.get(spelling) or choose(
                "setting", key, (setting.key for setting in SETTINGS.values())
            ).replace("-", "_")
            if name in values:
                raise InputError(f"{SETTINGS[name].key} is given twice; keep one")
            if value is not None:
                values[name] = SETTINGS[name].type.read(SETTINGS[name].key, value)
        except InputError as error:
            faults.append(str(error))
    if "printer" in values and "bed" in values:
        faults.append(f"printer {values['printer']} has a bed of its own; give printer or bed")
    if faults:
        raise InputError("\n".join(faults))
    return values


def overlay(*layers: Mapping[str, Any]) -> dict[str, Any]:
    """Checked values merged so that later layers win."""
    merged: dict[str, Any] = {}
    for layer in layers:
        if "printer" in layer or "bed" in layer:
            merged = {key: value for key, value in merged.items() if key not in ("printer", "bed")}
        for name, value in layer.items():
            merged[name] = {**merged.get(name, {}), **value} if isinstance(value, dict) else value
    return merged
