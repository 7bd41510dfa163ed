"""What worker processes need, whether they play games or build parts."""

import os
import threading
from multiprocessing import parent_process


def usable_cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


def end_with_parent() -> None:
    """Make this worker stop when its parent does, even if that is killed."""

    def wait_and_go() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait_and_go, daemon=True).start()
