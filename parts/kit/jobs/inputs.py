"""The kit's copies of the user's font, pictures and deck, and whether they have changed."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from parts.planning.dependencies import inputs_of
from parts.planning.design import design_of
from parts.settings.input_keys import flag_for, label_of, setting_at, value_at
from parts.settings.kinds import Font, Picture, SettingError
from parts.settings.mentions import Key
from parts.settings.shared import Settings
from parts.storage.paths import INPUTS_FOLDER, input_file
from parts.storage.stored_kit import StoredKit
from rules_engine.core.definition import definition_of
from rules_engine.errors import InputError, Message
from rules_engine.files.checksums import checksum, checksum_on_disk
from rules_engine.files.paths import is_file
from rules_engine.games import GAMES
from rules_engine.tables.spreadsheets import as_csv


@dataclass(frozen=True)
class Input:
    #: In the kit, and the copy that belongs there. An older kit's file may be gone.
    path: str
    copy: bytes | None
    checksum: str | None
    #: Whether it differs from what the stored parts were made from.
    is_new: bool


def _copy(key: str, settings: Settings) -> tuple[str, bytes]:
    """A file's suffix and content. A photo or a workbook tells more than the kit needs."""
    kind, value = setting_at(key).entry_type, value_at(settings.values, key)
    if isinstance(kind, Picture):
        from parts.pictures.tracing import trace

        return ".svg", trace(Path(value)).svg.encode()
    if isinstance(kind, Font):
        from parts.lettering.font_choice import font_file

        return font_file(value)
    return ".csv", as_csv(*definition_of(GAMES[settings.game]).components(Path(value))).encode()


def _input(key: str, settings: Settings, source: StoredKit, *, is_named: bool) -> Input:
    value, known = value_at(settings.values, key), source.manifest.inputs.get(key)
    path, is_as_made = Path(value), value == value_at(source.made_with, key)
    is_stored = not is_named and (is_as_made or path.parent.name == INPUTS_FOLDER)
    on_disk = checksum_on_disk(path) if is_file(path) else None
    own = input_file(key, path.suffix)
    if (
        on_disk
        and on_disk == known
        and value_at(source.manifest.settings, key) == own
        and source.is_intact(own)
    ):
        return Input(own, source.read(own), known, is_new=False)
    try:
        suffix, copy = _copy(key, settings)
    except InputError:
        if on_disk or not is_stored:
            raise
        return Input(input_file(key, path.suffix or ".ttf"), None, known, is_new=False)
    # Earlier releases recorded the checksum of the user's own file, or none.
    is_same = known in (on_disk, checksum(copy)) if known else is_as_made
    return Input(input_file(key, suffix), copy, checksum(copy), is_new=not is_same)


def _files(settings: Settings) -> list[str]:
    """The keys of the files that the game can take."""
    return sorted(design_of(settings.game).made_from.keys() - {"lid_text"})


def gather_inputs(
    settings: Settings, source: StoredKit, named: Mapping[str, Any]
) -> dict[str, Input]:
    """The files that these settings name, by key. Raises `InputError` for an unusable one."""
    given = (key for key in _files(settings) if value_at(settings.values, key))
    return {it: _input(it, settings, source, is_named=bool(value_at(named, it))) for it in given}


def new_inputs(before: Settings, after: Settings, inputs: Mapping[str, Input]) -> set[str]:
    """The keys whose text or file is new, or that no longer name one."""
    gone = {key for key in _files(after) if key not in inputs and value_at(before.values, key)}
    new = {key for key, it in inputs.items() if it.is_new}
    return gone | new | ({"lid_text"} if before.lettering != after.lettering else set())


def refuse_lost(settings: Settings, inputs: Mapping[str, Input], made: Iterable[str]) -> None:
    """Raise an `InputError` for the first of these parts or sheets that lacks an input."""
    for thing in made:
        for key in sorted(inputs_of(settings, [thing]) & inputs.keys()):
            if inputs[key].copy is None:
                message = Message(
                    "the {thing} cannot be made again: the kit's {what} is gone. "
                    "Give it again with {again}, or use ours with {ours}",
                    form="this needs the file for {key}, which the kit does not hold",
                    thing=thing,
                    what=label_of(key),
                    again=flag_for(key, "FILE"),
                    ours=flag_for(key, ""),
                    key=Key(key),
                )
                raise SettingError(key, message, {key: None})
