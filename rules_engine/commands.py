"""What each game's commands do, once their flags are parsed. Each returns its exit code."""

import json
import sys
from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rules_engine.base import checks
from rules_engine.base.names import counted, printable
from rules_engine.base.progress import counting_bar
from rules_engine.command_line.streams import write_utf8
from rules_engine.core import records, seating
from rules_engine.core.components import Findings
from rules_engine.core.definition import HUMAN, GameOptions, Lottery, definition_of
from rules_engine.core.match import Match
from rules_engine.core.rng import nth_seed, seed_or_fresh
from rules_engine.errors import InputError
from rules_engine.files.paths import check_not_an_input
from rules_engine.games import GameEntry
from rules_engine.tables import spreadsheets
from rules_engine.terminal.console import console
from rules_engine.terminal.screen import screen_of
from rules_engine.terminal.session import Session, player_names

if TYPE_CHECKING:
    from rules_engine.sheets.options import SheetOptions


def _say(line: str) -> None:
    """Never wrapped, so that a command in it can be copied."""
    print(printable(line))


def _note(line: str) -> None:
    print(printable(line), file=sys.stderr)


def components(entry: GameEntry, deck: Path | None, as_csv: bool, as_json: bool) -> int:
    if as_csv and as_json:
        raise InputError("give --csv or --json, not both")
    header, rows = definition_of(entry).components(deck)
    if as_csv:
        write_utf8(spreadsheets.as_csv(header, rows))
    elif as_json:
        print(json.dumps(seating.component_rows(entry, deck)))
    else:
        from rich import box
        from rich.table import Column, Table

        columns = (Column(title, overflow="fold") for title in header)
        table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False)
        for row in rows:
            table.add_row(*map(str, row))
        console().print(table)
        print(f"\n{entry.title} holds {sum(int(str(row[-1])) for row in rows)} pieces in all.")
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


def setup(game_options: GameOptions, reveal: bool, deals: int | None, as_json: bool) -> int:
    """The seed gives every secret away, so it shows only with them."""
    if deals and reveal:
        raise InputError("--deals tests many deals and shows none; drop --reveal")
    if deals:
        return _fair_deal(game_options, deals, as_json)
    entry, wanted, seed = (
        game_options.entry,
        seating.setup_of(game_options),
        seed_or_fresh(game_options.seed),
    )
    game = definition_of(entry).dealer(wanted)(seed)
    if as_json:
        public = {"game": entry.name, **definition_of(entry).public_facts(game.view())}
        print(json.dumps(records.record_of(entry, game) if reveal else public))
        return 0
    out, names = console(), player_names([HUMAN] * game.players)
    title = f"{entry.title}, {wanted.variant}, for {game.players} players"
    out.print(f"{title}, seed {seed}" if reveal else title, style="bold")
    if reveal:
        out.print(screen_of(entry).reveal(game, names, out.width), soft_wrap=True)
    else:
        out.print(screen_of(entry).draw(game.view(), names, out.width), soft_wrap=True)
        out.print("Player 1 starts. Add --reveal to see what is hidden.")
    return 0


def _fair_deal(game_options: GameOptions, deals: int, as_json: bool) -> int:
    from rules_engine.simulation.fairness import FALSE_ALARMS, judge

    entry, wanted, first = (
        game_options.entry,
        seating.setup_of(game_options),
        seed_or_fresh(game_options.seed),
    )
    definition = definition_of(entry)
    dealer = definition.dealer(wanted)
    with counting_bar("Dealing", deals) as advance:

        def deal(number: int) -> dict[str, Lottery]:
            advance(1)
            return definition.lotteries(dealer(nth_seed(first, number)))

        verdicts = judge(deal, range(deals))
    fair = all(verdict.fair for verdict in verdicts)
    if as_json:
        details = {
            verdict.title: verdict._asdict() | {"fair": verdict.fair} for verdict in verdicts
        }
        print(json.dumps({"deals": deals, "seed": first, "fair": fair, **details}))
        return int(not fair)
    _say(f"{entry.title}: {deals:,} deals for {wanted.players} players, seed {first}")
    for verdict in verdicts:
        _say(
            f"  {verdict.title}: {'fair' if verdict.fair else 'UNFAIR'}, p = {verdict.p_value:.3f}."
            f" The counts in {len(verdict.counts)} places were {verdict.lowest:.0%} to "
            f"{verdict.highest:.0%} of those expected."
        )
    _say(f"A deal counts as unfair if p, from a chi-squared test, is below {FALSE_ALARMS}.")
    return int(not fair)


