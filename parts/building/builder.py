"""Gets each recipe made: from the cache, or by worker processes, which alone load CadQuery."""

import contextlib
import re
import signal
import threading
from collections.abc import Iterable, Sequence
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from typing import Self

from parts.building.cache import Cache
from parts.building.forking import worker_context
from parts.building.hashes import build_hash
from parts.mesh.mesh import Mesh
from parts.planning.part import Recipe
from rules_engine.base.processes import exit_with_parent
from rules_engine.base.progress import Progress, silent
from rules_engine.errors import KitError, Message

#: Each holds CadQuery in memory, and more would save little time.
_MOST_WORKERS = 5
_STEPS = {"mesh": "Modelling parts", "step": "Writing STEP files"}
_PACKAGES = {
    "libGL": ("libgl1", "mesa-libGL"),
    "libX11": ("libx11-6", "libX11"),
    "libXrender": ("libxrender1", "libXrender"),
    "libexpat": ("libexpat1", "expat"),
}


def _cannot_load(error: ImportError) -> KitError:
    missing = re.search(r"(lib\w+)\.so[.\d]*", str(error))
    if not missing or missing[1] not in _PACKAGES:
        return KitError(f"CadQuery does not load: {error}. Try installing plouf-party again.")
    debian, fedora = _PACKAGES[missing[1]]
    return KitError(
        f"CadQuery needs the system library {missing[0]}, even without a display. Install it "
        f"with `sudo apt install {debian}` (Debian, Ubuntu) or "
        f"`sudo dnf install {fedora}` (Fedora)."
    )


def _make_all(recipes: Sequence[Recipe], form: str) -> list[bytes]:
    try:
        from parts.building.make import make
    except ImportError as error:
        raise _cannot_load(error) from None
    return [make(recipe, form) for recipe in recipes]


def _start_worker() -> None:
    """Ctrl-C is for the parent to answer."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    exit_with_parent()


class Builder:
    """With no workers, it does the work in this process."""

    def __init__(self, cache: Cache, workers: int) -> None:
        self.cache = cache
        self.workers = min(workers, _MOST_WORKERS)
        self._pool: ProcessPoolExecutor | None = None
        self._pool_lock = threading.Lock()
        #: For drawing and typesetting, whose libraries release the interpreter's lock.
        self.threads = ThreadPoolExecutor(max(self.workers, 1))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.threads.shutdown(cancel_futures=True)
        self.close()
        self.cache.trim()

    def close(self) -> None:
        with self._pool_lock:
            if self._pool:
                self._pool.shutdown(cancel_futures=True)
                self._pool = None

    def _submit(self, batch: Sequence[Recipe], form: str) -> Future[list[bytes]]:
        with self._pool_lock:
            self._pool = self._pool or ProcessPoolExecutor(
                self.workers, worker_context(), _start_worker
            )
            return self._pool.submit(_make_all, batch, form)

    def warm_up(self) -> None:
        """Have a worker load CadQuery now. The first real build reports it if that fails."""
        with contextlib.suppress(BrokenProcessPool, EOFError, OSError):
            self._submit([], "mesh")

    def _run(self, batches: list[list[Recipe]], form: str) -> Iterable[tuple[Recipe, bytes]]:
        if not self.workers:
            for batch in batches:
                yield from zip(batch, _make_all(batch, form), strict=True)
            return
        try:
            pending = {self._submit(batch, form): batch for batch in batches}
            for done in as_completed(pending):
                yield from zip(pending[done], done.result(), strict=True)
        except (BrokenProcessPool, EOFError, OSError) as error:
            self.close()
            message = Message(
                "a process that builds parts stopped, perhaps for lack of memory; try --jobs 1",
                form="a process that builds parts stopped, perhaps for lack of memory; "
                "close some other programs",
            )
            raise KitError(message) from error

    def make(
        self, recipes: Iterable[Recipe], form: str, progress: Progress = silent
    ) -> dict[str, bytes]:
        """Each recipe's `mesh` or `step` bytes, by its key."""
        wanted, kind = {recipe.key: recipe for recipe in recipes}, (build_hash(), form)
        made = {key: data for key in wanted if (data := self.cache.get((*kind, key))) is not None}
        batches: dict[tuple[str, str], list[Recipe]] = {}
        for key, recipe in wanted.items():
            if key not in made:
                batches.setdefault((recipe.module, recipe.batch), []).append(recipe)
        progress(_STEPS[form], len(made), len(wanted))
        for recipe, data in self._run([*batches.values()], form) if batches else ():
            self.cache.put((*kind, recipe.key), data)
            made[recipe.key] = data
            progress(_STEPS[form], len(made), len(wanted))
        return made

    def meshes(self, recipes: Iterable[Recipe], progress: Progress = silent) -> dict[str, Mesh]:
        made = self.make(recipes, "mesh", progress)
        return {key: Mesh.from_bytes(data) for key, data in made.items()}
