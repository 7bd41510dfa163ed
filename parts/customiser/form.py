"""The form's fields, from the one definition of the settings, and their values read back."""

from collections.abc import Mapping
from typing import Any

from parts.settings import kinds
from parts.settings.kinds import SettingError
from parts.settings.printers import PrinterChoice
from parts.settings.registry import SETTINGS, AllSettings, read_values
from parts.settings.setting import Setting
from rules_engine.base.palette import PALETTE
from rules_engine.errors import InputError

#: No request may name a file, so these come only from the command that started the server.
FILE_SETTINGS = tuple(name for name, s in SETTINGS.items() if isinstance(s.type, kinds.File))
#: What a refusal that belongs to no one field is filed under.
WHOLE_FORM = ""


class FormError(InputError):
    def __init__(self, messages: Mapping[str, str]) -> None:
        super().__init__("\n".join(messages.values()))
        self.messages = messages

    @classmethod
    def of(cls, error: InputError) -> "FormError":
        name = error.setting if isinstance(error, SettingError) else WHOLE_FORM
        return cls({name: str(error)})


def _widget(setting: Setting) -> str:
    kind = setting.type
    if isinstance(kind, kinds.PerFilament):
        return "shades" if isinstance(kind.each, kinds.Shade) else "names"
    if isinstance(kind, PrinterChoice):
        return "choice"
    return type(kind).__name__.lower()


def sections(named: Mapping[str, Any]) -> dict[str, list[dict[str, Any]]]:
    """The fields under each heading, showing what the command line named."""
    values = AllSettings(**named).values
    # Left open, it follows the printer that is chosen on the page.
    values["slicer"] = named.get("slicer")
    values["shade"] = {name: color.shade for name, color in AllSettings(**named).palette.items()}
    fields: dict[str, list[dict[str, Any]]] = {}
    for name, setting in SETTINGS.items():
        if name not in FILE_SETTINGS:
            field = {"setting": setting, "widget": _widget(setting), "value": values[name]}
            fields.setdefault(setting.section, []).append(field)
    return fields


def read_form(typed: Mapping[str, object]) -> dict[str, Any]:
    """Checked values, or a `FormError` with a message for each field that is wrong."""
    values: dict[str, Any] = {}
    messages = {}
    for name, value in typed.items():
        try:
            checked = read_values({name: value})
            if any(key in FILE_SETTINGS for key in checked):
                raise InputError(f"the page takes no file; start the server with --{name} FILE")
            values = read_values(values | checked)
        except InputError as error:
            messages[name if name in SETTINGS else WHOLE_FORM] = str(error)
    if messages:
        raise FormError(messages)
    if "shade" in values:
        values["shade"] = {n: s for n, s in values["shade"].items() if s != PALETTE[n].shade}
    return values
