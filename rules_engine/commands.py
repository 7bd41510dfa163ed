"""What each game's commands do, once their flags are parsed. Each returns its exit code."""

import json
import sys
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rules_engine import checks, records, tables
from rules_engine.chance import nth_seed, seed_or_fresh
from rules_engine.companion import HUMAN, Lottery
from rules_engine.components import Findings
from rules_engine.errors import InputError
from rules_engine.games import Asked, Listing
from rules_engine.names import counted, printable
from rules_engine.terminal import seating
from rules_engine.terminal.console import console, progress
from rules_engine.terminal.session import Session, Sitting, player_names

if TYPE_CHECKING:
    from rules_engine.sheets.options import SheetOptions


def _say(line: str) -> None:
    """Never wrapped, so that a command in it can be copied."""
    print(printable(line))


def components(listing: Listing, deck: Path | None, as_csv: bool, as_json: bool) -> int:
    if as_csv and as_json:
        raise InputError("give --csv or --json, not both")
    header, rows = listing.companion.components(deck)
    if as_csv:
        # UTF-8 whatever the locale, or a card's name could be lost on its way to a file.
        sys.stdout.buffer.write(tables.as_csv(header, rows).encode())
    elif as_json:
        print(json.dumps(seating.component_rows(listing, deck)))
    else:
        from rich import box
        from rich.table import Table

        table = Table(*header, box=box.SIMPLE_HEAD, show_edge=False)
        for row in rows:
            table.add_row(*map(str, row))
        console().print(table)
        print(f"\n{listing.title} holds {sum(int(str(row[-1])) for row in rows)} pieces in all.")
    return 0


def report_findings(findings: Findings, as_json: bool) -> int:
    if as_json:
        print(json.dumps({"ok": not findings.faults, **asdict(findings)}))
        return int(bool(findings.faults))
    _say(findings.summary)
    for kind, entries in (("fault", findings.faults), ("note", findings.notes)):
        for entry in entries:
            _say(f"  {kind}: {entry}")
    for remedy in findings.remedies:
        _say("")
        _say(f"{remedy.purpose.rstrip(':.')}:")
        _say(f"  {remedy.command}")
    if not findings.faults:
        _say("All is well.")
    return int(bool(findings.faults))


def setup(asked: Asked, reveal: bool, deals: int | None, as_json: bool) -> int:
    """The seed gives every secret away, so it shows only with them."""
    if deals and reveal:
        raise InputError("--deals tests many deals and shows none; drop --reveal")
    if deals:
        return _fair_deal(asked, deals, as_json)
    listing, wanted, seed = asked.listing, seating.setup_of(asked), seed_or_fresh(asked.seed)
    game = listing.companion.dealer(wanted)(seed)
    if as_json:
        public = {"game": listing.name, **listing.companion.public_facts(game.view())}
        print(json.dumps(records.record_of(listing, game) if reveal else public))
        return 0
    out, names = console(), player_names([HUMAN] * game.players)
    title = f"{listing.title}, {wanted.variant}, for {game.players} players"
    out.print(f"{title}, seed {seed}" if reveal else title, style="bold")
    if reveal:
        out.print(listing.screen.reveal(game, names, out.width), soft_wrap=True)
    else:
        out.print(listing.screen.draw(game.view(), names, out.width), soft_wrap=True)
        out.print("Player 1 starts. Add --reveal to see what is hidden.")
    return 0


def _fair_deal(asked: Asked, deals: int, as_json: bool) -> int:
    from rules_engine.simulation.fairness import FALSE_ALARMS, judge

    listing, wanted, first = asked.listing, seating.setup_of(asked), seed_or_fresh(asked.seed)
    companion = listing.companion
    dealer = companion.dealer(wanted)
    with progress("Dealing", deals) as advance:

        def deal(number: int) -> dict[str, Lottery]:
            advance(1)
            return companion.lotteries(dealer(nth_seed(first, number)))

        verdicts = judge(deal, range(deals))
    fair = all(verdict.fair for verdict in verdicts)
    if as_json:
        details = {
            verdict.title: verdict._asdict() | {"fair": verdict.fair} for verdict in verdicts
        }
        print(json.dumps({"deals": deals, "seed": first, "fair": fair, **details}))
        return int(not fair)
    _say(f"{listing.title}: {deals:,} deals for {wanted.players} players, seed {first}")
    for verdict in verdicts:
        _say(
            f"  {verdict.title}: {'fair' if verdict.fair else 'UNFAIR'}, p = {verdict.p_value:.3f}."
            f" Each fell to each of {len(verdict.counts)} places {verdict.lowest:.0%} to "
            f"{verdict.highest:.0%} as often as expected."
        )
    _say(f"A deal counts as unfair if p, from a chi-squared test, is below {FALSE_ALARMS}.")
    return int(not fair)


