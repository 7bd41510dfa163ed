"""The swimmers in three filaments, for `--details`."""

from parts.planning.part import Assembly, Body, Part, Recipe
from parts.plouf.animals.swimmers.size import AnimalSize
from parts.plouf.settings import PloufSettings
from parts.settings.spool_choice import LIGHT
from rules_engine.base.palette import DARK, NEUTRAL


def detailed_swimmer(part: Part, settings: PloufSettings) -> Assembly:
    """Its bodies are in the order of the extruders: the team's, neutral, dark."""
    size = AnimalSize(settings.scale, settings.limits)

    def recipe(function: str, which: object) -> Recipe:
        arguments = size, part.color, which, settings.details
        return Recipe(part.recipe.module, function, arguments, part.recipe.batch)

    details = (
        Body(f"{name}-details", material, recipe("detail_body", name))
        for name, material in ((NEUTRAL, LIGHT), (DARK, DARK))
    )
    return Assembly.inlaid(
        part, f"swimmers-{part.color}", recipe("team_body", part.number), *details
    )
