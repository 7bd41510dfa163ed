"""Progress bars for long jobs."""

import contextlib
import sys
from collections.abc import Callable, Iterator

#: A callback that takes the current step's description, the amount done, and the total.
Progress = Callable[[str, int, int], None]


def silent(step: str, done: int, total: int) -> None:
    pass


@contextlib.contextmanager
def progress_bar() -> Iterator[Progress]:
    """Yield a callback that draws a bar on standard error, if that is a terminal."""
    if not sys.stderr.isatty():
        yield silent
        return
    import rich.progress as bars
    from rich.console import Console

    columns = bars.SpinnerColumn(), "{task.description}", bars.BarColumn(), bars.TimeElapsedColumn()
    with bars.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Planning", total=None)
        yield lambda step, done, total: bar.update(
            task, description=step, completed=done, total=total + 1
        )


@contextlib.contextmanager
def counting_bar(what: str, total: int) -> Iterator[Callable[[int], None]]:
    """Yield a callback that advances such a bar by a number of items, out of `total`."""
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    import rich.progress as bars
    from rich.console import Console

    columns = (*bars.Progress.get_default_columns(), bars.MofNCompleteColumn())
    with bars.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(what, total=total)
        yield lambda done: bar.advance(task, done)
