"""What the chosen slicer will ask, and how multi-material plates are used in it."""

from collections.abc import Iterator, Mapping

from parts.guide.facts import GuideFacts, GuidePlate, Replaced, Tower
from parts.settings.printers import SLICERS
from parts.settings.shared import Settings
from rules_engine.sheets.content import (
    Heading,
    ItemList,
    Paragraph,
    Rich,
    Row,
    Span,
    TextTable,
    joined,
    row,
)
from rules_engine.sheets.texts import Texts


def counted_parts(counts: Mapping[str, int], texts: Texts) -> list[str]:
    return [f"{count} × {texts.plain(f'guide.part.{kind}')}" for kind, count in counts.items()]


def _notes(slicer: str, facts: GuideFacts) -> Iterator[str]:
    """The keys of what this slicer's user must know about this kit."""
    has_overrides = any(plate.has_overrides for plate in facts.plates + facts.multi_material)
    yield f"open_{slicer}"
    if has_overrides and slicer in ("prusa", "bambu"):
        yield f"overrides_{slicer}"
    if facts.multi_material:
        yield f"slots_{_family(slicer)}"
    yield f"tried_{_family(slicer)}"


def _family(slicer: str) -> str:
    """OrcaSlicer is built on Bambu Studio, and shares most of its steps."""
    return "bambu" if slicer == "orca" else slicer


def color_change(slicer: str, texts: Texts) -> Rich:
    """How to make a printer with one spool stop for another."""
    return texts.rich(f"guide.slicer.swap_{_family(slicer)}")


def opening(slicer: str, facts: GuideFacts, texts: Texts) -> Row:
    notes = texts.each("guide.slicer", *_notes(slicer, facts))
    return row(Heading(texts.plain("guide.slicer.title", slicer=SLICERS[slicer])), ItemList(notes))


def _instead(replaced: Replaced, texts: Texts) -> Rich:
    key = "guide.multi.skip" if replaced.is_whole else "guide.multi.delete"
    parts, rest = (
        ", ".join(counted_parts(it, texts)) for it in (replaced.counts, replaced.remaining)
    )
    return texts.rich(key, files=", ".join(replaced.by), parts=parts, rest=rest)


def tower_place(tower: Tower, settings: Settings) -> dict[str, int]:
    """The numbers that a user is told, in the coordinates that their slicer shows."""
    (width, depth), (x, y) = tower.size, map(round, tower.corner or (0, 0))
    place = {"width": width, "depth": depth, "x": x, "y": y, "right": x + width, "back": y + depth}
    # Cura places a tower by its front right corner, and a print from the middle of the bed.
    place |= {"set_x": x + width - tower.brim, "set_y": y + tower.brim}
    if tower.parts_at:
        from_x, from_y = settings.print_bed.area.middle if settings.slicer == "cura" else (0, 0)
        place |= {
            "to_x": round(tower.parts_at[0] - from_x),
            "to_y": round(tower.parts_at[1] - from_y),
        }
    return place


def _tower(tower: Tower, settings: Settings, texts: Texts) -> Rich:
    keys = ["move"] if tower.parts_at else []
    keys.append(f"place_{_family(settings.slicer)}" if tower.corner else "too_large")
    return joined(list(texts.each("guide.tower", *keys, **tower_place(tower, settings))))


def _by_file(texts: Texts, title: str, lines: list[tuple[str, Rich]]) -> TextTable:
    head = texts.plain("guide.multi.file"), texts.plain(title)
    return TextTable(head, tuple(((Span(file, "code"),), words) for file, words in lines))


def replacements(replaced: tuple[Replaced, ...], texts: Texts) -> list[Row]:
    lines = [(each.file, _instead(each, texts)) for each in replaced]
    table = _by_file(texts, "guide.multi.instead", lines)
    return [row(table, Paragraph(texts.rich("guide.multi.others")))] if lines else []


def towers(plates: tuple[GuidePlate, ...], settings: Settings, texts: Texts) -> Row:
    lines = [
        (plate.files[0], _tower(plate.tower, settings, texts)) for plate in plates if plate.tower
    ]
    return row(_by_file(texts, "guide.tower.title", lines))
