"""Which files of a folder a run writes, removes or leaves. What the user changed is never lost."""

from collections.abc import Collection, Mapping
from pathlib import Path

from parts.planning.plan import KitPlan, Selection
from parts.storage import transaction
from parts.storage.manifest import NAME, Manifest
from parts.storage.paths import part_file
from rules_engine.errors import InputError
from rules_engine.files.checksums import checksum, checksum_on_disk


def not_asked_for(plan: KitPlan, asked: Selection) -> set[str]:
    """The files of the parts and plates that only earlier runs asked for."""
    paths = {plate.file for plate in plan.all_plates if not asked.wants(plate)}
    for part in plan.parts:
        if not asked.holds(part):
            paths |= {part_file(part, ending) for ending in plan.settings.format}
    return paths


def _refuse_strangers(folder: Path, found: Mapping[str, str | None], ours: Collection[str]) -> None:
    """`found` has what is now in the place of each file that is to be written."""
    if linked := [path for path in found if transaction.is_linked(folder, path)]:
        raise InputError(
            f"{folder / linked[0]} leads through a link to another place, which is never touched; "
            "remove the link, or use another folder with -o DIR"
        )
    if foreign := [path for path in found if found[path] and path not in ours]:
        raise InputError(
            f"{folder} holds {', '.join(foreign)}, which no kit's manifest there lists; "
            "move what you want to keep, or use another folder with -o DIR"
        )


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

    removals = []
    for path in (path for path in ours if path not in files and path not in staying):
        if transaction.is_linked(folder, path):
            notes.append(
                f"{path} is no longer part of the kit, but lies behind a link, so it stays."
            )
        elif (on_disk := checksum_on_disk(folder / path)) == ours[path]:
            removals.append(path)
        elif on_disk:
            notes.append(f"{path} is no longer part of the kit, but it was changed, so it stays.")
    if found or removals:
        changed = {path: files[path] for path in found}
        return transaction.commit(folder, changed, removals, edited) + notes
    return notes
