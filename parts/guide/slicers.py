"""What the chosen slicer will ask, and how multi-material plates are used in it."""

from collections.abc import Iterator, Mapping

from parts.guide.facts import GuideFacts, GuidePlate, Replaced, Tower
from parts.settings.printers import SLICERS
from rules_engine.sheets.content import (
    Heading,
    ItemList,
    Paragraph,
    Rich,
    Row,
    Span,
    TextTable,
    row,
)
from rules_engine.sheets.texts import Texts


def counted_parts(counts: Mapping[str, int], texts: Texts) -> list[str]:
    return [f"{count} × {texts.plain(f'guide.part.{kind}')}" for kind, count in counts.items()]


def _notes(slicer: str, facts: GuideFacts) -> Iterator[str]:
    """The keys of what this slicer's user must know about this kit."""
    has_overrides = any(plate.has_overrides for plate in facts.plates + facts.multi_material)
    if slicer == "prusa":
        yield "heights"
        if has_overrides:
            yield "simple_mode"
        yield "sliced"
    elif slicer == "cura":
        yield "arranges"
        yield "engine"
    else:
        yield "geometry"
        if has_overrides:
            yield "no_import"
        if facts.multi_material:
            yield "slots"
        yield "read"


def opening(slicer: str, facts: GuideFacts, texts: Texts) -> Row:
    notes = texts.each("guide.slicer", *_notes(slicer, facts))
    return row(Heading(texts.plain("guide.slicer.title", slicer=SLICERS[slicer])), ItemList(notes))


def _instead(replaced: Replaced, texts: Texts) -> Rich:
    key = "guide.multi.skip" if replaced.is_whole else "guide.multi.delete"
    parts, rest = (
        ", ".join(counted_parts(it, texts)) for it in (replaced.counts, replaced.remaining)
    )
    return texts.rich(key, files=", ".join(replaced.by), parts=parts, rest=rest)


def _tower(tower: Tower, texts: Texts) -> Rich:
    width, depth = tower.size
    if tower.corner is None:
        return texts.rich("guide.tower.no_room", width=width, depth=depth)
    x, y = map(round, tower.corner)
    place = {"x": x, "y": y, "right": x + width, "back": y + depth}
    if tower.parts_at is None:
        return texts.rich("guide.tower.room", **place)
    to_x, to_y = map(round, tower.parts_at)
    return texts.rich("guide.tower.move", to_x=to_x, to_y=to_y, **place)


def _by_file(texts: Texts, title: str, lines: list[tuple[str, Rich]]) -> TextTable:
    head = texts.plain("guide.multi.file"), texts.plain(title)
    return TextTable(head, tuple(((Span(file, "code"),), words) for file, words in lines))


def replacements(replaced: tuple[Replaced, ...], texts: Texts) -> list[Row]:
    lines = [(each.file, _instead(each, texts)) for each in replaced]
    table = _by_file(texts, "guide.multi.instead", lines)
    return [row(table, Paragraph(texts.rich("guide.multi.others")))] if lines else []


def towers(plates: tuple[GuidePlate, ...], texts: Texts) -> Row:
    lines = [(plate.files[0], _tower(plate.tower, texts)) for plate in plates if plate.tower]
    return row(_by_file(texts, "guide.tower.title", lines))
