"""A simulation's figures, as data and as tables."""

from collections.abc import Iterator
from typing import Any

from rich import box
from rich.console import RenderableType
from rich.table import Table

from rules_engine.names import counted
from rules_engine.simulation.run import Plan, Tally
from rules_engine.simulation.statistics import Section, Share, spread

_BAR = 12


def heading(plan: Plan) -> str:
    bots = ", ".join(plan.bots) if len(set(plan.bots)) > 1 else f"all {plan.bots[0]}"
    return (
        f"{plan.listing.title}, {plan.setup.variant}: {counted(plan.games, 'game')} of "
        f"{len(plan.bots)} players ({bots}{'; seats rotated' * plan.rotate}), seed {plan.seed}"
    )


def sections(plan: Plan, tally: Tally) -> list[Section]:
    companion, games = plan.listing.companion, plan.games
    seats = {f"seat {s}": Share(tally.seat_wins[s], games) for s in range(1, len(plan.bots) + 1)}
    bots = {bot: Share(tally.bot_wins[bot], games) for bot in plan.bots}
    endings = {ending: Share(tally.endings[ending], games) for ending in companion.endings}
    even = tally.seat_wins.total() / games / len(seats)
    return [
        Section("by_seat", "Wins by seat", seats, even),
        Section("by_bot", "Wins by bot, in any seat", bots),
        Section("by_ending", "Endings", endings),
        *companion.sections(tally.own, games),
    ]


def as_data(plan: Plan, tally: Tally) -> dict[str, Any]:
    return {
        "game": plan.listing.name,
        plan.listing.variant_flag: plan.setup.variant,
        "players": len(plan.bots),
        "bots": plan.bots,
        "rotate": plan.rotate,
        "seed": plan.seed,
        "games": plan.games,
        "turns": sum(length * games for length, games in tally.lengths.items()),
        "wins": [tally.seat_wins[seat] for seat in range(1, len(plan.bots) + 1)],
        "endings": {ending: tally.endings[ending] for ending in plan.listing.companion.endings},
        "length": spread(tally.lengths),
    } | {
        section.key: {
            label: row.as_data() if isinstance(row, Share) else round(row, 2)
            for label, row in section.rows.items()
        }
        for section in sections(plan, tally)
    }


def as_tables(plan: Plan, tally: Tally) -> Iterator[RenderableType]:
    yield heading(plan)
    length = spread(tally.lengths)
    yield (
        "A game takes {mean:.1f} turns on average ({low:.1f} to {high:.1f}): median {median}, "
        "nine in ten within {p90}, shortest {shortest}, longest {longest}.".format(**length)
    )
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column("")
    for title in ("Count", "Share", "95% interval"):
        table.add_column(title, justify="right", no_wrap=True)
    table.add_column("", style="blue", no_wrap=True)
    for section in sections(plan, tally):
        if section.rows:
            table.add_row(section.title, style="bold")
            for label, row in section.rows.items():
                table.add_row(f"  {label}", *_cells(row, plan.games))
            table.add_section()
    yield ""
    yield table


def _cells(row: Share | float, games: int) -> tuple[str, ...]:
    if not isinstance(row, Share):
        return (f"{row:,.2f}",)
    low, high = row.interval
    count = f"{row.hits:,}" if row.of == games else f"{row.hits:,}/{row.of:,}"
    return count, f"{row.rate:.1%}", f"{low:.1%}–{high:.1%}", "█" * round(row.rate * _BAR)
