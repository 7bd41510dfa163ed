"""The print guide: what to print in which filament, how, and what to do when a fit is wrong."""

from rules_engine.games import GAMES
from rules_engine.palette import COLORS, NEUTRAL
from rules_engine.sheets.content import (
    Cell,
    Checklist,
    Figure,
    Guide,
    Heading,
    Listing,
    Masthead,
    Paragraph,
    Picture,
    Plate,
    Rich,
    Row,
    Span,
    Table,
    joined,
    row,
)
from rules_engine.sheets.edition import Edition, GameSheets
from rules_engine.sheets.fonts import check_printable
from rules_engine.sheets.guide_facts import GuideFacts, GuidePlate
from rules_engine.sheets.texts import Texts

#: The range of `--clearance`, and the change that is worth a second try.
CLEARANCES = (0.1, 0.5)
_CLEARANCE_STEP = 0.1
_SETTINGS = ("material", "layers", "walls", "infill", "seam", "supports", "placing")
_SLICERS = {"prusa": "PrusaSlicer", "bambu": "Bambu Studio", "orca": "OrcaSlicer", "cura": "Cura"}


def _plate(plate: GuidePlate, edition: Edition) -> Plate:
    texts = edition.texts
    for name in plate.files:
        check_printable("the file name", name)
    filaments = [edition.color(name) for name in plate.filaments]
    if len(filaments) > 1:
        filaments = [
            Span(f"{n}: {it.text}", it.style, it.icon) for n, it in enumerate(filaments, 1)
        ]
    parts = (
        f"{count} × {texts.plain(f'guide.part.{kind}')}" for kind, count in plate.counts.items()
    )
    return Plate(
        tuple(filaments) or (Span(texts.plain("guide.plates.any"), "bold"),),
        Picture(plate.picture, "png"),
        tuple(parts),
        plate.files,
    )


def _plates(facts: GuideFacts, edition: Edition) -> list[Row]:
    texts = edition.texts
    kinds = {kind for plate in facts.plates for kind in plate.counts}
    advice = [texts.rich("guide.plates.intro")]
    if kinds & {"swimmer", "coin"}:
        advice.append(texts.rich("guide.plates.same_spool"))
    slicer = _SLICERS.get(facts.slicer, facts.slicer)
    lists = (
        ("plates", joined(advice), facts.plates),
        ("multi", texts.rich("guide.multi.intro", slicer=slicer), facts.multi_material),
    )
    return [
        row(
            Heading(texts.plain(f"guide.{name}.title")),
            Paragraph(intro),
            Checklist(tuple(_plate(plate, edition) for plate in plates)),
        )
        for name, intro, plates in lists
        if plates
    ]


def _head(texts: Texts, section: str, *names: str) -> tuple[str, ...]:
    return tuple(texts.plain(f"{section}.{name}") for name in names)


def _settings(facts: GuideFacts, texts: Texts) -> Row:
    has_swimmers = any("swimmer" in plate.counts for plate in facts.plates)
    lines = tuple(
        texts.each("guide.settings", name, f"{name}_why", layer=facts.layer_height)
        for name in _SETTINGS
        if name != "seam" or has_swimmers
    )
    table = Table(_head(texts, "guide.settings", "setting", "why"), lines)
    return row(Heading(texts.plain("guide.settings.title")), table)


def _swaps(facts: GuideFacts, edition: Edition) -> list[Row]:
    texts = edition.texts
    lines = tuple(
        (
            texts.rich(f"guide.part.{swap.part}"),
            texts.rich("guide.swaps.start")
            if swap.layer == 1
            else texts.rich("guide.swaps.at", layer=swap.layer, height=swap.height),
            (edition.color(swap.filament),),
        )
        for swap in facts.swaps
    )
    table = Table(_head(texts, "guide.swaps", "part", "when", "filament"), lines)
    intro = Paragraph(texts.rich("guide.swaps.intro", neutral=edition.color(NEUTRAL)))
    heading = Heading(texts.plain("guide.swaps.title"))
    return [row(heading, intro, table)] if lines else []


def packing(texts: Texts, facts: GuideFacts, steps: tuple[Rich, ...]) -> Row:
    """How a game's box is packed, with the kit's own picture if it has one."""
    words = Cell((Heading(texts.plain("guide.pack")), Listing(steps, numbered=True)), 1.8)
    if facts.packed_picture is None:
        return Row((words,))
    return Row((words, Cell((Figure(Picture(facts.packed_picture, "png"), (), 42),))))


def _refit(facts: GuideFacts, texts: Texts, symptom: str, change: float) -> tuple[Rich, Rich]:
    clearance = round(min(max(facts.clearance + change, CLEARANCES[0]), CLEARANCES[1]), 3)
    if clearance == facts.clearance:
        return texts.rich(f"guide.fit.{symptom}"), texts.rich(f"guide.fit.{symptom}_at_limit")
    command = f"{facts.command} --clearance {clearance:g} --part lid -o refit"
    return texts.rich(f"guide.fit.{symptom}"), (Span(command, "code"),)


def _fits(facts: GuideFacts, texts: Texts) -> Row:
    lines = (
        _refit(facts, texts, "tight", _CLEARANCE_STEP),
        _refit(facts, texts, "loose", -_CLEARANCE_STEP),
    )
    notes = ["repeat", *(["inserts"] if facts.coins == "insert" else []), "test"]
    least, most = CLEARANCES
    intro = texts.rich("guide.fit.intro", clearance=facts.clearance, least=least, most=most)
    return row(
        Heading(texts.plain("guide.fit.title")),
        Paragraph(intro),
        Table(_head(texts, "guide.fit", "symptom", "cure"), lines),
        Listing(texts.each("guide.fit", *notes, insert=f"--part insert-{COLORS[0]}")),
    )


def print_guide(facts: GuideFacts, sheets: GameSheets, edition: Edition) -> Guide:
    texts = edition.texts
    badges = (
        texts.plain("guide.bed", width=facts.bed[0], depth=facts.bed[1]),
        *([] if facts.scale == 1 else [texts.plain("guide.scale", scale=facts.scale)]),
        texts.plain("guide.clearance", clearance=facts.clearance),
    )
    banner = sheets.banner(edition.palette)
    rows = (
        *_plates(facts, edition),
        _settings(facts, texts),
        *_swaps(facts, edition),
        *sheets.assembly(edition, facts),
        _fits(facts, texts),
    )
    masthead = Masthead(GAMES[facts.game].title, texts.plain("guide.title"), banner, badges)
    return Guide(masthead, rows, texts.rich("guide.footnote"))
