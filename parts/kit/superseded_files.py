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
    colored = {part.id: p.file for p in plates if p.multi_material for part in p.parts}
    replaced = {}
    for plate in plates:
        for file, parts in () if plate.multi_material else _contents(plan, plate):
            if gone := [part for part in parts if part.id in colored]:
                by = tuple(dict.fromkeys(colored[part.id] for part in gone))
                counts = Counter(part.kind for part in gone)
                replaced[file] = Replaced(file, by, counts, is_whole=len(gone) == len(parts))
    return tuple(replaced.values())