def play(
    asked: Asked,
    seats: str | None,
    save: Path | None,
    resume: Path | None,
    pause: float,
    options: "SheetOptions",
) -> int:
    if resume:
        sitting = seating.resumed_sitting(asked, seats, save, resume)
    else:
        sitting = seating.new_sitting(asked, seats, save)
    Session(asked.listing, sitting, lambda: _rules(asked.listing, sitting, options), pause).run()
    return 0


def _rules(listing: Listing, sitting: Sitting, options: "SheetOptions") -> str:
    """The rules of the game in hand, whose deck may by now be only in its record."""
    from tempfile import TemporaryDirectory

    from rules_engine.sheets.documents import rules_text

    kept = listing.companion.write_record(sitting.game)
    with TemporaryDirectory() as folder:
        deck = None
        if listing.has_deck and kept["deck"] != seating.component_rows(listing, None):
            header, _ = listing.companion.components(None)
            rows = ([row.get(column, "") for column in header] for row in kept["deck"])
            deck = Path(folder, "deck.csv")
            deck.write_text(tables.as_csv(header, rows), encoding="utf-8")
        return rules_text(listing.name, options, variant=kept[listing.variant_flag], deck=deck)


def replay(listing: Listing, paths: Sequence[Path], tell: bool, as_json: bool) -> int:
    """Every file gets its answer, whatever is wrong with the others."""
    worst = 0
    for path in paths:
        line: dict[str, Any]
        try:
            game, _ = records.replayed(listing, path)
        except InputError as error:
            worst, line = error.exit_code, {"error": str(error)}
            for fault in str(error).split("\n"):
                console(stderr=True).print(printable(f"error: {fault}"), soft_wrap=True)
        except records.IllegalTurnError as error:
            worst = max(worst, error.exit_code)
            line = {"illegal_turn": error.turn, "error": error.reason}
            if not as_json:
                _say(f"{path}: {error}")
        else:
            line = {"ending": game.ending, "winners": game.winners}
            line |= listing.companion.outcome(game)
            if not as_json:
                names = player_names([HUMAN] * game.players)
                for told in listing.screen.tell(game.events, names) if tell else ():
                    console().print(told)
                legal = counted(game.turns, "legal turn")
                _say(f"{path}: {legal}. {listing.screen.result(game, names)}")
        if as_json:
            print(json.dumps(line))
    return worst


def simulate(
    asked: Asked,
    games: int,
    bots: str | None,
    rotate: bool,
    jobs: int | None,
    plot: Path | None,
    as_json: bool,
) -> int:
    from rules_engine.simulation import report, run
    from rules_engine.simulation.plot import plot_format, write_plot

    listing, companion = asked.listing, asked.listing.companion
    faults = checks.Faults()
    with faults.at():
        named = seating.read_seats("bot", "random" if bots is None else bots, list(companion.bots))
        seats = seating.one_for_each("--bots", named, asked.players)
    with faults.at():
        listing.variant(asked.variant)
    with faults.at():
        if plot:
            plot_format(plot)
    faults.raise_any()
    wanted = seating.setup_of(asked, len(seats))
    plan = run.Plan(listing, wanted, seats, games, seed_or_fresh(asked.seed), rotate)
    with progress("Playing", games) as advance:
        tally = run.simulate(plan, jobs, advance)
    if as_json:
        print(json.dumps(report.as_data(plan, tally)))
    else:
        for part in report.as_tables(plan, tally):
            console().print(part)
    if plot:
        write_plot(plan, tally, plot)
    return 0
