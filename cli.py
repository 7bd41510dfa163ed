"""The commands: each parses its arguments, calls one function and prints.

Imports wait inside the commands, so that `--help` and `plouf setup` start at once.
"""

import json
import textwrap
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import click

from parts.kit.command import customiser_start, generate, starting_values
from parts.settings.game_flags import play_options, sheet_request, sheet_settings
from parts.settings.hardware.printers import PRINTERS
from parts.settings.kinds import Switch
from parts.settings.registry import SETTINGS
from rules_engine.base import input_notes
from rules_engine.command_line.click_types import AnyPath, Command, Group, Option
from rules_engine.core.definition import GameOptions
from rules_engine.errors import InputError
from rules_engine.games import CUSTOMISER_PORT, GAMES, GameEntry

Function = TypeVar("Function", bound=Callable[..., Any])

CONTEXT = {"help_option_names": ["-h", "--help"], "max_content_width": 100}
PROFILE_HELP = "A config exported from PrusaSlicer, to slice with. It sets bed, nozzle and layers."
ANY_PATH = AnyPath()
version_option = click.version_option(package_name="plouf-party")
json_option = click.option("--json", "as_json", is_flag=True, help="Print only JSON.")
jobs_option = click.option(
    "--jobs",
    type=click.IntRange(1, 256),
    metavar="N",
    help="How many processes to use. [default: all cores]",
)
config_option = click.option(
    "--config", type=ANY_PATH, metavar="FILE", help="Start from this TOML file, not from the kit."
)
kit_option = click.option(
    "--kit", type=ANY_PATH, metavar="DIR", help="The kit to match, if not the one that is found."
)


def port_option(default: int) -> Callable[[Function], Function]:
    about = f"The page's port; 0 takes any free one. [default: {default}]"
    return click.option("--port", type=click.IntRange(0, 65535), metavar="N", help=about)


def setting_options(*names: str, headings: bool = False) -> Callable[[Function], Function]:
    """A flag for each of these settings. One that is not typed arrives as None or ()."""

    def decorate(function: Function) -> Function:
        for setting in reversed([SETTINGS[name] for name in names]):
            option = under(setting.section) if headings else click.option
            flags = dict.fromkeys([setting.key, setting.key.replace("color", "colour")])
            if isinstance(setting.type, Switch):
                switch = f"--{setting.key}/--no-{setting.key}"
                function = option(switch, default=None, help=setting.help)(function)
                continue
            default = setting.default
            shown = ", ".join(default) if isinstance(default, tuple) else default
            allowed = "listed at the end" if setting.name == "printer" else setting.type.allowed
            facts = f"{allowed}; default: {shown}" if shown else str(allowed)
            repeatable = " Repeatable." if setting.repeatable else ""
            function = option(
                *(f"--{flag}" for flag in flags),
                setting.name,
                metavar=setting.type.metavar,
                multiple=setting.repeatable,
                help=f"{setting.help}{repeatable} [{facts}]",
            )(function)
        return function

    return decorate


def under(heading: str) -> Callable[..., Callable[[Function], Function]]:
    """`click.option`, for options that `--help` lists under this heading."""
    return partial(click.option, cls=Option, heading=heading)


what_option, slicing_option = under("What to make"), under("Slicing")
# Click would break these names at their hyphens.
PRINTER_LIST = textwrap.fill(", ".join(PRINTERS), 74, break_on_hyphens=False)


@click.command(
    "generate-parts", cls=Command, context_settings=CONTEXT, epilog=f"\b\nPrinters:\n{PRINTER_LIST}"
)
@what_option("--serve", is_flag=True, help="Choose the settings in your browser, on 127.0.0.1.")
@what_option(
    "--color",
    "--colour",
    "colors",
    multiple=True,
    metavar="NAME",
    help="Only the parts of this colour or animal. Coins, board and lid are neutral. Repeatable.",
)
@what_option(
    "--part",
    "parts",
    multiple=True,
    metavar="NAME",
    help="A spare of this part or set, such as lid, 'frog 2' or coins. Repeatable.",
)
@what_option("--fit-test", is_flag=True, help="Only the test print that finds your --clearance.")
@what_option("--zip", type=ANY_PATH, metavar="FILE", help="Also write the kit as a zip.")
@what_option(
    "--output",
    "-o",
    type=ANY_PATH,
    metavar="DIR",
    help="The kit's folder. [default: the kit beside --config, or in this folder, or output/GAME]",
)
@what_option("--reset", is_flag=True, help="Start from the default settings, not the kit's.")
@what_option("--rebuild", is_flag=True, help="Use today's models, not the kit's stored shapes.")
@setting_options(*SETTINGS, headings=True)
@slicing_option("--estimate", is_flag=True, help="Slice with PrusaSlicer; report grams and time.")
@slicing_option("--profile", type=ANY_PATH, metavar="FILE.ini", help=PROFILE_HELP)
@slicing_option("--gcode", is_flag=True, help="With --profile, also write each plate's G-code.")
@config_option
@click.option("--no-cache", is_flag=True, help="As --rebuild, and without the cache.")
@port_option(CUSTOMISER_PORT)
@jobs_option
@json_option
@version_option
def generate_parts(serve: bool, port: int | None, **flags: Any) -> None:
    """Write a game's printable parts, sorted by filament, with its rules and a print guide.

    A kit remembers its settings and shapes, so a later run needs only what is to change.

    \b
    Examples:
      generate-parts                          the whole kit, into output/plouf
      generate-parts --color red              only what prints in red
      generate-parts --part "frog 2"          replace a lost piece
      generate-parts --spools white,blue,red  use the filaments that you own
      generate-parts --printer prusa-mk4 --lid-text "Zoé's pool" --lang fr
    """
    settings = {name: flags.pop(name) for name in SETTINGS}
    if serve:
        with input_notes.collected() as notes:
            named = customiser_start(settings, flags)
        from parts.customiser import server

        port = CUSTOMISER_PORT if port is None else port
        server.serve(named, port, flags["jobs"], use_cache=not flags["no_cache"], notes=notes)
        return
    if port is not None:
        raise InputError("--port is for the customiser page; add --serve")
    as_json = flags.pop("as_json")
    result = generate(settings, **flags)
    from parts.kit.report import as_data, print_summary

    if as_json:
        click.echo(json.dumps(as_data(result)))
    else:
        print_summary(result)


