"""Starting and stopping the customiser."""

import contextlib
import threading
from collections.abc import Mapping, Sequence
from typing import Any

from parts.building.builder import Builder
from parts.building.cache import Cache
from parts.customiser.app import create_app
from parts.customiser.build_queue import BuildQueue
from parts.customiser.opening import OpenKits
from parts.customiser.uploads import Uploads
from parts.planning.plan import catalogue
from parts.settings.merging import settings_from
from rules_engine.base.input_notes import Note, note
from rules_engine.base.processes import usable_cores
from rules_engine.files.paths import cache_folder
from rules_engine.serving.local_server import listening


def serve(
    named: Mapping[str, Any],
    port: int,
    jobs: int | None = None,
    *,
    use_cache: bool = True,
    notes: Sequence[Note] = (),
) -> None:
    """Until Ctrl-C. `notes` say how the settings file was read, and show here and on the page."""
    for text in notes:
        note(text.message)
    # A mistyped flag is reported in the terminal, before the page opens.
    catalogue(settings_from(named))
    with (
        listening(port) as listener,
        Builder(Cache(cache_folder() if use_cache else None), jobs or usable_cores()) as builder,
        contextlib.closing(Uploads(named)) as uploads,
        contextlib.closing(OpenKits()) as kits,
    ):
        # So that the first change is quick even when the first view came from the cache.
        threading.Thread(target=builder.warm_up, daemon=True).start()
        app = create_app(named, listener.port, BuildQueue(builder), uploads, notes, kits)
        listener.serve(app, "The customiser")
