"""The kit's copies of the user's font, picture and deck, and whether they have changed."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from parts.planning.dependencies import inputs_of
from parts.planning.design import design_of
from parts.settings.kinds import Font, Picture, SettingError
from parts.settings.mentions import Key
from parts.settings.registry import SETTINGS
from parts.settings.shared import Settings
from parts.storage.paths import INPUTS_FOLDER, input_file
from parts.storage.stored_kit import StoredKit
from rules_engine.core.companion import companion_of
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


def _copy(name: str, settings: Settings) -> tuple[str, bytes]:
    """A file's suffix and content. A photo or a workbook tells more than the kit needs."""
    kind, value = SETTINGS[name].type, settings.values[name]
    if isinstance(kind, Picture):
        from parts.pictures.tracing import trace

        return ".svg", trace(Path(value)).svg.encode()
    if isinstance(kind, Font):
        from parts.lettering.font_choice import font_file

        return font_file(value)
    return ".csv", as_csv(*companion_of(GAMES[settings.game]).components(Path(value))).encode()


def _input(name: str, settings: Settings, source: StoredKit, *, is_named: bool) -> Input:
    value, known = settings.values[name], source.manifest.inputs.get(name)
    path = Path(value)
    is_stored = not is_named and (
        value == source.made_with.get(name) or path.parent.name == INPUTS_FOLDER
    )
    on_disk = checksum_on_disk(path) if is_file(path) else None
    own = input_file(name, path.suffix)
    if (
        on_disk
        and on_disk == known
        and source.manifest.settings[name] == own
        and source.is_intact(own)
    ):
        return Input(own, source.read(own), known, is_new=False)
    try:
        suffix, copy = _copy(name, settings)
    except InputError:
        if on_disk or not is_stored:
            raise
        return Input(input_file(name, path.suffix or ".ttf"), None, known, is_new=False)
    # Earlier releases recorded the checksum of the user's own file, or none.
    is_same = known in (on_disk, checksum(copy)) if known else value == source.made_with.get(name)
    return Input(input_file(name, suffix), copy, checksum(copy), is_new=not is_same)


def gather_inputs(
    settings: Settings, source: StoredKit, named: Collection[str]
) -> dict[str, Input]:
    """The files that these settings name, by setting. Raises `InputError` for an unusable one."""
    names = design_of(settings.game).made_from.keys() - {"lid_text"}
    given = (name for name in sorted(names) if settings.values[name])
    return {name: _input(name, settings, source, is_named=name in named) for name in given}


def new_inputs(before: Settings, after: Settings, inputs: Mapping[str, Input]) -> set[str]:
    """The settings whose text or file is new, or that no longer name one."""
    names = design_of(after.game).made_from.keys() - {"lid_text"}
    new = {it for it in names if (inputs[it].is_new if it in inputs else before.values[it])}
    return new | ({"lid_text"} if before.lettering != after.lettering else set())


def refuse_lost(settings: Settings, inputs: Mapping[str, Input], made: Iterable[str]) -> None:
    """Raise an `InputError` for the first of these kinds of part or sheets that lacks an input."""
    for thing in made:
        for name in sorted(inputs_of(settings, [thing]) & inputs.keys()):
            if inputs[name].copy is None:
                key = SETTINGS[name].key
                message = Message(
                    "the {thing} cannot be made again: the kit's {what} is gone. "
                    'Give it again with --{key} FILE, or use ours with --{key} ""',
                    form="this needs the file for {key}, which the kit does not hold",
                    thing=thing,
                    what=key.replace("-", " "),
                    key=Key(name),
                )
                raise SettingError(name, message, {name: None})
