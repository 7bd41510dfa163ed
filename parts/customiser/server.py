"""Starting and stopping the customiser."""

import contextlib
import logging
import signal
import socket
import threading
import webbrowser
from collections.abc import Mapping
from typing import Any

from werkzeug.serving import make_server

from parts.customiser.app import create_app
from parts.customiser.builder import Builder
from parts.kit.request import settings_from
from parts.planning.plan import catalogue
from parts.workshop.cache import Cache, default_folder
from parts.workshop.workshop import Workshop
from rules_engine.base.processes import usable_cores
from rules_engine.errors import KitError

_THIS_COMPUTER = "127.0.0.1"


def serve(
    named: Mapping[str, Any], port: int, jobs: int | None = None, *, use_cache: bool = True
) -> None:
    """Until Ctrl-C."""
    # A font or a deck that cannot be read is beyond the page to mend, so it is refused now.
    catalogue(settings_from(named))
    try:
        listener = socket.create_server((_THIS_COMPUTER, port))
    except OSError as error:
        reason = (error.strerror or str(error)).split(" (")[0].lower()
        raise KitError(
            f"cannot listen on port {port}: {reason}; choose another with --port, or 0 for any"
        ) from error
    port = listener.getsockname()[1]
    logging.getLogger("werkzeug").setLevel(logging.CRITICAL)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with (
        contextlib.suppress(KeyboardInterrupt),
        listener,
        Workshop(
            Cache(default_folder() if use_cache else None), jobs or usable_cores()
        ) as workshop,
    ):
        app = create_app(named, port, Builder(workshop))
        server = make_server(_THIS_COMPUTER, port, app, threaded=True, fd=listener.fileno())
        address = f"http://{_THIS_COMPUTER}:{port}/"
        print(f"The customiser is at {address} (Ctrl-C stops it)", flush=True)
        # So that the first change is quick even when the first view came from the cache.
        threading.Thread(target=workshop.warm_up, daemon=True).start()
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.serve_forever()
