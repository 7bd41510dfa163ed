"""What to print in which filament, how, and what to do when a fit is wrong."""

from collections.abc import Iterator

from parts.guide import gift, slicers, spools
from parts.guide.facts import GuideFacts, GuidePlate
from parts.settings.command import command_line
from parts.settings.kinds import Number
from parts.settings.print_limits import PrintLimits
from parts.settings.printers import SLICERS
from parts.settings.registry import SETTINGS
from parts.settings.shared import Settings
from rules_engine.art.fonts import characters, check_printable
from rules_engine.art.picture import Picture
from rules_engine.base.palette import NEUTRAL
from rules_engine.errors import Message
from rules_engine.sheets.content import (
    Cell,
    Checklist,
    ChecklistItem,
    Command,
    Figure,
    Gallery,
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
from rules_engine.sheets.edition import Edition
from rules_engine.sheets.texts import Texts

#: The change of `--clearance` that is worth a second try.
_CLEARANCE_STEP = 0.1


def _command(facts: GuideFacts, *flags: str) -> Command:
    """To run in the kit's folder, whose settings file supplies everything else."""
    return Command(command_line({}, *flags, config=facts.settings_file))


def fit_test(
    settings: Settings, facts: GuideFacts, texts: Texts, steps: Gallery | None = None, *notes: Rich
) -> Row:
    """A game with a fit test of its own shows how to read it, in `steps`."""
    then = texts.rich(
        "guide.gift.then" if facts.gift else "guide.test.then", clearance=settings.clearance
    )
    where: list[Paragraph | Command]
    if facts.fit_test:
        where = [Paragraph(texts.rich("guide.test.files", files=", ".join(facts.fit_test)))]
    else:
        where = [
            Paragraph(texts.rich("guide.test.intro")),
            _command(facts, "--fit-test", "-o", "fit-test"),
        ]
    return row(
        Heading(texts.plain("guide.test.title")),
        *where,
        steps or Paragraph(texts.rich("guide.test.card")),
        Paragraph(joined([then, *notes])),
    )


def effort_text(texts: Texts, grams: float, seconds: float, is_exact: bool) -> str:
    """Return the weight and the time, rounded more coarsely for an estimate."""
    step = 5 if seconds > 3600 and not is_exact else 1
    hours, minutes = divmod(max(round(seconds / 60 / step) * step, 1), 60)
    key = "guide.plates.hours" if hours else "guide.plates.minutes"
    weight = round(grams) if grams >= 10 and not is_exact else round(grams, 1)
    return texts.plain(key, grams=weight, hours=hours, minutes=minutes)


def _printable(name: str) -> str:
    """A file's name may have letters that the guide's fonts lack."""
    return "".join(letter if letter in characters() else "?" for letter in name)


def _plate(plate: GuidePlate, settings: Settings, edition: Edition) -> ChecklistItem:
    texts = edition.texts
    for name in plate.files:
        check_printable(Message("the file name"), name)
    filaments = [
        Span(texts.plain("guide.multi.unused"))
        if name in plate.unused_slots
        else edition.named(settings.spool_colors[name])
        for name in plate.filaments
    ]
    if len(filaments) > 1:
        filaments = [
            Span(f"{n}: {it.text}", it.style, it.icon) for n, it in enumerate(filaments, 1)
        ]
    lines = slicers.counted_parts(plate.counts, texts)
    if plate.gcode and not plate.files:
        lines.append(texts.plain("guide.plates.stops"))
    if plate.effort:
        lines.append(effort_text(texts, *plate.effort, is_exact=bool(plate.gcode)))
    if plate.purging:
        changes, grams, seconds = plate.purging
        lines.append(texts.plain("guide.multi.changes", changes=changes))
        lines.append(f"+ {effort_text(texts, grams, seconds, is_exact=False)}")
    if plate.gcode:
        key = "guide.plates.profile" if plate.profile else "guide.plates.unknown_profile"
        lines.append(texts.plain(key, name=_printable(plate.profile or "")))
    return ChecklistItem(
        tuple(filaments) or (Span(texts.plain("guide.plates.any"), "bold"),),
        Picture(plate.picture, "png"),
        tuple(lines),
        (*plate.files, plate.gcode) if plate.gcode else plate.files,
    )


def _totals(plates: tuple[GuidePlate, ...], texts: Texts) -> Iterator[Rich]:
    efforts = [plate.effort for plate in plates if plate.effort]
    profiles = {plate.profile for plate in plates if plate.gcode}
    if len(efforts) == len(plates) > 1:
        is_exact = all(plate.gcode for plate in plates) and len(profiles) == 1
        grams, seconds = sum(e.grams for e in efforts), sum(e.seconds for e in efforts)
        key = "guide.plates.sliced_total" if is_exact else "guide.plates.total"
        yield texts.rich(key, total=effort_text(texts, grams, seconds, is_exact))
    if profiles:
        yield texts.rich("guide.plates.gcode" if len(profiles) == 1 else "guide.plates.mixed_gcode")


def _two_color(facts: GuideFacts, texts: Texts) -> Iterator[Rich]:
    for plate in facts.two_color:
        plain = [it for it in facts.plates if plate.counts.keys() <= it.counts.keys()]
        is_alone = all(it.counts == plate.counts for it in plain)
        key = "guide.plates.two_color" if is_alone else "guide.plates.two_color_shared"
        files = ", ".join(it.gcode or it.files[0] for it in plain)
        yield texts.rich(key, file=plate.gcode or "", files=files)


def plates(settings: Settings, facts: GuideFacts, edition: Edition, *advice: Rich) -> list[Row]:
    texts = edition.texts

    def listed(name: str, intro: Rich, plates: tuple[GuidePlate, ...]) -> Row:
        checklist = Checklist(tuple(_plate(plate, settings, edition) for plate in plates))
        return row(Heading(texts.plain(f"guide.{name}.title")), Paragraph(intro), checklist)

    sentences = *_totals(facts.plates, texts), *advice, *_two_color(facts, texts)
    intro = joined([texts.rich("guide.plates.intro"), *sentences])
    rows = [
        *spools.chosen(settings, facts, edition),
        listed("plates", intro, facts.two_color + facts.plates),
    ]
    if facts.multi_material:
        lines = texts.each("guide.multi", "intro", "cost", slicer=SLICERS[settings.slicer])
        rows += [
            listed("multi", joined(list(lines)), facts.multi_material),
            *spools.warnings(settings, facts, texts),
            *slicers.replacements(facts.replaced, texts),
            slicers.towers(facts.multi_material, settings, texts),
        ]
    return rows


def _head(texts: Texts, section: str, *names: str) -> tuple[str, ...]:
    return tuple(texts.plain(f"{section}.{name}") for name in names)


def _slicer_settings(limits: PrintLimits, texts: Texts, *own: tuple[Rich, ...]) -> Row:
    """`own` are the game's further lines, each a setting and its reason."""

    def line(name: str) -> tuple[Rich, ...]:
        return texts.each(
            "guide.settings", name, f"{name}_why", layer=limits.layer, nozzle=limits.nozzle
        )

    first, last = ("material", "layers", "walls", "infill"), ("supports", "placing")
    lines = (*map(line, first), *own, *map(line, last))
    table = TextTable(_head(texts, "guide.settings", "setting", "why"), lines)
    return row(Heading(texts.plain("guide.settings.title")), table)


def _swaps(settings: Settings, facts: GuideFacts, edition: Edition) -> list[Row]:
    texts = edition.texts
    lines = tuple(
        (
            texts.rich(f"guide.part.{swap.part}"),
            texts.rich("guide.swaps.start")
            if swap.layer == 1
            else texts.rich("guide.swaps.at", layer=swap.layer, height=swap.height),
            (edition.named(settings.spool_colors[swap.filament]),),
        )
        for swap in facts.swaps
    )
    table = TextTable(_head(texts, "guide.swaps", "part", "when", "filament"), lines)
    neutral = edition.named(settings.spool_choice.color(NEUTRAL))
    how = slicers.color_change(settings.slicer, texts)
    intro = Paragraph(joined([texts.rich("guide.swaps.intro", neutral=neutral), how]))
    heading = Heading(texts.plain("guide.swaps.title"))
    return [row(heading, intro, table)] if lines else []


def slicing(
    settings: Settings, facts: GuideFacts, edition: Edition, *own: tuple[Rich, ...]
) -> list[Row]:
    """All that must be set before a plate is printed, so it goes before their list."""
    return [
        _slicer_settings(settings.limits, edition.texts, *own),
        slicers.opening(settings.slicer, facts, edition.texts),
        *_swaps(settings, facts, edition),
    ]


def packing(texts: Texts, facts: GuideFacts, steps: tuple[Rich, ...]) -> Row:
    """How a game's box is packed, with the kit's own picture if it has one."""
    words = Cell((Heading(texts.plain("guide.pack")), ItemList(steps, numbered=True)), 1.8)
    if facts.packed_picture is None:
        return Row((words,))
    return Row((words, Cell((Figure(Picture(facts.packed_picture, "png"), (), 42),))))


def clearance_range() -> tuple[float, float]:
    allowed = SETTINGS["clearance"].type
    assert isinstance(allowed, Number)
    return allowed.low, allowed.high


def other_clearances(settings: Settings) -> tuple[float | None, float | None]:
    """A looser and a tighter one to try; None where the range ends."""
    least, most = clearance_range()

    def changed(by: float) -> float | None:
        clearance = round(min(max(settings.clearance + by, least), most), 3)
        return None if clearance == settings.clearance else clearance

    return changed(_CLEARANCE_STEP), changed(-_CLEARANCE_STEP)


def fits(settings: Settings, facts: GuideFacts, texts: Texts, part: str, *notes: Rich) -> Row:
    """How to make `part` again, looser or tighter. `notes` may name flags."""
    if facts.gift:
        return gift.fits(facts.gift, texts)
    (least, most), (looser, tighter) = clearance_range(), other_clearances(settings)

    def fix(symptom: str, folder: str, clearance: float | None) -> list[Paragraph | Command]:
        if clearance is None:
            words = texts.each("guide.fit", symptom, f"{symptom}_at_limit")
            return [Paragraph(joined(list(words)))]
        command = _command(facts, "--part", part, "--clearance", f"{clearance:g}", "-o", folder)
        return [Paragraph(texts.rich(f"guide.fit.{symptom}")), command]

    intro = texts.rich("guide.fit.intro", clearance=settings.clearance, least=least, most=most)
    return row(
        Heading(texts.plain("guide.fit.title")),
        Paragraph(intro),
        *fix("tight", "looser", looser),
        *fix("loose", "tighter", tighter),
        ItemList((texts.rich("guide.fit.repeat"), *notes)),
    )
