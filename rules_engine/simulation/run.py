"""Playing many games. Each has a seed of its own, so no result depends on who plays which."""

import os
import signal
import threading
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from multiprocessing import get_context

from rules_engine.base.processes import exit_with_parent, usable_cores
from rules_engine.core.definition import AnyDefinition, Counts, Referee, Setup, definition_of
from rules_engine.core.rng import Rng, nth_seed
from rules_engine.errors import KitError
from rules_engine.games import GameEntry

#: Few enough games that progress shows and Ctrl-C is prompt, even with slow bots.
_BATCH = 20


@dataclass(frozen=True)
class Series:
    entry: GameEntry
    setup: Setup
    #: One for each seat.
    bots: tuple[str, ...]
    games: int
    seed: int
    #: Whether the bots move round one seat after each game.
    rotate: bool = False


@dataclass
class Tally:
    """Nothing in here grows with the number of games."""

    seat_wins: Counter[int] = field(default_factory=Counter)
    bot_wins: Counter[str] = field(default_factory=Counter)
    endings: Counter[str] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    own: Counts = field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        for name, counts in vars(self).items():
            counts.update(getattr(other, name))


def play_out(definition: AnyDefinition, game: Referee, seats: Sequence[str], rng: Rng) -> str:
    """Let bots play until the game ends or is cut short, and return which ending it was."""
    bots = [definition.bots[name] for name in seats]
    while game.ending is None:
        if reason := definition.cut_short(game, seats):
            return reason
        turn, player = game.turns, game.to_move
        while game.turns == turn:
            game.apply(bots[player - 1](game.view(player), rng))
    return game.ending


def simulate(
    series: Series, jobs: int | None = None, on_progress: Callable[[int], None] = lambda games: None
) -> Tally:
    deal = definition_of(series.entry).dealer(series.setup)
    # A setup that cannot be dealt is refused here, before any process starts.
    deal(series.seed)
    starts = range(0, series.games, _BATCH)
    batches = (range(start, min(start + _BATCH, series.games)) for start in starts)
    workers = min(jobs or usable_cores(), len(starts))
    total = Tally()
    tallies = (
        _in_parallel(series, deal, batches, workers)
        if workers > 1
        else (_play_batch(series, deal, batch) for batch in batches)
    )
    for tally in tallies:
        total.add(tally)
        on_progress(tally.endings.total())
    return total


def _play_batch(series: Series, deal: Callable[[int], Referee], numbers: range) -> Tally:
    definition = definition_of(series.entry)
    tally = Tally()
    for number in numbers:
        shift = -number % len(series.bots) if series.rotate else 0
        seats = series.bots[shift:] + series.bots[:shift]
        seed = nth_seed(series.seed, number)
        game = deal(seed)
        tally.endings[play_out(definition, game, seats, Rng(seed, "bots"))] += 1
        tally.lengths[game.turns] += 1
        tally.seat_wins.update(game.winners)
        tally.bot_wins.update({seats[winner - 1] for winner in game.winners})
        definition.measure(game, seats, tally.own)
    return tally


def _in_parallel(
    series: Series, deal: Callable[[int], Referee], batches: Iterator[range], workers: int
) -> Iterator[Tally]:
    # Forking is unsafe beside the progress bar's thread, and Windows allows 61 workers.
    workers = min(workers, 61) if os.name == "nt" else workers
    pool = ProcessPoolExecutor(workers, get_context("spawn"), _start_worker)
    running: set[Future[Tally]] = set()
    try:
        while True:
            with _interrupts_held():
                for batch in islice(batches, 4 * workers - len(running)):
                    running.add(pool.submit(_play_batch, series, deal, batch))
            if not running:
                return
            done, running = wait(running, return_when=FIRST_COMPLETED)
            yield from (future.result() for future in done)
    except BrokenProcessPool as error:
        raise KitError("a simulating process was stopped; try fewer --jobs") from error
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Ctrl-C waits, in this process and in a worker that starts now, until that one is ready."""
    # The mask is for the worker. Here, another thread would take the signal in spite of it.
    is_main, held = threading.current_thread() is threading.main_thread(), []
    usual = signal.signal(signal.SIGINT, lambda *_: held.append(True)) if is_main else None
    _hold_interrupts(True)
    try:
        yield
    finally:
        _hold_interrupts(False)
        if is_main:
            signal.signal(signal.SIGINT, usual)
    if held:
        signal.raise_signal(signal.SIGINT)


def _hold_interrupts(hold: bool) -> None:
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_BLOCK if hold else signal.SIG_UNBLOCK, {signal.SIGINT})


def _start_worker() -> None:
    """A worker ends quietly on Ctrl-C."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    _hold_interrupts(False)
    exit_with_parent()
