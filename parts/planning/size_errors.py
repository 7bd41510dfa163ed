"""The errors for a kit that does not fit the printer, with the bed or the scale that would do."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from parts.planning.design import design_of
from parts.planning.packing import MARGIN
from parts.planning.part import Part
from parts.settings.kinds import Number, SettingError
from parts.settings.mentions import Flag
from parts.settings.registry import SETTINGS
from parts.settings.setting import Setting
from parts.settings.shared import Settings
from rules_engine.errors import InputError, Message, Term

#: Whether the parts that were asked for fit the bed with these settings.
Fits = Callable[[Settings], bool]


def _last_true(low: int, high: int, holds: Callable[[int], bool]) -> int:
    """Return the largest number that `holds`, given that `low` does and `high` does not."""
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if holds(middle) else (low, middle)
    return low


def _bed_needed(settings: Settings, fits: Fits) -> Message:
    def fits_on(width: int, depth: int) -> bool:
        return fits(replace(settings, printer=None, bed=f"{width}x{depth}"))

    side = _last_true(0, 1024, lambda side: not fits_on(side, side)) + 1
    depth = _last_true(0, side, lambda depth: not fits_on(side, depth)) + 1
    return Message("a bed of {width} × {depth} mm", width=side, depth=depth)


def _printer_setting(settings: Settings) -> str:
    return "bed" if settings.bed else "printer"


def _printer_error(settings: Settings, message: Message) -> SettingError:
    name = _printer_setting(settings)
    return SettingError(name, message, value=settings.values[name])


def _kind(part: Part) -> Term:
    return Term(f"guide.part.{part.kind}", part.kind)


def _too_tall(part: Part, settings: Settings) -> SettingError:
    causes = (
        Flag(each.name)
        for each in SETTINGS.values()
        if each.game == settings.game and each.affects_fit and isinstance(each.type, Number)
    )
    message = Message(
        "{part} is {height} mm tall, and the printer only {limit:g} mm; "
        "change {printer}, or {causes}",
        part=Message("{id}", form="the part '{kind}'", id=part.id, kind=_kind(part)),
        height=math.ceil(part.size[2]),
        limit=settings.print_bed.height,
        printer=Flag(_printer_setting(settings)),
        causes=Message.any_of(causes),
    )
    return _printer_error(settings, message)


def size_error(parts: Sequence[Part], settings: Settings, fits: Fits) -> SettingError:
    """Return the error for parts that share a plate and do not fit the printer."""
    bed, part = settings.print_bed, parts[0]
    if bed.height and part.size[2] > bed.height:
        return _too_tall(part, settings)
    kind = _kind(part)
    if parts[1:]:
        what = Message(
            "the {kind}s, which share a plate, do not fit",
            form="{count} × {kind} on one plate do not fit",
            count=len(parts),
            kind=kind,
        )
    else:
        what = Message(
            "{part} does not fit", form="the part '{kind}' does not fit", part=part.id, kind=kind
        )
    cause = Message(
        "{what} on the {bed} bed (it is {width} × {depth} mm, "
        "and {margin:g} mm stay free at each edge)",
        what=what,
        bed=bed.described,
        width=math.ceil(part.size[0]),
        depth=math.ceil(part.size[1]),
        margin=MARGIN,
    )
    if name := design_of(settings.game).resized_by:
        return _too_large(cause, SETTINGS[name], settings, fits)
    message = Message(
        "{cause}; it needs {bed}, so change {printer}",
        cause=cause,
        bed=_bed_needed(settings, fits),
        printer=Flag(_printer_setting(settings)),
    )
    return _printer_error(settings, message)


def _too_large(cause: Message, size: Setting, settings: Settings, fits: Fits) -> SettingError:
    """Names the largest value of `size` that fits, or else the bed that the smallest needs."""

    def resized(value: float) -> Settings:
        change: dict[str, Any] = {size.name: value}
        return replace(settings, **change)

    assert isinstance(size.type, Number)
    least = size.type.low
    if not fits(resized(least)):
        message = Message(
            "{cause}; no {size} is small enough: the smallest, {least}, needs {bed}",
            cause=cause,
            size=Flag(size.name),
            least=least,
            bed=_bed_needed(resized(least), fits),
        )
        return _printer_error(settings, message)
    percent = _last_true(
        round(least * 100),
        math.ceil(settings.values[size.name] * 100),
        lambda percent: fits(resized(percent / 100)),
    )
    largest = percent / 100
    flag = Flag(size.name, Message("{largest:g}", largest=largest))
    message = Message("{cause}; the largest that fits is {flag}", cause=cause, flag=flag)
    try:
        design_of(settings.game).parts(resized(largest))
    except InputError as error:
        message = Message("{first}, and at that size {then}", first=message, then=error.message)
    return SettingError(size.name, message, {size.name: largest}, value=settings.values[size.name])
