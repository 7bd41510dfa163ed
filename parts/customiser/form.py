"""The form's fields, from the one definition of the settings."""

import base64
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from parts.customiser.words import Words
from parts.planning.design import design_of
from parts.settings import kinds
from parts.settings.hardware.printers import PRINTERS, PrinterChoice
from parts.settings.registry import SETTINGS, AllSettings
from parts.settings.setting import Setting
from parts.settings.shared import Settings
from parts.settings.spools import COMMON_SPOOLS, spool_colors
from rules_engine.art.picture import Picture
from rules_engine.base.palette import COLORS, PALETTE
from rules_engine.games import GAMES

FIRST = ""
#: The page's own question, which is no setting: whether the printer has a filament changer.
CHANGER = "changer"
#: The settings that choose a look, and whether their looks are for a printer with a changer.
LOOKS = {"details": True, "multi_material": True, "two_color_lid": False}
#: By widget, the endings of the files that go to its field wherever they are dropped.
ENDINGS = {
    "picture": "svg png jpg jpeg webp heic heif",
    "font": "ttf otf ttc woff woff2",
    "file": "csv tsv xlsx xls ods",
}
#: The keys of all that takes a file.
FILE_KEYS = {
    key
    for name, it in SETTINGS.items()
    if isinstance(it.entry_type, kinds.File)
    for key in ([name] if it.entry_type is it.type else [f"{name}.{team}" for team in COLORS])
}
#: Among the first fields, these lead. The printer decides most of the kit.
_LEADING = ("printer", "bedsize", "pictures", "switch", "spools", "assign")


def image_address(picture: Picture) -> str:
    kind = "png" if picture.format == "png" else "svg+xml"
    return f"data:image/{kind};base64,{base64.b64encode(picture.data).decode()}"


@dataclass(frozen=True)
class Field:
    setting: Setting

    @property
    def widget(self) -> str:
        kind = self.setting.type
        if self.setting.name == "assign":
            return "assign"
        if isinstance(kind, kinds.PerTeam):
            # What describes a team's file stands on that team's tile.
            return "on-tiles" if kind.describes else "tiles"
        if isinstance(kind, kinds.PerFilament):
            return "shades" if isinstance(kind.each, kinds.Shade) else "names"
        if isinstance(kind, PrinterChoice):
            return "printer"
        if isinstance(kind, kinds.Choice) and self.setting.first:
            return "pictures"
        return "number" if isinstance(kind, kinds.Number) else type(kind).__name__.lower()

    @property
    def help(self) -> str:
        return self.setting.help if self.setting.form_help is None else self.setting.form_help

    @property
    def has_test_sheet(self) -> bool:
        return any(self.setting.name in design_of(game).test_sheets for game in GAMES)

    @property
    def example(self) -> Path | None:
        """The built-in file that a user's own file replaces."""
        game = self.setting.game
        return design_of(game).examples.get(self.setting.name) if game else None

    @property
    def measures(self) -> list[str]:
        """The other ways to give its number, by their tables in the game's texts."""
        if not (game := self.setting.game):
            return []
        return list(design_of(game).measures(AllSettings(game=game)).get(self.setting.name, ()))

    @property
    def described_by(self) -> list[Setting]:
        """The tables that say more about each of its entries."""
        own = self.setting.name
        tables = (it for it in SETTINGS.values() if isinstance(it.type, kinds.PerTeam))
        return [it for it in tables if getattr(it.type, "describes", None) == own]

    def picture(self, choice: str) -> str:
        """The kit with this choice, as the address of an image."""
        values: dict[str, Any] = {"game": self.setting.game, self.setting.name: choice}
        design = design_of(values["game"])
        return image_address(design.choice_picture(AllSettings(**values), self.setting.name))


def sections() -> dict[str, list[Field]]:
    """The fields under each heading. Those that everyone fills in come `FIRST`."""
    fields: dict[str, list[Field]] = {FIRST: []}
    for setting in SETTINGS.values():
        fields.setdefault(FIRST if setting.first else setting.section, []).append(Field(setting))
    fields[FIRST].sort(key=lambda field: [*_LEADING, field.widget].index(field.widget))
    return fields


def as_typed(value: object) -> str:
    """A setting's value as its control holds it."""
    if isinstance(value, bool):
        return "true" if value else ""
    if isinstance(value, tuple):
        return ",".join(value)
    if isinstance(value, float):
        return f"{value:g}"
    return "" if value is None else str(value)


def form_state(named: Mapping[str, Any]) -> dict[str, str]:
    """What each control holds when these settings are named, and the rest are not."""
    state = {CHANGER: ""}
    for name, setting in SETTINGS.items():
        value, widget = named.get(name, setting.default), Field(setting).widget
        if widget == "shades":
            state |= {f"{name}.{c}": value.get(c, usual.shade) for c, usual in PALETTE.items()}
        elif widget in ("names", "assign"):
            state |= {f"{name}.{color}": value.get(color, "") for color in PALETTE}
        elif widget in ("tiles", "on-tiles"):
            typed = {team: it for team, it in value.items() if not setting.is_path(it)}
            state |= {f"{name}.{team}": typed.get(team, "") for team in COLORS}
        else:
            state[name] = "" if setting.is_path(value) else as_typed(value)
        if widget == "text":
            state[f"{name}.blank"] = as_typed(value == "")
    return state


def team_pictures(settings: Settings) -> dict[str, str]:
    """For the teams' tiles: the address of each one's image."""
    pictures = design_of(settings.game).team_pictures(settings)
    return {team: image_address(it) for team, it in pictures.items()}


def spool_list(words: Words) -> list[dict[str, str]]:
    """The spools that are offered."""
    return [
        {"name": it.name, "label": words.spool(it.name), "shade": it.shade}
        for it in spool_colors(COMMON_SPOOLS, PALETTE)
    ]


def printer_list() -> list[dict[str, Any]]:
    """Each printer, with all the words by which it may be searched for."""
    return [
        {"id": name, "name": it.name, "bed": str(it.bed), "words": " ".join((name, *it.spellings))}
        | {"takesChanger": bool(it.slots)}
        for name, it in PRINTERS.items()
    ]
