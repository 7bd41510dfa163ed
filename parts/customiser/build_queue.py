"""Builds for the page: one at a time, with a short queue, by workers that keep CadQuery loaded."""

import contextlib
import threading
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from parts.building.builder import Builder
from parts.kit.jobs.job import plan_job
from parts.kit.jobs.request import Request
from parts.kit.meshes import Mesher
from parts.kit.part_set import PartSet
from parts.kit.render import kit_of
from parts.kit.zip_export import kit_zip
from parts.planning.part import Role
from parts.planning.plan import KitPlan
from parts.planning.plates import Plate
from parts.preview.viewer import stored_viewer_data, viewer_data
from parts.settings.shared import Settings
from parts.slicing.cost import Cost, cached_cost
from parts.storage.stored_kit import StoredKit
from rules_engine.base.progress import silent
from rules_engine.errors import KitError, Message

#: Builds under way or waiting. One page asks for a view, a look, a repair and a download at most.
LONGEST_QUEUE = 8
_MOST_COSTS = 500


class BusyError(KitError):
    pass


def whole_kit(mesher: Mesher) -> PartSet:
    """Without its fit test."""
    job = mesher.job
    return kit_of(mesher, mesher.shapes(job.settings, job.held, job.source, job.outdated))


def _cost_key(plate: Plate, settings: Settings) -> object:
    bodies = tuple((settings.spool_colors[it.filament], it.recipe.key) for it in plate.bodies)
    return settings.printer, settings.limits, plate.filaments, bodies


class BuildQueue:
    """Each method's `kit` is the one that the page has open, whose shapes stay, or an empty one."""

    def __init__(self, builder: Builder) -> None:
        self._builder = builder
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
                self._builder.cache.trim()
        finally:
            self._queue_slots.release()

    @contextlib.contextmanager
    def run(self, kit: StoredKit, values: Mapping[str, Any], request: Request) -> Iterator[Mesher]:
        """A run of `generate-parts` on the kit with these settings, which writes nothing."""
        with self._queued():
            edited = kit.edited(values)
            yield Mesher(plan_job(request, edited, edited), self._builder, silent)

    def _cost(self, plate: Plate, settings: Settings) -> Cost:
        if (key := _cost_key(plate, settings)) not in self._costs:
            meshes = self._builder.meshes(
                [it.recipe for it in plate.bodies] + [it.recipe for it in plate.parts]
            )
            self._costs[key] = cached_cost(plate, meshes, settings, self._builder.cache)
        return self._costs[key]

    def _costed(self, plan: KitPlan) -> tuple[KitPlan, list[Cost]]:
        if len(self._costs) > _MOST_COSTS:
            self._costs = {}
        covers = [it for it in plan.parts if it.role is Role.COVER and plan.settings.two_color_lid]
        made = self._builder.meshes(part.recipe for part in covers)
        plan = plan.with_swaps({part.id: made[part.recipe.key] for part in covers})
        return plan, [self._cost(plate, plan.settings) for plate in plan.plates]

    def view(
        self, plan: KitPlan, kit: StoredKit, loaded: Collection[str], lang: str
    ) -> tuple[KitPlan, dict[str, Any], list[Cost]]:
        """The plan with its swaps, what the viewer needs, and what each plate takes.

        The meshes that the viewer has `loaded` are left out.
        """
        if kit:
            with self.run(kit, plan.settings.values, Request()) as mesher:
                parts = whole_kit(mesher)
                data = stored_viewer_data(parts.plan, parts.meshes, lang, loaded)
                return parts.plan, data, list(parts.costs.values())
        # With no stored shapes to look at, only what has changed need be read.
        with self._queued():
            meshes = self._builder.meshes([it for it in plan.recipes if it.key not in loaded])
            plan, costs = self._costed(plan)
        return plan, viewer_data(plan, meshes, lang), costs

    def costs(self, plan: KitPlan, kit: StoredKit) -> list[Cost]:
        """What each plate takes."""
        if kit:
            with self.run(kit, plan.settings.values, Request()) as mesher:
                return list(whole_kit(mesher).costs.values())
        # A look's first models take long, and a change to the form should not wait for the lock.
        new = (it for it in plan.plates if _cost_key(it, plan.settings) not in self._costs)
        self._builder.make((body.recipe for plate in new for body in plate.bodies), "mesh")
        with self._queued():
            return self._costed(plan)[1]

    def zip(self, plan: KitPlan, kit: StoredKit, *, with_extras: bool) -> bytes:
        with self.run(kit, plan.settings.values, Request()) as mesher:
            return kit_zip(mesher, with_extras=with_extras)
