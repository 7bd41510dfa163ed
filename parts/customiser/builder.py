"""Builds for the page: one at a time, with a short queue, by workers that keep CadQuery loaded."""

import contextlib
import threading
from collections.abc import Collection, Iterator
from typing import Any

from parts.kit.job import plan_job
from parts.kit.meshes import Mesher
from parts.kit.request import Request
from parts.kit.zip_export import kit_zip
from parts.planning.part import Role
from parts.planning.plan import KitPlan
from parts.planning.plates import Plate
from parts.preview.viewer import viewer_data
from parts.settings.shared import Settings
from parts.slicing.cost import Cost, cached_cost
from parts.storage.stored_kit import StoredKit
from parts.workshop.workshop import Workshop
from rules_engine.base.progress import silent
from rules_engine.errors import KitError, Message

#: Builds under way or waiting. One page asks for at most two: a view and a download.
LONGEST_QUEUE = 4
_MOST_COSTS = 500


class BusyError(KitError):
    pass


class Builder:
    def __init__(self, workshop: Workshop) -> None:
        self._workshop = workshop
        self._queue_slots = threading.BoundedSemaphore(LONGEST_QUEUE)
        self._build_lock = threading.Lock()
        #: So that a change costs only the plates that it touches.
        self._costs: dict[object, Cost] = {}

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

    def _cost(self, plate: Plate, settings: Settings) -> Cost:
        bodies = tuple((settings.spool_colors[it.filament], it.recipe.key) for it in plate.bodies)
        key = settings.printer, settings.limits, plate.filaments, bodies
        if key not in self._costs:
            meshes = self._workshop.meshes(
                [it.recipe for it in plate.bodies] + [it.recipe for it in plate.parts]
            )
            self._costs[key] = cached_cost(plate, meshes, settings, self._workshop.cache)
        return self._costs[key]

    def view(
        self, plan: KitPlan, loaded: Collection[str], lang: str
    ) -> tuple[KitPlan, dict[str, Any], list[Cost]]:
        """The plan with its swaps, what the viewer needs, and what each plate takes.

        The meshes that the viewer has `loaded` are left out.
        """
        with self._queued():
            if len(self._costs) > _MOST_COSTS:
                self._costs = {}
            meshes = self._workshop.meshes([it for it in plan.recipes if it.key not in loaded])
            covers = [
                it for it in plan.parts if it.role is Role.COVER and plan.settings.two_color_lid
            ]
            made = self._workshop.meshes(part.recipe for part in covers)
            plan = plan.with_swaps({part.id: made[part.recipe.key] for part in covers})
            costs = [self._cost(plate, plan.settings) for plate in plan.plates]
        return plan, viewer_data(plan, meshes, lang), costs

    def zip(self, plan: KitPlan, *, as_gift: bool) -> bytes:
        job = plan_job(Request(plan.settings.values), StoredKit(), StoredKit())
        with self._queued():
            return kit_zip(Mesher(job, self._workshop, silent), as_gift=as_gift)
