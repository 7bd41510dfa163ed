"""A simulation's figures, as data and as tables."""

from collections.abc import Iterator
from typing import Any

from rich import box
from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from rules_engine.base.names import counted
from rules_engine.core.definition import definition_of
from rules_engine.core.statistics import Section, Share, spread
from rules_engine.simulation.run import Series, Tally

_BAR = 12
#: Below this many columns, the figures would squeeze out their labels.
_TABLE_WIDTH = 72


def heading(series: Series) -> str:
    bots = ", ".join(series.bots) if len(set(series.bots)) > 1 else f"all {series.bots[0]}"
    if series.rotate:
        bots += "; seats rotated"
    return (
        f"{series.entry.title}, {series.setup.variant}: {counted(series.games, 'game')} of "
        f"{len(series.bots)} players ({bots}), seed {series.seed}"
    )


def sections(series: Series, tally: Tally) -> list[Section]:
    definition, games = definition_of(series.entry), series.games
    seats = {f"seat {s}": Share(tally.seat_wins[s], games) for s in range(1, len(series.bots) + 1)}
    bots = {bot: Share(tally.bot_wins[bot], games) for bot in series.bots}
    endings = {ending: Share(tally.endings[ending], games) for ending in definition.endings}
    even = tally.seat_wins.total() / games / len(seats)
    return [
        Section("by_seat", "Wins by seat", seats, even),
        Section("by_bot", "Wins by bot, in any seat", bots),
        Section("by_ending", "Endings", endings),
        *definition.sections(tally.own, games),
    ]


def as_data(series: Series, tally: Tally) -> dict[str, Any]:
    return {
        "game": series.entry.name,
        series.entry.variant_flag: series.setup.variant,
        "players": len(series.bots),
        "bots": series.bots,
        "rotate": series.rotate,
        "seed": series.seed,
        "games": series.games,
        "turns": sum(length * games for length, games in tally.lengths.items()),
        "wins": [tally.seat_wins[seat] for seat in range(1, len(series.bots) + 1)],
        "endings": {
            ending: tally.endings[ending] for ending in definition_of(series.entry).endings
        },
        "length": spread(tally.lengths),
    } | {
        section.key: {
            label: row.as_data() if isinstance(row, Share) else round(row, 2)
            for label, row in section.rows.items()
        }
        for section in sections(series, tally)
    }


def as_tables(series: Series, tally: Tally, width: int) -> Iterator[RenderableType]:
    yield heading(series)
    length = spread(tally.lengths)
    yield (
        "A game takes {mean:.1f} turns on average ({low:.1f} to {high:.1f}): median {median}, "
        "nine in ten within {p90}, shortest {shortest}, longest {longest}.".format(**length)
    )
    yield ""
    filled = [section for section in sections(series, tally) if section.rows]
    if width >= _TABLE_WIDTH:
        yield _table(filled, series.games)
    else:
        yield from _list(filled, series.games)


def _list(filled: list[Section], games: int) -> Iterator[RenderableType]:
    yield "Count, share (95% interval)"
    for section in filled:
        yield Text(f"\n{section.title}", "bold")
        for label, row in section.rows.items():
            count, *share = _cells(row, games)[:3]
            yield Padding.indent(Text(label), 1)
            figures = "{}, {} ({})".format(count, *share) if share else count
            yield Padding.indent(Text(figures), 3)


def _table(filled: list[Section], games: int) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column("", overflow="fold")
    for title in ("Count", "Share", "95% interval"):
        table.add_column(title, justify="right", no_wrap=True)
    table.add_column("", style="blue", no_wrap=True)
    for section in filled:
        table.add_row(section.title, style="bold")
        for label, row in section.rows.items():
            table.add_row(f"  {label}", *_cells(row, games))
        table.add_section()
    return table


def _cells(row: Share | float, games: int) -> tuple[str, ...]:
    if not isinstance(row, Share):
        return (f"{row:,.2f}",)
    low, high = row.interval
    count = f"{row.hits:,}" if row.of == games else f"{row.hits:,}/{row.of:,}"
    return count, f"{row.rate:.1%}", f"{low:.1%}–{high:.1%}", "█" * round(row.rate * _BAR)