def game_commands(entry: GameEntry) -> click.Group:
    """The command of one game, with all that it can do."""
    name, flag, last_variant = entry.name, entry.variant_flag, entry.variants[-1]
    option = click.option
    looks = sheet_settings(entry)
    on_paper = [each.name for each in SETTINGS.values() if each.on_paper and each.game == name]
    players = option("--players", type=int, metavar="N", help="2 to 6. [default: 4]")
    seed = option("--seed", type=int, metavar="S", help="The same seed gives the same result.")
    variant_help = f"{', '.join(entry.variants)}. [default: {entry.variants[0]}]"
    variant = option(f"--{flag}", "variant", metavar="NAME", help=variant_help)
    deck_option = option(
        "--deck", type=ANY_PATH, metavar="FILE", help="Your deck: CSV, .xlsx or .ods."
    )
    output = option(
        "--output", "-o", type=ANY_PATH, metavar="FILE", required=True, help="The file to write."
    )

    def deck(function: Function) -> Function:
        return deck_option(function) if entry.has_deck else function

    def back_test(function: Function) -> Function:
        words = "Only the sheet that finds the right --back-offset."
        test = option("--back-test", is_flag=True, help=words)
        return test(function) if entry.has_deck else function

    def booklet(function: Function) -> Function:
        words = "As a small folded booklet that fits the cards' box. PDF only."
        fold = option("--booklet", is_flag=True, help=words)
        return fold(setting_options("card_size")(function)) if entry.has_deck else function

    def command(*examples: str) -> Callable[[Callable[..., int | None]], click.Command]:
        def register(function: Callable[..., int | None]) -> click.Command:
            title = function.__name__.replace("_", "-")
            lines = "\n".join(f"  {name} {title} {example}".rstrip() for example in examples)
            return group.command(title, cls=Command, epilog=f"\b\nExamples:\n{lines}")(function)

        return register

    tour = ("play", "setup --players 3", "simulate --bots greedy", "rules -o rules.pdf")

    @click.group(
        name,
        cls=Group,
        help=f"The rules companion of {entry.title}: deal, play, referee and simulate it.",
        epilog="\b\nExamples:\n" + "\n".join(f"  {name} {example}" for example in tour),
        context_settings=CONTEXT,
    )
    @version_option
    def group() -> None: ...

    @command("", "--csv > mine.csv")
    @deck
    @option("--csv", "as_csv", is_flag=True, help="Print CSV, to edit and then validate.")
    @json_option
    def components(as_csv: bool, as_json: bool, deck: Path | None = None) -> int:
        """List what a complete game holds."""
        from rules_engine import commands

        return commands.components(entry, deck, as_csv, as_json)

    @command("", "my-kit --color neutral", "mine.csv")
    @click.argument("path", type=ANY_PATH, required=False, metavar="[DIR | FILE]")
    @option(
        "--color",
        "--colour",
        "colors",
        multiple=True,
        metavar="NAME",
        help="Only this filament. Repeatable.",
    )
    @deck
    @json_option
    def validate(
        path: Path | None, colors: tuple[str, ...], as_json: bool, deck: Path | None = None
    ) -> int:
        """Check a generated kit, or a spreadsheet of components."""
        from parts.validation import kit_checks
        from rules_engine import commands

        return commands.report_findings(kit_checks.validate(name, path, deck, colors), as_json)

    @command("--players 4", "--players 3 --seed 7 --reveal", "--players 6 --deals 20000")
    @players
    @variant
    @deck
    @seed
    @option("--reveal", is_flag=True, help="Show the secrets too; with --json, as a record.")
    @option(
        "--deals", type=click.IntRange(1, 10**7), metavar="N", help="Test N deals for fairness."
    )
    @json_option
    def setup(reveal: bool, deals: int | None, as_json: bool, **game: Any) -> int:
        """Deal a game and show it."""
        from rules_engine import commands

        return commands.setup(GameOptions(entry, **game), reveal, deals, as_json)

    @command(
        "",
        "--serve",
        "--network",
        "--seats human,human,greedy --save game.json",
        "--resume game.json",
    )
    @players
    @option(
        "--seats",
        metavar="A,B,…",
        help="For each seat, human or a bot. [default: one human, then greedy bots]",
    )
    @variant
    @deck
    @seed
    @option("--save", type=ANY_PATH, metavar="FILE", help="Save the game after every turn.")
    @option("--resume", type=ANY_PATH, metavar="FILE", help="Resume a saved game or a record.")
    @option(
        "--pause",
        type=click.IntRange(0, 60000),
        default=600,
        metavar="MS",
        help="Milliseconds before a bot's turn. [default: 600]",
    )
    @option("--serve", is_flag=True, help="Play in the browser, on 127.0.0.1.")
    @option(
        "--network",
        is_flag=True,
        help="Also serve phones and tablets on the home network. Implies --serve.",
    )
    @option(
        "--host",
        metavar="ADDRESS",
        help="The address of this computer to serve them on. Implies --network.",
    )
    @port_option(entry.table_port)
    @setting_options("lang", *looks)
    @config_option
    @kit_option
    def play(
        seats: str | None,
        save: Path | None,
        resume: Path | None,
        pause: int,
        serve: bool,
        network: bool,
        host: str | None,
        port: int | None,
        config: Path | None,
        kit: Path | None,
        **game: Any,
    ) -> int:
        """Play in the terminal or the browser, with any mix of people and bots."""
        from rules_engine import commands

        flags = {setting: game.pop(setting) for setting in ("lang", *looks)}
        start = starting_values(name, kit, config)
        game_options, options = (
            GameOptions(entry, **game),
            play_options(entry, start, config, flags, save),
        )
        return commands.play(
            game_options, seats, save, resume, pause / 1000, options, serve, port, network, host
        )

    @command("game.json --tell", "one.json two.json --json")
    @click.argument("files", type=ANY_PATH, nargs=-1, required=True, metavar="FILE...")
    @option("--tell", is_flag=True, help="Say in words what each turn did.")
    @json_option
    def replay(files: tuple[Path, ...], tell: bool, as_json: bool) -> int:
        """Check that saved games follow the rules, and say who won."""
        from rules_engine import commands

        return commands.replay(entry, files, tell, as_json)

    @command(
        f"--players 4 --games 1000 --{flag} {last_variant} --plot games.png",
        "--bots greedy,random,random --rotate",
    )
    @players
    @option(
        "--games",
        type=click.IntRange(1, 10**9),
        default=1000,
        metavar="G",
        help="How many to play. [default: 1000]",
    )
    @option("--bots", metavar="A,B,…", help="One bot, or one for each seat. [default: random]")
    @option("--rotate", is_flag=True, help="Move each bot one seat along after each game.")
    @variant
    @deck
    @seed
    @jobs_option
    @option("--plot", type=ANY_PATH, metavar="FILE", help="Draw the results: .png, .svg or .pdf.")
    @json_option
    def simulate(
        games: int,
        bots: str | None,
        rotate: bool,
        jobs: int | None,
        plot: Path | None,
        as_json: bool,
        **game: Any,
    ) -> int:
        """Let bots play many games, and report the results."""
        from rules_engine import commands

        return commands.simulate(
            GameOptions(entry, **game), games, bots, rotate, jobs, plot, as_json
        )

    def sheet_options(function: Function) -> Function:
        settings = setting_options("lang", "paper", *looks)
        return output(settings(variant(deck(config_option(kit_option(function))))))

    @command("-o rules.pdf", f"--lang fr --{flag} {last_variant} -o regles.html")
    @sheet_options
    @booklet
    def rules(output: Path, kit: Path | None, booklet: bool = False, **flags: Any) -> int:
        """Write the rule sheet, as .pdf, .html or .txt."""
        from rules_engine import commands

        start = starting_values(name, kit, flags["config"])
        game_options, options = sheet_request(entry, start, output, **flags)
        return commands.write_sheet(output, game_options, options, folded=booklet)

    for_cards = ("--low-ink -o cards.pdf", "--card-layout shop -o to-order.pdf")

    @command("-o game.pdf", "--paper letter --lang de -o spiel.pdf", *for_cards * entry.has_deck)
    @sheet_options
    @setting_options(*on_paper)
    @back_test
    def print_and_play(output: Path, kit: Path | None, **flags: Any) -> int:
        """Write the game on paper, as a PDF to print and cut out."""
        from rules_engine import commands

        start = starting_values(name, kit, flags["config"])
        game_options, options = sheet_request(entry, start, output, **flags)
        return commands.write_sheet(output, game_options, options, paper_edition=True)

    return group


# The scripts in pyproject.toml start these, each by its game's name.
globals().update({name: game_commands(entry) for name, entry in GAMES.items()})
