"""Starting and stopping the customiser."""

import threading
from collections.abc import Mapping
from typing import Any

from parts.customiser.app import create_app
from parts.customiser.builder import Builder
from parts.kit.request import settings_from
from parts.planning.plan import catalogue
from parts.workshop.cache import Cache, default_folder
from parts.workshop.workshop import Workshop
from rules_engine.base.local_server import listening
from rules_engine.base.processes import usable_cores


def serve(
    named: Mapping[str, Any], port: int, jobs: int | None = None, *, use_cache: bool = True
) -> None:
    """Until Ctrl-C."""
    # A font or a deck that cannot be read is beyond the page to mend, so it is refused now.
    catalogue(settings_from(named))
    with (
        listening(port) as listener,
        Workshop(
            Cache(default_folder() if use_cache else None), jobs or usable_cores()
        ) as workshop,
    ):
        # So that the first change is quick even when the first view came from the cache.
        threading.Thread(target=workshop.warm_up, daemon=True).start()
        listener.serve(create_app(named, listener.port, Builder(workshop)), "The customiser")
