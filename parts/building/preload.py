"""Imported once by the process that workers are forked from."""

import atexit
import contextlib
import gc
import os
import signal

# Ctrl-C is for the main process to answer, also while CadQuery is loading here.
signal.signal(signal.SIGINT, signal.SIG_IGN)

# Nothing that is loaded here is garbage, and workers need not search it for any.
gc.disable()
# A worker meets the same error again, and reports it.
with contextlib.suppress(ImportError):
    import parts.building.make  # noqa: F401
gc.freeze()
gc.enable()

# This process holds the user's terminal open, and unloading CadQuery would take half a second.
atexit.register(os._exit, 0)
