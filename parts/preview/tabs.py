"""The viewer's tabs, in words and as data: the game, its pieces, its box, and each plate."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import asdict
from typing import Any

from parts.planning.plan import KitPlan
from parts.planning.plates import Plate
from parts.preview.picture import visible
from parts.preview.views import Shown, close_up, in_scene, on_plate
from parts.settings.spool_choice import ANY_SPOOL
from rules_engine.base.palette import COLORS
from rules_engine.games import GAMES
from rules_engine.sheets.edition import Edition, sheets_of

View = dict[str, Any]

#: How far above the table the camera starts, in radians.
_FROM_ABOVE, _FROM_THE_SIDE, _FACE_TO_FACE = 0.72, 0.42, 0.2


def _view(name: str, things: Sequence[Shown], tilt: float = _FROM_ABOVE, **more: object) -> View:
    objects = [
        {"mesh": it.mesh, "matrix": it.matrix.T.ravel().tolist(), "rgb": visible(it.shade)}
        for it in things
    ]
    return {"id": name, "objects": objects, "tilt": tilt, **more}


def _close_ups(plan: KitPlan, edition: Edition) -> Iterator[View]:
    players = sheets_of(GAMES[plan.settings.game]).for_players(edition)
    for part in plan.design.close_ups(plan.parts):
        label, shade = players.color(part.filament).text, players.palette[part.filament].shade
        yield _view(part.id, close_up(plan, part), _FACE_TO_FACE, label=label, shades=[shade])


def _plate_label(plan: KitPlan, plate: Plate, edition: Edition) -> str:
    """Its colour or, where that says little, what is on it."""
    spool = plate.filaments[0]
    if (spool in COLORS or plan.settings.spools) and not (plate.spare or plate.multi_material):
        return edition.named(plan.settings.spool_colors[spool]).text
    kinds = Counter(part.kind for part in plate.parts)
    names = {kind: edition.texts.plain(f"guide.part.{kind}") for kind in kinds}
    label = ", ".join(names[kind] + (f" × {n}" if n > 1 else "") for kind, n in kinds.items())
    return edition.texts.plain("viewer.in_colors", what=label) if plate.multi_material else label


def _plates(plan: KitPlan, edition: Edition) -> Iterator[View]:
    palette, bed = plan.settings.spool_colors, asdict(plan.settings.print_bed)
    labels = [_plate_label(plan, plate, edition) for plate in plan.all_plates]
    for index, (plate, label) in enumerate(zip(plan.all_plates, labels, strict=True)):
        if labels.count(label) > 1:
            label += f" ({labels[: index + 1].count(label)})"
        shades = [palette[name].shade for name in plate.filaments if name != ANY_SPOOL]
        yield _view(
            plate.file, on_plate(plan, plate), label=label, shades=shades, bed=bed, note=plate.file
        )


def tabs(
    plan: KitPlan, edition: Edition, available: Container[str] | None = None
) -> list[dict[str, Any]]:
    """A tab has one view, or several with a button each.

    With `available`, only the meshes that have these keys are shown.
    """
    views = {
        "play": [_view("play", in_scene(plan, "showcase"))],
        "close_up": list(_close_ups(plan, edition)),
    }
    if plan.has_box:
        if "apart" in plan.scenes:
            views["apart"] = [_view("apart", in_scene(plan, "apart"), _FROM_THE_SIDE)]
        views["packed"] = [_view("packed", in_scene(plan, "stowed", opened=True))]
        views["closed"] = [_view("closed", in_scene(plan, "stowed"))]
    views["plates"] = list(_plates(plan, edition))
    for name, own in views.items():
        for view in own:
            view["objects"] = [
                o for o in view["objects"] if available is None or o["mesh"] in available
            ]
        views[name] = [view for view in own if view["objects"]]
    return [
        {"id": name, "label": edition.texts.plain(f"viewer.tab.{name}"), "views": own}
        for name, own in views.items()
        if own
    ]
