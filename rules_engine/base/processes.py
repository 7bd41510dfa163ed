"""What worker processes need, whether they play games or build parts."""

import os
import threading
from multiprocessing import parent_process


def usable_cores() -> int:
    """Return the number of processor cores that this process may use."""
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


def exit_with_parent() -> None:
    """Make this worker stop when its parent does, even if that is killed."""

    def wait_and_exit() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait_and_exit, daemon=True).start()
