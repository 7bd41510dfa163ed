"""Warnings about a kit's colours, which the run and the customiser both show."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from parts.planning.plan import KitPlan
from parts.planning.plates import Plate
from parts.settings.mentions import Flag
from parts.settings.shared import Settings
from rules_engine.base.names import quoted
from rules_engine.base.palette import COLORS
from rules_engine.errors import Message, Term
from rules_engine.sheets.locale import Locale
from rules_engine.sheets.vocabulary import lookup_key


def _same_names(settings: Settings) -> Iterator[Message]:
    if not settings.color_name or settings.sheet_options.by_figure:
        return
    locale, by_name = Locale.of(settings.sheet_options), defaultdict(list)
    for color in COLORS:
        by_name[lookup_key(locale.color(color).text)].append(color)
    for first, *others in by_name.values():
        if others:
            yield Message(
                "The sheets call both {first} and {second} {name}, so players cannot say which "
                "they mean. Change {setting} for one of them.",
                first=Term(f"color.{first}", first),
                second=Term(f"color.{others[0]}", others[0]),
                name=quoted(locale.color(first).text),
                setting=Flag("color_name"),
            )


def color_warnings(plan: KitPlan, plates: Sequence[Plate]) -> Iterator[Message]:
    """`plates` are those that the user is about to print."""
    settings = plan.settings
    colored = {name for plate in plates if plate.multi_material for name in plate.part_ids}
    warnings = (each.warning for each in plan.colored_parts if each.part.id in colored)
    yield from {str(warning): warning for warning in warnings if warning}.values()
    yield from _same_names(settings)
    spools = {
        "multi_material": settings.spool_colors,
        "two_color_lid": settings.spool_choice.spools,
    }
    for name, own in spools.items():
        if settings.values[name] and len(own) == 1:
            yield Message("With one spool, {setting} adds no plates.", setting=Flag(name))
