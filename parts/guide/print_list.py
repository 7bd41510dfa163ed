"""The guide's numbered list of prints."""

from collections.abc import Iterator, Sequence

from parts.guide import slicers, spools
from parts.guide.facts import GuideFacts, GuidePlate
from parts.settings.hardware.bambu_presets import presets_for
from parts.settings.shared import Settings
from parts.settings.spool_choice import ANY_SPOOL
from rules_engine.art.fonts import characters, check_printable
from rules_engine.art.picture import Picture
from rules_engine.errors import Message
from rules_engine.sheets.content import (
    Checklist,
    ChecklistItem,
    Heading,
    ItemList,
    Paragraph,
    Rich,
    Row,
    Span,
    joined,
    row,
)
from rules_engine.sheets.locale import Locale
from rules_engine.sheets.texts import Texts


def effort_text(texts: Texts, grams: float, seconds: float, is_exact: bool) -> str:
    """Return the weight and the time, rounded more coarsely for an estimate."""
    step = 5 if seconds > 3600 and not is_exact else 1
    hours, minutes = divmod(max(round(seconds / 60 / step) * step, 1), 60)
    key = "guide.plates.hours" if hours else "guide.plates.minutes"
    weight = round(grams) if grams >= 10 and not is_exact else round(grams, 1)
    return texts.plain(key, grams=weight, hours=hours, minutes=minutes)


def _spool(slot: int | None, name: str, settings: Settings, locale: Locale) -> Span:
    if name == ANY_SPOOL:
        return Span(locale.texts.plain("guide.plates.any"), "bold")
    named = locale.named(settings.spool_colors[name])
    return Span(f"{slot}: {named.text}", named.style, named.icon) if slot else named


def _item(
    number: int, plate: GuidePlate, settings: Settings, facts: GuideFacts, locale: Locale
) -> ChecklistItem:
    texts, (grams, seconds, changes) = locale.texts, plate.effort
    files = [*plate.files, *filter(None, [plate.gcode])]
    for name in files:
        check_printable(Message("the file name"), name)
    if facts.project:
        files.insert(
            0, texts.plain("guide.plates.in_project", file=facts.project.file, number=number)
        )
    lines = spools.counted_parts(plate.counts, texts)
    lines += [texts.plain("guide.plates.changes", changes=changes)] if changes else []
    lines.append(effort_text(texts, grams, seconds, is_exact=bool(plate.gcode)))
    tags = tuple(_spool(slot, name, settings, locale) for slot, name in plate.spools)
    return ChecklistItem(number, tags, Picture(plate.picture, "png"), tuple(lines), tuple(files))


def _totals(settings: Settings, facts: GuideFacts, texts: Texts) -> Iterator[Rich]:
    plates = facts.plates
    grams, seconds, changes = map(sum, zip(*(plate.effort for plate in plates), strict=True))
    is_exact = all(plate.gcode for plate in plates)
    key = "own_total" if presets_for(settings.printer, settings.limits) else "total"
    total = effort_text(texts, grams, seconds, is_exact)
    if plates[1:]:
        yield texts.rich(f"guide.plates.{'sliced_total' if is_exact else key}", total=total)
    if changes:
        yield from texts.each("guide.plates", "purge", "slots")
    if any(plate.gcode for plate in plates):
        # A file's name may have letters that the guide's fonts lack.
        name = "".join(it if it in characters() else "?" for it in facts.profile or "?")
        yield texts.rich("guide.plates.gcode", name=name)


def rows(
    settings: Settings,
    facts: GuideFacts,
    locale: Locale,
    advice: Sequence[Rich],
    *,
    object_settings: Sequence[Rich] = (),
    after_teams: Row | None = None,
) -> list[Row]:
    """How to open the plates, and their list. `after_teams` follows the last team's plate.

    `object_settings` are those that a 3MF gives some parts, for a user whose files may not.
    """
    texts, numbered = locale.texts, list(enumerate(facts.plates, 1))
    items = tuple(_item(number, plate, settings, facts, locale) for number, plate in numbered)
    split = max((number for number, plate in numbered if plate.teams), default=0)
    first, rest = (items[:split], items[split:]) if after_teams and split else (items, ())
    intro = joined([texts.rich("guide.plates.intro"), *_totals(settings, facts, texts), *advice])
    by_hand = [line for it in numbered for line in slicers.by_hand(*it, settings, facts, locale)]
    return [
        slicers.opening(settings, facts, texts, object_settings),
        *spools.chosen(settings, facts, locale),
        row(
            Heading(texts.plain("guide.plates.title")),
            Paragraph(intro),
            *([ItemList(tuple(by_hand))] if by_hand else []),
            Checklist(first),
        ),
        *([after_teams, row(Checklist(rest))] if after_teams and rest else []),
    ]
