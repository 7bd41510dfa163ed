"""What the form holds, read into a plan, or into an error and its fixes for each wrong field."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from typing import Any

from parts.customiser.form import as_typed
from parts.customiser.messages import error_text, fix_label
from parts.customiser.uploads import OwnFile
from parts.customiser.words import Words
from parts.lettering import installed_fonts
from parts.planning.plan import KitPlan, make_plan
from parts.settings import kinds
from parts.settings.kinds import SettingError
from parts.settings.merging import settings_from
from parts.settings.registry import SETTINGS, read_values
from parts.settings.shared import Settings
from rules_engine.base.input_notes import Note
from rules_engine.base.names import quoted
from rules_engine.base.palette import PALETTE
from rules_engine.errors import InputError, Message, MultipleInputError, raise_all

#: The field of an error that belongs to no one setting.
WHOLE_FORM = ""
#: The kinds of value that a click may reset, since little typing is lost by it.
_RESETTABLE = (kinds.Number, kinds.Choice, kinds.BedSize)


def _read_field(name: str, value: object) -> dict[str, Any]:
    try:
        values = read_values({name: value})
    except SettingError as error:
        setting = SETTINGS[error.setting]
        if not error.fixes and isinstance(setting.type, _RESETTABLE):
            error.fixes = {setting.name: setting.default}
        raise
    for key, text in values.items():
        if SETTINGS[key].is_path(text):
            message = Message("the page takes no file by its name; use the button to choose it")
            raise SettingError(key, message, value=text)
        if text and isinstance(SETTINGS[key].type, kinds.Font):
            installed_fonts.find(text)
    return values


@dataclass(frozen=True)
class Order:
    typed: Mapping[str, object]
    #: By setting. A bare name stands for a file that the server does not have.
    files: Mapping[str, OwnFile | str] = field(default_factory=dict)

    def _values(self) -> dict[str, Any]:
        values: dict[str, Any] = {}
        errors = []
        for name, value in self.typed.items():
            try:
                values = read_values(values | _read_field(name, value))
            except InputError as error:
                errors.append(error)
        for name, file in self.files.items():
            if isinstance(file, OwnFile):
                values[name] = str(file.path)
            else:
                template = "these settings need your file {file}; choose it again"
                message = Message(template, file=quoted(file))
                errors.append(SettingError(name, message, {name: None}, value=file))
        raise_all(errors)
        if "shade" in values:
            values["shade"] = {n: s for n, s in values["shade"].items() if s != PALETTE[n].shade}
        game = values.get("game", Settings.game)
        return {name: value for name, value in values.items() if SETTINGS[name].applies_to(game)}

    @property
    def _own_files(self) -> dict[str, OwnFile]:
        return {name: file for name, file in self.files.items() if isinstance(file, OwnFile)}

    def plan(self) -> KitPlan:
        """The plan of the whole kit. Raises an `InputError` if the settings cannot make one."""
        plan = make_plan(settings_from(self._values()))
        plan.design.check_sheets(plan.settings)
        return plan

    def to_save(self, plan: KitPlan) -> dict[str, Any]:
        """What a command or a settings file says to give this kit."""
        names = {setting: file.name for setting, file in self._own_files.items()}
        return {name: names.get(name, value) for name, value in plan.settings.to_save.items()}

    def _at_its_field(self, error: InputError) -> SettingError:
        if isinstance(error, SettingError):
            return error
        # The readers of files know no settings, but their errors name the file.
        for setting, file in self._own_files.items():
            if str(file.path) in str(error):
                return SettingError(setting, error.message, {setting: None}, value=file.name)
        return SettingError(WHOLE_FORM, error.message)

    def _by_field(self, error: InputError) -> dict[str, SettingError]:
        errors = error.errors if isinstance(error, MultipleInputError) else [error]
        return {each.setting: each for each in map(self._at_its_field, errors)}

    def _errors_with(self, name: str, value: object) -> dict[str, SettingError]:
        """The errors by field, once this setting has this value."""
        files = {setting: file for setting, file in self.files.items() if setting != name}
        changed = replace(self, typed={**self.typed, name: value}, files=files)
        try:
            changed.plan()
        except InputError as error:
            return changed._by_field(error)
        return {}

    def notes_by_field(self, notes: Sequence[Note], words: Words) -> dict[str, list[str]]:
        """For the page: each note on a file, under the setting that the file was chosen for."""
        return {
            setting: [
                error_text(it.message, {path: file.name}, words) for it in notes if path in it
            ]
            for setting, file in self._own_files.items()
            for path in [str(file.path)]
        }

    def _working_fixes(self, error: SettingError, others: Set[str]) -> Iterator[tuple[str, object]]:
        """Yield the fixes that leave errors only in `others`, the other invalid fields."""
        own = error.setting
        for name, first in error.fixes.items():
            value, left, allowed = first, self._errors_with(name, first), others
            if name == own and left:
                # An unreadable value hides the errors that the kit would have without it.
                allowed = others | (self._errors_with(own, None).keys() - {own})
                # The nearest scale in range may not fit the bed, and that error has one that does.
                if own in left and (better := left[own].fixes.get(own)):
                    value, left = better, self._errors_with(own, better)
            if left.keys() <= allowed:
                yield name, value

    def explained(self, error: InputError, words: Words) -> dict[str, Any]:
        """For the page: each field's message, and those of its fixes that were tried and work."""
        errors = self._by_field(error)
        names = {str(file.path): file.name for file in self._own_files.values()}
        texts = {wrong: error_text(each.message, names, words) for wrong, each in errors.items()}
        fixes = {
            wrong: [
                {"setting": name, "value": as_typed(value), "label": fix_label(name, value, words)}
                for name, value in self._working_fixes(each, errors.keys() - {wrong})
            ]
            for wrong, each in errors.items()
        }
        lost = [name for name in self.files if name not in self._own_files]
        return {"errors": texts, "mends": fixes, "lost": lost}
