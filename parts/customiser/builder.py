"""Builds for the page: one at a time, with a short queue, by workers that keep CadQuery loaded."""

import contextlib
import threading
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from parts.guide.facts import Purging
from parts.kit.build import build
from parts.kit.gift import gift_zip, kit_zip
from parts.kit.run_plan import RunPlan
from parts.planning.plan import KitPlan
from parts.planning.plates import Plate
from parts.preview.viewer import viewer_data
from parts.settings.print_limits import PrintLimits
from parts.slicing.forecast import Estimate, forecast
from parts.slicing.purging import purging
from parts.workshop.workshop import Workshop
from rules_engine.errors import KitError, Message

#: Builds under way or waiting. One page asks for at most two: a view and a download.
LONGEST_QUEUE = 4
_MOST_FORECASTS = 500


class BusyError(KitError):
    pass


class Costs(NamedTuple):
    #: Of all the plates of one filament each.
    plain: Estimate
    #: By the file of each multi-material plate.
    purging: dict[str, Purging]


class Builder:
    def __init__(self, workshop: Workshop) -> None:
        self._workshop = workshop
        self._queue_slots = threading.BoundedSemaphore(LONGEST_QUEUE)
        self._build_lock = threading.Lock()
        #: So that a change costs only the plates that it touches.
        self._forecasts: dict[object, Estimate] = {}
        self._purging: dict[object, Purging | None] = {}

    @contextlib.contextmanager
    def _queued(self) -> Iterator[None]:
        if not self._queue_slots.acquire(blocking=False):
            template = "{count} builds are waiting already; try again in a moment"
            raise BusyError(Message(template, count=LONGEST_QUEUE))
        try:
            with self._build_lock:
                yield
                self._workshop.cache.trim()
        finally:
            self._queue_slots.release()

    def _forecast(self, plate: Plate, limits: PrintLimits) -> Estimate:
        recipes = [part.recipe for part in plate.parts]
        key = limits, tuple(recipe.key for recipe in recipes)
        if key not in self._forecasts:
            meshes = self._workshop.meshes(recipes)
            on_it = [meshes[recipe.key] for recipe in recipes]
            solid = [part.overrides.bottom_layers for part in plate.parts]
            self._forecasts[key] = forecast(on_it, limits.nozzle, limits.layer, solid)
        return self._forecasts[key]

    def _purged(self, plate: Plate, layer: float) -> Purging:
        bodies = plate.bodies
        key = layer, tuple((plate.filaments.index(it.filament), it.recipe.key) for it in bodies)
        if key not in self._purging:
            meshes = self._workshop.meshes([body.recipe for body in bodies])
            self._purging[key] = purging(plate, meshes, layer)
        cost = self._purging[key]
        assert cost
        return cost

    def view(
        self, plan: KitPlan, loaded: Collection[str], lang: str
    ) -> tuple[dict[str, Any], Costs]:
        """What the viewer needs, less the meshes that it has `loaded`; and what printing takes."""
        limits = plan.settings.limits
        with self._queued():
            if len(self._forecasts) + len(self._purging) > _MOST_FORECASTS:
                self._forecasts, self._purging = {}, {}
            meshes = self._workshop.meshes([it for it in plan.recipes if it.key not in loaded])
            costs = Costs(
                sum((self._forecast(plate, limits) for plate in plan.plates), Estimate(0, 0)),
                {plate.file: self._purged(plate, limits.layer) for plate in plan.multi_material},
            )
        return viewer_data(plan, meshes, lang), costs

    def kit(self, plan: KitPlan) -> bytes:
        with self._queued():
            return kit_zip(plan, self._workshop)

    def gift(self, plan: KitPlan) -> bytes:
        run = RunPlan(plan)
        with self._queued():
            return gift_zip(run, build(run, self._workshop), self._workshop)
