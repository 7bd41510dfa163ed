"""What the chosen slicer will ask, and what is left to do by hand in it."""

from collections.abc import Iterator, Sequence

from parts.guide.facts import GuideFacts, GuidePlate, Tower
from parts.settings.hardware.printers import SLICERS
from parts.settings.shared import Settings
from rules_engine.sheets.content import Heading, ItemList, Rich, Row, joined, row
from rules_engine.sheets.locale import Locale
from rules_engine.sheets.texts import Texts


def _family(slicer: str) -> str:
    """OrcaSlicer is built on Bambu Studio, and shares most of its steps."""
    return "bambu" if slicer == "orca" else slicer


def _notes(slicer: str, facts: GuideFacts) -> Iterator[str]:
    """The keys of what this slicer's user must know about this kit."""
    if facts.project:
        yield from ("project", "project_bed", "project_single")
        return
    yield "stock"
    if facts.has_plate_files:
        yield f"open_{slicer}"
        if slicer != "cura" and any(plate.has_overrides for plate in facts.plates):
            yield f"overrides_{_family(slicer)}"
    if any(plate.tower for plate in facts.plates):
        yield f"slots_{_family(slicer)}"


def opening(
    settings: Settings, facts: GuideFacts, texts: Texts, object_settings: Sequence[Rich]
) -> Row:
    slicer, limits = settings.used_slicer, settings.limits
    values = {
        "layer": limits.layer,
        "nozzle": limits.nozzle,
        **(vars(facts.project) if facts.project else {}),
    }
    notes = list(texts.each("guide.slicer", *_notes(slicer, facts), **values))
    # Some versions of Bambu Studio erase an object's settings in any file that is no project.
    if not facts.has_plate_files or (slicer == "bambu" and not facts.project):
        notes += object_settings
    notes.append(texts.rich(f"guide.slicer.tried_{slicer}"))
    title = texts.plain("guide.slicer.title", slicer=SLICERS[slicer])
    return row(Heading(title), ItemList(tuple(notes), numbered=False))


def _tower_place(tower: Tower, settings: Settings) -> dict[str, int]:
    """The numbers that a user is told, in the coordinates that their slicer shows."""
    (width, depth), (x, y) = tower.size, map(round, tower.corner or (0, 0))
    place = {"width": width, "depth": depth, "x": x, "y": y, "right": x + width, "back": y + depth}
    # Cura places a tower by its front right corner, and a print from the middle of the bed.
    place |= {"set_x": x + width - tower.brim, "set_y": y + tower.brim}
    if tower.parts_at:
        is_cura = settings.used_slicer == "cura"
        from_x, from_y = settings.print_bed.area.middle if is_cura else (0, 0)
        place |= {
            "to_x": round(tower.parts_at[0] - from_x),
            "to_y": round(tower.parts_at[1] - from_y),
        }
    return place


def by_hand(
    number: int, plate: GuidePlate, settings: Settings, facts: GuideFacts, locale: Locale
) -> Iterator[Rich]:
    """What this plate needs besides being opened: a move for its tower, or a change of spool."""
    texts, family, tower = locale.texts, _family(settings.used_slicer), plate.tower
    if tower and tower.moves:
        keys = ["single" if facts.project and tower.corner else "plate"]
        keys += ["move"] if tower.parts_at else []
        if not (tower.corner and tower.is_placed):
            keys.append(f"place_{family}" if tower.corner else "too_large")
        place = _tower_place(tower, settings)
        yield joined(
            list(texts.each("guide.tower", *keys, number=number, file=plate.files[0], **place))
        )
    if plate.swaps:
        loads = (
            texts.rich(
                "guide.swaps.at",
                spool=locale.named(settings.spool_colors[swap.filament]),
                layer=swap.layer,
                height=swap.height,
            )
            for swap in plate.swaps
        )
        stored, check = texts.each("guide.swaps", "stored", "check", number=number)
        yield joined([stored, *loads, check, texts.rich(f"guide.slicer.swap_{family}")])
