"""How workers start. Light to import, so that CadQuery can load while the main process does."""

import contextlib
import multiprocessing
import sys
from multiprocessing.context import BaseContext

from parts.building.cache import holds_entries
from rules_engine.files.paths import cache_folder


def worker_context() -> BaseContext:
    # On macOS, a fork after VTK and the CAD kernel have started threads is reported to abort.
    if sys.platform == "darwin" or "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    # Loaded once and inherited by every worker, while the other cores are free for the sheets.
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["parts.building.preload"])
    return context


def head_start(use_cache: bool) -> None:
    """Begin to load CadQuery if it is sure to be needed: on a first run, or with no cache."""
    # If this fails, so does the first build, which reports it.
    with contextlib.suppress(OSError):
        is_needed = not (use_cache and holds_entries(cache_folder()))
        if is_needed and worker_context().get_start_method() == "forkserver":
            from multiprocessing import forkserver

            forkserver.ensure_running()
