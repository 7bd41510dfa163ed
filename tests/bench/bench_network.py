"""A table with six devices on the loopback address, beside `import cadquery`. Linux only."""

import statistics
import time
from concurrent.futures import ThreadPoolExecutor

from rules_engine.games import GAMES
from tests.bench.bench_table import megabytes
from tests.bench.timing import beside_floor
from tests.rules_engine.browser.devices import Device, hosted

DEVICES = 6
#: Long enough for the other devices' polls to be waiting at the server.
THINKING_SECONDS = 0.03


def joined(table):
    return [Device(table.host_link), *(Device(table.join_link) for _ in range(DEVICES - 1))]


def slow_delivery(game):
    """From sending a step until the other five people have it: one game's 95th percentile."""
    flags = ("--seats", "human", "--players", DEVICES, "--seed", 1)
    with hosted(game, *flags) as table, ThreadPoolExecutor(DEVICES) as threads:
        devices, times = joined(table), []
        for seat, device in enumerate(devices, 1):
            device.send("sit", seat=seat, face=seat)
        frame = devices[0].send("start")
        for device in devices:
            device.send("state")
        while not frame["end"]:
            mover = devices[frame["mover"] - 1]
            hint = mover.ask("hint")
            others = [threads.submit(it.follow) for it in devices if it is not mover]
            time.sleep(THINKING_SECONDS)
            start = time.perf_counter()
            frame = mover.send("act", option=hint)
            assert {other.result()["state"] for other in others} == {frame["state"]}
            times.append(time.perf_counter() - start)
    return statistics.quantiles(times, n=20)[-1]


def sizes_over_games(game):
    """The server's megabytes after each game. One person plays; the rest catch up each turn."""
    with hosted(game, "--seed", 1, "--pause", 0) as table:
        host, *watchers = joined(table)
        host.send("sit", seat=1, face=1)
        for number in range(100):
            host.send("again" if number else "start")
            while not host.frame["end"]:
                turn = host.frame["turns"]
                if not host.frame["legal"]:
                    host.follow()
                elif host.send("act", option=host.ask("hint"))["turns"] > turn:
                    for watcher in watchers:
                        watcher.follow()
            yield megabytes(table.process)


def main():
    name = "{}, a move on six devices, 95th pct."
    beside_floor({name.format(it): (lambda it=it: slow_delivery(it), 0.1) for it in GAMES})
    for game in GAMES:
        sizes = list(sizes_over_games(game))
        after = ", ".join(f"{sizes[games - 1]:.1f}" for games in (25, 50, 75, 100))
        print(f"{game} on six devices, memory after 25, 50, 75 and 100 games: {after} MB")


if __name__ == "__main__":
    main()
