"""The swimmers in three filaments, for `--details`."""

from dataclasses import replace

from parts.planning.part import Body, ColoredPart, Part, Recipe, SlicerOverrides
from parts.plouf.animal_size import AnimalSize
from parts.plouf.settings import PloufSettings
from parts.settings.mentions import at_least, at_most
from parts.settings.print_limits import STANDARD
from parts.settings.spool_choice import LIGHT
from parts.shapes.outlines import Shape
from rules_engine.base.palette import DARK, NEUTRAL
from rules_engine.errors import Message


def _too_fine(size: AnimalSize) -> Message:
    return Message(
        "Thin lines, such as whiskers, eyebrows, gills and nostrils, are too small for a second "
        "filament with a {nozzle:g} mm nozzle, so they are only engraved. To colour them, use "
        "{larger}, or {finer}.",
        nozzle=size.limits.nozzle,
        larger=at_least("scale", size.scale_for_fine_lines),
        finer=at_most("nozzle", STANDARD.nozzle),
    )


def detailed_swimmer(part: Part, settings: PloufSettings, *drawing: Shape) -> ColoredPart:
    """Its bodies are in the order of the extruders: the team's, neutral, dark."""
    size = AnimalSize(settings.scale, settings.limits)
    # A drawing's lines are dark, whichever details the animals have.
    materials = {DARK: DARK} if drawing else {NEUTRAL: LIGHT, DARK: DARK}

    def recipe(function: str, which: object) -> Recipe:
        arguments = size, part.color, which, drawing[0] if drawing else settings.details
        return Recipe(part.recipe.module, function, arguments, part.recipe.batch)

    details = (
        Body(f"{name}-details", material, recipe("detail_body", name))
        for name, material in materials.items()
    )
    # No groove steers the seam of a coloured patch, and an aligned one differs within a team.
    # The patches also need the usual infill and top layers to stand on.
    seamed = replace(part, overrides=SlicerOverrides(rear_seam=True))
    body = recipe("team_body", part.number)
    colored_part = ColoredPart.inlaid(seamed, f"swimmers-{part.color}", body, *details)
    is_complete = drawing or settings.details == "eyes" or size.prints_fine_lines
    return colored_part if is_complete else replace(colored_part, warning=_too_fine(size))
