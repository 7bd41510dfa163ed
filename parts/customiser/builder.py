"""Builds for the page: one at a time, with a short queue, by workers that keep CadQuery loaded."""

import contextlib
import threading
from collections.abc import Collection, Iterator
from typing import Any

from parts.formats.archive import zipped
from parts.kit.files import kit_files
from parts.planning.plan import KitPlan
from parts.preview.viewer import viewer_data
from parts.workshop.workshop import Workshop
from rules_engine.errors import KitError

#: Builds under way or waiting. One page asks for at most two: a view and a download.
LONGEST_QUEUE = 4


class BusyError(KitError):
    pass


class Builder:
    def __init__(self, workshop: Workshop) -> None:
        self._workshop = workshop
        self._places = threading.BoundedSemaphore(LONGEST_QUEUE)
        self._turn = threading.Lock()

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

    def view(self, plan: KitPlan, loaded: Collection[str]) -> dict[str, Any]:
        """What the viewer needs, less the meshes that it has `loaded`."""
        with self._queued():
            meshes = self._workshop.meshes(r for r in plan.recipes if r.key not in loaded)
        return viewer_data(plan, meshes)

    def kit(self, plan: KitPlan) -> bytes:
        with self._queued():
            files = kit_files(plan, self._workshop)
        return zipped({f"{plan.settings.game}/{path}": data for path, data in files.items()})
