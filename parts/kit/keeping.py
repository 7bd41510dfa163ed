"""Which files of a folder a run writes, removes or leaves. Only a kit's own are ever touched."""

from collections.abc import Mapping
from pathlib import Path

from parts.kit import folder as kit_folder
from parts.kit.manifest import NAME, Manifest, checksum
from parts.kit.paths import part_file
from parts.planning.plan import KitPlan, Selection
from rules_engine.errors import InputError


def _on_disk(path: Path) -> str | None:
    try:
        return checksum(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError:
        return "unreadable"


def not_asked_for(plan: KitPlan, asked: Selection) -> set[str]:
    """The files of the parts and plates that only earlier runs asked for."""
    paths = {plate.file for plate in plan.all_plates if not asked.wants(plate)}
    for part in plan.parts:
        if not asked.holds(part):
            paths |= {part_file(part, ending) for ending in plan.settings.format}
    return paths


def store(
    folder: Path, files: Mapping[str, bytes], earlier: Manifest | None, unasked: set[str]
) -> list[str]:
    """Write what differs and remove what is outdated. Returns notes on the files that stay."""
    ours = {**earlier.checksums, NAME: ""} if earlier else {}
    changed, foreign = {}, []
    for path, data in files.items():
        new = checksum(data)
        if path in unasked and ours.get(path) == new:
            continue  # It stays as it is, even if the user saved their own over it.
        found = _on_disk(folder / path)
        if found != new:
            changed[path] = data
            if found and path not in ours:
                foreign.append(path)
    if foreign:
        raise InputError(
            f"{folder} holds {', '.join(foreign)}, which no kit's manifest there lists; "
            "move what you want to keep, or use another folder with -o DIR"
        )
    outdated = {path: _on_disk(folder / path) for path in ours if path not in files}
    unedited = [path for path, found in outdated.items() if found == ours[path]]
    if changed or outdated:
        kit_folder.commit(folder, changed, unedited)
    return [
        f"{path} is no longer part of the kit, but it was changed, so it stays."
        for path, found in outdated.items()
        if found and path not in unedited
    ]
