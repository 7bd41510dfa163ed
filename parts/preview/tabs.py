"""The viewer's tabs, in words and as data: the game, its pieces, its box, and each plate."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from typing import Any

from parts.planning.plan import KitPlan
from parts.planning.plates import Plate
from parts.preview.picture import visible
from parts.preview.views import Shown, close_up, in_scene, on_plate
from parts.settings.spool_choice import ANY_SPOOL
from rules_engine.games import GAMES
from rules_engine.sheets.locale import Locale, sheets_of

View = dict[str, Any]

#: How far above the table the camera starts, in radians.
_FROM_ABOVE, _FROM_THE_SIDE, _FACE_TO_FACE = 0.72, 0.42, 0.2


def _view(name: str, things: Sequence[Shown], tilt: float = _FROM_ABOVE, **more: object) -> View:
    objects = [
        {"mesh": it.mesh, "matrix": it.matrix.T.ravel().tolist(), "rgb": visible(it.shade)}
        | ({"part": it.part} if it.part else {})
        for it in things
    ]
    return {"id": name, "objects": objects, "tilt": tilt, **more}


def _close_ups(plan: KitPlan, locale: Locale) -> Iterator[View]:
    players = sheets_of(GAMES[plan.settings.game]).for_players(locale)
    for part in plan.design.close_ups(plan.parts):
        label, shade = players.color(part.filament).text, players.palette[part.filament].shade
        yield _view(part.id, close_up(plan, part), _FACE_TO_FACE, label=label, shades=[shade])


def plate_name(plan: KitPlan, plate: Plate, locale: Locale) -> str:
    """Its teams, and its other parts apart from the small ones that ride with those."""
    by_figure = replace(locale, by_figure=True)
    players = sheets_of(GAMES[plan.settings.game]).for_players(by_figure)
    others = [it for it in plate.parts if not it.is_team_piece and (it.alike or not it.is_small)]
    kinds = Counter(part.kind for part in (others if others or plate.teams else plate.parts))
    names = [players.color(team).text for team in plate.teams] + [
        locale.texts.plain(f"guide.part.{kind}") + (f" × {count}" if count > 1 else "")
        for kind, count in kinds.items()
    ]
    text = ", ".join(names)
    return text[:1].upper() + text[1:]


def _plates(plan: KitPlan, locale: Locale) -> Iterator[View]:
    palette, bed = plan.settings.spool_colors, asdict(plan.settings.print_bed)
    for number, plate in enumerate(plan.plates, 1):
        label = f"{number}. {plate_name(plan, plate, locale)}"
        shades = [palette[name].shade for _, name in plate.loaded if name != ANY_SPOOL]
        yield _view(
            plate.file, on_plate(plan, plate), label=label, shades=shades, bed=bed, note=plate.file
        )


def tabs(plan: KitPlan, locale: Locale) -> list[dict[str, Any]]:
    """A tab has one view, or several with a button each."""
    views = {
        "play": [_view("play", in_scene(plan, "showcase"))],
        "close_up": list(_close_ups(plan, locale)),
    }
    if plan.has_box:
        if "apart" in plan.scenes:
            views["apart"] = [_view("apart", in_scene(plan, "apart"), _FROM_THE_SIDE)]
        views["packed"] = [_view("packed", in_scene(plan, "stowed", opened=True))]
        views["closed"] = [_view("closed", in_scene(plan, "stowed"))]
    views["plates"] = list(_plates(plan, locale))
    for name, own in views.items():
        views[name] = [view for view in own if view["objects"]]
    return [
        {"id": name, "label": locale.texts.plain(f"viewer.tab.{name}"), "views": own}
        for name, own in views.items()
        if own
    ]