def play(
    game_options: GameOptions,
    seats: str | None,
    save: Path | None,
    resume: Path | None,
    pause: float,
    options: "SheetOptions",
    in_browser: bool = False,
    port: int | None = None,
    network: bool = False,
    address: str | None = None,
) -> int:
    """In the terminal, or in the browser on `port`, by default the game's own.

    With `network` or an `address`, other devices can join.
    """
    network = network or address is not None
    in_browser = in_browser or network
    if port is not None and not in_browser:
        raise InputError("--port is for playing in the browser; add --serve")
    if save:
        check_not_an_input(save, {"deck": game_options.deck})
    port = game_options.entry.table_port if port is None else port
    if network:
        from rules_engine.browser.host import Host
        from rules_engine.browser.network_app import serve_network
        from rules_engine.serving.addresses import serving_address

        address = serving_address(address)
        serve_network(Host(game_options, seats, save, resume, _note), options, pause, port, address)
        return 0
    if in_browser:
        from rules_engine.browser.app import serve
        from rules_engine.browser.host import Host

        serve(Host(game_options, seats, save, resume, _note), options, pause, port)
        return 0
    if resume:
        match = seating.resumed_match(game_options, seats, save, resume)
    else:
        match = seating.new_match(game_options, seats, save)
    if hasattr(sys.stdin, "reconfigure"):
        sys.stdin.reconfigure(errors="replace")
    while Session(match, partial(_rules, match, options), pause).run():
        match = seating.next_match(match, seating.next_seed(match), match.seats, match.names)
    return 0


def _rules(match: Match, options: "SheetOptions") -> str:
    """The rules of the game in hand, whose deck may by now be only in its record."""
    from rules_engine.sheets.documents import rules_text

    deck = match.definition.deck_of(match.game)
    # The terminal draws and names the teams in their own colours, whatever the toy's are.
    options = replace(options, by_figure=False)
    return rules_text(match.entry.name, options, variant=match.variant, deck=deck)


def write_sheet(
    path: Path,
    game_options: GameOptions,
    options: "SheetOptions",
    *,
    paper_edition: bool = False,
    folded: bool = False,
) -> int:
    from rules_engine.sheets.documents import write_folded_rules, write_paper_edition, write_rules

    rules = write_folded_rules if folded else write_rules
    entry, write = game_options.entry, write_paper_edition if paper_edition else rules
    check_not_an_input(path, {"deck": game_options.deck})
    variant, deck = (
        entry.variant(game_options.variant),
        definition_of(entry).read_deck(game_options.deck),
    )
    for note in write(entry.name, path, options, variant=variant, deck=deck):
        _note(note)
    _note(f"Wrote {path}")
    return 0


def replay(entry: GameEntry, paths: Sequence[Path], tell: bool, as_json: bool) -> int:
    """Every file gets its answer, whatever is wrong with the others."""
    worst = 0
    for path in paths:
        line: dict[str, Any]
        try:
            game, record = records.replayed(entry, path)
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
            line |= definition_of(entry).outcome(game)
            if not as_json:
                called = seating.recorded_names(record, game.players)
                names = player_names([HUMAN] * game.players, called)
                if any(called):
                    _say(f"{path}: {', '.join(names)}.")
                for told in screen_of(entry).tell(game.events, names) if tell else ():
                    console().print(told)
                legal = counted(game.turns, "legal turn")
                _say(f"{path}: {legal}. {screen_of(entry).result(game, names)}")
        if as_json:
            print(json.dumps(line))
    return worst


def simulate(
    game_options: GameOptions,
    games: int,
    bots: str | None,
    rotate: bool,
    jobs: int | None,
    plot: Path | None,
    as_json: bool,
) -> int:
    from rules_engine.simulation import report, run
    from rules_engine.simulation.plot import plot_format, write_plot

    entry, definition = game_options.entry, definition_of(game_options.entry)
    faults = checks.Faults()
    with faults.at():
        named = seating.read_seats("bot", "random" if bots is None else bots, list(definition.bots))
        seats = seating.one_for_each("--bots", named, game_options.players)
    with faults.at():
        entry.variant(game_options.variant)
    with faults.at():
        if plot:
            plot_format(plot)
            check_not_an_input(plot, {"deck": game_options.deck})
    faults.raise_any()
    wanted = seating.setup_of(game_options, len(seats))
    series = run.Series(entry, wanted, seats, games, seed_or_fresh(game_options.seed), rotate)
    with counting_bar("Playing", games) as advance:
        tally = run.simulate(series, jobs, advance)
    if as_json:
        print(json.dumps(report.as_data(series, tally)))
    else:
        for part in report.as_tables(series, tally, console().width):
            console().print(part)
    if plot:
        for note in write_plot(series, tally, plot):
            _note(note)
    return 0
