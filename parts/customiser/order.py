"""What the form holds, read into a plan, or into an error and its fixes for each wrong field."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from parts.customiser.form import as_typed
from parts.customiser.messages import error_text, fix_label, mentioned
from parts.customiser.uploads import OwnFile
from parts.customiser.words import Words
from parts.kit.meshes import RebuildNeededError
from parts.lettering import installed_fonts
from parts.planning.dependencies import inputs_of, only_inputs
from parts.planning.design import design_of
from parts.planning.plan import KitPlan, make_plan
from parts.settings import kinds
from parts.settings.input_keys import files_in, value_at, with_entries
from parts.settings.kinds import SettingError
from parts.settings.merging import settings_from
from parts.settings.registry import SETTINGS, read_values
from parts.settings.shared import Settings
from parts.storage.stored_kit import StoredKit
from rules_engine.base.input_notes import Note
from rules_engine.base.names import quoted
from rules_engine.base.palette import PALETTE
from rules_engine.errors import InputError, Message, MultipleInputError, raise_all
from rules_engine.files.paths import is_file

#: The field of an error that belongs to no one setting.
WHOLE_FORM = ""
#: The kinds of value that a click may reset, since little typing is lost by it.
_RESETTABLE = (kinds.Number, kinds.Choice, kinds.BedSize)
#: Stands in for a wrong printer or bed, so that no other field is blamed for the size of a part.
_LARGEST_BED = f"{kinds.BedSize.high}x{kinds.BedSize.high}"


def _read_field(name: str, value: object, kit: StoredKit) -> dict[str, Any]:
    try:
        values = read_values({name: value})
    except SettingError as error:
        setting = SETTINGS[error.setting]
        if not error.fixes and isinstance(setting.type, _RESETTABLE):
            error.fixes = {setting.name: setting.default}
        raise
    for key, text in files_in(values).items():
        message = Message("the page takes no file by its name; use the button to choose it")
        raise SettingError(key, message, value=text)
    for key, text in values.items():
        if isinstance(SETTINGS[key].type, kinds.Font) and text not in (
            None,
            kit.made_with.get(key),
        ):
            installed_fonts.find(text)
    return values


@dataclass(frozen=True)
class Order:
    typed: Mapping[str, object]
    #: By key. A bare name stands for a file that the server does not have.
    files: Mapping[str, OwnFile | str] = field(default_factory=dict)
    #: The kit that the page has open, if any.
    kit: StoredKit = field(default_factory=StoredKit)

    def _values(self) -> dict[str, Any]:
        values: dict[str, Any] = {}
        errors = []
        for name, value in self.typed.items():
            try:
                values = read_values(values | _read_field(name, value, self.kit))
            except InputError as error:
                errors.append(error)
        for name, file in self.files.items():
            if isinstance(file, OwnFile):
                values = with_entries(values, {name: str(file.path)})
            else:
                template = "these settings need your file {file}; choose it again"
                message = Message(template, file=quoted(file))
                errors.append(SettingError(name, message, {name: None}, value=file))
        raise_all(errors)
        for name, table in values.items():
            if isinstance(kind := SETTINGS[name].type, kinds.PerTeam) and kind.describes:
                # The form keeps the name of a drawing that was removed, and hides it.
                described = values.get(kind.describes, ())
                values[name] = {team: it for team, it in table.items() if team in described}
        if "shade" in values:
            values["shade"] = {n: s for n, s in values["shade"].items() if s != PALETTE[n].shade}
        stored = self.kit.made_with
        if stored.get("printer") and stored["printer"] == values.get("printer"):
            # A kit keeps the bed that its printer's entry once had.
            values["bed"] = stored.get("bed")
        game = values.get("game", Settings.game)
        return {name: value for name, value in values.items() if SETTINGS[name].applies_to(game)}

    @property
    def _own_files(self) -> dict[str, OwnFile]:
        return {name: file for name, file in self.files.items() if isinstance(file, OwnFile)}

    def plan(self) -> KitPlan:
        """The plan of the whole kit. Raises an `InputError` if the settings cannot make one."""
        settings = checked = settings_from(self._values())
        if self.kit:
            # What is stored needs no input, which may be gone.
            made_from, stored = design_of(settings.game).made_from, self.kit.made_with
            values = settings.values
            changed = (it for it in made_from if value_at(values, it) != value_at(stored, it))
            remade = (thing for name in changed for thing in made_from[name])
            checked = only_inputs(settings, inputs_of(settings, remade))
        plan = make_plan(checked)
        plan.design.check_sheets(checked)
        return replace(plan, settings=settings)

    def printed(self) -> Settings:
        """For spares: the open kit's own settings, whatever the form says, and even if it is wrong.

        The form only supplies a file that the kit lacks. A spare comes as a plate and as an STL.
        """
        values = self.kit.made_with or self.plan().settings.values
        lost = [key for key, it in files_in(values).items() if not is_file(Path(it))]
        typed = {name: it for name, it in self.typed.items() if name in ("game", *lost)}
        files = {key: it for key, it in self._own_files.items() if key in lost}
        form = replace(self, typed=typed, files=files)._values()
        found = {key: it for key in lost if (it := value_at(form, key))}
        return settings_from(with_entries(values, found), {"format": Settings.format})

    def readable(self, settings: Settings) -> Settings:
        """Without the inputs that an open kit has lost."""
        files = files_in(settings.values)
        return only_inputs(settings, [key for key, it in files.items() if is_file(Path(it))])

    def changed(self, values: Mapping[str, object]) -> "Order":
        """With these values in place of what their fields hold. None empties a field."""
        files = {setting: file for setting, file in self.files.items() if setting not in values}
        return replace(self, typed=with_entries(self.typed, values), files=files)

    def to_save(self, plan: KitPlan) -> dict[str, Any]:
        """What a command or a settings file says to give this kit."""
        names = {setting: file.name for setting, file in self._own_files.items()}
        values = plan.settings.to_save
        return with_entries(values, {key: it for key, it in names.items() if value_at(values, key)})

    def _at_its_field(self, error: InputError) -> SettingError:
        if isinstance(error, SettingError):
            return error
        if isinstance(error, RebuildNeededError):
            template = (
                "new parts for this would not fit the stored ones. Undo it and refit each part "
                "under “Too tight or too loose”, or close the kit to make a whole new one"
            )
            stored, values = self.kit.made_with, self._values()
            fits = (it for it in values if SETTINGS[it].affects_fit and it in stored)
            undo = {it: stored[it] for it in fits if values[it] != stored[it]}
            return SettingError(WHOLE_FORM, Message(template), undo)
        # The readers of files know no settings, but their errors name the file.
        for setting, file in self._own_files.items():
            if str(file.path) in str(error):
                return SettingError(setting, error.message, {setting: None}, value=file.name)
        return SettingError(WHOLE_FORM, error.message)

    def _by_field(self, error: InputError) -> dict[str, SettingError]:
        errors = error.errors if isinstance(error, MultipleInputError) else [error]
        return {each.setting: each for each in map(self._at_its_field, errors)}

    def _errors_with(self, values: Mapping[str, object]) -> dict[str, SettingError]:
        """The first errors by field, once these settings have these values."""
        changed = self.changed(values)
        try:
            changed.plan()
        except InputError as error:
            return changed._by_field(error)
        return {}

    def _with_hidden(self, first: dict[str, SettingError]) -> dict[str, SettingError]:
        """One error stops a plan and hides the next, which shows once its field is left empty."""
        errors, emptied = dict(first), dict[str, object]()
        while wrong := errors.keys() & {*SETTINGS, *self.files} - emptied.keys():
            emptied |= dict.fromkeys(wrong)
            if wrong & {"printer", "bed"}:
                emptied |= {"printer": None, "bed": _LARGEST_BED}
            for name, error in self._errors_with(emptied).items():
                # One that speaks of an emptied field may only be due to that.
                if not emptied.keys() & {name, *error.fixes, *mentioned(error.message)}:
                    errors.setdefault(name, error)
        return errors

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
            value, left, allowed = first, self._errors_with({name: first}), others
            if name == own and left:
                # An unreadable value hides the errors that the kit would have without it.
                allowed = others | (self._errors_with({own: None}).keys() - {own})
                # The nearest scale in range may not fit the bed, and that error has one that does.
                if own in left and (better := left[own].fixes.get(own)):
                    value, left = better, self._errors_with({own: better})
            if left.keys() <= allowed:
                yield name, value

    def explained(self, error: InputError, words: Words) -> dict[str, Any]:
        """For the page: each field's message, and those of its fixes that were tried and work."""
        errors = self._with_hidden(self._by_field(error))
        names = {str(file.path): file.name for file in self._own_files.values()}
        texts = {wrong: error_text(each.message, names, words) for wrong, each in errors.items()}
        fixes = {
            wrong: [
                {"setting": name, "value": as_typed(value), "label": fix_label(name, value, words)}
                for name, value in self._working_fixes(each, errors.keys() - {wrong})
            ]
            for wrong, each in errors.items()
        }
        held = {name for name, file in self._own_files.items() if is_file(file.path)}
        lost = [name for name in self.files if name not in held]
        return {"errors": texts, "mends": fixes, "lost": lost}
