"""What the form holds, read into a plan, or refused field by field with what would mend it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from parts.customiser.form import as_typed
from parts.customiser.uploads import OwnFile
from parts.customiser.wording import in_page_words, mend_label
from parts.kit.request import Request, plan_for
from parts.lettering import installed_fonts
from parts.planning.plan import KitPlan
from parts.settings import kinds
from parts.settings.kinds import NearMissError, SettingError
from parts.settings.registry import SETTINGS, read_values
from parts.settings.shared import Settings
from rules_engine.base.names import quoted
from rules_engine.base.palette import PALETTE
from rules_engine.errors import InputError

#: What a refusal that belongs to no one field is filed under.
WHOLE_FORM = ""
#: The kinds of value that a click may replace, since little typing is lost by it.
_MENDABLE = (kinds.Number, kinds.Choice, kinds.BedSize)


class FormError(InputError):
    def __init__(self, *faults: SettingError) -> None:
        super().__init__("\n".join(map(str, faults)))
        self.faults = {fault.setting: fault for fault in faults}


def _read_field(name: str, value: object) -> dict[str, Any]:
    setting = SETTINGS.get(name)
    if setting and isinstance(setting.type, _MENDABLE) and value is not None:
        try:
            return {name: setting.type.read(setting.key, value)}
        except InputError as error:
            better = error.nearest if isinstance(error, NearMissError) else setting.default
            raise SettingError(name, str(error), {name: better}) from error
    values = read_values({name: value})
    for key, text in values.items():
        if SETTINGS[key].is_path(text):
            raise InputError("the page takes no file by its name; use the button to choose it")
        if isinstance(SETTINGS[key].type, kinds.Font):
            installed_fonts.find(text)
    return values


@dataclass(frozen=True)
class Order:
    typed: Mapping[str, object]
    #: By setting. A bare name stands for a file that the server does not have.
    files: Mapping[str, OwnFile | str] = field(default_factory=dict)

    def _values(self) -> dict[str, Any]:
        values: dict[str, Any] = {}
        faults = []
        for name, value in self.typed.items():
            try:
                values = read_values(values | _read_field(name, value))
            except SettingError as error:
                faults.append(error)
            except InputError as error:
                faults.append(SettingError(name if name in SETTINGS else WHOLE_FORM, str(error)))
        for name, file in self.files.items():
            if isinstance(file, OwnFile):
                values[name] = str(file.path)
            else:
                message = f"these settings need your file {quoted(file)}; choose it again"
                faults.append(SettingError(name, message, {name: None}))
        if faults:
            raise FormError(*faults)
        if "shade" in values:
            values["shade"] = {n: s for n, s in values["shade"].items() if s != PALETTE[n].shade}
        games = (None, values.get("game", Settings.game))
        return {name: value for name, value in values.items() if SETTINGS[name].game in games}

    @property
    def _own_files(self) -> dict[str, OwnFile]:
        return {name: file for name, file in self.files.items() if isinstance(file, OwnFile)}

    def refusal(self, error: InputError) -> FormError:
        """The error at its field, with each file under the name that the user knows."""
        fault = error if isinstance(error, SettingError) else SettingError(WHOLE_FORM, str(error))
        name, message, mends = fault.setting, str(fault), fault.mends
        for setting, file in self._own_files.items():
            if str(file.path) in message and name == WHOLE_FORM:
                name, mends = setting, {setting: None}
            message = message.replace(str(file.path), file.name)
        return FormError(SettingError(name, message, mends))

    def plan(self) -> KitPlan:
        """Or a `FormError`."""
        values = self._values()
        try:
            return plan_for(Request(values), None)[0]
        except InputError as error:
            raise self.refusal(error) from error

    def to_save(self, plan: KitPlan) -> dict[str, Any]:
        """What a command or a settings file says to give this kit."""
        names = {setting: file.name for setting, file in self._own_files.items()}
        return {name: names.get(name, value) for name, value in plan.settings.to_save.items()}

    def _is_mended(self, error: FormError, fault: str, name: str, value: object) -> bool:
        """Whether this value leaves only the other faults."""
        files = {setting: file for setting, file in self.files.items() if setting != name}
        try:
            replace(self, typed={**self.typed, name: value}, files=files).plan()
        except FormError as left:
            return set(left.faults) <= set(error.faults) - {fault}
        return True

    def explained(self, error: FormError) -> dict[str, Any]:
        """For the page: each field's message, and the values that were tried and do mend it."""
        errors = {name: in_page_words(str(fault)) for name, fault in error.faults.items()}
        mends = {
            refused: [
                {"setting": name, "value": as_typed(value), "label": mend_label(name, value)}
                for name, value in fault.mends.items()
                if self._is_mended(error, refused, name, value)
            ]
            for refused, fault in error.faults.items()
        }
        lost = [name for name in self.files if name not in self._own_files]
        return {"errors": errors, "mends": mends, "lost": lost}
