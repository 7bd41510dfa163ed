"""Which files a kit's multi-material plates stand in for, wholly or in part."""

from collections import Counter
from collections.abc import Iterator, Sequence

from parts.guide.facts import Replaced
from parts.planning.part import Part
from parts.planning.plan import KitPlan
from parts.planning.plates import Plate
from parts.storage.paths import files_to_print


def _contents(plan: KitPlan, plate: Plate) -> Iterator[tuple[str, list[Part]]]:
    files = files_to_print(plan, plate)
    if files == (plate.file,):
        yield plate.file, plate.parts
    else:
        yield from ((file, [part]) for file, part in zip(files, plate.parts, strict=True))


def replaced_files(plan: KitPlan, plates: Sequence[Plate]) -> tuple[Replaced, ...]:
    """A multi-material plate that is not recommended replaces nothing."""
    includes = {assembly.part.id: assembly.includes for assembly in plan.assemblies}
    colored = {
        name: plate.file
        for plate in plates
        if plate.multi_material and plan.is_recommended(plate)
        for part in plate.parts
        for name in (part.id, *includes[part.id])
    }
    replaced = {}
    for plate in plates:
        for file, parts in () if plate.multi_material else _contents(plan, plate):
            if gone := [part for part in parts if part.id in colored]:
                by = tuple(dict.fromkeys(colored[part.id] for part in gone))
                counts = Counter(part.kind for part in gone)
                remaining = Counter(part.kind for part in parts) - counts
                replaced[file] = Replaced(file, by, counts, remaining)
    return tuple(replaced.values())
