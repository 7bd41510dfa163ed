"""Which files of a folder a run writes, removes or leaves. What the user changed is never lost."""

from collections.abc import Collection, Mapping
from pathlib import Path

from parts.kit import folder as kit_folder
from parts.kit.folder import checksum, checksum_on_disk
from parts.kit.manifest import NAME, Manifest
from parts.kit.paths import part_file
from parts.planning.plan import KitPlan, Selection
from rules_engine.base.files import free_name
from rules_engine.errors import InputError, KitError


def not_asked_for(plan: KitPlan, asked: Selection) -> set[str]:
    """The files of the parts and plates that only earlier runs asked for."""
    paths = {plate.file for plate in plan.all_plates if not asked.wants(plate)}
    for part in plan.parts:
        if not asked.holds(part):
            paths |= {part_file(part, ending) for ending in plan.settings.format}
    return paths


def _refuse_strangers(folder: Path, found: Mapping[str, str | None], ours: Collection[str]) -> None:
    """`found` has what is now in the place of each file that is to be written."""
    if linked := [path for path in found if kit_folder.is_linked(folder, path)]:
        raise InputError(
            f"{folder / linked[0]} leads through a link to another place, which is never touched; "
            "remove the link, or use another folder with -o DIR"
        )
    if foreign := [path for path in found if found[path] and path not in ours]:
        raise InputError(
            f"{folder} holds {', '.join(foreign)}, which no kit's manifest there lists; "
            "move what you want to keep, or use another folder with -o DIR"
        )


def _copies(folder: Path, edited: list[str]) -> tuple[dict[str, bytes], list[str]]:
    """The user's versions under names of their own, and a note on each."""
    copies, notes = {}, []
    for path in edited:
        name = free_name(folder / path, kit_folder.YOURS).relative_to(folder).as_posix()
        try:
            copies[name] = (folder / path).read_bytes()
        except OSError as error:
            raise KitError(
                f"cannot keep a copy of {folder / path}: {error.strerror}; move it away. "
                "Nothing was changed"
            ) from error
        notes.append(kit_folder.kept_note(path, name))
    return copies, notes


def store(
    folder: Path,
    files: Mapping[str, bytes],
    earlier: Manifest | None,
    unasked: Collection[str],
    staying: Collection[str] = (),
) -> list[str]:
    """Write what differs, and remove what is outdated and not `staying`. Returns notes."""
    ours = {**earlier.checksums, NAME: ""} if earlier else {}
    found, notes = {}, []
    for path, data in files.items():
        new, on_disk = checksum(data), checksum_on_disk(folder / path)
        if on_disk == new:
            continue
        if path not in unasked or ours.get(path) != new:
            found[path] = on_disk
        elif on_disk:
            notes.append(f"{path} was changed, and this run did not ask for it, so it stays.")
    _refuse_strangers(folder, found, ours)
    edited = [path for path in found if path != NAME and found[path] not in (None, ours.get(path))]
    if earlier and NAME in found and earlier.was_edited(files[NAME]):
        edited.append(NAME)
    copies, kept = _copies(folder, edited)

    removals = []
    for path in (path for path in ours if path not in files and path not in staying):
        if kit_folder.is_linked(folder, path):
            notes.append(
                f"{path} is no longer part of the kit, but lies behind a link, so it stays."
            )
        elif (on_disk := checksum_on_disk(folder / path)) == ours[path]:
            removals.append(path)
        elif on_disk:
            notes.append(f"{path} is no longer part of the kit, but it was changed, so it stays.")
    if found or removals:
        kit_folder.commit(folder, copies | {path: files[path] for path in found}, removals)
    return kept + notes
