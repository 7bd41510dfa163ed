"""What is known about one setting. The flags, the TOML file, the manual and the form read it."""

from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from parts.settings import kinds
from parts.settings.mentions import Key
from parts.settings.spools import Spools
from rules_engine.errors import InputError


@dataclass(frozen=True)
class Setting:
    name: str
    default: object
    type: kinds.ValueType
    #: The heading that it stands under in the form, and its name there.
    section: str
    label: str
    help: str
    #: The one game that it matters to, if not to all.
    game: str | None
    #: Whether parts made with two values of it may not fit each other.
    affects_fit: bool
    #: Whether the sheets show it, so that it is a flag of theirs too. A shared setting says how
    #: the teams are printed, so only a game with figures takes it.
    on_sheets: bool
    #: Whether it is one that only the paper edition needs, and so a flag of that command.
    on_paper: bool
    #: Whether, given with `--part`, it is for those spares alone and leaves their kit as it is.
    per_spare: bool
    #: For a game's own setting, the one that it is listed after.
    after: str | None
    #: Whether everyone chooses it, so that the form shows it first.
    first: bool
    #: What the form says about it, where `help` speaks of the command line.
    form_help: str | None
    #: Another setting, and the value that it must have for the form to show this one.
    shown_with: tuple[str, str] | None

    @property
    def key(self) -> str:
        """The name in a flag or a TOML file."""
        return str(Key(self.name))

    @property
    def repeatable(self) -> bool:
        return isinstance(self.type, kinds.Choices | kinds.PerFilament | Spools)

    @property
    def entry_type(self) -> kinds.ValueType:
        """The type of each entry of a table; for any other setting, its own."""
        return self.type.each if isinstance(self.type, kinds.PerFilament) else self.type

    def applies_to(self, game: str) -> bool:
        """Return whether it is a shared setting, or one of this game's own."""
        return self.game in (None, game)

    def read(self, value: object) -> object:
        """The value in its stored form. Raises a `SettingError` if it is invalid.

        An empty value clears a setting that may be unset. An empty text is a value of its own.
        """
        is_empty = value in ("", [], [""], ("",))
        if is_empty and self.default in (None, (), {}) and not isinstance(self.type, kinds.Text):
            return self.default
        try:
            return self.type.read(Key(self.name), value)
        except InputError as error:
            fixes = {self.name: error.nearest} if isinstance(error, kinds.NearMissError) else {}
            raise kinds.SettingError(self.name, error.message, fixes, value=value) from None

    def is_path(self, value: Any, folder: Path = Path()) -> bool:
        """Whether this value, or entry, names a file, which is looked for from this folder."""
        kind = self.entry_type
        return bool(value) and isinstance(kind, kinds.File) and kind.is_path(value, folder)


def setting(
    default: object,
    kind: kinds.ValueType,
    label: str,
    help: str,
    *,
    game: str | None = None,
    affects_fit: bool = False,
    on_sheets: bool = False,
    on_paper: bool = False,
    per_spare: bool = False,
    after: str | None = None,
    first: bool = False,
    form_help: str | None = None,
    shown_with: tuple[str, str] | None = None,
) -> Any:
    """A field of a settings class. `label` is the section and the name: `Looks: Shades`."""
    section, name = label.split(": ")
    described = {"default": default, "type": kind, "section": section, "label": name, "help": help}
    described |= {"game": game, "affects_fit": affects_fit, "on_sheets": on_sheets, "after": after}
    described |= {"per_spare": per_spare, "on_paper": on_paper}
    described |= {"first": first, "form_help": form_help, "shown_with": shown_with}
    if isinstance(default, dict):
        return field(default_factory=dict, metadata=described)
    return field(default=default, metadata=described)


def settings_of(holder: type) -> dict[str, Setting]:
    """Those of a settings class, by name, in the order in which they are listed."""
    unordered = [Setting(entry.name, **entry.metadata) for entry in fields(holder)]

    def following(name: str | None) -> list[Setting]:
        direct = (each for each in unordered if each.after == name)
        return [found for each in direct for found in (each, *following(each.name))]

    return {each.name: each for each in following(None)}
