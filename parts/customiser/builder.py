"""Builds for the page: one at a time, with a short queue, by workers that keep CadQuery loaded."""

import contextlib
import threading
from collections.abc import Collection, Iterator
from typing import Any

from parts.kit.build import build
from parts.kit.gift import gift_zip, kit_zip
from parts.kit.run_plan import RunPlan
from parts.planning.plan import KitPlan
from parts.planning.plates import Plate
from parts.preview.viewer import viewer_data
from parts.slicing.forecast import Estimate, forecast
from parts.workshop.workshop import Workshop
from rules_engine.errors import KitError

#: Builds under way or waiting. One page asks for at most two: a view and a download.
LONGEST_QUEUE = 4
PAGE_LANGUAGE = "en"
_MOST_FORECASTS = 500


class BusyError(KitError):
    pass


class Builder:
    def __init__(self, workshop: Workshop) -> None:
        self._workshop = workshop
        self._places = threading.BoundedSemaphore(LONGEST_QUEUE)
        self._turn = threading.Lock()
        #: So that a change costs only the plates that it touches.
        self._forecasts: dict[object, Estimate] = {}

    @contextlib.contextmanager
    def _queued(self) -> Iterator[None]:
        if not self._places.acquire(blocking=False):
            raise BusyError(f"{LONGEST_QUEUE} builds are waiting already; try again in a moment")
        try:
            with self._turn:
                yield
                self._workshop.cache.trim()
        finally:
            self._places.release()

    def view(self, plan: KitPlan, loaded: Collection[str]) -> tuple[dict[str, Any], Estimate]:
        """What the viewer needs, less the meshes that it has `loaded`; and what printing takes."""
        limits = plan.settings.limits

        def key(plate: Plate) -> object:
            return limits, tuple(part.recipe.key for part in plate.parts)

        unseen = [recipe for recipe in plan.recipes if recipe.key not in loaded]
        with self._queued():
            if len(self._forecasts) > _MOST_FORECASTS:
                self._forecasts.clear()
            new = [plate for plate in plan.plates if key(plate) not in self._forecasts]
            meshes = self._workshop.meshes(unseen + [p.recipe for it in new for p in it.parts])
            for plate in new:
                on_it = [meshes[part.recipe.key] for part in plate.parts]
                solid = [part.overrides.bottom_layers for part in plate.parts]
                self._forecasts[key(plate)] = forecast(on_it, limits.nozzle, limits.layer, solid)
            total = sum((self._forecasts[key(plate)] for plate in plan.plates), Estimate(0, 0))
        to_send = {recipe.key: meshes[recipe.key] for recipe in unseen}
        return viewer_data(plan, to_send, PAGE_LANGUAGE), total

    def kit(self, plan: KitPlan) -> bytes:
        with self._queued():
            return kit_zip(plan, self._workshop)

    def gift(self, plan: KitPlan) -> bytes:
        run = RunPlan(plan)
        with self._queued():
            return gift_zip(run, build(run, self._workshop), self._workshop)
