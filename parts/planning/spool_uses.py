"""What each of the user's spools was chosen for."""

from collections import Counter

from parts.guide.facts import SpoolUse
from parts.planning.plan import KitPlan
from rules_engine.base.palette import COLORS


def spool_uses(plan: KitPlan) -> tuple[SpoolUse, ...]:
    """In the whole game, whatever the folder holds. Empty unless the user listed their spools."""
    choice, uses = plan.settings.spool_choice, []
    in_colors = {
        body.filament for colored_part in plan.colored_parts for body in colored_part.bodies
    }
    # A coloured coin has its insert in it already.
    inlaid = {name for colored_part in plan.colored_parts for name in colored_part.includes}
    printed = [part for part in plan.game_parts if part.id not in inlaid]
    for spool in choice.spools if plan.settings.spools else ():
        own = [part for part in printed if choice.names[part.material] == spool]
        teams = dict.fromkeys(part.material for part in own if part.material in COLORS)
        counts = Counter(part.kind for part in own if part.material not in teams)
        uses.append(SpoolUse(spool, tuple(teams), counts, spool in in_colors))
    return tuple(uses)
